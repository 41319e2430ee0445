// Which sheet is open, and the simplest of them.
/** @import { ConsoleView } from "events" */
/** @import { Sheet } from "./store.js" */
import { html } from "../../html.js";
import { Dialog } from "./dialog.js";
import { LineForm } from "./forms.js";
import { PersonSheet } from "./people.js";
import { PuzzleSheet } from "./puzzles.js";
import { command } from "./server.js";
import { closeSheet } from "./store.js";
import { CellSheet, TeamSheet } from "./team-sheets.js";
import { teamOf } from "./teams.js";

const EXTENSIONS = [1, 5, 10, 15];

/** @param {{ view: ConsoleView, sheet: Sheet }} props */
export function OpenSheet({ view, sheet }) {
  switch (sheet.shows) {
    case "confirm":
      return html`<${Dialog} title=${sheet.title}>
        <p>${sheet.about}</p>
        <div class="choices even">
          <button type="button" class="button" onClick=${closeSheet}>Cancel</button>
          <button type="button" class="button primary" onClick=${() => command(sheet.line)}>${sheet.label}</button>
        </div>
      <//>`;
    case "extend":
      return html`<${Dialog} title="Add time for every team">
        ${view.board.phase === "over" && html`<p>The event is over. This starts its clock again.</p>`}
        <div class="choices even">
          ${EXTENSIONS.map((minutes) => html`<button type="button" class="button" onClick=${() => command(`extend ${minutes}`)}>+${minutes} min</button>`)}
        </div>
        <${LineForm} begins="extend" label="Or this many minutes" action="Add" field=${{ type: "number", min: 1 }} />
      <//>`;
    case "nudgeAll":
      return html`<${Dialog} title="Nudge every team">
        <${LineForm} begins="nudge all" label="Message" action="Send to all" field=${{ autofocus: true }} />
      <//>`;
    case "puzzle":
      return html`<${PuzzleSheet} view=${view} id=${sheet.puzzle} />`;
    case "person":
      return html`<${PersonSheet} view=${view} name=${sheet.name} />`;
    default: {
      const team = teamOf(view, sheet.team);
      if (!team) return html`<${Dialog} title="No such team"><p>That team has broken up.</p><//>`;
      return sheet.shows === "cell"
        ? html`<${CellSheet} view=${view} team=${team} id=${sheet.puzzle} />`
        : html`<${TeamSheet} view=${view} team=${team} />`;
    }
  }
}
