/** @import { RollView } from "protocol" */
import { classes, html } from "../html.js";
import { plural } from "../words.js";
import { Bar } from "./meters.js";

const SUCCESS_FACE = 8;
const RESULTS = { continuing: "Keep going", success: "Success", failure: "Failure", fumble: "Fumble" };

/** @param {RollView} roll */
export const rollInBrief = ({ own, roller, approach, successes, result }) =>
  `${own ? "You roll" : `${roller} rolls`} ${successes} ${successes === 1 ? "success" : "successes"} at ${approach}. ${RESULTS[result]}.`;

/** @param {{ roll: RollView }} props */
export function Roll({ roll }) {
  const { faces, successes, target, rollsLeft, result } = roll;
  const progress = result === "fumble" && !roll.destruction ? 0 : roll.progress;
  const help = roll.helpers.length > 0 ? `, with ${roll.helpers.join(" and ")}` : "";
  const left = result === "continuing" && rollsLeft !== null ? ` · ${plural(rollsLeft, "roll")} left` : "";
  return html`<div class="roll ${result}">
    <p><b>${roll.own ? "You roll" : `${roll.roller} rolls`} ${roll.attribute}</b><span class="detail">${help} · ${roll.approach}</span></p>
    <div class="dice" role="img" aria-label="Dice: ${faces.join(", ")}. Successes: ${successes}.">
      ${faces.map((face, index) => html`<${Die} face=${face} index=${index} fumble=${result === "fumble"} />`)}
    </div>
    <p class="tally">
      <strong>${RESULTS[result]}</strong> <${Bar} value=${progress} most=${target} />
      <span>${progress} of ${target} ${roll.destruction ? "damage" : "successes"}${left}</span>
    </p>
  </div>`;
}

/** @param {{ face: number, index: number, fumble: boolean }} props */
function Die({ face, index, fumble }) {
  const hit = face >= SUCCESS_FACE;
  const botch = fumble && face === 1;
  return html`<svg class=${classes("die", hit && "hit", botch && "botch")} viewBox="0 0 40 52" style=${{ "--order": index }}>
    <path class="body" d="M20 1 38 15v12L20 39 2 27V15z" />
    <path class="facets" d="M20 1 8 26l12 7 12-7zM2 27l6-1m30 1-6-1m-12 7v6" />
    <text x="20" y="26">${face}</text>
    <path class="mark" d=${hit ? "m15 46 4 4 7-8" : botch ? "m16 42 8 8m0-8-8 8" : "M17 46h6"} />
  </svg>`;
}
