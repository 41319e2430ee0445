import { html, useEffect } from "../html.js";
import { accent, isPlain, isPlaying } from "../look/look.js";
import { unread } from "../session/feeds.js";
import { state, useStore } from "../session/state.js";
import { later, styled } from "../ui/later.js";
import { Entrance } from "./entrance.js";
import { Play } from "./play.js";

const Dress = later(async () => (await styled("css/plain.css", import("../look/dress.js"))).Dress, true);

export function App() {
  useStore();
  const playing = isPlaying();
  const [plain, colour] = [isPlain(), accent()];
  const name = (plain && (playing ? state.panels.room?.dungeon : state.welcome?.look?.name)) || "Runehold";
  const room = playing && state.panels.room?.name;
  const waiting = unread(state.talk).length;
  useEffect(() => {
    document.title = room ? `${waiting > 0 ? `(${waiting}) ` : ""}${room} · ${name}` : name;
  }, [room, waiting, name]);
  return html`<${playing ? Play : Entrance} />
    ${(plain || colour || state.welcome?.look) && html`<${Dress} plain=${plain} colour=${colour} />`}`;
}
