/** @import { LadderView, LevelView, TrackView } from "protocol" */
import { Icon } from "../art/icons.js";
import { MuralPicture } from "../art/mural.js";
import { classes, html } from "../html.js";
import { Choices } from "../ui/commands.js";
import { Stars } from "../ui/meters.js";
import { capital, plural } from "../words.js";
import { Banner } from "./banner.js";

/** @type {Record<string, string | undefined>} */
const SIGNS = { Spiral: "turn", Jigsaw: "puzzle", Arrow: "arrow" };

/** @param {{ ladder: LadderView }} props */
export function Ladder({ ladder }) {
  const first = ladder.levels[0]?.level ?? 1;
  const more = [
    ...(first > 1 ? [{ label: "Earlier levels", command: `ladder ${Math.max(1, first - 3)}` }] : []),
    ...(ladder.levels.at(-1)?.open.length ? [{ label: "Latest levels", command: "ladder" }] : []),
  ];
  return html`<div class="page"><${Banner} title="The Trial Ladder" biome="Alfheim" seed="ladder" kind="slim">
      <span><${Icon} name="star" />${plural(ladder.stars, "star")}</span>
    <//>
    <ol class="ladder">${ladder.levels.map((level) => html`<${Level} key=${level.level} ...${level} />`)}</ol>
    <${Choices} choices=${more} />
    ${[false, true].map(
      (crew) => html`<h3>${crew ? "For a crew of one to six" : "Deduction boards"}</h3>
        <ul class="ladder">${ladder.tracks.map((track) => track.crew === crew && html`<${Track} key=${track.track} ...${track} />`)}</ul>`,
    )}</div>`;
}

/** @param {TrackView} props */
function Track({ name, summary, level, stars, actions }) {
  return html`<li class="level">
    <h4>${name} ${level}</h4>
    <span class="aside">${summary}</span>
    <p class="aside">${plural(stars, "star")}</p>
    <${Choices} choices=${actions} about=${name} kind="small" />
  </li>`;
}

/** @param {LevelView} props */
function Level({ level, name, kind, stars, open, halfDone, mural }) {
  const choices = open.map((difficulty) => ({
    label: capital(difficulty) + (halfDone.includes(difficulty) ? " (half done)" : ""),
    command: `trial ${level} ${difficulty}`,
  }));
  return html`<li class=${classes("level", open.length === 0 && "shut")}>
    <div class="thumbnail">
      ${mural ? html`<${MuralPicture} mural=${mural} />` : html`<${Icon} name=${open.length > 0 ? SIGNS[kind] : "lock"} />`}
    </div>
    <h3>${level}. ${name}</h3>
    <p class="aside">${kind}${open.length === 0 && ", locked"} <${Stars} value=${stars} most=${3} label="Stars" /></p>
    <${Choices} choices=${stars > 0 ? [...choices, { label: "Records", command: `best ${level}` }] : choices} about="level ${level}" kind="small" />
  </li>`;
}
