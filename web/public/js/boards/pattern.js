/** @import { BoardProps } from "client" */
/** @import { PatternView } from "protocol" */
import { html } from "../html.js";
import { draftKey, useDraft } from "../session/drafts.js";
import { send } from "../session/session.js";
import { cycle, range } from "../words.js";
import { Grid } from "./grid.js";
import { Timer } from "./progress.js";

const TINTS = 6;

/** @param {BoardProps<PatternView>} props */
export function Pattern({ board, puzzle, move }) {
  const { width, height, elements, target, turnsLeft } = board;
  const [cells, setCells] = useDraft(
    draftKey(puzzle),
    board.entered ?? range(width * height).map(() => elements[0]),
  );
  /** @param {string} element */
  const kindOf = (element) =>
    `rune-cell tint-${elements.indexOf(element) % TINTS} ${element.length > 2 ? "word" : ""}`;
  const spoken =
    target &&
    range(height).map((row) => `Row ${row + 1}: ${target.slice(row * width, (row + 1) * width).join(", ")}.`);

  return html`<div class="patterns" style=${{ "--columns": width, "--rows": height }}>
      ${
        (target || board.timed) &&
        html`<div>
          <h3>To copy</h3>
          ${
            target
              ? html`<div class="grid" role="img" aria-label=${spoken?.join(" ")}>
                  ${target.map((element) => html`<span class=${kindOf(element)}>${element}</span>`)}
                </div>`
              : html`<button type="button" class="button faded" onClick=${() => send(`solve ${puzzle.id}`, "move")}>Show the pattern</button>`
          }
        </div>`
      }
      <div>
        ${(target || board.timed) && html`<h3>Yours</h3>`}
        <${Grid} label="Your pattern" width=${width}
          cells=${cells.map((element) => ({ label: element, kind: kindOf(element), face: element, repeats: true }))}
          onPick=${(/** @type {number} */ index) => setCells(cells.with(index, cycle(elements, cells[index], 1)))} />
      </div>
    </div>
    ${board.timed && html`<${Timer} label="Fades in" turnsLeft=${target && turnsLeft} />`}
    <button type="button" class="button primary" onClick=${() => move(`pattern ${cells.join(" ")}`)}>Try this pattern</button>`;
}
