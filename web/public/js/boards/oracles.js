/** @import { BoardProps } from "client" */
/** @import { CrewView, OraclesStation } from "protocol" */
import { html, useState } from "../html.js";
import { capital, range } from "../words.js";
import { Leaves, useJotting } from "./station.js";

const PLACES = "ABCD";

/** @param {BoardProps<CrewView<OraclesStation>>} props */
export function Oracles({ board: { head, station }, puzzle, move }) {
  const [crossed, setCrossed] = useJotting(puzzle, { head, name: "crossed" }, /** @type {string[]} */ ([]));
  const [digits, setDigits] = useJotting(puzzle, { head, name: "code" }, ["1", "1", "1", "1"]);
  const [open, setOpen] = useState("");
  if (!station) return null;
  const { length, top, probesLeft, mayProbe, prober, tried, oracles } = station;
  const { name, answers, rules } = oracles.find((each) => each.name === open) ?? oracles[0];
  const code = digits.slice(0, length);
  const rows = Math.ceil(Math.max(...oracles.map((each) => each.rules.length)) / 3);
  /** @param {string} rule */
  const toggle = (rule) =>
    setCrossed(crossed.includes(rule) ? crossed.filter((it) => it !== rule) : [...crossed, rule]);

  return html`<${Leaves} label="Oracles" names=${oracles.map((each) => each.name)} shown=${name} onShow=${setOpen} />
    <p class="answers" tabindex="0">
      ${tried.length === 0 && `The ${name} keeps one of these rules. Tap those that you rule out.`}
      ${tried.map((each, at) => html`<span class=${answers[at] ? "good" : "bad"}><b>${each}</b> ${answers[at] ? "yes" : "no"}</span> `)}
      ${!mayProbe && probesLeft > 0 && tried.length > 0 && html`<small>${capital(prober)} next</small>`}
    </p>
    <div class="rule-card" role="group" aria-label="The ${name}'s rules. Press one to cross it out." style=${{ "--rows": rows }}>
      ${rules.map(
        ({
          text,
          ruledOut,
        }) => html`<button key=${name + text} type="button" aria-pressed=${ruledOut || crossed.includes(name + text)}
          onClick=${() => toggle(name + text)}>${capital(text)}</button>`,
      )}
    </div>
    <div class="station-row offering">
      ${code.map(
        (digit, at) => html`<label>${PLACES[at]}<select value=${digit}
          onChange=${(/** @type {{ target: HTMLSelectElement }} */ { target }) => setDigits(digits.with(at, target.value))}>
          ${range(top).map((index) => html`<option value=${index + 1}>${index + 1}</option>`)}
        </select></label>`,
      )}
      <button type="button" class="button small primary" disabled=${!mayProbe} onClick=${() => move(`probe ${code.join("")}`)}>
        Probe <small>${probesLeft} left</small>
      </button>
      <button type="button" class="button small" onClick=${() => move(`declare ${code.join("")}`)}>Declare</button>
    </div>`;
}
