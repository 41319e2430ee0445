import { html, useRef, useState } from "../html.js";

/** @param {{ code: string }} props */
export function Invitation({ code }) {
  const link = new URL(`?join=${encodeURIComponent(code)}`, location.href).href;
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState(false);

  async function copy() {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      setCopied(true);
    } catch {
      // A page served over plain HTTP, as on a LAN, has only the older way.
      setCopied(document.execCommand("copy"));
    }
  }

  return html`<div class="answer">
    <input readonly aria-label="Invitation link" value=${link} ref=${field} />
    <button type="button" class="button primary" onClick=${copy}>${copied ? "Copied" : "Copy link"}</button>
  </div>`;
}
