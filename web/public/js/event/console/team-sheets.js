// What the host can do for one team, and for one team at one puzzle.
/** @import { ConsoleView, TeamRow } from "events" */
import { html, useState } from "../../html.js";
import { capital } from "../../words.js";
import { timeOrDash } from "../time.js";
import { Dialog } from "./dialog.js";
import { Answer, Facts, LineForm, Nudge } from "./forms.js";
import { command } from "./server.js";
import { watch } from "./store.js";
import { STATES, isOpen, isUnderWay, standingOf, stuckOn, whereabouts } from "./teams.js";

const PENALTIES = [0, 1, 2, 5, 10, 15];

/** @param {{ view: ConsoleView, team: TeamRow }} props Its height is fixed, whatever it comes to say. */
export const Situation = ({ view, team }) =>
  html`<div class="situation">
    <p>${standingOf(view, team)}</p>
    <p><b>In</b> ${whereabouts(team)}</p>
    <p><b>On</b> ${stuckOn(view, team)}</p>
  </div>`;

/** @param {{ view: ConsoleView, team: TeamRow }} props */
export function TeamSheet({ view, team }) {
  const { number, name } = team;
  const hasBegun = view.board.phase !== "lobby";
  return html`<${Dialog} title=${name}>
    ${
      hasBegun &&
      html`<${Situation} view=${view} team=${team} />
        <button type="button" class="button" onClick=${() => watch(number)}>${isUnderWay(view) ? "Watch" : "Replay"}</button>`
    }
    ${view.board.phase !== "over" && html`<${Nudge} team=${number} />`}
    ${
      hasBegun &&
      html`<${LineForm} begins="penalty #${number}" label="Penalty in minutes (a minus takes some back)" action="Apply" field=${{ type: "number" }} />`
    }
    <${LineForm} begins="rename #${number}" label="New name" action="Rename" />
  <//>`;
}

/** @param {{ view: ConsoleView, team: TeamRow, id: string }} props */
export function CellSheet({ view, team, id }) {
  const [penalty, setPenalty] = useState(0);
  const at = view.puzzles.findIndex((puzzle) => puzzle.id === id);
  const { state, seen, solved, wrong, hints } = team.cells[at];
  const tried = view.guesses.filter(({ puzzle, teams }) => puzzle === id && teams.includes(team.number));
  const canAct = isUnderWay(view);
  /** @param {string} verb */
  const act = (verb) => command(`${verb} #${team.number} ${id}${penalty > 0 ? ` ${penalty}` : ""}`);

  return html`<${Dialog} title="${team.name}: ${view.puzzles[at].name}">
    <p class="one-line">
      <span class="state is-${state}" aria-hidden="true">${STATES[state].symbol}</span> <b>${capital(STATES[state].words)}</b>
      ${tried.length > 0 && " · tried"}${tried.map(({ guess }) => html`${" "}<q><bdi>${guess}</bdi></q>`)}
    </p>
    <${Facts} facts=${[
      ["Reached", timeOrDash(seen)],
      ["Solved", timeOrDash(solved)],
      ["Wrong", wrong],
      ["Hints", hints],
    ]} />
    ${canAct && html`<${Nudge} team=${team.number} />`}
    ${
      canAct &&
      html`<fieldset>
        <legend>Time penalty for clearing or opening</legend>
        <div class="segments">
          ${PENALTIES.map(
            (minutes) =>
              html`<button type="button" aria-pressed=${minutes === penalty} onClick=${() => setPenalty(minutes)}>${minutes > 0 ? `${minutes} min` : "None"}</button>`,
          )}
        </div>
      </fieldset>
      <div class="choices even">
        <button type="button" class="button" disabled=${!isOpen(state)} onClick=${() => act("clear")}>${state === "lockedOut" ? "Clear the lockout" : "Clear the wait"}</button>
        <button type="button" class="button" disabled=${!isOpen(state) && state !== "unseen"} onClick=${() => act("open")}>Open it for them</button>
      </div>`
    }
    <${Answer} puzzle=${id} />
  <//>`;
}
