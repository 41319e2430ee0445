// The chat beside a crew's station, for a screen too narrow to show the chat's own panel as well.
import { Icon } from "../art/icons.js";
import { html, useLayoutEffect, useRef } from "../html.js";
import { markRead } from "../session/feeds.js";
import { state } from "../session/state.js";
import { submitted } from "../ui/forms.js";
import { useWords } from "./chat.js";
import { Message } from "./message.js";

const SHOWN = 30;

/** @param {{ brief: string | null }} props It stands where the talk had got to when it was given. */
export function CrewTalk({ brief }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const latest = state.talk.at(-1)?.id ?? 0;
  const given = useRef({ brief, after: latest });
  if (given.current.brief !== brief) given.current = { brief, after: latest };
  const talk = state.talk.slice(-SHOWN);
  useLayoutEffect(() => {
    if (box.current?.clientHeight) markRead("talk", talk);
  });
  /** @param {boolean} isLater */
  const said = (isLater) =>
    talk
      .filter(({ id }) => id > given.current.after === isLater)
      .map(({ id, frame }) => frame.type === "chat" && html`<p key=${id}><${Message} chat=${frame} /></p>`);
  return html`<div class="crew-talk" ref=${box} tabindex="0" role="group" aria-label="What the crew has said">
    <div>${said(false)}<p class="hint">${brief}</p>${said(true)}</div>
  </div>`;
}

export function CrewSay() {
  const { words, setWords, speak } = useWords();
  // The field keeps the focus, so that the keyboard stays up and nothing moves under the finger.
  const keepFocus = (/** @type {Event} */ event) => event.preventDefault();
  return html`<form class="crew-say" onSubmit=${submitted(() => speak("say"))}>
    <input aria-label="Tell the crew" placeholder="Tell the crew" autocomplete="off" enterkeyhint="send" value=${words}
      onInput=${(/** @type {{ target: HTMLInputElement }} */ { target }) => setWords(target.value)} />
    <button class="button square primary" aria-label="Send to the crew" onMouseDown=${keepFocus}><${Icon} name="arrow" degrees=${90} /></button>
  </form>`;
}
