/** @import { State } from "client" */

const MOST = 8;
/** Commands whose remainder is the player's own words. */
const FREE_TEXT = /^(say|emote|party|answer|announce|tell \S+) /i;

/**
 * Ways to finish the last word of a line: a command first, then whatever is at hand.
 * @param {string} line
 * @param {State} state
 * @returns {{ word: string, line: string }[]}
 */
export function completions(line, { player, panels, unused }) {
  const start = line.lastIndexOf(" ") + 1;
  const typed = line.slice(start).toLowerCase();
  if (!typed || FREE_TEXT.test(line)) return [];
  const { room, inventory, party = [], puzzles = [] } = panels;
  const directions = room?.exits.map(({ direction }) => direction) ?? [];
  const named = [room?.things, inventory?.carried, inventory?.partyPack, party].flatMap(
    (list) => list?.map(({ name }) => name) ?? [],
  );
  const parts = puzzles.flatMap(({ board }) => (board?.kind === "Sequence" ? board.parts : []));
  const commands = player?.commands.filter((name) => !unused.includes(name)) ?? [];
  const candidates = start === 0 ? [...directions, ...commands] : [...parts, ...named, ...directions];
  const words = new Set(candidates.flatMap((name) => name.toLowerCase().split(" ")));
  return [...words]
    .filter((word) => word.startsWith(typed) && word !== typed)
    .slice(0, MOST)
    .map((word) => ({ word, line: `${line.slice(0, start)}${word} ` }));
}
