// A puzzle once it is solved: the whole picture, then what it earned, then where to go.
/** @import { PuzzleView } from "protocol" */
import { emblemOf } from "../art/emblems.js";
import { MuralPicture } from "../art/mural.js";
import { Scene } from "../art/scene.js";
import { html, useLayoutEffect } from "../html.js";
import { StoryEntry } from "../log/entries.js";
import { draftKey, setDraft } from "../session/drafts.js";
import { isNews, markRead } from "../session/feeds.js";
import { TRIAL } from "../session/reduce.js";
import { state } from "../session/state.js";
import { Choices } from "../ui/commands.js";
import { Stars } from "../ui/meters.js";
import { Notes } from "./notes.js";
import { Exits } from "./room.js";

const MOST_STARS = 3;

/** @param {{ puzzle: PuzzleView }} props */
export function Solved({ puzzle }) {
  const { id, biome, board } = puzzle;
  const { won, panels } = state;
  const mural = board && "mural" in board && board.done === board.total && board.mural;
  const outcome = outcomeOf(id);
  useLayoutEffect(() => setDraft(draftKey(puzzle), undefined), []);
  useLayoutEffect(() => {
    if (state.tab === "stage") markRead("log", outcome);
  });

  return html`<div class="page solved" tabindex="0" role="group" aria-label="How it ended">
      ${
        mural
          ? html`<figure class="revealed"><${MuralPicture} mural=${mural} /><figcaption>${mural.description}</figcaption></figure>`
          : html`<${Scene} biome=${biome} seed=${id} emblem=${emblemOf(puzzle)} />`
      }
      ${
        id === TRIAL
          ? won &&
            html`<p class="earned">${won.stars !== null && html`<${Stars} value=${won.stars} most=${MOST_STARS} label="Stars" />`}${won.summary}</p>`
          : html`<div class="outcome">${outcome.map((entry) => html`<${StoryEntry} key=${entry.id} entry=${entry} />`)}</div>
            <${Notes} puzzle=${puzzle} />`
      }
    </div>
    ${
      id === TRIAL
        ? html`<div class="foot"><${Choices} choices=${[...(won?.next ?? []), { label: "Ladder", command: "ladder" }]} kind="small" /></div>`
        : panels.room && html`<${Exits} room=${panels.room} />`
    }`;
}

/**
 * What the story has told since the puzzle was solved, until the player does something else.
 * @param {string} id
 */
function outcomeOf(id) {
  const since = state.log.filter((entry) => entry.id >= state.replyFrom && isNews(entry.frame));
  const at = since.findLastIndex(
    ({ frame }) =>
      frame.type === "note" &&
      frame.events?.some((each) =>
        each.event === "puzzleSolved" ? each.puzzle === id : each.event === "trialWon",
      ),
  );
  if (at < 0) return [];
  // The roll that won it comes just before.
  const roll = since
    .slice(0, at)
    .findLast(({ frame }) => frame.type === "roll" && frame.puzzle === id && frame.result === "success");
  return [...(roll ? [roll] : []), ...since.slice(at)];
}
