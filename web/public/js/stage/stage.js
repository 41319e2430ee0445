import { html, useLayoutEffect, useRef } from "../html.js";
import { state } from "../session/state.js";
import { Ending } from "./ending.js";
import { Ladder } from "./ladder.js";
import { Puzzle } from "./puzzle.js";
import { Room } from "./room.js";

/** The main panel: the room, or whatever in it has the player's attention. */
export function Stage() {
  const { key, content } = subject();
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  const { stage } = state;
  const focusedBefore = document.activeElement;
  const heldFocus = panel.current?.contains(focusedBefore);

  useLayoutEffect(() => panel.current?.scrollTo(0, 0), [key]);
  useLayoutEffect(() => {
    if (stage.shows === "puzzle" && stage.approaches)
      panel.current?.querySelector(".approaches")?.scrollIntoView();
  }, [stage]);
  // When the focused control goes, focus stays in the panel and does not fall to the top of the page.
  useLayoutEffect(() => {
    const gone = !focusedBefore?.isConnected || focusedBefore.matches(":disabled");
    if (heldFocus && gone) panel.current?.querySelector("h2")?.focus({ preventScroll: true });
  });

  return html`<main class="stage" ref=${panel}><article key=${key}>${content}</article></main>`;
}

function subject() {
  const { stage, panels } = state;
  if (stage.shows === "ladder") return { key: "ladder", content: html`<${Ladder} ladder=${stage.ladder} />` };
  if (stage.shows === "ending") return { key: "ending", content: html`<${Ending} ending=${stage.ending} />` };
  const puzzle = stage.shows === "puzzle" && panels.puzzles?.find(({ id }) => id === stage.id);
  if (puzzle) {
    const key = `puzzle ${puzzle.id} ${puzzle.name} ${puzzle.status === "solved"}`;
    return { key, content: html`<${Puzzle} puzzle=${puzzle} />` };
  }
  return { key: `room ${panels.room?.id}`, content: panels.room && html`<${Room} room=${panels.room} />` };
}
