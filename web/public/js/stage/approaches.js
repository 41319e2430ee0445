/** @import { ApproachView, Choice, PuzzleView } from "protocol" */
import { Icon } from "../art/icons.js";
import { isDown } from "../dock/notices.js";
import { classes, html, useState } from "../html.js";
import { send } from "../session/session.js";
import { state } from "../session/state.js";
import { Dialog } from "../sheets/dialog.js";
import { Choices } from "../ui/commands.js";
import { Roll } from "../ui/dice.js";
import { Bar, Pips } from "../ui/meters.js";
import { Prose } from "../ui/prose.js";
import { capital, plural } from "../words.js";

const LOUDEST = 10;

/** @param {{ puzzle: PuzzleView }} props */
export function Approaches({ puzzle }) {
  return html`<section class="approaches">
    <h3>${plural(puzzle.approaches.length, puzzle.board ? "other way" : "way")} past</h3>
    <ul>${puzzle.approaches.map((approach) => html`<${Card} key=${approach.name} approach=${approach} puzzle=${puzzle.id} />`)}</ul>
  </section>`;
}

/**
 * The latest roll at a puzzle, anyone's, in a place kept for it.
 * @param {{ puzzle: string }} props
 */
export function DiceTray({ puzzle }) {
  const last = state.log.findLast(
    ({ frame }) => frame.type === "room" || (frame.type === "roll" && frame.puzzle === puzzle),
  );
  return html`<div class="tray">
    ${
      last?.frame.type === "roll" && !isDown(state)
        ? html`<${Roll} key=${last.id} roll=${last.frame} />`
        : html`<p class="aside">${isDown(state) ? "You cannot roll while you are down." : "Each die that shows 8, 9 or 10 is a success."}</p>`
    }
  </div>`;
}

/** @param {{ approach: ApproachView, puzzle: string }} props */
function Card({ approach, puzzle }) {
  const { name, archetype, chance, specialist, penalty, bonus, progress, target, rollsLeft, unavailable } =
    approach;
  const { assists, helpers, persisting } = approach;
  const more = persisting ? "Stop" : `${archetype === "Destruction" ? "Strike" : "Roll"} to the end`;
  const destruction = archetype === "Destruction";
  const verb = destruction ? "Strike" : progress > 0 ? "Roll again" : "Roll";
  /** @type {(icon: string, text: unknown, tone?: string) => unknown} */
  const note = (icon, text, tone) =>
    html`<li class=${tone}><${Icon} name=${icon} /><span>${text}</span></li>`;

  return html`<li class=${classes("approach", specialist && "specialist", penalty > 0 && "penalised", unavailable && "unavailable")}>
    <p class="ribbons">
      ${specialist && html`<span><${Icon} name="star" />Specialist: ${specialist}</span>`}
      ${penalty > 0 && html`<span class="bad"><${Icon} name="danger" />Penalised: DC ${approach.baseDc} + ${penalty}</span>`}
    </p>
    <header>
      <${Icon} name=${archetype} />
      <div><h4>${name}</h4><p><b>${approach.attribute}</b> · <b>${destruction ? `${target} HP` : `DC ${approach.dc}`}</b> · ${approach.dice}d10</p></div>
      <p class="chance" style=${{ "--chance": `${chance}%` }}><b>${chance}%</b><span class="unseen"> chance</span></p>
    </header>
    <p class="aside"><${Prose} text=${approach.description || approach.observation} /></p>
    <ul class="notes">
      ${note("clock", `${approach.minutes} min${destruction ? " a blow" : ""}`, "brief")}
      ${note("noise", html`<${Pips} value=${approach.noise} most=${LOUDEST} kind="noise" /> ${capital(approach.loudness)}`, "brief")}
      ${approach.result && note("way", approach.result)}
      ${approach.needs.length > 0 && note("pack", `Needs: ${approach.needs.join(", ")}`)}
      ${approach.risk && note("danger", `Risk: ${approach.risk}`, "warning")}
    </ul>
    <footer>
      <p class="tally">
        <${Bar} value=${progress} most=${target} />
        <span>${progress}/${target}${destruction && " damage"}${rollsLeft !== null && ` · ${plural(rollsLeft, "roll")} left`}${helpers.length > 0 && ` · helped by ${helpers.join(", ")}`}</span>
      </p>
      <${Assist} assists=${assists} approach=${name} />
      <button type="button" class="button primary" aria-label="${verb}: ${name}" aria-disabled=${unavailable !== null}
        disabled=${isDown(state)} onClick=${() => send(`interact ${puzzle} ${approach.number}`, "move")}>${verb}</button>
      <button type="button" class="button persist" aria-label="${more}: ${name}" aria-disabled=${unavailable !== null}
        disabled=${isDown(state)} onClick=${() => send(persisting ? "back" : `persist ${puzzle} ${approach.number}`, "move")}>${more}</button>
    </footer>
    <ul class="notes">
      ${bonus > 0 && note("check", `Made easier: DC lowered by ${bonus}`, "good")}
      ${unavailable && note("lock", html`<${Prose} text=${unavailable} />`, "bad")}
    </ul>
  </li>`;
}

/**
 * One button however many friends come and go, so that the card keeps its height.
 * @param {{ assists: Choice[], approach: string }} props
 */
function Assist({ assists, approach }) {
  const [choosing, setChoosing] = useState(false);
  const close = () => setChoosing(false);
  if (assists.length < 2) return html`<${Choices} choices=${assists} about=${approach} />`;
  return html`<div class="choices">
      <button type="button" class="button" aria-haspopup="dialog" onClick=${() => setChoosing(true)}>Assist…</button>
    </div>
    ${choosing && html`<${Dialog} title="Lend a die" onClose=${close}><div onClick=${close}><${Choices} choices=${assists} /></div><//>`}`;
}
