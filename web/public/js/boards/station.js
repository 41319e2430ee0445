// What the crew games' controls share.
/** @import { CrewHead, PuzzleView } from "protocol" */
import { html } from "../html.js";
import { draftKey, useDraft } from "../session/drafts.js";

/**
 * The player's own workings, which last as long as `scope` does: the deal, unless it says more.
 * @template Value
 * @param {PuzzleView} puzzle
 * @param {{ head: CrewHead, name: string, scope?: unknown }} about
 * @param {Value} standing
 * @returns {[Value, (value: Value) => void]}
 */
export function useJotting(puzzle, { head, name, scope }, standing) {
  const during = `${head.deal} ${String(scope)}`;
  const [kept, keep] = useDraft(`${draftKey(puzzle)}/${name}`, { during, value: standing });
  return [kept.during === during ? kept.value : standing, (value) => keep({ during, value })];
}

/**
 * Chooses among several things of which one is shown at a time.
 * @param {{ label: string, names: string[], shown: string, onShow: (name: string) => void }} props
 */
export function Leaves({ label, names, shown, onShow }) {
  if (names.length < 2) return null;
  return html`<div class="segments leaves" role="group" aria-label=${label}>
    ${names.map((name) => html`<button key=${name} type="button" aria-pressed=${name === shown} onClick=${() => onShow(name)}>${name}</button>`)}
  </div>`;
}
