// The server's choices as buttons.
/** @import { Choice } from "protocol" */
import { html } from "../html.js";
import { opening } from "../session/navigation.js";
import { send } from "../session/session.js";
import { update } from "../session/state.js";

/** What stands for the player's own words in a command: `TEXT`, `[NAME]`, `on|off`. */
export const PLACEHOLDER = /\[|\b[A-Z]{2,}\b|\bN\b|\S+\|/;

/**
 * Gives a field the focus once the page has been drawn with it on show.
 * @type {(selector: string, prepare?: (input: HTMLInputElement) => void) => void}
 */
export function focusField(selector, prepare) {
  queueMicrotask(() => {
    const input = document.querySelector(selector);
    if (!(input instanceof HTMLInputElement)) return;
    input.focus();
    prepare?.(input);
  });
}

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
  } else fill(command);
}

/** @param {{ choices: Choice[], about?: string, kind?: string, children?: unknown }} props */
export function Choices({ choices, about, kind = "", children }) {
  if (choices.length === 0 && !children) return null;
  return html`<div class="choices">
    ${choices.map(
      ({ label, command }) => html`<button key=${command} type="button" class="button ${kind}"
        aria-label=${about && `${label}: ${about}`} onClick=${() => choose(command)}>${label}</button>`,
    )}
    ${children}
  </div>`;
}
