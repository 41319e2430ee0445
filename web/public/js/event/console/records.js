// What is kept of the event: the standings, the downloads and the log.
/** @import { ConsoleView } from "events" */
import { clockTime } from "../../clock-time.js";
import { html } from "../../html.js";
import { penaltyTime, timeOrDash } from "../time.js";
import { Table } from "./forms.js";
import { download } from "./server.js";
import { CatchUp, useSteady } from "./steady.js";
import { openSheet } from "./store.js";

const FILES = ["standings.csv", "guesses.csv", "puzzles.csv", "actions.csv"];
const HEADS = ["Rank", "Team", "Finished", "Solved", "Last solve", "Penalty", "Hints", "Nudges", "Members"];

/** @param {{ view: ConsoleView }} props */
export function Results({ view: { board } }) {
  const list = useSteady(board.standings, ({ number }) => number);
  return html`<section class="pane" aria-labelledby="standings">
    <header>
      <h2 id="standings">Standings</h2><p class="aside">Times include penalties.</p>
      <${CatchUp} list=${list} of="the order of the standings" />
    </header>
    <div class="fills" ref=${list.box}>
      <${Table} label="Each team's result" heads=${HEADS}>
        ${list.rows.map(
          ({ key, item }) => html`<tr key=${key}>
            <td>${item.rank}</td>
            <th scope="row"><button type="button" class="command" onClick=${() => openSheet({ shows: "team", team: item.number })}><bdi>${item.team}</bdi></button></th>
            <td>${timeOrDash(item.finished)}</td><td>${item.solved}/${board.puzzles}</td><td>${timeOrDash(item.lastSolve)}</td>
            <td>${penaltyTime(item.penalty)}</td><td>${item.hints}</td><td>${item.nudges}</td>
            <td class="rest" title=${item.members.join(", ")}>${item.members.join(", ")}</td>
          </tr>`,
        )}
      <//>
    </div>
    <div class="choices downloads" role="group" aria-labelledby="download">
      <h3 id="download">Download</h3>
      ${FILES.map((file) => html`<button type="button" class="button" onClick=${() => download(file)}>${file}</button>`)}
    </div>
  </section>`;
}

/** @param {{ view: ConsoleView }} props */
export const Log = ({ view: { log } }) =>
  html`<section class="pane" aria-labelledby="log">
    <header><h2 id="log">Log</h2></header>
    <div class="scroller" tabindex="0" role="group" aria-label="What has been done, the latest first">
      <ol class="timed">
        ${log.map(
          ({ at, by, text, quote }) => html`<li>
            <span>${clockTime(at)}</span>
            <p>${by && html`<b>${by}</b> `}${text}${quote !== null && html` <q><bdi>${quote}</bdi></q>`}</p>
          </li>`,
        )}
      </ol>
    </div>
  </section>`;
