// Taking, dropping or giving some of a stack.
/** @import { ThingView } from "protocol" */
import { html, useRef, useState } from "../html.js";
import { send } from "../session/session.js";
import { state } from "../session/state.js";
import { capital } from "../words.js";
import { Dialog } from "./dialog.js";

/** @param {{ verb: "take" | "drop" | "give", thing: ThingView, onClose: () => void }} props */
export function Amount({ verb, thing: { name, quantity, actions }, onClose }) {
  const [amount, setAmount] = useState(1);
  // The server's own command for the thing has a name for it that cannot be mistaken.
  const handle = actions.find(({ command }) => /^(take|drop) /.test(command))?.command.replace(/^\S+ /, "");
  const present = state.panels.room?.people.map((person) => person.name) ?? [];
  // The buttons are those of the people who were here when it opened, so that none slides under a finger.
  const people = useRef(present).current;

  /** @type {(label: string, face: string, to: number) => unknown} */
  const step = (label, face, to) => html`<button type="button" class="button" aria-label=${label} data-repeats
    onClick=${() => setAmount(Math.max(1, Math.min(quantity, to)))}>${face}</button>`;
  /** @type {(label: string, rest?: string, disabled?: boolean) => unknown} */
  const act = (
    label,
    rest = "",
    disabled = false,
  ) => html`<button key=${label} type="button" class="button primary" disabled=${disabled}
    onClick=${() => send(`${verb} ${amount} ${handle}${rest}`)}>${label}</button>`;

  return html`<${Dialog} title="${capital(verb)} ${name}" onClose=${onClose}>
    ${
      quantity > 1 &&
      html`<div class="stepper" role="group" aria-label="How many">
        ${step("Fewer", "−", amount - 1)}<output>${amount} of ${quantity}</output>${step("More", "+", amount + 1)}${step("All", "All", quantity)}
      </div>`
    }
    <div class="choices even">
      ${verb === "give" ? people.map((person) => act(`Give to ${person}`, ` to ${person}`, !present.includes(person))) : act(`${capital(verb)} ${amount}`)}
    </div>
    ${verb === "give" && people.length === 0 && html`<p class="aside">Nobody else is in this room.</p>`}
  <//>`;
}
