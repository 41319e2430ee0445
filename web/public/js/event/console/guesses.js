// Wrong answers, any of which the host may accept.
/** @import { ConsoleView, WrongAnswer } from "events" */
import { clockTime } from "../../clock-time.js";
import { classes, html } from "../../html.js";
import { plural } from "../../words.js";
import { CatchUp, useSteady } from "./steady.js";
import { openSheet } from "./store.js";
import { puzzleName, teamOf } from "./teams.js";

/** @param {WrongAnswer[]} guesses */
export const useGuesses = (guesses) => useSteady(guesses, ({ puzzle, guess }) => `${puzzle} ${guess}`);

/** @type {(view: ConsoleView, puzzle: string, answer: string) => void} */
export const confirmAccept = (view, puzzle, answer) =>
  openSheet({
    shows: "confirm",
    title: "Accept this answer?",
    about: html`<b><q><bdi>${answer}</bdi></q></b> will count as right at <b>${puzzleName(view, puzzle)}</b>, for every team. One that has already given it has the puzzle from then. This cannot be undone.`,
    label: "Accept it",
    line: `accept ${puzzle} ${answer}`,
  });

/** @param {{ view: ConsoleView }} props */
export function Guesses({ view }) {
  const list = useGuesses(view.guesses);
  return html`<section class="pane guesses" aria-labelledby="guesses">
    <header><h2 id="guesses">Wrong guesses</h2><${CatchUp} list=${list} of="the guesses" /></header>
    <${GuessList} view=${view} list=${list} />
  </section>`;
}

/** @param {{ view: ConsoleView, list: ReturnType<typeof useGuesses> }} props */
export function GuessList({ view, list: { box, rows } }) {
  return html`<div class="scroller" ref=${box} tabindex="0" role="group" aria-label="Guesses">
    <ul>${rows.map(({ key, item, isGone }) => html`<${Guess} key=${key} view=${view} wrong=${item} isGone=${isGone} />`)}</ul>
    ${rows.length === 0 && html`<p class="empty">None so far.</p>`}
  </div>`;
}

/** @param {{ view: ConsoleView, wrong: WrongAnswer, isGone: boolean }} props */
function Guess({ view, wrong: { puzzle: id, guess, teams, latest }, isGone }) {
  const puzzle = view.puzzles.find((each) => each.id === id);
  const names = teams.map((number) => teamOf(view, number)?.name).join(", ");
  return html`<li class=${classes("guess", isGone && "gone")}>
    <div>
      <p><b><q><bdi>${guess}</bdi></q></b></p>
      <p class="one-line aside" title=${names}>
        ${puzzle?.name} · ${clockTime(latest)} · ${teams.length > 1 && html`<b class="warning">${plural(teams.length, "team")}: </b>`}<bdi>${names}</bdi>
      </p>
    </div>
    ${
      puzzle?.takesAnswers &&
      html`<button type="button" class="button small" aria-label="Accept ${guess} for ${puzzle.name}" disabled=${isGone || view.board.phase === "over"}
        onClick=${() => confirmAccept(view, id, guess)}>Accept</button>`
    }
  </li>`;
}
