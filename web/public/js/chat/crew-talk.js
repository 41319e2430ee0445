// The chat beside a crew's station, for a screen too narrow to show the chat's own panel as well.
/** @import { CrewHead, PuzzleView, Roster } from "protocol" */
import { Icon } from "../art/icons.js";
import { useJotting } from "../boards/station.js";
import { html, useLayoutEffect, useRef } from "../html.js";
import { markRead } from "../session/feeds.js";
import { state } from "../session/state.js";
import { submitted } from "../ui/forms.js";
import { useWords } from "./chat.js";
import { Message } from "./message.js";

const SHOWN = 30;

/**
 * What the crew has said since the deal. Anything earlier was about another stage.
 * @param {{ puzzle: PuzzleView, head: CrewHead, crew: Roster }} props
 */
export function CrewTalk({ puzzle, head, crew }) {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [after, setAfter] = useJotting(puzzle, { head, name: "talk" }, -1);
  const since = after < 0 ? (state.talk.at(-1)?.id ?? 0) : after;
  const talk = state.talk.filter(
    ({ id, frame }) =>
      id > since && frame.type === "chat" && crew.members.some(({ name }) => name === frame.speaker),
  );
  useLayoutEffect(() => {
    if (after < 0) setAfter(since);
    if (box.current?.clientHeight) markRead("talk", talk);
  });
  return html`<div class="crew-talk" ref=${box} tabindex="0" role="group" aria-label="What the crew has said">
    <div>
      <p class="hint">${head.brief}</p>
      ${talk.slice(-SHOWN).map(({ id, frame }) => frame.type === "chat" && html`<p key=${id}><${Message} chat=${frame} /></p>`)}
    </div>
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
