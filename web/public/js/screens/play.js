/** @import { Tab } from "client" */
import { Icon } from "../art/icons.js";
import { html } from "../html.js";
import { CommandLine } from "../log/command-line.js";
import { Log } from "../log/log.js";
import { showing } from "../session/reduce.js";
import { state, update } from "../session/state.js";
import { Side } from "../side/side.js";
import { Stage } from "../stage/stage.js";
import { Header } from "./header.js";

/** @type {[tab: Tab, icon: string, label: string][]} */
const TABS = [
  ["stage", "way", "Here"],
  ["log", "log", "Story"],
  ["map", "map", "Map"],
  ["pack", "pack", "Pack"],
  ["journal", "journal", "Journal"],
];

export function Play() {
  const { tab, link, pending, panels } = state;
  return html`<div class="play" data-tab=${tab} data-link=${link} data-pending=${pending} data-biome=${panels.room?.biome}>
    <${Header} />
    <${Stage} />
    <section class="story" aria-label="Story"><${Log} /><${CommandLine} /></section>
    <nav class="tabs" aria-label="Panels">
      ${TABS.map(
        ([name, icon, label]) => html`<button type="button" class="to-${name}" aria-pressed=${name === tab}
          onClick=${() => update(name === "stage" && tab === name ? showing({ shows: "room" }) : { tab: name })}><${Icon} name=${icon} />${label}</button>`,
      )}
    </nav>
    <${Side} />
  </div>`;
}
