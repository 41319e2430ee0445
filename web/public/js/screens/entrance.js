// Everything outside play: waiting, logging in and leaving.
/** @import { Farewell, Prompt } from "protocol" */

import { Scene } from "../art/scene.js";
import { html } from "../html.js";
import { NoteLine } from "../log/entries.js";
import { comeBack, send, signOut } from "../session/session.js";
import { state } from "../session/state.js";
import { savedToken } from "../session/storage.js";
import { Choices } from "../ui/commands.js";
import { VERBATIM, submitted } from "../ui/forms.js";
import { Login } from "./login.js";

/** @type {Partial<Record<Farewell, string>>} */
const PARTINGS = {
  quit: "You have left the hold. It will keep your place.",
  replaced: "You are now playing in another window or on another device.",
  refused: "The server closed the connection.",
};

export function Entrance() {
  const { welcome } = state;
  // The form says for itself what the first prompt's greeting would.

  const notices = state.notices.filter(({ tone }) => ["bad", "warning", "refusal"].includes(tone));
  return html`<main class="entrance">
    <header>
      <${Scene} biome="Jötunheim" seed="Runehold" />
      <h1>Runehold</h1>
      <p>${welcome && welcome.server !== "Runehold" ? welcome.server : "Old gods, dead engines, and a way past every door."}</p>
    </header>
    <section class="card">
      <div class="notices" role="alert">${notices.map((line) => html`<${NoteLine} line=${line} />`)}</div>
      <${Step} />
    </section>
  </main>`;
}

function Step() {
  const { link, prompt, welcome, farewell, owesPassword } = state;
  if (farewell) return html`<${Parting} farewell=${farewell} />`;
  const waiting = link !== "open" && html`<p class="waiting" role="status">Reaching the hold…</p>`;
  if (savedToken() && !owesPassword)
    return html`${waiting}<button type="button" class="button" onClick=${signOut}>Come in as someone else</button>`;
  if (!prompt || !welcome) return waiting;
  return html`${prompt.asks === "name" ? html`<${Login} welcome=${welcome} />` : html`<${Question} key=${prompt.label} prompt=${prompt} />`}
    ${waiting}`;
}

/** @param {{ prompt: Prompt }} props */
function Question({ prompt }) {
  const answer = submitted((fields, form) => send(fields.answer) && form.reset());
  return html`<form onSubmit=${answer}>
    <label class="field">${prompt.label.replace(/[:>\s]+$/, "")}
      <input name="answer" type=${prompt.secret ? "password" : "text"} ...${VERBATIM} />
    </label>
    <${Choices} choices=${prompt.choices} />
    <button class="button primary">Continue</button>
  </form>`;
}

/** @param {{ farewell: Farewell }} props */
function Parting({ farewell }) {
  const name = savedToken() && state.player?.name;
  return html`<p role="status">${PARTINGS[farewell]}</p>
    <button type="button" class="button primary" onClick=${comeBack}>${name ? `Play here as ${name}` : "Come in again"}</button>
    ${name && html`<button type="button" class="button" onClick=${signOut}>Come in as someone else</button>`}`;
}
