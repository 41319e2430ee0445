// An author's picture. It is only ever an <img>, in which an SVG can run no script.
/** @import { MediaView } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../html.js";
import { state, update } from "../session/state.js";
import { Dialog } from "../sheets/dialog.js";
import { withSpacing } from "../ui/spaced.js";
import { addressOf } from "./address.js";

/** @param {{ media: MediaView }} props */
export function Picture({ media }) {
  const [failed, setFailed] = useState(false);
  return html`<button type="button" class=${classes("picture", failed && "failed")} aria-haspopup="dialog"
    onClick=${() => update({ sheet: { shows: "picture", media, over: state.sheet } })}>
    ${
      failed
        ? html`<span><b>Picture:</b> ${media.alt}</span>`
        : html`<img src=${addressOf(media)} alt=${media.alt} onError=${() => setFailed(true)} />`
    }
    <${Icon} name="detail" />
  </button>`;
}

/**
 * The whole picture and its text. A tap zooms in on that spot.
 * @param {{ media: MediaView, onClose: () => void }} props
 */
export function Enlarged({ media, onClose }) {
  const [failed, setFailed] = useState(false);
  const [spot, setSpot] = useState(/** @type {{ x: number, y: number } | null} */ (null));
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const box = frame.current;
    if (!box || !spot) return;
    box.scrollTo(
      spot.x * box.scrollWidth - box.clientWidth / 2,
      spot.y * box.scrollHeight - box.clientHeight / 2,
    );
  }, [spot]);

  /** @param {MouseEvent & { currentTarget: HTMLElement }} event */
  const zoom = ({ offsetX, offsetY, currentTarget: { clientWidth, clientHeight } }) =>
    setSpot(spot ? null : { x: offsetX / clientWidth, y: offsetY / clientHeight });
  const button = html`<button type="button" class="button" onClick=${() => setSpot(spot ? null : { x: 0.5, y: 0.5 })}>
    Zoom ${spot ? "out" : "in"}</button>`;

  return html`<${Dialog} title="Picture" kind="enlarged" onClose=${onClose} footer=${!failed && button}>
    ${
      !failed &&
      html`<div class=${classes("viewer", spot && "zoomed")} ref=${frame} tabindex="0">
        <img src=${addressOf(media)} alt=${media.alt} onClick=${zoom} onError=${() => setFailed(true)} />
      </div>`
    }
    <p class="description">${withSpacing(media.alt)}</p>
  <//>`;
}
