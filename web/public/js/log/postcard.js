// A weekly run's few lines for friends, and a button that copies them.
import { html, useRef, useState } from "../html.js";

/** @param {{ text?: string }} props */
export function Postcard({ text = "" }) {
  const lines = useRef(/** @type {HTMLElement | null} */ (null));
  const [outcome, setOutcome] = useState("");

  async function copy() {
    try {
      await navigator.clipboard.writeText(text.trim());
      setOutcome("Copied.");
    } catch {
      // A page served over plain HTTP, as on a LAN, has only the older way.
      if (lines.current) getSelection()?.selectAllChildren(lines.current);
      setOutcome(document.execCommand("copy") ? "Copied." : "The lines are selected, for you to copy.");
    }
  }

  // The line after the row of squares says the same in words.
  const isRow = (/** @type {string} */ line) => /^\p{Emoji_Presentation}+$/u.test(line);
  return html`<div class="postcard">
    <blockquote ref=${lines}>
      ${text
        .trim()
        .split("\n")
        .map((line) => html`<div aria-hidden=${isRow(line) || undefined}>${line}</div>`)}
    </blockquote>
    <button type="button" class="button primary" onClick=${copy}>Copy for friends</button>
    <span class="aside" role="status">${outcome}</span>
  </div>`;
}
