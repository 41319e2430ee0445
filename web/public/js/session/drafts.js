// Unsent work. It outlasts a friend's move, a look elsewhere and a reload.
/** @import { PuzzleView } from "protocol" */
import { useLayoutEffect } from "../html.js";
import { state, update } from "./state.js";

const MOST_KEPT = 50;

/** @type {(key: string, value: unknown) => void} `undefined` forgets it. */
export function setDraft(key, value) {
  const others = Object.entries(state.drafts).filter(([other]) => other !== key);
  const kept = value === undefined ? others : [...others, /** @type {const} */ ([key, value])];
  update({ drafts: Object.fromEntries(kept.slice(-MOST_KEPT)) });
}

/**
 * Another delve's copy of a puzzle, or another board of the ladder, has a draft of its own.
 * @param {PuzzleView} puzzle
 */
export const draftKey = ({ id, name, difficulty }) => [state.delve, id, name, difficulty].join("/");

/**
 * The player's own version of something, or `standing` while they have none that differs from it.
 * @template Value
 * @param {string} key
 * @param {Value} standing
 * @returns {[Value, (value: Value) => void]}
 */
export function useDraft(key, standing) {
  const own = /** @type {Value | undefined} */ (state.drafts[key]);
  const spent = JSON.stringify(own) === JSON.stringify(standing);
  useLayoutEffect(() => {
    if (spent) setDraft(key, undefined);
  }, [key, spent]);
  return [own ?? standing, (value) => setDraft(key, value)];
}
