// How far a mechanism has got, and how long is left.
import { Icon } from "../art/icons.js";
import { html, useRef } from "../html.js";
import { state } from "../session/state.js";
import { useTicking } from "../ui/countdown.js";
import { Bar, Pips } from "../ui/meters.js";
import { plural } from "../words.js";

/** @param {{ done: number, total: number, noun: string }} props */
export function Steps({ done, total, noun }) {
  return html`<p class="steps"><${Pips} value=${done} most=${total} />${done} of ${plural(total, noun)}</p>`;
}

/** @param {{ board: { done: number, total: number, moves: number }, what: string }} props */
export function Tally({ board: { done, total, moves }, what }) {
  return html`<p class="tally">
    <span>${done} of ${total} ${what}</span> <${Bar} value=${done} most=${total} /> <span>${plural(moves, "move")}</span>
  </p>`;
}

/**
 * A timer, which keeps its place while it is not running. Give each run its own key.
 * @param {{ label: string, turnsLeft: number | null }} props
 */
export function Timer({ label, turnsLeft }) {
  if (turnsLeft !== null) return html`<${Running} label=${label} turnsLeft=${turnsLeft} />`;
  return html`<p class="tally timer"><${Icon} name="clock" /> <span>Timed</span> <${Bar} value=${0} most=${1} /></p>`;
}

/** @param {{ label: string, turnsLeft: number }} props */
function Running({ label, turnsLeft }) {
  const { turnSeconds = 0, paused = false } = state.panels.status ?? {};
  useTicking();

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
