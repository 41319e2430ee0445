/** @import { PuzzleView, Status, WholeView } from "protocol" */
import { emblemOf } from "../art/emblems.js";
import { Icon } from "../art/icons.js";
import { Mechanism } from "../boards/board.js";
import { classes, html } from "../html.js";
import { TRIAL } from "../session/reduce.js";
import { state } from "../session/state.js";
import { Choices, Prose } from "../ui/commands.js";
import { Pips, Stars } from "../ui/meters.js";
import { Approaches } from "./approaches.js";
import { Banner } from "./banner.js";
import { Exits } from "./room.js";

/** @type {Record<Status, [label: string, tone: string, icon: string]>} */
const STATUSES = {
  locked: ["Locked", "warning", "lock"],
  undiscovered: ["Unsolved", "", "puzzle"],
  discovered: ["Unsolved", "", "puzzle"],
  inProgress: ["In progress", "", "puzzle"],
  failed: ["Failed", "bad", "close"],
  penalized: ["Penalised", "warning", "danger"],
  solved: ["Solved", "good", "check"],
};

/** @param {{ puzzle: PuzzleView }} props */
export function Puzzle({ puzzle }) {
  const { id, board, attempts, statusNote, hints, guesses } = puzzle;
  const [label, tone, icon] = STATUSES[puzzle.status];
  const solved = puzzle.status === "solved";
  const { room } = state.panels;
  // The panel has these already.
  const actions = puzzle.actions.filter(({ command }) => !/^(interact|solve|examine)\b/.test(command));
  const kind = classes("of-puzzle", board && "mural" in board && "slim", solved && "solved");

  return html`<${Banner} title=${puzzle.name} biome=${puzzle.biome} seed=${id} emblem=${emblemOf(puzzle)} kind=${kind}>
      <span class=${tone}><${Icon} name=${icon} />${label}</span>
      <span>${puzzle.keeper ? "Keeper" : (id !== TRIAL && puzzle.category) || (board?.kind ?? "Obstacle")}</span>
      <${Stars} value=${puzzle.difficulty} most=${5} label="Difficulty" />
    <//>
    ${id !== TRIAL && html`<p class="description"><${Prose} text=${puzzle.description} /></p>`}
    ${statusNote && html`<p class="callout ${tone}"><${Icon} name=${icon} /><span><${Prose} text=${statusNote} /></span></p>`}
    ${board && html`<${Mechanism} puzzle=${puzzle} board=${board} />`}
    ${
      attempts &&
      !solved &&
      html`<p class="attempts"><${Pips} value=${attempts.left} most=${Math.min(attempts.most, 12)} />Attempts: ${attempts.left}/${attempts.most} remaining</p>`
    }
    ${!solved && hints.map((hint) => html`<p class="callout"><${Icon} name="Intellect" /><span><${Prose} text=${hint} /></span></p>`)}
    <${Choices} choices=${actions} />
    ${!solved && guesses.length > 0 && html`<section><h3>Tried so far</h3><${Guesses} guesses=${guesses} /></section>`}
    ${puzzle.wholes.map((whole) => html`<${Whole} whole=${whole} />`)}
    ${!solved && html`<${Approaches} puzzle=${puzzle} />`}
    ${solved && id !== TRIAL && room && html`<${Exits} room=${room} />`}`;
}

/** @param {{ guesses: string[] }} props */
export function Guesses({ guesses }) {
  return html`<ul class="guesses">${guesses.map((guess) => html`<li><bdi>${guess}</bdi></li>`)}</ul>`;
}

/** @param {{ whole: WholeView }} props */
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
