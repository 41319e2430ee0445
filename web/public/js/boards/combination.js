/** @import { BoardProps } from "client" */
/** @import { CombinationView } from "protocol" */
import { Icon } from "../art/icons.js";
import { html } from "../html.js";
import { draftKey, useDraft } from "../session/drafts.js";
import { cycle, range } from "../words.js";

/** @param {BoardProps<CombinationView>} props */
export function Combination({ board: { length, symbols }, puzzle, move }) {
  const [code, setCode] = useDraft(
    draftKey(puzzle),
    range(length).map(() => symbols[0]),
  );
  return html`<div class="dials">
      ${code.map((symbol, index) => {
        /** @type {(step: number, label: string) => unknown} */
        const nudge = (
          step,
          label,
        ) => html`<button type="button" tabindex="-1" data-repeats aria-label="Dial ${index + 1} ${label}"
          onClick=${() => setCode(code.with(index, cycle(symbols, symbol, step)))}>
          <${Icon} name="chevron" degrees=${step > 0 ? 0 : 180} />
        </button>`;
        return html`<div class="dial">
          ${nudge(1, "up")}
          <select aria-label="Dial ${index + 1}" value=${symbol}
            onChange=${(/** @type {{ target: HTMLSelectElement }} */ event) => setCode(code.with(index, event.target.value))}>
            ${symbols.map((option) => html`<option value=${option}>${option}</option>`)}
          </select>
          ${nudge(-1, "down")}
        </div>`;
      })}
    </div>
    <button type="button" class="button primary" onClick=${() => move(`input ${code.join("")}`)}>Try this code</button>`;
}
