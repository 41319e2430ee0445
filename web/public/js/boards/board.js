/** @import { Board, PuzzleView } from "protocol" */
import { isDown } from "../dock/notices.js";
import { classes, html } from "../html.js";
import { send } from "../session/session.js";
import { state } from "../session/state.js";
import { controlFor } from "./controls.js";
import { useFit } from "./fit.js";

/**
 * A puzzle's direct control. Each sends the command that a player could have typed.
 * @param {{ puzzle: PuzzleView, board: Board, watched?: boolean }} props
 */
export function Mechanism({ puzzle, board, watched }) {
  const control = controlFor(board.kind);
  if (typeof control === "function")
    return html`<${Fitted} control=${control} puzzle=${puzzle} board=${board} watched=${watched} />`;
  // A browser does not fetch a module again once that has failed.
  return html`<div class="mechanism stack" role="status">
    ${
      control === "lost"
        ? html`<p>This board could not be fetched. Reloading loses nothing.</p>
          <button type="button" class="button primary" onClick=${() => location.reload()}>Reload</button>`
        : html`<p class="aside">Fetching the board…</p>`
    }
  </div>`;
}

/** @param {{ control: Function, puzzle: PuzzleView, board: Board, watched?: boolean }} props */
function Fitted({ control, puzzle, board, watched }) {
  const { frame, content } = useFit();
  /** @param {string} command */
  const move = (command) => !watched && send(`${command} on ${puzzle.id}`, "move");
  return html`<fieldset class=${classes("mechanism", watched && "watched")} aria-label="Controls" disabled=${watched || puzzle.attempts?.left === 0 || isDown(state)}>
    <div class="fit" ref=${frame}>
      <div class="works" ref=${content}><${control} board=${board} puzzle=${puzzle} move=${move} /></div>
    </div>
  </fieldset>`;
}

/**
 * How a board is worked, in a sentence or two.
 * @param {Board} board
 */
export function rulesOf(board) {
  /** @param {...(string | false)} sentences */
  const those = (...sentences) => sentences.filter(Boolean).join(" ");
  switch (board.kind) {
    case "Sequence":
      return those(
        "Choose them in the right order.",
        board.resets && "A wrong step undoes the run.",
        board.consecutive && "So does working on any other puzzle here.",
      );
    case "Pattern":
      return those(
        "Choose a cell to change it.",
        board.rotations && "A turned copy counts.",
        board.reflections && "A mirrored copy counts.",
      );
    case "Gauges":
      return "Turn the valves until every needle is in its green band.";
    case "Arrow":
      return board.grid.rules;
    case "Grid":
      return board.rules;
    case "Spiral":
      return "Drag a ring, or step it round, until its letters meet those of the ring around it. Then twist.";
    case "Jigsaw":
      return "Choose two tiles to swap them. In its place, a tile's letters match those that it touches.";
    default:
      return "head" in board ? board.head.goal : "";
  }
}
