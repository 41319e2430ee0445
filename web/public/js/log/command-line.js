// The line for those who would rather type. Nothing in the game needs it.
import { Icon } from "../art/icons.js";
import { html, useEffect, useRef, useState } from "../html.js";
import { isSecret, send } from "../session/session.js";
import { state, update } from "../session/state.js";
import { VERBATIM, submitted } from "../ui/forms.js";
import { completions } from "./completion.js";

const HISTORY_LENGTH = 100;

export function CommandLine() {
  const [text, setText] = useState("");
  const history = useHistory();
  const offers = state.link === "open" ? completions(text, state) : [];
  useTypingAnywhere();

  /** @param {string} line */
  function write(line) {
    const input = commandInput();
    input.value = line;
    input.focus();
    setText(line);
  }

  const submit = submitted(({ command }) => {
    if (!command.trim() || !send(command, "typing")) return;
    history.add(isSecret(command) ? "" : command);
    write("");
  });

  /** @param {KeyboardEvent} event */
  function edit(event) {
    const line = commandInput().value;
    if (event.key === "Escape" && !line) {
      /** @type {HTMLElement | null} */ (document.querySelector(".stage h2"))?.focus();
      return;
    }
    const completed = event.key === "Tab" && !event.shiftKey ? completions(line, state)[0]?.line : undefined;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const next = completed ?? (step && history.step(step, line)) ?? (event.key === "Escape" ? "" : undefined);
    if (typeof next !== "string" || event.isComposing) return;
    event.preventDefault();
    write(next);
  }

  return html`<form class="compose" onSubmit=${submit}>
    <div class="offers">
      ${offers.map(({ word, line }) => html`<button type="button" class="button small" tabindex="-1" onClick=${() => write(line)}>${word}</button>`)}
    </div>
    <input id="command" name="command" aria-label="Command" placeholder="Command (optional)" enterkeyhint="send"
      ...${VERBATIM} onInput=${() => setText(commandInput().value)} onKeyDown=${edit} />
    <button class="button square" aria-label="Send the command"><${Icon} name="arrow" degrees=${90} /></button>
  </form>`;
}

const commandInput = () => /** @type {HTMLInputElement} */ (document.getElementById("command"));

function useHistory() {
  // `at` is -1 on the line being written.
  const place = useRef({ at: -1, unsent: "" }).current;
  return {
    /** @param {string} line */
    add(line) {
      place.at = -1;
      if (line && line !== state.history[0])
        update({ history: [line, ...state.history].slice(0, HISTORY_LENGTH) });
    },
    /** @type {(back: number, current: string) => string} */
    step(back, current) {
      if (place.at < 0) place.unsent = current;
      place.at = Math.max(-1, Math.min(state.history.length - 1, place.at + back));
      return state.history[place.at] ?? place.unsent;
    },
  };
}

/** A letter typed outside any field goes to the command line, where that is on show. */
function useTypingAnywhere() {
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function redirect({ key, ctrlKey, metaKey, altKey, target }) {
      const inField = target instanceof Element && target.closest("input, select, dialog");
      if (/^\S$/u.test(key) && !ctrlKey && !metaKey && !altKey && !inField) commandInput().focus();
    }
    addEventListener("keydown", redirect);
    return () => removeEventListener("keydown", redirect);
  }, []);
}
