// Watching a team as it plays, and going back over its game.
/** @import { ConsoleView, MomentKind, ReplayMoment, ReplayView } from "events" */
import { clockTime } from "../../clock-time.js";
import { html, useEffect, useMemo, useState } from "../../html.js";
import { headers } from "../console/server.js";
import { store, watch } from "../console/store.js";
import { isUnderWay, standingOf, teamOf } from "../console/teams.js";
import { poll } from "../poll.js";
import { TeamMap } from "./map.js";
import { sceneOf } from "./scene.js";
import { Timeline } from "./timeline.js";

const POLL_MS = 1000;
const MOST_TOLD = 200;

/** @type {Partial<Record<MomentKind, string>>} */
const TONES = { solved: "good", finished: "good", guessed: "warning", hinted: "hint", host: "hint" };

/** @param {{ view: ConsoleView }} props */
export function Replay({ view }) {
  const team = teamOf(view, store.watched ?? 0) ?? view.teams[0];
  if (!team || view.board.phase === "lobby")
    return html`<p class="pane empty">Once the event has started, you can watch any team here.</p>`;
  const isLive = isUnderWay(view) && team.stuck !== null;
  return html`<div class="replay">
    <header>
      <select aria-label="Team to watch" value=${team.number}
        onChange=${(/** @type {{ currentTarget: HTMLSelectElement }} */ { currentTarget }) => watch(Number(currentTarget.value))}>
        ${useMemo(
          // Touching the options would close the list on a tablet.
          () =>
            view.teams.map(
              ({ number, name }) => html`<option key=${number} value=${number}>${name}</option>`,
            ),
          [view.teams.map(({ number, name }) => number + name).join()],
        )}
      </select>
      <p class="one-line aside">${standingOf(view, team)}</p>
    </header>
    <${Game} key=${team.number} number=${team.number} isLive=${isLive} />
  </div>`;
}

/** @param {{ number: number, isLive: boolean }} props */
function Game({ number, isLive }) {
  const [replay, setReplay] = useState(/** @type {ReplayView | null} */ (null));
  const [trouble, setTrouble] = useState("");
  const [at, seek] = useState(/** @type {number | null} */ (null));
  const follows = at === null;
  // Away from the end nothing is fetched, so the timeline keeps its length under a drag.
  useEffect(() => {
    if (!follows) return undefined;
    const { stop } = poll(`event/replay/${number}`, { everyMs: POLL_MS, headers }, (answer) => {
      if (!("view" in answer)) return setTrouble(answer.text || "The server is not answering. Trying again…");
      setReplay(/** @type {ReplayView} */ (answer.view));
      if (!isLive) stop();
    });
    return stop;
  }, [follows, isLive]);

  const moments = replay?.moments ?? [];
  const count = follows ? moments.length : moments.findLastIndex(({ millis }) => millis <= at) + 1;
  const drawn = useMemo(() => {
    if (!replay) return null;
    const past = moments.slice(0, count);
    const players = [
      ...new Set(moments.flatMap(({ kind, player }) => (kind === "came" && player ? [player] : []))),
    ];
    return html`<section class="pane ground" aria-label="Where they were">
        <${TeamMap} rooms=${replay.rooms} scene=${sceneOf(past)} players=${players} latest=${past.findLast(({ kind }) => kind === "came")?.room} />
      </section>
      <${Moments} past=${past} />`;
  }, [replay, count]);

  if (!replay) return html`<p class="empty" role="status">${trouble || "Fetching…"}</p>`;
  return html`${drawn}<${Timeline} replay=${replay} at=${at} seek=${seek} isLive=${isLive} />`;
}

/** @param {{ past: ReplayMoment[] }} props */
function Moments({ past }) {
  const [withMoves, setWithMoves] = useState(false);
  const told = past.filter(({ kind, text }) => text && (withMoves || kind !== "came"));
  return html`<section class="pane moments" aria-labelledby="moments">
    <header>
      <h2 id="moments">Moments</h2>
      <button type="button" class="button small" aria-pressed=${withMoves} onClick=${() => setWithMoves(!withMoves)}>Show moves</button>
    </header>
    <div class="scroller" tabindex="0" role="group" aria-label="What had happened, the latest first">
      <ol class="timed">
        ${told
          .slice(-MOST_TOLD)
          .reverse()
          .map(
            ({ millis, kind, text, quote }) => html`<li>
            <span>${clockTime(millis / 1000)}</span>
            <p class=${TONES[kind]}>${text}${quote !== null && html` <q><bdi>${quote}</bdi></q>`}</p>
          </li>`,
          )}
      </ol>
    </div>
  </section>`;
}
