// What is too long for the dock. In a conversation the topics stay at the foot, and each answer replaces the last.
/** @import { Entry } from "client" */
import { html } from "../html.js";
import { StoryEntry } from "../log/entries.js";
import { isNews, markRead, topicsOf } from "../session/feeds.js";
import { send } from "../session/session.js";
import { state, update } from "../session/state.js";
import { Dialog } from "./dialog.js";

/** @param {{ entries: Entry[], onClose: () => void }} props */
export function Reading({ entries, onClose }) {
  const topics = entries.map(topicsOf).findLast((them) => them.length > 0) ?? [];
  const footer = html`${
    topics.length > 0 &&
    html`<div class="choices topics" role="group" aria-label="Ask about">
      ${topics.map(({ label, command }) => html`<button key=${command} type="button" class="button small" onClick=${() => ask(command)}>${label}</button>`)}
    </div>`
  }<button type="button" class="button primary" onClick=${onClose}>Continue</button>`;
  return html`<${Dialog} title="Just now" kind="reading" onClose=${onClose} footer=${footer}>
    ${entries.map((entry) => html`<${StoryEntry} key=${entry.id} entry=${entry} />`)}
  <//>`;
}

/** @param {string} command */
function ask(command) {
  const { sheet } = state;
  send(command, "tap", () => {
    const entries = state.log.filter(({ id, frame }) => id >= state.replyFrom && isNews(frame));
    if (state.sheet !== sheet || entries.length === 0) return;
    update({ sheet: { shows: "entries", entries } });
    markRead("log", entries);
    document.querySelector(".reading .content")?.scrollTo(0, 0);
  });
  update({ sheet });
}
