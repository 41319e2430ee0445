// Whatever `state.sheet` or `state.question` puts over the play screen.
/** @import { Sheet } from "client" */
import { html } from "../html.js";
import { entryOf } from "../log/entries.js";
import { state, update } from "../session/state.js";
import { later, styled } from "../ui/later.js";
import { Dialog } from "./dialog.js";
import { Menu } from "./menu.js";
import { Question } from "./question.js";
import { Reading } from "./reading.js";

const Amount = later(async () => (await import("./amount.js")).Amount, true);
const ChoiceForm = later(async () => (await import("./form.js")).ChoiceForm, true);
const Help = later(async () => (await import("./help.js")).Help, true);
const Picker = later(async () => (await import("./picker.js")).Picker, true);
const Enlarged = later(
  async () => (await styled("css/media.css", import("../media/picture.js"))).Enlarged,
  true,
);

/** Commands whose form asks only which thing. */
const PICKED = ["use", "give"];

const close = () => update({ sheet: null });

export function Sheets() {
  const { sheet, question } = state;
  if (question) return html`<${Question} ...${question} />`;
  switch (sheet?.shows) {
    case "entries":
      return html`<${Reading} entries=${sheet.entries} onClose=${close} />`;
    case "frame":
      return html`<${Dialog} key="frame" title=${titleOf(sheet)} kind="of-frame" onClose=${close}>
        <div class="entry">${entryOf(sheet.frame, false)}</div>
      <//>`;
    case "amount":
      return html`<${Amount} verb=${sheet.verb} thing=${sheet.thing} onClose=${close} />`;
    case "picture":
      return html`<${Enlarged} media=${sheet.media} onClose=${() => update({ sheet: sheet.over })} />`;
    case "form":
      return html`<${PICKED.includes(sheet.choice.command) ? Picker : ChoiceForm} key=${sheet.choice.command} choice=${sheet.choice} form=${sheet.form} onClose=${close} />`;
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
  if (frame.type === "postcard") return frame.dungeon;
  if (frame.type === "score") return frame.status.name;
  return frame.type === "carry" ? "Play on another device" : "Invite a friend";
}
