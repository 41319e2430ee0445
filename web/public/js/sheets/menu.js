/** @import { Preferences, State } from "client" */
import { Icon } from "../art/icons.js";
import { html } from "../html.js";
import { isPlain } from "../look/look.js";
import { prefer } from "../session/preferences.js";
import { send } from "../session/session.js";
import { state, update } from "../session/state.js";
import { capital } from "../words.js";
import { Dialog } from "./dialog.js";

/** @typedef {{ icon: string, label: string, act: string | (() => void), for?: boolean }} Item `act` may be a command. */

/** @type {(openAccount: () => void) => Item[]} */
const mainItems = (openAccount) => [
  { icon: "clock", label: "Event", act: "event", for: state.inEvent },
  { icon: "person", label: "Invite a friend", act: "invite" },
  { icon: "star", label: "Your character", act: "score", for: !isPlain() },
  { icon: "check", label: "Progress", act: "score", for: isPlain() },
  { icon: "up", label: "Trial ladder", act: "ladder", for: !isPlain() },
  { icon: "way", label: isPlain() ? "Games" : "Dungeons", act: "dungeons" },
  { icon: "map", label: "Your delves", act: "delves" },
  { icon: "eye", label: "Who is playing", act: "who" },
  { icon: isPlain() ? "keeper" : "rune", label: "Leader and host", act: "powers" },
  { icon: "lock", label: "Account and settings", act: openAccount },
  { icon: "journal", label: "Help", act: () => update({ sheet: { shows: "help" } }) },
  { icon: "close", label: "Quit", act: "quit" },
];

/** @type {(player: State["player"]) => Item[]} */
const accountItems = (player) => [
  { icon: "lock", label: "Add a password", act: "register", for: player?.guest },
  { icon: "way", label: "Play on another device", act: "carry", for: player?.bound },
  { icon: "lock", label: "Change your password", act: "password", for: !player?.guest },
  { icon: "clock", label: "Timers", act: "set relaxed" },
  { icon: "log", label: "Shortcuts", act: "alias" },
  { icon: "person", label: "Step away for a moment", act: "afk" },
  { icon: "danger", label: "Delete this character", act: "unregister" },
];

/** @type {Preferences["theme"][]} */
const THEMES = ["auto", "dark", "light"];

/** @param {"main" | "account"} page */
const openMenu = (page) => update({ sheet: { shows: "menu", page } });

export const MenuButton = () =>
  html`<button type="button" class="button square quiet" aria-label="Menu" aria-haspopup="dialog"
    onClick=${() => openMenu("main")}><${Icon} name="menu" /></button>`;

/** @param {{ page: "main" | "account", onClose: () => void }} props */
export function Menu({ page, onClose }) {
  const { player } = state;
  const items = page === "main" ? mainItems(() => openMenu("account")) : accountItems(player);
  return html`<${Dialog} title=${page === "main" ? player?.name : "Account and settings"} kind="menu" onClose=${onClose}>
    ${items
      .filter((item) => item.for !== false)
      .map(
        ({ icon, label, act }) => html`<button key=${label} type="button" class="item"
          onClick=${typeof act === "string" ? () => send(act) || onClose() : act}><${Icon} name=${icon} />${label}</button>`,
      )}
    ${page === "account" && html`<${Looks} />`}
  <//>`;
}

function Looks() {
  const { theme: chosen, sound } = state.preferences;
  return html`<div class="segments" role="group" aria-label="Theme">
      ${THEMES.map((theme) => html`<button type="button" aria-pressed=${theme === chosen} onClick=${() => prefer({ theme })}>${capital(theme)}</button>`)}
    </div>
    <label class="item"><input type="checkbox" checked=${sound} onChange=${() => prefer({ sound: !sound })} />Sounds</label>`;
}
