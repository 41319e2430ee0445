/** @import { BoardProps } from "client" */
/** @import { BoilerGauge, BoilerStation, CrewView } from "protocol" */
import { classes, html } from "../html.js";
import { plural, signed } from "../words.js";
import { useJotting } from "./station.js";

/** How far from its target a needle reaches the end of its scale. */
const SPAN = 12;

/** @param {BoardProps<CrewView<BoilerStation>>} props */
export function Boiler({ board: { head, station }, puzzle, move }) {
  const [wanted, setWanted] = useJotting(
    puzzle,
    { head, name: "valves" },
    /** @type {Record<string, number>} */ ({}),
  );
  if (!station) return null;
  const { gauges, valves, travel, turnsLeft } = station;
  const others = valves.filter(({ own }) => !own).map(({ name, setting }) => `${name} ${signed(setting)}`);
  return html`<div class="needles" aria-live="polite">${gauges.map((gauge) => html`<${Needle} key=${gauge.name} ...${gauge} />`)}</div>
    <div class="wheels">
      ${valves
        .filter(({ own }) => own)
        .map(({ name, setting }) => {
          const notches = wanted[name] ?? 0;
          /** @type {(step: number, label: string, sign: string) => unknown} */
          const wind = (
            step,
            label,
            sign,
          ) => html`<button type="button" class="button square wheel" data-repeats
            aria-label="Valve ${name}: one notch ${label}" aria-disabled=${Math.abs(setting + notches + step) > travel}
            onClick=${() => Math.abs(setting + notches + step) <= travel && setWanted({ ...wanted, [name]: notches + step })}>${sign}</button>`;
          const turn = () => move(`adjust ${name} ${signed(notches)}`) && setWanted({ ...wanted, [name]: 0 });
          return html`<div key=${name}>
            ${wind(-1, "down", "−")}
            <button type="button" class="button small primary" disabled=${notches === 0} onClick=${turn}>
              ${notches === 0 ? `Valve ${name}` : `Turn ${name} ${signed(notches)}`} <small>at ${signed(setting)}</small>
            </button>
            ${wind(1, "up", "+")}
          </div>`;
        })}
    </div>
    <div class="station-row">
      <span>Coal for ${plural(turnsLeft, "turn")}${others.length > 0 && html`<br />${others.join(", ")}`}</span>
      <button type="button" class="button small" onClick=${() => move("vent")}>Vent</button>
    </div>`;
}

/** @param {BoilerGauge} props */
function Needle({ name, reading, target, low, seen }) {
  const off = target === null ? (low ? -SPAN : SPAN) : Math.max(-SPAN, Math.min(SPAN, reading - target));
  const need = target === null ? `needs ${low ? "more" : "less"}` : `needs ${signed(target - reading)}`;
  return html`<div class=${classes("needle-gauge", off === 0 && "good")} aria-atomic="true">
    <p><b>${name} ${reading}</b> <span>${off === 0 ? "on target" : need}</span></p>
    <div class="scale" aria-hidden="true"><i style=${{ left: `${50 + (50 * off) / SPAN}%` }} /></div>
    <small>${seen.map(({ valve, notches, change }) => `${valve} ${signed(notches)} gave ${signed(change)}`).join(", ") || "Not moved yet"}</small>
  </div>`;
}
