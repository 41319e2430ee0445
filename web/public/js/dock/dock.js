// What stays in sight whatever panel is on show: the standing notice, the latest news and the latest talk.
/** @import { Entry } from "client" */
import { Icon } from "../art/icons.js";
import { Message } from "../chat/message.js";
import { classes, html, useRef } from "../html.js";
import { isNews, nextId } from "../session/feeds.js";
import { opening } from "../session/navigation.js";
import { state, update } from "../session/state.js";
import { Brief, News } from "./news.js";
import { StandingNotice } from "./notices.js";

/** @param {Entry} entry Whether it was said in this delve, or is unread and matters anywhere. */
const isCurrent = ({ id, frame, unread }) =>
  id >= state.dockFrom.talk ||
  (unread && frame.type === "chat" && ["tell", "announce"].includes(frame.channel));

/** Where each feed had got to when a sheet was asked for. One that has to be fetched opens later than that. */
let beforeSheet = { log: 0, talk: 0 };

export function Dock() {
  if (!state.sheet) beforeSheet = { log: nextId(state.log), talk: nextId(state.talk) };
  const said = state.talk.findLast(isCurrent);
  return html`<section class="dock" aria-label="Latest">
    <${StandingNotice} />
    <${News} />
    <button type="button" class=${classes("overheard", said?.unread && "unread")} onClick=${() => update(opening("talk"))}>
      <${Icon} name="talk" />
      ${said?.frame.type === "chat" ? html`<${Message} key=${said.id} chat=${said.frame} />` : html`<span class="message">Say something…</span>`}
    </button>
  </section>`;
}

/** The same for a dialog, which hides the dock: the notice, and whatever has come since it was asked for. */
export function Interruptions() {
  const first = useRef(beforeSheet).current;
  const news = state.log.findLast(({ id, frame, answers }) => id >= first.log && !answers && isNews(frame));
  const said = state.talk.findLast(({ id }) => id >= first.talk)?.frame;
  return html`<div class="interruptions" aria-live="polite">
    <${StandingNotice} graveOnly />
    ${news && html`<${Brief} entry=${news} />`}
    ${said?.type === "chat" && html`<p><${Message} chat=${said} /></p>`}
  </div>`;
}
