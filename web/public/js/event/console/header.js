// The clock and its controls. Each has its place in every phase.
/** @import { ConsoleView } from "events" */
import { html, useLayoutEffect, useRef } from "../../html.js";
import { plural } from "../../words.js";
import { Clock } from "../clock.js";
import { command } from "./server.js";
import { settle } from "./steady.js";
import { openSheet } from "./store.js";

/** @param {ConsoleView} view */
function confirmStart({ waiting, board }) {
  const unplaced =
    waiting.length > 0 ? ` ${plural(waiting.length, "player")} without a team will be dealt into one.` : "";
  const about = `Everyone will begin at once, with ${plural(Math.round(board.limit / 60), "minute")} on the clock.${unplaced}`;
  openSheet({ shows: "confirm", title: "Start the event?", about, label: "Start now", line: "start" });
}

function confirmEnd() {
  const about = "The clock stops for every team, and the board shows the winners.";
  openSheet({ shows: "confirm", title: "End the event?", about, label: "End now", line: "end" });
}

/** @param {{ view: ConsoleView }} props */
export function Header({ view }) {
  const { phase } = view.board;
  const controls = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => settle(controls.current), [phase]);
  const isOver = phase === "over";
  const main = {
    lobby: { label: "Start", act: () => confirmStart(view) },
    running: { label: "Pause", act: () => command("pause") },
    paused: { label: "Resume", act: () => command("resume") },
    over: { label: "Ended", act: undefined },
  }[phase];

  return html`<header class="masthead">
    <div class="title"><h1>${view.dungeon}</h1><p class="aside">Code <b>${view.code}</b> · ${plural(view.teams.length, "team")}</p></div>
    <${Clock} board=${view.board} />
    <div class="controls" role="group" aria-label="The event" ref=${controls}>
      <button type="button" class="button primary" disabled=${isOver} onClick=${main.act}>${main.label}</button>
      <button type="button" class="button" onClick=${() => openSheet({ shows: "extend" })}>Add time</button>
      <button type="button" class="button" disabled=${isOver} onClick=${() => openSheet({ shows: "nudgeAll" })}>Nudge all</button>
      <button type="button" class="button" disabled=${isOver} onClick=${confirmEnd}>End</button>
    </div>
  </header>`;
}
