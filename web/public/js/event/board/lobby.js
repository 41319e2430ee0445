// Before the start: the way in, and the teams as they form.
/** @import { BoardView, Standing } from "events" */
import { html } from "../../html.js";
import { plural } from "../../words.js";
import { QrCode, joinLink } from "../invitation.js";
import { Pages } from "./pages.js";

/** @param {{ board: BoardView, boardKey: string }} props */
export function Lobby({ board: { invitation, standings, waiting, limit }, boardKey }) {
  const teams = standings.toSorted((a, b) => a.number - b.number);
  const players = teams.reduce((sum, { members }) => sum + members.length, waiting);
  return html`<div class="gathering">
    <section class="way-in">
      <h1>Join the game</h1>
      ${
        invitation &&
        html`<${QrCode} boardKey=${boardKey} invitation=${invitation} />
          <p class="address">${joinLink(invitation).replace(/^http:\/\//, "")}</p>
          <p>Code <b class="code">${invitation.code}</b></p>`
      }
    </section>
    <section class="forming">
      <h2>${plural(teams.length, "team")}, ${plural(players, "player")}</h2>
      <p class="soft">${waiting > 0 && `${waiting} waiting for a team · `}${plural(Math.round(limit / 60), "minute")} on the clock</p>
      <${Pages} items=${teams} wide=${9} tall=${3.2} heading=${0} most=${1.6} column=${teamList} />
    </section>
  </div>`;
}

/** @param {Standing[]} teams */
const teamList = (teams) =>
  html`<ul>${teams.map(
    ({ number, team, members }) =>
      html`<li key=${number}><b><bdi>${team}</bdi></b>${" "}<small>${members.join(", ")}</small></li>`,
  )}</ul>`;
