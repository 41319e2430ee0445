// A form that only asks which thing, where choosing one is the whole answer.
/** @import { Choice, Form } from "protocol" */
import { html } from "../html.js";
import { Choices } from "../ui/commands.js";
import { Dialog } from "./dialog.js";

/** @param {{ choice: Choice, form: Form, onClose: () => void }} props */
export function Picker({ choice, form: { about, fields }, onClose }) {
  const whole = fields[0].options.map(({ label, command }) => ({
    label,
    command: `${choice.command} ${command}`,
  }));
  return html`<${Dialog} title=${choice.label} onClose=${onClose}>
    <p>${about}</p>
    <${Choices} choices=${whole} kind="option" />
  <//>`;
}
