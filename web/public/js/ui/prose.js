// The game's text, which is written for typing, with its backticked commands as things to tap.
/** @import { Audience } from "client" */
import { speakTo } from "../chat/audience.js";
import { html } from "../html.js";
import { state } from "../session/state.js";
import { PLACEHOLDER, choose, fill } from "./commands.js";
import { withSpacing } from "./spaced.js";

/**
 * In text a move is an example, and sending it could spend an attempt.
 * @param {string} command
 */
const isMove = (command) => state.welcome?.moves.includes(command.split(/\W/)[0]);

/** The blanks in a move's form. Other capitals in a move are an answer, which must not be lost. */
const MOVE_BLANK = /\b(CELLS?|CODE|FIRST,|MESSAGE|PART|PIN|RING N|SYMBOL|TERM|TEXT|VALVE|WORDS)(?!\w)/;

/** @param {string} command Where the player's own words would begin in it, or -1. */
const blankIn = (command) => command.search(isMove(command) ? MOVE_BLANK : PLACEHOLDER);

/** @type {Record<string, [Audience["channel"], string] | undefined>} */
const CHATS = {
  "say TEXT": ["say", "room chat"],
  "party TEXT": ["party", "party chat"],
  "tell NAME TEXT": ["tell", "private chat"],
};

/**
 * A sentence that says to type a form such as `input CODE` goes, since a control stands for it.
 * One that says to type a whole command says to try it.
 * @param {string} text
 */
const forTapping = (text) =>
  text
    .replace(/(^|(?<=[.?!] ))[^.?!`]*\b[Tt]ype `([^`]+)`(`[^`]*`|[^.`])*\. ?/g, (sentence, _, command) =>
      blankIn(command) >= 0 ? "" : sentence,
    )
    .replace(/\b([Tt])ype (?=`)/g, (_, initial) => (initial === "T" ? "Try " : "try "));

/**
 * Never give it a player's words. With `typing` it is shown as written, for someone who types.
 * @param {{ text: string, typing?: boolean }} props
 */
export const Prose = ({ text, typing = false }) => withSpacing(text, (piece) => markedUp(piece, typing));

/** @param {string} text An event's pages open on this server, whatever host the text names. */
const linked = (text) =>
  text
    .split(/(https?:\S+\/(?:console|board)\.html#[\w-]+)/)
    .map((piece, at) =>
      at % 2 ? html`<a class="command" href=${piece.split("/").pop()} target="_blank">${piece}</a>` : piece,
    );

/** @type {(text: string, typing: boolean) => unknown} */
function markedUp(text, typing) {
  return (typing ? text : forTapping(text)).split(/`([^`]+)`/).map((piece, index) => {
    if (index % 2 === 0) return linked(piece);
    /** @type {(label: string, act: () => void) => unknown} */
    const button = (label, act) =>
      html`<button type="button" class="command" onClick=${act}>${label}</button>`;
    const blank = blankIn(piece);
    if (blank < 0 && !isMove(piece)) return button(piece, () => choose(piece));
    if (typing) return button(piece, () => fill(piece));
    const chat = CHATS[piece];
    if (chat) return button(chat[1], () => speakTo(chat[0]));
    return html`<b>${blank > 0 ? piece.slice(0, blank).trim() : piece}</b>`;
  });
}
