// The chat: every channel in one list, so that none is missed, and a field that only ever speaks.
/** @import { Audience, Entry } from "client" */
import { Icon } from "../art/icons.js";
import { html, useState } from "../html.js";
import { setDraft, useDraft } from "../session/drafts.js";
import { send } from "../session/session.js";
import { state, update } from "../session/state.js";
import { Feed } from "../ui/feed.js";
import { submitted } from "../ui/forms.js";
import { acquaintances } from "./audience.js";
import { Message } from "./message.js";

const DRAFT = "chat";
/** @type {[Audience["channel"], string][]} */
const CHANNELS = [
  ["say", "Room"],
  ["party", "Party"],
  ["tell", "Private"],
];

/** What is being written. `speak` sends it after a command such as `say`, and says whether it left. */
export function useWords() {
  const [words, setWords] = useDraft(DRAFT, "");
  /** @param {string} command */
  function speak(command) {
    if (!words.trim()) return false;
    const sent = send(`${command} ${words.trim()}`, "chat", (reply) => {
      // Words that were refused or lost come back to the field.
      if (!reply.some((frame) => frame.type === "chat" && frame.own))
        setDraft(DRAFT, [words, state.drafts[DRAFT]].filter(Boolean).join(" "));
    });
    if (sent) setWords("");
    return sent;
  }
  return { words, setWords, speak };
}

export function Chat() {
  const { channel } = state.audience;
  const { words, setWords, speak } = useWords();
  const [spoken, setSpoken] = useState(0);
  const names = acquaintances(state);
  const to = state.audience.to || names[0] || "";
  const whom = { say: "this room", party: "the whole party", tell: to }[channel];

  const submit = submitted(() => {
    if (whom && speak(channel === "tell" ? `tell ${to}` : channel)) setSpoken(spoken + 1);
  });

  return html`<section class="chat" aria-label="Chat">
    <${Feed} feed="talk" label="What has been said" row=${Said} turn=${spoken}>
      <${Earlier} key=${state.delve} />
    <//>
    <div class="audience">
      <div class="segments" role="group" aria-label="Speak to">
        ${CHANNELS.map(
          ([each, label]) => html`<button type="button" aria-pressed=${each === channel}
            onClick=${() => update({ audience: { channel: each, to: each === "tell" ? to : state.audience.to } })}>${label}</button>`,
        )}
      </div>
      ${
        channel === "tell" &&
        names.length > 0 &&
        html`<select aria-label="Private to" value=${to}
          onChange=${(/** @type {{ target: HTMLSelectElement }} */ { target }) => update({ audience: { channel, to: target.value } })}>
          ${names.toSorted().map((name) => html`<option key=${name} value=${name}>${name}</option>`)}
        </select>`
      }
    </div>
    <form class="compose" onSubmit=${submit}>
      <input id="words" aria-label="Message" placeholder=${whom ? `Say to ${whom}` : "Nobody else is here yet"} autocomplete="off"
        enterkeyhint="send" value=${words} onInput=${(/** @type {{ target: HTMLInputElement }} */ { target }) => setWords(target.value)} />
      <button class="button square primary" aria-label="Send the message"><${Icon} name="arrow" degrees=${90} /></button>
    </form>
  </section>`;
}

function Earlier() {
  const [isFetched, setFetched] = useState(false);
  const fetch = () => send("history 200", "chat", (reply) => setFetched(reply.length > 0));
  return isFetched
    ? html`<p class="aside">No earlier talk is kept.</p>`
    : html`<button type="button" class="button small earlier" onClick=${fetch}>Earlier talk</button>`;
}

/** @param {{ entry: Entry }} props */
function Said({ entry: { id, frame, when } }) {
  return html`<p class="said" data-entry=${id}>${frame.type === "chat" && html`<${Message} chat=${frame} when=${when} />`}</p>`;
}
