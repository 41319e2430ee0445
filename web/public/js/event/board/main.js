// The board: an event's clock and standings, for a projector.
/** @import { BoardView } from "events" */
import { h, html, render, useEffect, useState } from "../../html.js";
import { applyTheme } from "../../session/preferences.js";
import { boardUrl } from "../invitation.js";
import { poll } from "../poll.js";
import { Lobby } from "./lobby.js";
import { Race, Results } from "./race.js";
import { FullScreen, stayAwake } from "./screen.js";

const POLL_MS = 1000;
const NO_KEY = "This link is incomplete. The host's console has the whole of it.";

const key = location.hash.slice(1);

function Board() {
  const [board, setBoard] = useState(/** @type {BoardView | null} */ (null));
  const [missing, setMissing] = useState(key ? "" : NO_KEY);
  const [isLost, setLost] = useState(false);
  useEffect(() => {
    if (!key) return undefined;
    return poll(boardUrl(key), { everyMs: POLL_MS }, (answer) => {
      const isMissing = "status" in answer && answer.status === 404;
      setMissing(isMissing ? answer.text || "There is no such event." : "");
      setLost("status" in answer && !isMissing);
      if ("view" in answer) setBoard(/** @type {BoardView} */ (answer.view));
    }).stop;
  }, []);

  const lost = html`<p class="lost" role="alert">${isLost && "The server is not answering. Trying again…"}</p>`;
  if (missing || !board)
    return html`<main class="blank"><h1>Event board</h1><p>${missing || (!isLost && "Fetching…")}</p>${lost}</main>`;
  const Scene = { lobby: Lobby, running: Race, paused: Race, over: Results }[board.phase];
  return html`<main class="projected" data-phase=${board.phase}>
    <${Scene} board=${board} boardKey=${key} />${lost}<${FullScreen} />
  </main>`;
}

applyTheme();
stayAwake();
addEventListener("hashchange", () => location.reload());
render(h(Board, null), /** @type {HTMLElement} */ (document.getElementById("app")));
