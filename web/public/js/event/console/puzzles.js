// Each puzzle's figures, for its author.
/** @import { ConsoleView, PuzzleRow } from "events" */
import { html } from "../../html.js";
import { timeOrDash } from "../time.js";
import { Dialog } from "./dialog.js";
import { Answer, Facts, LineForm, Table } from "./forms.js";
import { GuessList, confirmAccept, useGuesses } from "./guesses.js";
import { openSheet } from "./store.js";

const HEADS = ["Puzzle", "Room", "Reached", "Solved", "Median", "Hints", "Commonest wrong answers"];
const MOST_WRONG = 3;

/** @param {{ view: ConsoleView }} props */
export const Puzzles = ({ view }) =>
  html`<section class="pane" aria-labelledby="puzzles">
    <header><h2 id="puzzles">Puzzles</h2><p class="aside">The median runs from reaching a puzzle to solving it.</p></header>
    <${Table} label="Each puzzle's figures" heads=${HEADS}>
      ${view.puzzles.map(
        ({ id, name, room, seenBy, solvedBy, median, hints, wrong }) => html`<tr key=${id}>
          <th scope="row"><button type="button" class="command" onClick=${() => openSheet({ shows: "puzzle", puzzle: id })}>${name}</button></th>
          <td>${room}</td><td>${seenBy}</td><td>${solvedBy}</td><td>${timeOrDash(median)}</td><td>${hints}</td>
          <td class="rest">${wrong.slice(0, MOST_WRONG).map(({ guess, teams }, at) => html`${at > 0 && ", "}<q><bdi>${guess}</bdi></q> ×${teams.length}`)}</td>
        </tr>`,
      )}
    <//>
  </section>`;

/** @param {{ view: ConsoleView, id: string }} props */
export function PuzzleSheet({ view, id }) {
  const { name, seenBy, solvedBy, median, hints, wrong, takesAnswers } = /** @type {PuzzleRow} */ (
    view.puzzles.find((each) => each.id === id)
  );
  const list = useGuesses(wrong);
  const begins = `accept ${id}`;

  /** @param {string} line */
  async function confirm(line) {
    confirmAccept(view, id, line.slice(begins.length + 1));
    return true;
  }

  return html`<${Dialog} title=${name}>
    <${Facts} facts=${[
      ["Reached by", seenBy],
      ["Solved by", solvedBy],
      ["Median", timeOrDash(median)],
      ["Hints", hints],
    ]} />
    <h3>Wrong answers</h3>
    <${GuessList} view=${view} list=${list} />
    ${
      takesAnswers &&
      view.board.phase !== "over" &&
      html`<${LineForm} begins=${begins} label="Another answer to accept" action="Accept" send=${confirm}
        field=${{ autocapitalize: "none", spellcheck: false }} />`
    }
    <${Answer} puzzle=${id} />
  <//>`;
}
