// A puzzle: its board, its approaches, or how it ended.
/** @import { Board, PuzzleView } from "protocol" */
import { emblemOf } from "../art/emblems.js";
import { Icon } from "../art/icons.js";
import { Scene } from "../art/scene.js";
import { Mechanism, rulesOf } from "../boards/board.js";
import { html, useLayoutEffect, useRef, useState } from "../html.js";
import { pictureOf } from "../media/media.js";
import { showing } from "../session/navigation.js";
import { TRIAL } from "../session/reduce.js";
import { state, update } from "../session/state.js";
import { Dialog } from "../sheets/dialog.js";
import { Choices } from "../ui/commands.js";
import { Countdown } from "../ui/countdown.js";
import { later, styled } from "../ui/later.js";
import { Pips } from "../ui/meters.js";
import { Back } from "./banner.js";
import { Notes, STATUSES } from "./notes.js";
import { Solved } from "./solved.js";

const Approaches = later(async () => (await import("./approaches.js")).Approaches);
const DiceTray = later(async () => (await import("./approaches.js")).DiceTray, true);
const Crew = later(async () => (await styled("css/crew.css", import("./crew.js"))).Crew);

const TRIAL_DIFFICULTIES = ["Easy", "Normal", "Hard", "Expert"];

/** @param {{ puzzle: PuzzleView, approaches?: boolean }} props */
export function Puzzle({ puzzle, approaches }) {
  const { board, status } = puzzle;
  const atBoard = board && !(approaches && puzzle.approaches.length > 0);
  const back = board && approaches && status !== "solved" ? puzzle.name : state.panels.room?.name;
  return html`<${Heading} puzzle=${puzzle} back=${back} />
    ${
      status === "solved"
        ? html`<${Solved} puzzle=${puzzle} />`
        : atBoard
          ? html`<${puzzle.crew ? Crew : Bench} puzzle=${puzzle} board=${board} actions=${html`<${Actions} puzzle=${puzzle} />`} />`
          : html`<${Ways} puzzle=${puzzle} />`
    }`;
}

/** @param {{ puzzle: PuzzleView, back?: string }} props */
function Heading({ puzzle, back }) {
  const { id, name, status, attempts, difficulty } = puzzle;
  const [label, tone, icon] = STATUSES[status];
  const recovers = state.recoveries[id];
  const standing = recovers
    ? html`<span>Again in <${Countdown} until=${recovers} /></span>`
    : attempts &&
      html`<span class="attempts"><${Pips} value=${attempts.left} most=${Math.min(attempts.most, 6)} />${attempts.left} of ${attempts.most} tries left</span>`;
  return html`<header class="nameplate">
    <${Scene} biome=${puzzle.biome} seed=${id} />
    <${Back} to=${back} />
    <div>
      <h2 tabindex="-1">${name}</h2>
      <p class="badges">
        <span class=${tone}><${Icon} name=${icon} />${label}</span>
        ${standing || (!puzzle.plain && html`<span>${id === TRIAL ? TRIAL_DIFFICULTIES[difficulty - 1] : `Difficulty ${difficulty} of 5`}</span>`)}
      </p>
    </div>
  </header>`;
}

/**
 * The board stands at the foot and keeps its size. The words scroll in whatever room is left above it.
 * @param {{ puzzle: PuzzleView, board: Board, actions: unknown }} props
 */
function Bench({ puzzle, board, actions }) {
  const [reading, setReading] = useState(false);
  const page = useRef(/** @type {HTMLElement | null} */ (null));
  const learnt = [puzzle.hints.length, puzzle.guesses.at(-1), puzzle.status === "failed"].join();
  const atFirst = useRef(learnt).current;
  useLayoutEffect(() => {
    if (learnt !== atFirst) page.current?.scrollTo(0, page.current.scrollHeight);
  }, [learnt]);
  const media = pictureOf(puzzle);
  const notes = html`<${Notes} puzzle=${puzzle} rules=${rulesOf(board)} />`;

  return html`<div class="bench">
      <div class="above">
        <div class="page" ref=${page} tabindex="0" role="group" aria-label="About it">
          ${!media && html`<${Scene} biome=${puzzle.biome} seed=${puzzle.id} emblem=${emblemOf(puzzle)} />`}
          ${notes}
        </div>
      </div>
      <${Mechanism} puzzle=${puzzle} board=${board} />
    </div>
    <div class="foot">
      <button type="button" class="button small" aria-haspopup="dialog" onClick=${() => setReading(true)}>About</button>
      ${media && html`<button type="button" class="button small" aria-haspopup="dialog" onClick=${() => update({ sheet: { shows: "picture", media, over: null } })}>Picture</button>`}
      ${actions}
    </div>
    ${reading && html`<${Dialog} title=${puzzle.name} onClose=${() => setReading(false)}>${notes}<//>`}`;
}

/** @param {{ puzzle: PuzzleView }} props */
function Actions({ puzzle }) {
  const toWays = () => update(showing({ shows: "puzzle", id: puzzle.id, approaches: true }));
  return html`${puzzle.approaches.length > 0 && html`<button type="button" class="button small" onClick=${toWays}>Other ways</button>`}
    <${Choices} choices=${actionsOf(puzzle)} kind="small" />`;
}

/**
 * The ways past with dice. A puzzle that is locked, or has no board, shows only this.
 * @param {{ puzzle: PuzzleView }} props
 */
function Ways({ puzzle }) {
  const { id, biome, board, approaches } = puzzle;
  // What is learnt goes under the cards, where it cannot push them about.
  const bare = { ...puzzle, hints: [], guesses: [], statusNote: null, failure: null };
  const rolled = approaches.length > 0;
  return html`<div class="page" tabindex="0" role="group" aria-label="Ways past">
      ${!pictureOf(puzzle) && html`<${Scene} biome=${biome} seed=${id} emblem=${emblemOf(puzzle)} />`}
      ${!board && html`<${Notes} puzzle=${rolled ? bare : puzzle} />`}
      ${rolled && html`<${Approaches} puzzle=${puzzle} />`}
      ${rolled && html`<${Notes} puzzle=${{ ...puzzle, description: "", media: [], wholes: [], guesses: [] }} />`}
      <${Choices} choices=${actionsOf(puzzle)} />
    </div>
    ${rolled && html`<${DiceTray} puzzle=${id} />`}`;
}

/** @param {PuzzleView} puzzle The panel has controls of its own for those left out. */
const actionsOf = ({ actions }) =>
  actions.filter(({ command }) => !/^(interact|solve|examine)\b/.test(command));
