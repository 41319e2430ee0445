// Whatever `state.sheet` or `state.question` puts over the play screen.
/** @import { Sheet } from "client" */
import { html } from "../html.js";
import { StoryEntry, entryOf } from "../log/entries.js";
import { state, update } from "../session/state.js";
import { Amount } from "./amount.js";
import { Dialog } from "./dialog.js";
import { ChoiceForm } from "./form.js";
import { Help } from "./help.js";
import { Menu } from "./menu.js";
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
    case "form":
      return html`<${ChoiceForm} key=${sheet.choice.command} choice=${sheet.choice} form=${sheet.form} onClose=${close} />`;
    case "menu":
      return html`<${Menu} key=${sheet.page} page=${sheet.page} onClose=${close} />`;
    case "help":
      return html`<${Help} onClose=${close} />`;
    default:
      return null;
  }
}

/** @param {Extract<Sheet, { shows: "frame" }>} sheet */
function titleOf({ frame }) {
  if (frame.type === "listing") return frame.title;
  if (frame.type === "score") return frame.status.name;
  return frame.type === "carry" ? "Play on another device" : "Invite a friend";
}
