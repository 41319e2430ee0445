// A crew puzzle: who is in the crew and, once a stage is dealt, the player's own station.
/** @import { Board, CrewHead, PuzzleView, Roster } from "protocol" */
import { Icon } from "../art/icons.js";
import { Mechanism } from "../boards/board.js";
import { CrewSay, CrewTalk } from "../chat/crew-talk.js";
import { classes, html, useState } from "../html.js";
import { useDraft } from "../session/drafts.js";
import { Dialog } from "../sheets/dialog.js";
import { Choices } from "../ui/commands.js";
import { Notes } from "./notes.js";

/** @typedef {{ puzzle: PuzzleView, board: Board, head: CrewHead, crew: Roster, actions: unknown }} Props */

/** @param {{ puzzle: PuzzleView, board: Board, actions: unknown }} props */
export function Crew(props) {
  const { puzzle, board } = props;
  const [taught, setTaught] = useDraft(`taught/${board.kind}`, false);
  if (!puzzle.crew || !("head" in board)) return null;
  const all = { ...props, head: board.head, crew: puzzle.crew };
  if (!board.head.brief) return html`<${Muster} ...${all} />`;
  if (taught || board.head.lesson.length === 0) return html`<${Station} ...${all} />`;
  return html`<div class="page crew-page" tabindex="0" role="group" aria-label="How to play"><${Briefing} head=${board.head} /></div>
    <div class="foot"><button type="button" class="button small primary" onClick=${() => setTaught(true)}>To my station</button></div>`;
}

/** @param {Props} props Before a stage, and for anyone who has no share of it. */
function Muster({ puzzle, head, crew, actions }) {
  const [first, ...rest] = crew.actions;
  const isUrged = first && first.command !== "crew leave";
  return html`<div class="page crew-page" tabindex="0" role="group" aria-label="The crew">
      <${Members} crew=${crew} head=${head} canRelieve />
      <${Choices} choices=${rest} kind="small" />
      <${Notes} puzzle=${puzzle} rules=${head.goal} />
    </div>
    <div class="foot">
      ${first && html`<${Choices} choices=${[first]} kind=${classes("small", isUrged && "primary")} />`}
      ${actions}
    </div>`;
}

/** @param {Props} props */
function Station({ puzzle, board, head, crew, actions }) {
  const [reading, setReading] = useState(false);
  const held = crew.members.find(({ you }) => you)?.shares.join();
  const about = html`<${Briefing} head=${head} /><${Members} crew=${crew} head=${head} /><${Notes} puzzle=${puzzle} />`;
  return html`<div class=${classes("bench at-station", crew.members.length === 1 && "alone")}>
      <div class="above">
        <div class="page" tabindex="0" role="group" aria-label="About it">${about}</div>
        <${CrewTalk} puzzle=${puzzle} head=${head} crew=${crew} />
      </div>
      <${Mechanism} key="${head.deal} ${held}" puzzle=${puzzle} board=${board} />
    </div>
    <div class="foot">
      <button type="button" class="button small" aria-haspopup="dialog" onClick=${() => setReading(true)}>
        <${Icon} name=${crew.advice ? "danger" : "person"} />Crew
      </button>
      <${CrewSay} />
    </div>
    ${
      reading &&
      html`<${Dialog} title=${puzzle.name} onClose=${() => setReading(false)}>
        <div class="crew-page" onClick=${(/** @type {{ target: Element }} */ { target }) => target.closest("button") && setReading(false)}>
          <${Members} crew=${crew} head=${head} canRelieve />
          <div class="choices"><${Choices} choices=${crew.actions} kind="small" />${actions}</div>
          <${Briefing} head=${head} />
          <${Notes} puzzle=${puzzle} />
        </div>
      <//>`
    }`;
}

/** @param {{ head: CrewHead }} props */
function Briefing({ head: { brief, goal, lesson } }) {
  return html`<p class="callout"><${Icon} name="eye" /><span>${brief}</span></p>
    <p>${goal}</p>
    ${lesson.length > 0 && html`<ol class="lesson">${lesson.map((step) => html`<li>${step}</li>`)}</ol>`}`;
}

/** @param {{ crew: Roster, head: CrewHead, canRelieve?: boolean }} props */
function Members({ crew: { members, advice }, head: { stage, stages }, canRelieve }) {
  return html`<section>
    <h3>The crew${stages > 1 && `, stage ${stage} of ${stages}`}</h3>
    <ul class="members">
      ${members.map(
        ({ name, you, shares, state, actions }) => html`<li key=${name}>
          <span><b><bdi>${name}</bdi>${you && " (you)"}</b> ${shares.join("; ")} ${state && html`<i>${state}</i>`}</span>
          ${canRelieve && html`<${Choices} choices=${actions} about=${name} kind="small" />`}
        </li>`,
      )}
    </ul>
    ${advice && html`<p class="aside">${advice}</p>`}
  </section>`;
}
