/** @import { ApproachView, PuzzleView } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html } from "../html.js";
import { send } from "../session/session.js";

import { Prose } from "../ui/commands.js";

import { Bar, Pips } from "../ui/meters.js";
import { capital, plural } from "../words.js";

const LOUDEST = 10;

/** @param {{ puzzle: PuzzleView }} props */
export function Approaches({ puzzle }) {
  if (puzzle.approaches.length === 0) return null;
  return html`<section class="approaches">
    <h3>${puzzle.board ? "Other ways past" : "Approaches"}</h3>
    <ul>${puzzle.approaches.map((approach) => html`<${Card} key=${approach.name} approach=${approach} puzzle=${puzzle.id} />`)}</ul>
  </section>`;
}

/** @param {{ approach: ApproachView, puzzle: string }} props */
function Card({ approach, puzzle }) {
  const { name, archetype, chance, specialist, penalty, bonus, progress, target, rollsLeft, unavailable } =
    approach;

  const destruction = archetype === "Destruction";
  const verb = destruction ? "Strike" : progress > 0 ? "Roll again" : "Roll";
  /** @type {(icon: string, text: unknown, tone?: string) => unknown} */
  const note = (icon, text, tone) =>
    html`<li class=${tone}><${Icon} name=${icon} /><span>${text}</span></li>`;

  return html`<li class=${classes("approach", specialist && "specialist", penalty > 0 && "penalised", unavailable && "unavailable")}>
    ${specialist && html`<p class="ribbon"><${Icon} name="star" />Specialist: ${specialist}</p>`}
    ${penalty > 0 && html`<p class="ribbon harder"><${Icon} name="danger" />Penalised: DC ${approach.baseDc} + ${penalty}</p>`}
    <header>
      <${Icon} name=${archetype} />
      <div><h4>${name}</h4><p><b>${approach.attribute}</b> · <b>${destruction ? `${target} HP` : `DC ${approach.dc}`}</b> · ${approach.dice}d10</p></div>
      <p class="chance" style=${{ "--chance": `${chance}%` }}><b>${chance}%</b><span class="unseen"> chance</span></p>
    </header>
    <p class="aside"><${Prose} text=${approach.description || approach.observation} /></p>
    <ul class="notes">
      ${note("clock", `${approach.minutes} min`, "brief")}
      ${note("noise", html`<${Pips} value=${approach.noise} most=${LOUDEST} kind="noise" /> ${capital(approach.loudness)}`, "brief")}
      ${approach.result && note("way", approach.result)}
      ${bonus > 0 && note("check", `Made easier: DC lowered by ${bonus}`, "good")}
      ${approach.needs.length > 0 && note("pack", `Needs: ${approach.needs.join(", ")}`)}
      ${approach.risk && note("danger", `Risk: ${approach.risk}`, "warning")}
      ${unavailable && note("lock", html`<${Prose} text=${unavailable} />`, "bad")}
    </ul>
    <footer>
      <p class="tally">
        <${Bar} value=${progress} most=${target} />
        <span>${progress}/${target}${destruction && " damage"}${rollsLeft !== null && ` · ${plural(rollsLeft, "roll")} left`}</span>
      </p>
      <button type="button" class="button primary" aria-label="${verb}: ${name}" aria-disabled=${unavailable !== null}
        onClick=${() => send(`interact ${puzzle} ${approach.number}`)}>${verb}</button>
    </footer>
  </li>`;
}
