/** @import { BoardProps } from "client" */
/** @import { PuzzleView, RiddleView } from "protocol" */
import { html } from "../html.js";
import { draftKey, useDraft } from "../session/drafts.js";
import { state } from "../session/state.js";
import { VERBATIM, submitted } from "../ui/forms.js";
import { withSpacing } from "../ui/spaced.js";

/** @param {BoardProps<RiddleView>} props */
export function Riddle({ board, puzzle, move }) {
  return html`<blockquote class="riddle">${withSpacing(board.question)}</blockquote><${Answer} label="Your answer" puzzle=${puzzle} move=${move} />`;
}

/**
 * An answer stays in its field when it is refused, selected, to be mended or typed over.
 * @param {{ label: string, puzzle: PuzzleView, move: (command: string) => boolean }} props
 */
export function Answer({ label, puzzle, move }) {
  const [text, setText] = useDraft(draftKey(puzzle), "");
  const answer = submitted((_, form) => {
    if (!text.trim() || state.pending > 0 || !move(`answer ${text.trim()}`)) return;
    const input = form.querySelector("input");
    if (input === document.activeElement) input?.select();
  });
  return html`<form class="answer" onSubmit=${answer}>
    <input name="answer" aria-label=${label} placeholder=${label} enterkeyhint="send" ...${VERBATIM} value=${text}
      onInput=${(/** @type {{ target: HTMLInputElement }} */ { target }) => setText(target.value)} />
    <button class="button primary" aria-disabled=${!text.trim()}>Answer</button>
  </form>`;
}
