// Teams against puzzles.
/** @import { Cell, ConsoleView, PuzzleRow, Standing, TeamRow } from "events" */
import { clockTime } from "../../clock-time.js";
import { classes, html, useMemo, useState } from "../../html.js";
import { plural } from "../../words.js";
import { useArrowKeys } from "./grid-keys.js";
import { CatchUp, useSteady } from "./steady.js";
import { openSheet } from "./store.js";
import { STATES, isUnderWay } from "./teams.js";

/** With more puzzles than this, their names are set on end. */
const MOST_UPRIGHT = 6;
const LONG_STUCK_SECONDS = 300;

/** @typedef {"Stuck longest" | "Standing"} Order */
/** @type {Order[]} */
const ORDERS = ["Stuck longest", "Standing"];

/** @param {{ view: ConsoleView }} props */
export function Progress({ view }) {
  const { teams, puzzles, board, requests } = view;
  const [chosen, choose] = useState(/** @type {Order | null} */ (null));
  const order = chosen ?? (isUnderWay(view) ? "Stuck longest" : "Standing");
  const standings = new Map(board.standings.map((standing) => [standing.number, standing]));
  /** @param {TeamRow} team */
  const place = ({ number, stuck }) =>
    order === "Standing" ? (standings.get(number)?.rank ?? 0) : -(stuck ?? -1);
  const list = useSteady(
    teams.toSorted((a, b) => place(a) - place(b)),
    ({ number }) => number,
    order,
  );
  const keys = useArrowKeys();

  return html`<section class="pane progress" aria-labelledby="progress">
    <header>
      <h2 id="progress">Teams</h2>
      <${CatchUp} list=${list} of="the order of teams" />
      <div class="segments" role="group" aria-label="Sort by">
        ${ORDERS.map((name) => html`<button type="button" aria-pressed=${name === order} onClick=${() => choose(name)}>${name}</button>`)}
      </div>
    </header>
    <div class="scroller" ref=${list.box}>
      <table class=${classes("matrix", puzzles.length > MOST_UPRIGHT && "many")} role="grid" aria-label="Teams against puzzles"
        style=${{ "--puzzles": puzzles.length }} ...${keys}>
        <thead><tr>
          <th scope="col">Team</th>
          ${puzzles.map(
            ({ id, name }) => html`<th scope="col"><button type="button" tabindex="-1" title=${name}
              onClick=${() => openSheet({ shows: "puzzle", puzzle: id })}><span>${name}</span></button></th>`,
          )}
        </tr></thead>
        <tbody>
          ${list.rows.map(
            ({
              key,
              item,
            }) => html`<${Row} key=${key} team=${item} puzzles=${puzzles} standing=${standings.get(item.number)}
              stuck=${isUnderWay(view) ? item.stuck : null} asks=${requests.some(({ team }) => team === item.number)} />`,
          )}
        </tbody>
      </table>
      ${teams.length === 0 && html`<p class="empty">There are no teams yet.</p>`}
    </div>
    <p class="legend">
      ${Object.entries(STATES).map(([state, { symbol, words }]) => html`<span><span class="state is-${state}">${symbol}</span> ${words}</span>`)}
      <span>2× wrong guesses</span><span>1h hints</span>
    </p>
  </section>`;
}

/** @param {{ team: TeamRow, puzzles: PuzzleRow[], standing?: Standing, stuck: number | null, asks: boolean }} props */
function Row({ team, puzzles, standing, stuck, asks }) {
  const { number, name, cells, members } = team;
  // Each poll brings every cell anew, and hardly any has changed.
  const drawn = useMemo(
    () => cells.map((cell, at) => drawCell(team, puzzles[at], cell)),
    [name, JSON.stringify(cells)],
  );
  const finished = standing?.finished ?? null;
  return html`<tr>
    <th scope="row">
      <button type="button" tabindex="-1" onClick=${() => openSheet({ shows: "team", team: number })}>
        <b><bdi>${name}</bdi></b>
        ${asks ? html`<span class="flag">help</span>` : !members.some(({ online }) => online) && html`<span class="flag away">away</span>`}
        <small>
          Rank ${standing?.rank ?? "–"} ·${" "}
          ${finished !== null && html`<span class="good">finished ${clockTime(finished)}</span>`}
          ${stuck !== null && html`<span class=${classes(stuck >= LONG_STUCK_SECONDS && "long")}>stuck ${clockTime(stuck)}</span>`}
          ${finished === null && stuck === null && `${standing?.solved ?? 0} solved`}
        </small>
      </button>
    </th>
    ${drawn}
  </tr>`;
}

/** @type {(team: TeamRow, puzzle: PuzzleRow, cell: Cell) => unknown} */
function drawCell(team, puzzle, { state, wrong, hints }) {
  const { symbol, words } = STATES[state];
  const label = [
    `${team.name}, ${puzzle.name}: ${words}`,
    wrong > 0 && `${wrong} wrong`,
    hints > 0 && plural(hints, "hint"),
  ];
  const tally = [wrong > 0 && `${wrong}×`, hints > 0 && `${hints}h`].filter(Boolean).join(" ");
  return html`<td><button type="button" tabindex="-1" class="state is-${state}" aria-label=${label.filter(Boolean).join(", ")}
    onClick=${() => openSheet({ shows: "cell", team: team.number, puzzle: puzzle.id })}>${symbol}${tally && html`<small>${tally}</small>`}</button></td>`;
}
