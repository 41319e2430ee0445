// Commands as things to tap: the server's choices, and backticked words in the game's text.
/** @import { Choice } from "protocol" */
import { html } from "../html.js";
import { send } from "../session/session.js";

const PLACEHOLDER = /\[|\b[A-Z]+\b|\S+\|/;
/** In text these are examples, and sending one could spend an attempt. */
const MOVE = /^(activate|input|pattern|answer|match|arrange|adjust|tap|twist|swap)\b/;

/**
 * Puts text on the command line, with any placeholder selected for typing over.
 * @param {string} text
 */
function fill(text) {
  const input = document.getElementById("command");
  if (!(input instanceof HTMLInputElement)) return;
  input.value = text;
  input.dispatchEvent(new Event("input"));
  input.focus();
  input.setSelectionRange(text.match(PLACEHOLDER)?.index ?? text.length, text.length);
}

/** @param {string} command One that ends in a space wants more typed. */
export const choose = (command) => (command.endsWith(" ") ? fill(command) : send(command));

/** @param {{ choices: Choice[], about?: string, kind?: string }} props */
export function Choices({ choices, about, kind = "" }) {
  if (choices.length === 0) return null;
  return html`<div class="choices">
    ${choices.map(
      ({ label, command }) => html`<button key=${command} type="button" class="button ${kind}"
        aria-label=${about && `${label}: ${about}`} onClick=${() => choose(command)}>${label}</button>`,
    )}
  </div>`;
}

/**
 * The game's own text. Never give it a player's words.
 * @param {{ text: string }} props
 */
export function Prose({ text }) {
  return text.split(/`([^`]+)`/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const act = () => (PLACEHOLDER.test(piece) || MOVE.test(piece) ? fill(piece) : choose(piece));
    return html`<button type="button" class="command" onClick=${act}>${piece}</button>`;
  });
}
