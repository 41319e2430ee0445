// A question that the server asks in the middle of play, such as for a password.
/** @import { Prompt } from "protocol" */
import { html, useLayoutEffect, useRef } from "../html.js";
import { NoteLine } from "../log/entries.js";
import { answer, cancelQuestion } from "../session/session.js";
import { state } from "../session/state.js";
import { VERBATIM, submitted } from "../ui/forms.js";
import { Dialog } from "./dialog.js";

/**
 * Its text lives in its field alone, and leaves only through `answer`.
 * @param {{ prompt: Prompt, lapsed: boolean }} props
 */
export function Question({ prompt, lapsed }) {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const label = prompt.label.replace(/[:>\s]+$/, "");
  useLayoutEffect(() => {
    form.current?.reset();
    form.current?.querySelector("input")?.focus();
  }, [prompt]);

  return html`<${Dialog} title=${prompt.secret ? "Password" : "Are you sure?"} insistent onClose=${cancelQuestion}>
    <form class="stack" ref=${form} onSubmit=${submitted((fields) => answer(fields.answer))}>
      <div role="alert">
        ${
          lapsed
            ? html`<p class="warning">The connection dropped, so nothing more here will be sent. Cancel, and start again.</p>`
            : state.notices.map((line) => html`<${NoteLine} line=${line} />`)
        }
      </div>
      <label class="field">${label}<input name="answer" type=${prompt.secret ? "password" : "text"} required ...${VERBATIM} /></label>
      <div class="choices even">
        ${prompt.choices.map((choice) => html`<button type="button" class="button" onClick=${() => answer(choice.command)}>${choice.label}</button>`)}
        <button type="button" class="button" onClick=${cancelQuestion}>Cancel</button>
        <button class="button primary" disabled=${lapsed}>Continue</button>
      </div>
    </form>
  <//>`;
}
