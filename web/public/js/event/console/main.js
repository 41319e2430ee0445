// The console: the host's page for running an event.
/** @import { ConsoleView } from "events" */
/** @import { Tab } from "./store.js" */
import { h, html, render, useEffect } from "../../html.js";
import { applyTheme } from "../../session/preferences.js";
import { Replay } from "../replay/replay.js";
import { Outcome } from "./forms.js";
import { Progress } from "./grid.js";
import { Guesses } from "./guesses.js";
import { Header } from "./header.js";
import { People } from "./people.js";
import { Puzzles } from "./puzzles.js";
import { Log, Results } from "./records.js";
import { Requests } from "./requests.js";
import { connect } from "./server.js";
import { OpenSheet } from "./sheets.js";
import { watchHands } from "./steady.js";
import { change, store, useStore } from "./store.js";

const LOST = "The server is not answering, so this may be out of date. Trying again…";

/** @param {{ view: ConsoleView }} props */
const Live = ({ view }) =>
  html`<div class="live"><${Progress} view=${view} /><${Requests} view=${view} /><${Guesses} view=${view} /></div>`;

/** @type {Record<Tab, (props: { view: ConsoleView }) => unknown>} */
const PANELS = { Live, People, Results, Puzzles, Replay, Log };

function Console() {
  useStore();
  const { view, link, tab, sheet } = store;
  const asking = view?.requests.length ?? 0;
  useEffect(() => {
    document.title = `${asking > 0 ? `(${asking}) ` : ""}Event console`;
  }, [asking]);

  if (!view)
    return html`<main class="blank">
      <h1>Event console</h1>
      <p role="status">
        ${
          link === "refused"
            ? html`This page needs the host's link. Type <code>event console</code> in the game, as the host, for a link.`
            : link === "lost"
              ? "The server is not answering. Trying again…"
              : "Fetching…"
        }
      </p>
    </main>`;

  const counts = { Live: [asking, "asking for help"], People: [view.waiting.length, "without a team"] };
  return html`<div class="console" data-phase=${view.board.phase} data-busy=${store.isBusy}>
    <${Header} view=${view} />
    <nav class="segments" aria-label="Panels">
      ${Object.keys(PANELS).map((name) => {
        const [count, meaning] = name === "Live" || name === "People" ? counts[name] : [0];
        return html`<button type="button" aria-pressed=${name === tab} onClick=${() => change({ tab: /** @type {Tab} */ (name) })}>
          ${name}${count !== 0 && html`<span class="count"><span class="unseen">, ${meaning}: </span>${count}</span>`}
        </button>`;
      })}
    </nav>
    <main><${PANELS[tab]} view=${view} /></main>
    <footer>${!sheet && html`<${Outcome} />`}<p class="lost" role="alert">${link === "lost" && LOST}</p></footer>
    ${sheet && html`<${OpenSheet} key=${sheet.shows} view=${view} sheet=${sheet} />`}
  </div>`;
}

applyTheme();
watchHands();
connect();
render(h(Console, null), /** @type {HTMLElement} */ (document.getElementById("app")));
