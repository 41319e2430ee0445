// How things stood for a team at some time.
/** @import { ReplayMoment } from "events" */

/** @typedef {ReturnType<typeof sceneOf>} Scene */

/** @param {ReplayMoment[]} moments All that had happened by then. */
export function sceneOf(moments) {
  /** @type {Map<string, string>} Each player's room. */
  const places = new Map();
  /** @type {Set<string>} */
  const discovered = new Set();
  /** @type {Set<string>} */
  const solved = new Set();
  for (const { kind, player, room, puzzle } of moments) {
    if ((kind === "came" || kind === "discovered") && room) discovered.add(room);
    if (kind === "came" && player && room) places.set(player, room);
    if (kind === "went" && player) places.delete(player);
    if (kind === "solved" && puzzle) solved.add(puzzle);
  }
  return { places, discovered, solved };
}
