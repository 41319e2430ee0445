// The console's one store.
/** @import { ConsoleView, Reply } from "events" */
import { useLayoutEffect, useState } from "../../html.js";

/**
 * @typedef {{ shows: "confirm", title: string, about: unknown, label: string, line: string }
 *   | { shows: "extend" | "nudgeAll" }
 *   | { shows: "team", team: number }
 *   | { shows: "cell", team: number, puzzle: string }
 *   | { shows: "puzzle", puzzle: string }
 *   | { shows: "person", name: string }} Sheet
 * @typedef {"Live" | "People" | "Results" | "Puzzles" | "Replay" | "Log"} Tab
 */

export let store = {
  view: /** @type {ConsoleView | null} */ (null),
  link: /** @type {"open" | "lost" | "refused"} */ ("open"),
  tab: /** @type {Tab} */ ("Live"),
  sheet: /** @type {Sheet | null} */ (null),
  /** The number of the team in the replay. */
  watched: /** @type {number | null} */ (null),
  /** How the last command went. */
  reply: /** @type {Reply | null} */ (null),
  isBusy: false,
  /** How many commands have been carried out. */
  acts: 0,
};

/** @type {(next: typeof store) => void} */
let redraw = () => {};

/** @param {Partial<typeof store>} changes */
export function change(changes) {
  store = { ...store, ...changes };
  redraw(store);
}

/** Redraws the root component, and so the page, after each change. */
export function useStore() {
  const [, setSeen] = useState(store);
  useLayoutEffect(() => {
    redraw = setSeen;
  }, []);
}

/** @param {Sheet} sheet */
export const openSheet = (sheet) => change({ sheet, reply: null });

export const closeSheet = () => change({ sheet: null });

/** @param {number} team */
export const watch = (team) => change({ tab: "Replay", watched: team, sheet: null });
