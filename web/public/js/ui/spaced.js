// An author's tables and drawings, which keep their spacing. `src/rules/layout.rs` finds the same ones.
import { html } from "../html.js";

/** Fenced lines, or else a paragraph of several. */
const BLOCK =
  /^[ \t]*```[ \t]*\n([^]*?)^[ \t]*```[ \t]*$|^(?!\s*```\s*$).*\S.*(?:\n(?![ \t]*```[ \t]*$).*\S.*)+/gm;

const SENTENCE_END = /[\p{L}\p{N}]["'”’)`]*[.!?:…][.!?:…"'”’)`]*$/u;
/** Two words in a row, of two letters or more. */
const PHRASE = /\p{L}{2} \p{L}{2}/u;

/** @param {string} line */
function hasColumns(line) {
  const beforeGaps = line.split("  ").slice(0, -1);
  return line.includes("   ") || !beforeGaps.every((text) => SENTENCE_END.test(text));
}

/** @param {string} paragraph Prose may be indented too, and may have two spaces between its sentences. */
const isLaidOut = (paragraph) =>
  paragraph.split("\n").some((line) => hasColumns(line.trim())) ||
  (/^ {2}/m.test(paragraph) && !PHRASE.test(paragraph));

/** @param {string} text Prose is at the even places, and preformatted text at the odd. */
export function pieces(text) {
  const whole = text.replaceAll("\r", "");
  const all = [];
  let from = 0;
  for (const { 0: found, 1: fenced, index } of whole.matchAll(BLOCK)) {
    if (fenced === undefined && !isLaidOut(found)) continue;
    all.push(whole.slice(from, index).replace(/^\n+|\n+$/g, ""), fenced ?? found);
    from = index + found.length;
  }
  return [...all, from ? whole.slice(from).replace(/^\n+/, "") : whole];
}

/** @param {{ text: string }} props It takes the focus so that keys can scroll it. */
export const Spaced = ({ text }) => html`<span class="spaced" tabindex="0">${text}</span>`;

/** @type {(text: string, prose?: (piece: string) => unknown) => unknown} */
export const withSpacing = (text, prose = String) =>
  pieces(text).map((piece, at) => (at % 2 ? html`<${Spaced} text=${piece} />` : prose(piece)));
