// What is known about a puzzle, in words.
/** @import { PuzzleView, Status, MultiPartView } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html } from "../html.js";
import { Media } from "../media/media.js";
import { TRIAL } from "../session/reduce.js";
import { state } from "../session/state.js";
import { Countdown } from "../ui/countdown.js";
import { Prose } from "../ui/prose.js";

/** @type {Record<Status, [label: string, tone: string, icon: string]>} */
export const STATUSES = {
  locked: ["Locked", "warning", "lock"],
  undiscovered: ["Unsolved", "", "puzzle"],
  discovered: ["Unsolved", "", "puzzle"],
  inProgress: ["In progress", "", "puzzle"],
  failed: ["Failed", "bad", "close"],
  penalized: ["Penalised", "warning", "danger"],
  solved: ["Solved", "good", "check"],
};

/** @param {{ puzzle: PuzzleView, rules?: string }} props `rules` say how its board is worked. */
export function Notes({ puzzle, rules }) {
  const { id, status, statusNote, failure, hints, guesses } = puzzle;
  const [, tone, icon] = STATUSES[status];
  const recovers = state.recoveries[id];
  const standing =
    failure && recovers
      ? html`<${Prose} text=${failure} /> Try again in <${Countdown} until=${recovers} />.`
      : statusNote && html`<${Prose} text=${statusNote} />`;
  return html`${id !== TRIAL && puzzle.description && html`<p class="description"><${Prose} text=${puzzle.description} /></p>`}
    <${Media} media=${puzzle.media} />
    ${rules && html`<p class="aside">${rules}</p>`}
    ${puzzle.wholes.map((whole) => html`<${Whole} whole=${whole} />`)}
    ${hints.map((hint) => html`<p class="callout"><${Icon} name="Intellect" /><span><${Prose} text=${hint} /></span></p>`)}
    ${guesses.length > 0 && html`<section><h3>Tried so far</h3><${Guesses} guesses=${guesses} /></section>`}
    ${standing && html`<p class="callout ${tone}"><${Icon} name=${icon} /><span>${standing}</span></p>`}`;
}

/** @param {{ guesses: string[] }} props */
export function Guesses({ guesses }) {
  return html`<ul class="guesses">${guesses.map((guess) => html`<li><bdi>${guess}</bdi></li>`)}</ul>`;
}

/** @param {{ whole: MultiPartView }} props */
export function Whole({ whole: { name, description, ordered, parts } }) {
  return html`<section>
    <h3>${name}: ${parts.filter(({ solved }) => solved).length} of ${parts.length}${ordered && ", in order"}</h3>
    <p class="aside"><${Prose} text=${description} /></p>
    <ol class="parts">
      ${parts.map(
        (part) => html`<li class=${classes(part.solved && "good")}>
          <${Icon} name=${part.solved ? "check" : "puzzle"} />
          <span>${part.name} <small>${part.solved ? "solved" : (part.room ?? "not yet found")}</small></span>
        </li>`,
      )}
    </ol>
  </section>`;
}
