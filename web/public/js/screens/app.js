import { html, useEffect } from "../html.js";
import { state, useStore } from "../session/state.js";
import { Entrance } from "./entrance.js";
import { Play } from "./play.js";

export function App() {
  useStore();
  const playing = state.player !== null && state.link !== "ended";
  const room = playing && state.panels.room?.name;
  useEffect(() => {
    document.title = room ? `${room} · Runehold` : "Runehold";
  }, [room]);
  return html`<${playing ? Play : Entrance} />`;
}
