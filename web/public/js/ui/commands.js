// The server's choices as buttons.
/** @import { Choice } from "protocol" */
import { speakTo } from "../chat/audience.js";
import { html } from "../html.js";
import { opening } from "../session/navigation.js";
import { send } from "../session/session.js";
import { update } from "../session/state.js";
import { focusField } from "./forms.js";

/** What stands for the player's own words in a command: `TEXT`, `[NAME]`, `on|off`. */
export const PLACEHOLDER = /\[|\b[A-Z]{2,}\b|\bN\b|\S+\|/;

/**
 * Puts text on the command line, with any placeholder selected for typing over.
 * @param {string} text
 */
export function fill(text) {
  update(opening("log"));
  focusField("#command", (input) => {
    input.value = text;
    input.dispatchEvent(new Event("input"));
    input.setSelectionRange(text.match(PLACEHOLDER)?.index ?? text.length, text.length);
  });
}

/** @param {string} command One that ends in a space wants more typed. */
export function choose(command) {
  if (!command.endsWith(" ")) send(command);
  else if (command === "answer " && document.querySelector(".mechanism input")) {
    update(opening("stage"));
    focusField(".mechanism input");
  } else if (command.startsWith("tell ")) speakTo("tell", command.split(" ")[1]);
  else fill(command);
}

/** @param {Choice} choice */
export function pick(choice) {
  if (choice.form) update({ sheet: { shows: "form", choice, form: choice.form } });
  else choose(choice.command);
}

/** @param {{ choices: Choice[], about?: string, kind?: string, children?: unknown }} props */
export function Choices({ choices, about, kind = "", children }) {
  if (choices.length === 0 && !children) return null;
  return html`<div class="choices">
    ${choices.map(
      (choice) => html`<button key=${choice.command} type="button" class="button ${kind}"
        aria-label=${about && `${choice.label}: ${about}`} onClick=${() => pick(choice)}>${choice.label}</button>`,
    )}
    ${children}
  </div>`;
}
