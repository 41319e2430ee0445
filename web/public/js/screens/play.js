// The play screen. No part's size depends on what it holds, so nothing that happens moves a control.
/** @import { Tab } from "client" */
import { Icon } from "../art/icons.js";
import { Chat } from "../chat/chat.js";
import { Dock } from "../dock/dock.js";
import { classes, html } from "../html.js";
import { Announcer } from "../log/announcer.js";
import { Story } from "../log/log.js";
import { unread } from "../session/feeds.js";
import { opening, showing, useBackButton } from "../session/navigation.js";
import { state, update } from "../session/state.js";
import { Sheets } from "../sheets/sheets.js";
import { Side } from "../side/side.js";
import { Stage } from "../stage/stage.js";
import { Header } from "./header.js";

/** @type {[tab: Tab, icon: string, label: string][]} */
const TABS = [
  ["stage", "way", "Here"],
  ["map", "map", "Map"],
  ["pack", "pack", "Pack"],
  ["journal", "journal", "Journal"],
  ["log", "log", "Story"],
  ["talk", "talk", "Chat"],
];
const MOST_COUNTED = 99;

export function Play() {
  const { tab, link, pending, panels } = state;
  useBackButton();
  return html`<div class="play" data-tab=${tab} data-link=${link} data-pending=${pending}
    data-peril=${panels.status?.peril?.kind} data-biome=${panels.room?.biome} data-dark=${panels.room?.dark}>
    <${Header} />
    <${Stage} />
    <${Dock} />
    <${Story} />
    <${Chat} />
    <nav class="tabs" aria-label="Panels">${TABS.map(([name, icon, label]) => html`<${TabButton} name=${name} icon=${icon} label=${label} />`)}</nav>
    <${Side} />
    <${Announcer} />
    <${Sheets} />
  </div>`;
}

/** @param {{ name: Tab, icon: string, label: string }} props */
function TabButton({ name, icon, label }) {
  const { tab, side } = state;
  const count = name === "log" || name === "talk" ? unread(state[name]).length : 0;
  return html`<button type="button" class=${classes(`to-${name}`, name === side && "beside")} aria-pressed=${name === tab}
    onClick=${() => update(name === "stage" && tab === name ? showing({ shows: "room" }) : opening(name))}>
    <${Icon} name=${icon} />${label}
    ${count > 0 && html`<span class="unread-count"><span class="unseen">, unread: </span>${Math.min(count, MOST_COUNTED)}</span>`}
  </button>`;
}
