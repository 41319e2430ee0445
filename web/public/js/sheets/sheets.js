// Whatever `state.sheet` or `state.question` puts over the play screen.
/** @import { Sheet } from "client" */
import { html } from "../html.js";
import { StoryEntry, entryOf } from "../log/entries.js";
import { state, update } from "../session/state.js";
import { Amount } from "./amount.js";
import { Dialog } from "./dialog.js";
import { Question } from "./question.js";

const close = () => update({ sheet: null });

export function Sheets() {
  const { sheet, question } = state;
  if (question) return html`<${Question} ...${question} />`;
  switch (sheet?.shows) {
    case "entries":
      return html`<${Dialog} key="entries" title="Just now" kind="reading" onClose=${close}
        footer=${html`<button type="button" class="button primary" onClick=${close}>Continue</button>`}>
        ${sheet.entries.map((entry) => html`<${StoryEntry} key=${entry.id} entry=${entry} />`)}
      <//>`;
    case "frame":
      return html`<${Dialog} key="frame" title=${titleOf(sheet)} kind="of-frame" onClose=${close}>
        <div class="entry">${entryOf(sheet.frame, false)}</div>
      <//>`;
    case "amount":
      return html`<${Amount} verb=${sheet.verb} thing=${sheet.thing} onClose=${close} />`;
    default:
      return null;
  }
}

/** @param {Extract<Sheet, { shows: "frame" }>} sheet */
const titleOf = ({ frame }) =>
  frame.type === "listing" ? frame.title : frame.type === "score" ? frame.status.name : "Invite a friend";
