/** @import { BoardProps } from "client" */
/** @import { SequenceView } from "protocol" */
import { nthRune } from "../art/shapes.js";
import { classes, html } from "../html.js";
import { Steps, Timer } from "./progress.js";

/** @param {BoardProps<SequenceView>} props */
export function Sequence({ board, move }) {
  const { parts, done, total, turnsLeft } = board;
  return html`<${Steps} done=${done.length} total=${total} noun="step" />
    <p class="unseen">${done.join(", ")}</p>
    <div class="stones">
      ${parts.map(
        (part, index) => html`<button type="button" class=${classes("stone", done.includes(part) && "lit")}
          onClick=${() => move(`activate ${part}`)}>
          <svg viewBox="-5 -2 16 16" aria-hidden="true"><path d=${nthRune(index, 0, 0)} /></svg>${part}
          <i aria-hidden="true">${done
            .flatMap((step, at) => (step === part ? [at + 1] : []))
            .slice(-3)
            .join(" ")}</i>
        </button>`,
      )}
    </div>
    ${board.timeLimit !== null && html`<${Timer} key=${done.length} label="Next step" turnsLeft=${turnsLeft} />`}`;
}
