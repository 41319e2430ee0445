// From the start on: the clock and the standings, and then the winners.
/** @import { BoardView, Standing } from "events" */
import { clockTime } from "../../clock-time.js";
import { classes, html } from "../../html.js";
import { Clock } from "../clock.js";
import { QrCode, joinLink } from "../invitation.js";
import { penaltyTime, timeOrDash } from "../time.js";
import { Pages } from "./pages.js";

const PLACES = ["Winners", "Second", "Third"];

/** @param {{ board: BoardView, boardKey: string }} props */
export function Race({ board, boardKey }) {
  const { dungeon, invitation } = board;
  return html`<header class="race">
      <h1>${dungeon}</h1>
      <${Clock} board=${board} />
      ${
        invitation &&
        html`<div class="latecomers">
          <p>Join with <b class="code">${invitation.code}</b><small>${new URL(joinLink(invitation)).host}</small></p>
          <${QrCode} boardKey=${boardKey} invitation=${invitation} />
        </div>`
      }
    </header>
    <${Standings} board=${board} />`;
}

/** @param {{ board: BoardView }} props */
export function Results({ board }) {
  const placed = board.standings.filter(({ solved, finished }) => solved > 0 || finished !== null);
  const places = PLACES.map((title, at) => ({ title, teams: placed.filter(({ rank }) => rank === at + 1) }));
  return html`<header class="results">
      <h1>${board.dungeon ? `${board.dungeon}: final standings` : "The event is over"}</h1>
      <ol class="podium">
        ${places.map(
          ({ title, teams }) =>
            teams.length > 0 &&
            html`<li>
              <span>${title}</span>
              <h2>${teams.map(({ team }, at) => html`${at > 0 && " & "}<bdi>${team}</bdi>`)}</h2>
              <p>${feat(teams[0], board.puzzles)}</p>
              <small>${teams.flatMap(({ members }) => members).join(", ")}</small>
            </li>`,
        )}
      </ol>
    </header>
    <${Standings} board=${board} />`;
}

/** @type {(standing: Standing, puzzles: number) => string} */
const feat = ({ finished, solved }, puzzles) =>
  finished === null ? `${solved} of ${puzzles} solved` : `Finished in ${clockTime(finished)}`;

/** @param {{ board: BoardView }} props */
function Standings({ board: { standings, puzzles } }) {
  /** @type {(teams: Standing[], column: { nth: number, roomy: boolean }) => unknown} */
  const table = (
    teams,
    { nth, roomy },
  ) => html`<table class="standings" aria-label=${nth > 0 ? "Standings, continued" : "Standings"}>
    <thead><tr>${["Rank", "Team", "Solved", "Time", "Hints", "Penalty"].map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
    <tbody>${teams.map((standing) => html`<${Row} key=${standing.number} standing=${standing} puzzles=${puzzles} roomy=${roomy} />`)}</tbody>
  </table>`;
  return html`<${Pages} items=${standings} wide=${24} tall=${1.6} heading=${1.1} most=${1.7} column=${table} />`;
}

/** @param {{ standing: Standing, puzzles: number, roomy: boolean }} props */
function Row({
  standing: { rank, team, members, solved, finished, lastSolve, hints, penalty },
  puzzles,
  roomy,
}) {
  const isDone = finished !== null;
  return html`<tr class=${classes(isDone && "finished")}>
    <td>${rank}</td>
    <th scope="row" style=${{ "--done": `${isDone ? 100 : (100 * solved) / Math.max(1, puzzles)}%` }}>
      <bdi>${team}</bdi>${roomy && html`<small>${members.join(", ")}</small>`}
    </th>
    <td><b>${solved}</b><small>/${puzzles}</small></td>
    <td>${isDone && html`<span role="img" aria-label="Finished in">✓ </span>`}${timeOrDash(finished ?? lastSolve)}</td>
    <td>${hints || "–"}</td>
    <td>${penaltyTime(penalty)}</td>
  </tr>`;
}
