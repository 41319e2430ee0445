/** @import { Preferences } from "client" */
import { Icon } from "../art/icons.js";
import { html, useState } from "../html.js";
import { prefer } from "../session/preferences.js";
import { state } from "../session/state.js";
import { choose } from "../ui/commands.js";
import { Dialog } from "../sheets/dialog.js";
import { capital } from "../words.js";

const ITEMS = [
  { icon: "person", label: "Invite a friend", command: "invite" },
  { icon: "star", label: "Your character", command: "score" },
  { icon: "up", label: "Trial ladder", command: "ladder" },
  { icon: "way", label: "Dungeons", command: "dungeons" },
  { icon: "map", label: "Your delves", command: "delves" },
  { icon: "eye", label: "Who is playing", command: "who" },
  { icon: "journal", label: "Help", command: "help" },
  { icon: "lock", label: "Keep this character", command: "register", guests: true },
  { icon: "close", label: "Quit", command: "quit" },
];

/** @type {Preferences["theme"][]} */
const THEMES = ["auto", "dark", "light"];

export function Menu() {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  const { player, preferences } = state;

  /** @param {string} command */
  function run(command) {
    close();
    choose(command);
  }

  return html`<button type="button" class="button square quiet" aria-label="Menu" aria-haspopup="dialog"
      onClick=${() => setOpen(true)}><${Icon} name="menu" /></button>
    ${
      open &&
      html`<${Dialog} title=${player?.name} kind="menu" onClose=${close}>
        ${ITEMS.filter(({ guests }) => !guests || player?.guest).map(
          ({ icon, label, command }) =>
            html`<button type="button" class="item" onClick=${() => run(command)}><${Icon} name=${icon} />${label}</button>`,
        )}
        <div class="segments" role="group" aria-label="Theme">
          ${THEMES.map(
            (theme) =>
              html`<button type="button" aria-pressed=${theme === preferences.theme} onClick=${() => prefer({ theme })}>${capital(theme)}</button>`,
          )}
        </div>
        <label class="item">
          <input type="checkbox" checked=${preferences.sound} onChange=${() => prefer({ sound: !preferences.sound })} />Sounds
        </label>
      <//>`
    }`;
}
