/** @import { BoardProps } from "client" */
/** @import { RiddleView } from "protocol" */
import { html } from "../html.js";
import { VERBATIM, submitted } from "../ui/forms.js";

/** @param {BoardProps<RiddleView>} props */
export function Riddle({ board, move }) {
  return html`<blockquote class="riddle">${board.question}</blockquote><${Answer} label="Your answer" move=${move} />`;
}

/** @param {{ label: string, move: (command: string) => boolean }} props */
export function Answer({ label, move }) {
  const answer = submitted((fields, form) => {
    if (move(`answer ${fields.answer.trim()}`)) form.reset();
  });
  return html`<form class="answer" onSubmit=${answer}>
    <input name="answer" aria-label=${label} placeholder=${label} required enterkeyhint="send" ...${VERBATIM} />
    <button class="button primary">Answer</button>
  </form>`;
}
