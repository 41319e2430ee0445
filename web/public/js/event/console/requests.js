// Requests for help, each beside how its team is doing.
/** @import { ConsoleView, HelpRequest } from "events" */
import { clockTime } from "../../clock-time.js";
import { classes, html } from "../../html.js";
import { elapsed } from "../time.js";
import { LineForm } from "./forms.js";
import { command } from "./server.js";
import { CatchUp, useSteady } from "./steady.js";
import { watch } from "./store.js";
import { Situation } from "./team-sheets.js";
import { teamOf } from "./teams.js";

/** @param {{ view: ConsoleView }} props */
export function Requests({ view }) {
  // One nudge answers all that a team has asked, so it has one card.
  const byTeam = [...new Set(view.requests.map(({ team }) => team))].map((number) =>
    view.requests.filter(({ team }) => team === number),
  );
  const list = useSteady(byTeam, ([{ team }]) => team);
  return html`<section class="pane requests" aria-labelledby="requests">
    <header>
      <h2 id="requests" aria-live="polite" aria-atomic="true">Asking for help${byTeam.length > 0 && `: ${byTeam.length}`}</h2>
      <${CatchUp} list=${list} of="the requests" />
    </header>
    <div class="scroller" ref=${list.box}>
      ${list.rows.map(({ key, item, isGone }) => html`<${Request} key=${key} view=${view} asked=${item} isGone=${isGone} />`)}
      ${list.rows.length === 0 && html`<p class="empty">Nobody is waiting for you.</p>`}
    </div>
  </section>`;
}

/** @param {{ view: ConsoleView, asked: HelpRequest[], isGone: boolean }} props */
function Request({ view, asked, isGone }) {
  const team = teamOf(view, asked[0].team);
  if (!team) return null;
  const { number, name } = team;
  return html`<article class=${classes("request", isGone && "gone")} aria-label=${name}>
    <header>
      <p class="one-line"><b><bdi>${name}</bdi></b>${" "}<small>${isGone ? "answered" : `${clockTime(elapsed(view.board) - asked[0].at)} ago`}</small></p>
      <button type="button" class="button small" aria-label="Watch ${name}" onClick=${() => watch(number)}>Watch</button>
      <button type="button" class="button small" aria-label="Dismiss ${name}" disabled=${isGone} onClick=${() => command(`dismiss #${number}`)}>Dismiss</button>
    </header>
    <div class="asked" tabindex="0" role="group" aria-label="What ${name} asked">
      ${asked.toReversed().map(({ player, text }) => html`<p>${player}: <q><bdi>${text}</bdi></q></p>`)}
    </div>
    <${Situation} view=${view} team=${team} />
    <${LineForm} compact begins="nudge #${number}" label="Reply to ${name}" action="Send" />
  </article>`;
}
