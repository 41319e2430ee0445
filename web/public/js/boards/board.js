/** @import { BoardProps } from "client" */
/** @import { Board, PuzzleView } from "protocol" */
import { MuralPicture } from "../art/mural.js";
import { html } from "../html.js";
import { send } from "../session/session.js";
import { Arrow } from "./arrow.js";
import { Combination } from "./combination.js";
import { Gauges } from "./gauges.js";
import { Jigsaw } from "./jigsaw.js";
import { Logic } from "./logic.js";
import { Pattern } from "./pattern.js";
import { Riddle } from "./riddle.js";
import { Sequence } from "./sequence.js";
import { Spiral } from "./spiral.js";

/** @type {{ [B in Board as B["kind"]]: (props: BoardProps<B>) => unknown }} */
const CONTROLS = { Sequence, Combination, Pattern, Riddle, Logic, Gauges, Arrow, Spiral, Jigsaw };

/**
 * A puzzle's direct control. Each sends the command that a player could have typed.
 * @param {{ puzzle: PuzzleView, board: Board }} props
 */
export function Mechanism({ puzzle, board }) {
  if (puzzle.status === "solved") {
    if (!("mural" in board) || board.done < board.total) return null;
    return html`<figure class="revealed"><${MuralPicture} mural=${board.mural} /><figcaption>${board.mural.description}</figcaption></figure>`;
  }
  /** @param {string} command */
  const move = (command) => send(`${command} on ${puzzle.id}`);
  return html`<fieldset class="mechanism" aria-label="Controls" disabled=${puzzle.attempts?.left === 0}>
    <${CONTROLS[board.kind]} board=${board} puzzle=${puzzle} move=${move} />
  </fieldset>`;
}
