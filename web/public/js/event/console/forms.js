// The pieces that the console's panels and sheets share.
/** @import { Reply } from "events" */
import { html, useState } from "../../html.js";
import { command, post } from "./server.js";
import { store } from "./store.js";

/** @type {Map<string, string>} Unsent text, which outlasts a closed sheet or a change of tab. */
const drafts = new Map();

/**
 * One field, whose text completes a command.
 * @param {object} props
 * @param {string} props.begins the rest of the command
 * @param {string} props.label
 * @param {string} props.action the button's words
 * @param {string} [props.draft] where its unsent text is kept, if not under `begins`
 * @param {boolean} [props.compact] the label is inside the field
 * @param {Record<string, unknown>} [props.field] more attributes
 * @param {(line: string) => Promise<boolean>} [props.send]
 * @param {unknown} [props.children]
 */
export function LineForm({
  begins,
  label,
  action,
  draft = begins,
  compact,
  field,
  send = command,
  children,
}) {
  const [, redraw] = useState("");
  const text = drafts.get(draft) ?? "";

  /** @param {string} value */
  function write(value) {
    drafts.set(draft, value);
    redraw(value);
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const sent = drafts.get(draft) ?? "";
    if (sent.trim() && (await send(`${begins} ${sent.trim()}`)) && drafts.get(draft) === sent) write("");
  }

  return html`<form class="line-form" onSubmit=${submit}>
    <label>
      <span class=${compact ? "unseen" : ""}>${label}</span>
      <input required autocomplete="off" enterkeyhint="send" placeholder=${compact ? label : undefined} value=${text} ...${field}
        onInput=${(/** @type {{ currentTarget: HTMLInputElement }} */ { currentTarget }) => write(currentTarget.value)} />
    </label>
    <button class="button primary">${action}</button>
    ${children}
  </form>`;
}

/** @param {{ team: number }} props */
export const Nudge = ({ team }) =>
  html`<${LineForm} begins="nudge #${team}" label="Nudge this team" action="Send" />`;

/** @param {{ lines: string[] }} props A reply may repeat players' words, so nothing in it can be tapped. */
const Lines = ({ lines }) =>
  lines.map(
    (line) =>
      html`<p>${line.split(/`([^`]+)`/).map((piece, at) => (at % 2 ? html`<code>${piece}</code>` : piece))}</p>`,
  );

/** How the last command went. */
export function Outcome() {
  const { reply, isBusy } = store;
  return html`<div class="outcome ${reply?.done === false ? "bad" : ""}" role="status">
    ${isBusy ? "Sending…" : reply && html`<${Lines} lines=${reply.lines.length > 0 ? reply.lines : ["Done."]} />`}
  </div>`;
}

/** @param {{ puzzle: string }} props The answer is fetched only when it is asked for. */
export function Answer({ puzzle }) {
  const [reply, setReply] = useState(/** @type {Reply | null} */ (null));
  const toggle = async () => setReply(reply ? null : await post(`answer ${puzzle}`));
  return html`<button type="button" class="button" onClick=${toggle}>${reply ? "Hide the answer" : "Show the answer"}</button>
    <div class="revealed" aria-live="polite">${reply && html`<${Lines} lines=${reply.lines} />`}</div>`;
}

/** @param {{ facts: [string, unknown][] }} props */
export const Facts = ({ facts }) =>
  html`<dl class="facts">${facts.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;

/** @param {{ label: string, heads: string[], children: unknown }} props It takes the focus so that keys can scroll it. */
export const Table = ({ label, heads, children }) =>
  html`<div class="scroller" tabindex="0" role="group" aria-label=${label}>
    <table class="figures">
      <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
      <tbody>${children}</tbody>
    </table>
  </div>`;
