// Links to copy: one that invites a friend, and one that carries a guest to another device.
import { html, useRef, useState } from "../html.js";
import { linkTo } from "../session/address.js";

/** @param {{ code: string }} props */
export const Invitation = ({ code }) =>
  html`<${Link} label="Invitation link" ending="?join=${encodeURIComponent(code)}" />
    <p class="aside">It brings a friend straight to your party. So does the code <b>${code}</b>.</p>`;

/** @param {{ secret: string }} props */
export const Carry = ({ secret }) =>
  html`<${Link} label="Your own link" ending="#guest=${secret}" />
    <p class="aside">Open it on your other device. Keep it to yourself: whoever has it can play as you.</p>`;

/** @param {{ label: string, ending: string }} props */
function Link({ label, ending }) {
  const { href: link, isLocal } = linkTo(ending);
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
    <input readonly aria-label=${label} value=${link} ref=${field} />
    <button type="button" class="button primary" onClick=${copy}>${copied ? "Copied" : "Copy link"}</button>
  </div>
  ${isLocal && html`<p class="warning">This link works only on this computer. The host can start the server with --public, or set access.web_url.</p>`}`;
}
