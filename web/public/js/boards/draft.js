import { useState } from "../html.js";
import { state } from "../session/state.js";

/** @type {Map<string, { from: string, value: string[] }>} */
const drafts = new Map();

/**
 * A guess being put together. It outlasts a look round the room, and gives way when the
 * server's own arrangement changes, so that others' moves show.
 * @param {string} puzzle its id
 * @param {string[]} standing what the server shows
 * @returns {[string[], (changes: Record<number, string>) => void]}
 */
export function useDraft(puzzle, standing) {
  const [, redraw] = useState({});
  const key = `${state.panels.room?.dungeon}/${puzzle}`;
  const from = JSON.stringify(standing);
  if (drafts.get(key)?.from !== from) drafts.set(key, { from, value: standing });
  const current = () => drafts.get(key)?.value ?? standing;
  return [
    current(),
    (changes) => {
      drafts.set(key, { from, value: current().map((old, index) => changes[index] ?? old) });
      redraw({});
    },
  ];
}

/** @type {(options: string[], current: string, step: number) => string} */
export const cycle = (options, current, step) =>
  options[(options.indexOf(current) + step + options.length) % options.length];
