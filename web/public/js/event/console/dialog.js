// A modal sheet. It is open for as long as it is drawn.
import { html, useLayoutEffect, useRef } from "../../html.js";
import { Outcome } from "./forms.js";
import { settle } from "./steady.js";
import { closeSheet } from "./store.js";

/** @param {{ title: string, children?: unknown }} props */
export function Dialog({ title, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const pressed = useRef(/** @type {EventTarget | null} */ (null));
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    settle(element);
    return () => {
      element?.close();
      settle(document.querySelector("main"));
    };
  }, []);

  /** @param {Event} event */
  function cancel(event) {
    event.preventDefault();
    closeSheet();
  }

  // A drag that begins in a field and ends outside the sheet is no tap outside.
  return html`<dialog class="sheet" ref=${dialog} aria-label=${title} onCancel=${cancel}
    onPointerDown=${(/** @type {Event} */ { target }) => (pressed.current = target)}
    onClick=${(/** @type {Event} */ { target }) => target === dialog.current && target === pressed.current && closeSheet()}>
    <div class="leaf">
      <header>
        <h2>${title}</h2>
        <button type="button" class="button square quiet" aria-label="Close" onClick=${closeSheet}>✕</button>
      </header>
      <div class="content">${children}</div>
      <${Outcome} />
    </div>
  </dialog>`;
}
