// How the dungeon on show is dressed: in play the player's own, and before that the one where newcomers begin.
import { state } from "../session/state.js";

export const isPlaying = () => state.player !== null && state.link !== "ended";

const room = () => (isPlaying() ? state.panels.room : undefined);

export const isPlain = () => Boolean((room() ?? state.welcome?.look)?.plain);

export const accent = () => (room() ? state.panels.status : state.welcome?.look)?.colour;
