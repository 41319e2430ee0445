// Everything outside play: waiting, logging in and leaving.
/** @import { FrameOf } from "client" */
/** @import { Parting as Cause, Prompt } from "protocol" */

import { Scene } from "../art/scene.js";
import { html } from "../html.js";
import { NoteLine } from "../log/entries.js";
import { isPlain } from "../look/look.js";
import { comeBack, send, signOut } from "../session/session.js";
import { state } from "../session/state.js";
import { savedToken } from "../session/storage.js";
import { Choices } from "../ui/commands.js";
import { VERBATIM, submitted } from "../ui/forms.js";
import { Spaced } from "../ui/spaced.js";
import { Login } from "./login.js";

/** @type {Partial<Record<Cause, string>>} Where the page has more to say than the server. */
const PARTINGS = {
  quit: "You have left the hold. It will keep your place.",
  replaced: "You are now playing in another window or on another device.",
};

export function Entrance() {
  const { welcome } = state;
  // The form says for itself what the first prompt's greeting would.
  const notices = state.parting
    ? []
    : state.notices.filter(({ tone }) => ["bad", "warning", "refusal"].includes(tone));
  return html`<main class="entrance">
    ${(welcome || state.trouble || state.parting) && html`<${Title} />`}
    <section class="card">
      <div class="notices" role="alert">${notices.map((line) => html`<${NoteLine} line=${line} />`)}</div>
      <${Step} />
    </section>
  </main>`;
}

/** It waits for the server, which says whose name and pictures these are to be. */
function Title() {
  const { server = "Runehold", look } = state.welcome ?? {};
  const motto = !look?.plain && "Old gods, dead engines, and a way past every door.";
  return html`<header>
    <${Scene} biome="Jötunheim" seed="Runehold" />
    ${look?.banner && html`<${Spaced} text=${look.banner} />`}
    <h1>${look?.plain ? look.name : "Runehold"}</h1>
    <p>${server === "Runehold" ? motto : server}</p>
  </header>`;
}

function Step() {
  const { link, prompt, welcome, parting, trouble, owesPassword } = state;
  if (parting) return html`<${Parting} ...${parting} />`;
  const waiting =
    link !== "open" &&
    html`<p class=${trouble ? "warning" : "waiting"} role="status">${trouble ?? (welcome && !isPlain() ? "Reaching the hold…" : "Connecting…")}</p>`;
  if (savedToken() && !owesPassword)
    return html`${waiting}<button type="button" class="button" onClick=${signOut}>Come in as someone else</button>`;
  if (!prompt || !welcome) return waiting;
  return html`${prompt.asks === "name" ? html`<${Login} welcome=${welcome} />` : html`<${Question} key=${prompt.label} prompt=${prompt} />`}
    ${waiting}`;
}

/** @param {{ prompt: Prompt }} props */
function Question({ prompt }) {
  if (prompt.asks === "choice") return html`<h2>${prompt.label}</h2><${Choices} choices=${prompt.choices} />`;
  const answer = submitted((fields, form) => send(fields.answer) && form.reset());
  return html`<form onSubmit=${answer}>
    <label class="field">${prompt.label.replace(/[:>\s]+$/, "")}
      <input name="answer" type=${prompt.secret ? "password" : "text"} ...${VERBATIM} />
    </label>
    <${Choices} choices=${prompt.choices} />
    <button class="button primary">Continue</button>
  </form>`;
}

/** @param {FrameOf<"farewell">} props */
function Parting({ cause, words }) {
  const name = state.player?.name;
  const again =
    cause === "banned" ? "Try again" : savedToken() && name ? `Play here as ${name}` : "Come in again";
  return html`<p role="status">${cause === "quit" && isPlain() ? "You have left. Your place is kept." : (PARTINGS[cause] ?? words)}</p>
    <button type="button" class="button ${cause === "banned" ? "" : "primary"}" onClick=${comeBack}>${again}</button>
    ${savedToken() && html`<button type="button" class="button" onClick=${signOut}>Come in as someone else</button>`}`;
}
