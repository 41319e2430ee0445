// A modal sheet: at the foot of a phone, in the middle of a desktop. It is open for as long as it is drawn.
import { Icon } from "../art/icons.js";
import { Interruptions } from "../dock/dock.js";
import { html, useLayoutEffect, useRef } from "../html.js";

/**
 * @param {object} props
 * @param {string} props.title
 * @param {() => void} props.onClose for the cross, Escape and a tap outside
 * @param {boolean} [props.insistent] a tap outside does nothing
 * @param {string} [props.kind] a class
 * @param {unknown} [props.footer] stays in view under the content
 * @param {unknown} [props.children]
 */
export function Dialog({ title, onClose, insistent, kind = "", footer, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it gives the focus back to where it was.
    return () => element?.close();
  }, []);

  /** @param {Event} event */
  function cancel(event) {
    event.preventDefault();
    onClose();
  }

  return html`<dialog class="sheet ${kind}" ref=${dialog} aria-label=${title} onCancel=${cancel}
    onClick=${(/** @type {Event} */ { target }) => target === dialog.current && !insistent && onClose()}>
    <div class="leaf">
      <header>
        <h2>${title}</h2>
        <button type="button" class="button square quiet" aria-label="Close" onClick=${onClose}><${Icon} name="close" /></button>
      </header>
      <div class="content" tabindex="0">${children}</div>
      ${footer && html`<footer>${footer}</footer>`}
    </div>
    <${Interruptions} />
  </dialog>`;
}
