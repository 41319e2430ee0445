// How far a mechanism has got, and how long is left.
import { Icon } from "../art/icons.js";
import { classes, html, useEffect, useRef, useState } from "../html.js";
import { state } from "../session/state.js";
import { Bar } from "../ui/meters.js";
import { plural, range } from "../words.js";

/** @param {{ done: number, total: number, noun: string, names?: string[] }} props */
export function Steps({ done, total, noun, names = [] }) {
  return html`<div class="steps">
    <ol aria-hidden="true">
      ${range(total).map(
        (index) => html`<li class=${classes(index < done && "done")}>
          ${index < done ? html`<${Icon} name="check" />${names[index]}` : index + 1}
        </li>`,
      )}
    </ol>
    <p>${done} of ${plural(total, noun)}<span class="unseen"> ${names.join(", ")}</span></p>
  </div>`;
}

/** @param {{ board: { done: number, total: number, moves: number }, what: string }} props */
export function Tally({ board: { done, total, moves }, what }) {
  return html`<p class="tally">
    <span>${done} of ${total} ${what}</span> <${Bar} value=${done} most=${total} /> <span>${plural(moves, "move")}</span>
  </p>`;
}

/**
 * Counts a timer down between the server's updates. Give each run of the timer its own key.
 * @param {{ label: string, turnsLeft: number }} props
 */
export function Timer({ label, turnsLeft }) {
  const { turnSeconds = 0, paused = false } = state.panels.status ?? {};
  const [, tick] = useState({});
  useEffect(() => {
    const ticking = setInterval(() => tick({}), 500);
    return () => clearInterval(ticking);
  }, []);

  // The server counts whole turns, so within a turn the earliest estimate is the best.
  const run = useRef({ end: Infinity, longest: 0 }).current;
  const end = (paused ? Date.now() : state.puzzlesAt) + turnsLeft * turnSeconds * 1000;
  run.end = paused || end - run.end > turnSeconds * 1000 ? end : Math.min(run.end, end);
  const seconds = Math.max(0, (run.end - Date.now()) / 1000);
  run.longest = Math.max(run.longest, seconds);

  return html`<p class="tally timer" role="timer">
    <${Icon} name="clock" /> <span>${label}</span> <${Bar} value=${seconds} most=${run.longest} />
    <b>${paused ? "Paused" : `${Math.ceil(seconds)} s`}</b>
  </p>`;
}
