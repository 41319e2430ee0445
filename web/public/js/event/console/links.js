// The links that the host gives out: the players' and the projector's.
/** @import { ConsoleView } from "events" */
import { html, useRef, useState } from "../../html.js";
import { QrCode, joinLink } from "../invitation.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {{ view: ConsoleView }} props */
export function Links({ view: { board, boardKey } }) {
  const { invitation } = board;
  const link = invitation && joinLink(invitation);
  const page = `board.html#${boardKey}`;
  return html`<section class="pane links" aria-label="Links">
    ${invitation && html`<${QrCode} boardKey=${boardKey} invitation=${invitation} />`}
    <div class="stack">
      ${link && html`<${Link} label="Link for players" link=${link} /><p class="aside">Or they type <code>event join ${invitation.code}</code></p>`}
      <${Link} label="Link for the projector" link=${new URL(page, link ?? location.href).href} />
      <a class="button" href=${page} target="_blank" rel="noopener">Open the board</a>
      ${
        link &&
        LOOPBACK.test(new URL(link).hostname) &&
        html`<p class="aside warning">These links work only on this computer. Start the server with --public, or set access.web_url.</p>`
      }
    </div>
  </section>`;
}

/** @param {{ label: string, link: string }} props */
function Link({ label, link }) {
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

  return html`<div class="line-form">
    <label><span>${label}</span><input readonly value=${link} ref=${field} /></label>
    <button type="button" class="button" onClick=${copy} onBlur=${() => setCopied(false)}>
      ${copied ? "Copied" : "Copy"}<span class="unseen"> ${label.toLowerCase()}</span>
    </button>
  </div>`;
}
