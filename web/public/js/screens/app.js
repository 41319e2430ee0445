import { html, useEffect } from "../html.js";
import { unread } from "../session/feeds.js";
import { state, useStore } from "../session/state.js";
import { Entrance } from "./entrance.js";
import { Play } from "./play.js";

export function App() {
  useStore();
  const playing = state.player !== null && state.link !== "ended";
  const room = playing && state.panels.room?.name;
  const waiting = unread(state.talk).length;
  useEffect(() => {
    document.title = room ? `${waiting > 0 ? `(${waiting}) ` : ""}${room} · Runehold` : "Runehold";
  }, [room, waiting]);
  return html`<${playing ? Play : Entrance} />`;
}
