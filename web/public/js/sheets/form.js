// The form that completes a choice. The server says what it asks.
/** @import { Choice, Form, FormField, Note } from "protocol" */
import { html, useState } from "../html.js";
import { NoteLine } from "../log/entries.js";
import { forTapping } from "../session/reduce.js";
import { send } from "../session/session.js";
import { state, update } from "../session/state.js";
import { Choices } from "../ui/commands.js";
import { VERBATIM, submitted } from "../ui/forms.js";
import { Dialog } from "./dialog.js";

/** @param {{ choice: Choice, form: Form, onClose: () => void }} props */
export function ChoiceForm({ choice, form: { about, fields }, onClose }) {
  const [refusal, setRefusal] = useState(/** @type {Note | undefined} */ (undefined));
  const submit = submitted((values) => {
    if (state.pending > 0) return;
    const { sheet } = state;
    const words = fields.flatMap(({ word }, at) => (values[at].trim() ? [word, values[at].trim()] : []));
    send([choice.command.trim(), ...words].filter(Boolean).join(" "), "tap", (reply) => {
      const refused = reply.flatMap((frame) =>
        frame.type === "note" && frame.lines[0]?.tone === "refusal" ? [frame] : [],
      );
      setRefusal(refused[0]);
      if (reply.length > 0 && refused.length === 0 && state.sheet === sheet) onClose();
    });
    // It stays until it is answered, so that a refusal finds what was entered still there.
    update({ sheet });
  });
  return html`<${Dialog} title=${choice.label} insistent onClose=${onClose}>
    <form class="stack" onSubmit=${submit}>
      <p>${about}</p>
      ${fields.map((field, at) => html`<label class="field">${field.label}${field.optional && " (optional)"}<${Field} field=${field} name=${at} /></label>`)}
      <div role="alert">${refusal && forTapping(refusal.lines).map((line) => html`<${NoteLine} line=${line} />`)}</div>
      <${Choices} choices=${refusal?.choices ?? []} />
      <div class="choices even">
        <button type="button" class="button" onClick=${onClose}>Cancel</button>
        <button class="button primary">${fields.length > 0 ? "Go ahead" : choice.label}</button>
      </div>
    </form>
  <//>`;
}

/** @param {{ field: FormField, name: number }} props */
function Field({ field: { value, options, range, optional }, name }) {
  /** @param {HTMLOptionElement | null} option Set as a default, which a redraw does not put back. */
  const preselect = (option) => option?.toggleAttribute("selected", option.value === value);
  if (options.length > 0)
    return html`<select name=${name}>${options.map(({ label, command }) => html`<option value=${command} ref=${preselect}>${label}</option>`)}</select>`;
  const kind = range
    ? { type: "number", inputmode: "numeric", min: range[0], max: range[1] }
    : { pattern: ".*\\S.*", ...VERBATIM };
  return html`<input name=${name} defaultValue=${value} required=${!optional} autofocus=${name === 0 && !value} ...${kind} />`;
}
