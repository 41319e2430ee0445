/** @import { Preferences } from "client" */
import { Icon } from "../art/icons.js";
import { html, useRef } from "../html.js";
import { prefer } from "../session/preferences.js";
import { state } from "../session/state.js";
import { choose } from "../ui/commands.js";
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
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const close = () => dialog.current?.close();
  const { player, preferences } = state;

  /** @param {string} command */
  function run(command) {
    close();
    choose(command);
  }

  return html`<button type="button" class="button square quiet" aria-label="Menu" aria-haspopup="dialog"
      onClick=${() => dialog.current?.showModal()}><${Icon} name="menu" /></button>
    <dialog class="menu" ref=${dialog} aria-label="Menu" onClick=${(/** @type {Event} */ event) => event.target === dialog.current && close()}>
      <div>
        <header>
          <h2>${player?.name}</h2>
          <button type="button" class="button square quiet" aria-label="Close the menu" onClick=${close}><${Icon} name="close" /></button>
        </header>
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
      </div>
    </dialog>`;
}
