import { Icon } from "../art/icons.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../html.js";
import { isSecret, send } from "../session/session.js";
import { state } from "../session/state.js";
import { keep, recall } from "../session/storage.js";
import { Choices } from "../ui/commands.js";
import { VERBATIM, submitted } from "../ui/forms.js";
import { completions } from "./completion.js";

const HISTORY_LENGTH = 100;

export function CommandLine() {
  const [text, setText] = useState("");
  const history = useHistory();
  const { prompt } = state;
  const question = prompt && prompt.asks !== "command" && state.link === "open" ? prompt : null;
  const offers = question || state.link !== "open" ? [] : completions(text, state);
  useTypingAnywhere();
  useLayoutEffect(() => {
    if (!question?.secret) return undefined;
    const input = commandInput();
    input.focus();
    // A password that was being typed must not be left to show, or to be sent as a command.
    return () => (input.value = "");
  }, [question?.secret]);

  /** @param {string} line */
  function write(line) {
    const input = commandInput();
    input.value = line;
    input.focus();
    setText(line);
  }

  const submit = submitted(({ command }) => {
    if (!command.trim() && !question) return;
    const secret = isSecret(command);
    if (!send(command)) return;
    history.add(secret ? "" : command);
    write("");
  });

  /** @param {KeyboardEvent} event */
  function edit(event) {
    const line = commandInput().value;
    if (event.key === "Escape" && !line) {
      /** @type {HTMLElement | null} */ (document.querySelector(".stage h2"))?.focus();
      return;
    }
    const completed =
      event.key === "Tab" && !event.shiftKey && !question ? completions(line, state)[0]?.line : undefined;
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const next = completed ?? (step && history.step(step, line)) ?? (event.key === "Escape" ? "" : undefined);
    if (typeof next !== "string" || event.isComposing) return;
    event.preventDefault();
    write(next);
  }

  return html`<form class="command-line" onSubmit=${submit}>
    ${question && html`<div class="question" role="status"><b>${question.label}</b><${Choices} choices=${question.choices} kind="small" /></div>`}
    <div class="offers">
      ${offers.map(({ word, line }) => html`<button type="button" class="button small" tabindex="-1" onClick=${() => write(line)}>${word}</button>`)}
    </div>
    <input id="command" name="command" type=${question?.secret ? "password" : "text"} aria-label=${question?.label ?? "Command"}
      placeholder=${question ? "" : "Type a command, or say hello"} enterkeyhint="send" ...${VERBATIM}
      onInput=${() => setText(question ? "" : commandInput().value)} onKeyDown=${edit} />
    <button class="button square primary" aria-label="Send"><${Icon} name="arrow" degrees=${90} /></button>
  </form>`;
}

const commandInput = () => /** @type {HTMLInputElement} */ (document.getElementById("command"));

function useHistory() {
  // Latest first; `at` is -1 on the line being written.
  const past = useRef({
    lines: /** @type {string[]} */ (recall("sessionStorage", "history") ?? []),
    at: -1,
    unsent: "",
  }).current;
  return {
    /** @param {string} line */
    add(line) {
      past.at = -1;
      if (!line || line === past.lines[0]) return;
      past.lines = [line, ...past.lines].slice(0, HISTORY_LENGTH);
      keep("sessionStorage", "history", past.lines);
    },
    /** @type {(back: number, current: string) => string} */
    step(back, current) {
      if (past.at < 0) past.unsent = current;
      past.at = Math.max(-1, Math.min(past.lines.length - 1, past.at + back));
      return past.lines[past.at] ?? past.unsent;
    },
  };
}

/** A letter typed outside any field goes to the command line. */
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
