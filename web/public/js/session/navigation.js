// Moving between the parts of the play screen, the browser's Back included.
/** @import { Stage, State, Tab } from "client" */
import { useLayoutEffect } from "../html.js";
import { state, update } from "./state.js";

/** @type {(stage: Stage) => Partial<State>} */
export const showing = (stage) => ({ stage, tab: "stage" });

/** @type {(tab: Tab) => Partial<State>} */
export const opening = (tab) =>
  tab === "map" || tab === "pack" || tab === "journal"
    ? { tab, side: tab, sheet: null }
    : { tab, sheet: null };

/** @param {State} state */
export const shownPuzzle = ({ stage, panels }) =>
  stage.shows === "puzzle" ? panels.puzzles?.find(({ id }) => id === stage.id) : undefined;

/** Whether a tab has taken the main panel's place, which depends on the screen's width. */
const stageIsHidden = () => document.querySelector(".stage")?.clientWidth === 0;

/**
 * The steps that lead back to the room, nearest first.
 * @type {(state: State) => Partial<State>[]}
 */
function stepsBack(from) {
  const { stage, sheet, tab } = from;
  const puzzle = shownPuzzle(from);
  const behindBoard =
    stage.shows === "puzzle" && stage.approaches && puzzle?.board && puzzle.status !== "solved";
  /** @type {(Partial<State> | false | null | undefined)[]} */
  const steps = [
    sheet && { sheet: null },
    tab !== "stage" && stageIsHidden() && { tab: "stage" },
    behindBoard && showing({ shows: "puzzle", id: puzzle.id }),
    (stage.shows === "puzzle" ? puzzle : stage.shows !== "room") && showing({ shows: "room" }),
  ];
  return steps.flatMap((step) => (step ? [step] : []));
}

/** @param {number} [count] */
export const goBack = (count = 1) => update(Object.assign({}, ...stepsBack(state).slice(0, count)));

/** @returns {number} how many entries of the page's own lie behind this one in the browser's history */
const depth = () => history.state?.depth ?? 0;

/** Set while the page takes its own entries off the history. */
let retreating = false;

/** Each step back has an entry, made as it is taken: browsers skip those added after Back was pressed. */
function keepHistory() {
  if (retreating || !state.panels.room || !state.panels.puzzles) return;
  const wanted = stepsBack(state).length;
  while (depth() < wanted) history.pushState({ depth: depth() + 1 }, "");
  retreating = depth() > wanted;
  if (retreating) history.go(wanted - depth());
}

export function useBackButton() {
  useLayoutEffect(keepHistory);
  useLayoutEffect(() => {
    function popped() {
      const steps = retreating ? 0 : stepsBack(state).length - depth();
      retreating = false;
      goBack(Math.max(0, steps));
    }
    addEventListener("popstate", popped);
    return () => removeEventListener("popstate", popped);
  }, []);
}
