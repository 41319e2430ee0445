import { controlFor } from "../boards/controls.js";
import { html, useLayoutEffect, useRef } from "../html.js";
import { draftKey } from "../session/drafts.js";
import { shownPuzzle } from "../session/navigation.js";
import { state } from "../session/state.js";
import { later, styled } from "../ui/later.js";
import { Puzzle } from "./puzzle.js";
import { Room } from "./room.js";

const Ending = later(async () => (await import("./ending.js")).Ending);
const Ladder = later(async () => (await styled("css/ladder.css", import("./ladder.js"))).Ladder);
const TimeUp = later(async () => (await styled("css/time.css", import("./time-up.js"))).TimeUp);
const Watch = later(async () => (await import("./watch.js")).Watch);

/** The main panel: the room, or whatever in it has the player's attention. */
export function Stage() {
  const { key, content } = subject();
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  const focusedBefore = document.activeElement;
  const heldFocus = panel.current?.contains(focusedBefore);
  /** The heading that is to have the focus is still being fetched. */
  const owesFocus = useRef(false);

  const { puzzles = [] } = state.panels;
  // Fetched on entering the room, a board is there by the time that it is opened.
  useLayoutEffect(() => {
    for (const { board } of puzzles) if (board) controlFor(board.kind);
  }, [puzzles]);

  // When the focused control goes, focus stays in the panel and does not fall to the top of the page.
  useLayoutEffect(() => {
    const gone = !focusedBefore?.isConnected || focusedBefore.matches(":disabled");
    const wanted = (heldFocus && gone) || (owesFocus.current && focusedBefore === document.body);
    const heading = panel.current?.querySelector("h2");
    if (wanted) heading?.focus({ preventScroll: true });
    owesFocus.current = wanted && !heading;
  });

  return html`<main class="stage" ref=${panel}><article key=${key}>${content}</article></main>`;
}

function subject() {
  const { stage, panels } = state;
  if (stage.shows === "ladder") return { key: "ladder", content: html`<${Ladder} ladder=${stage.ladder} />` };
  if (stage.shows === "ending") return { key: "ending", content: html`<${Ending} ending=${stage.ending} />` };
  if (stage.shows === "timeUp") return { key: "time up", content: html`<${TimeUp} note=${stage.note} />` };
  const friend = panels.status?.watching;
  if (stage.shows === "watch" && friend)
    return { key: "watch", content: html`<${Watch} friend=${friend} />` };
  const puzzle = shownPuzzle(state);
  if (puzzle && stage.shows === "puzzle") {
    const key = `puzzle ${draftKey(puzzle)} ${puzzle.status === "solved"} ${Boolean(stage.approaches)}`;
    return { key, content: html`<${Puzzle} puzzle=${puzzle} approaches=${stage.approaches} />` };
  }
  const { room } = panels;
  return { key: `room ${state.delve} ${room?.id}`, content: room && html`<${Room} room=${room} />` };
}
