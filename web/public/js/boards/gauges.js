/** @import { BoardProps } from "client" */
/** @import { GaugesView, GaugeView } from "protocol" */
import { polar, repeat } from "../art/shapes.js";
import { html } from "../html.js";
import { capital, signed } from "../words.js";
import { Steps, Timer } from "./progress.js";

/** The share of a turn that a gauge's scale covers. */
const SWEEP = 0.66;

/** @param {BoardProps<GaugesView>} props */
export function Gauges({ board, move }) {
  const { gauges, valves, scale, stage, stages, turnsLeft } = board;
  return html`<div class="readout">
      <${Steps} done=${stage - 1} total=${stages} noun="stage" />
      ${board.timeLimit !== null && html`<${Timer} key=${stage} label="Time left" turnsLeft=${turnsLeft} />`}
    </div>
    <div class="gauges" aria-live="polite">${gauges.map((gauge) => html`<${Gauge} gauge=${gauge} scale=${scale} />`)}</div>
    <ul class="valves">
      ${valves.map(({ name, effects }) => {
        const moved = effects.flatMap((effect, index) =>
          effect ? [`${gauges[index].name} ${signed(effect)}`] : [],
        );
        /** @type {(step: number, label: string, sign: string) => unknown} */
        const turn = (
          step,
          label,
          sign,
        ) => html`<button type="button" class="button square wheel" data-repeats
          aria-label="Valve ${name} ${label}" onClick=${() => move(`adjust ${name} ${signed(step)}`)}>${sign}</button>`;
        return html`<li>
          ${turn(-1, "down", "−")}<span><b>${name.length > 1 ? name : `Valve ${name}`}</b> ${moved.map((effect) => html`<small>${effect}</small> `)}</span>${turn(1, "up", "+")}
        </li>`;
      })}
    </ul>`;
}

/** @param {{ gauge: GaugeView, scale: number }} props */
function Gauge({ gauge: { name, reading, low, high, band }, scale }) {
  /** @param {number} value */
  const share = (value) => (value / scale - 0.5) * SWEEP;
  /** @type {(from: number, to: number) => string} */
  const arc = (from, to) =>
    `M${polar(38, share(from))}A38 38 0 ${share(to) - share(from) > 0.5 ? 1 : 0} 1 ${polar(38, share(to))}`;
  return html`<div class="gauge ${band}" aria-atomic="true">
    <svg viewBox="-50 -50 100 100" aria-hidden="true">
      <circle r="48" />
      <path class="track" d=${arc(0, scale)} />
      <path class="goal" d=${arc(low - 0.4, high + 0.4)} />
      <path class="ticks" d=${repeat(scale + 1, (at) => `M${polar(27, share(at))}L${polar(32, share(at))}`)} />
      <path class="needle" d="M-3 4 0-37 3 4z" style=${{ rotate: `${share(reading)}turn` }} />
      <text y="36">${reading}</text>
    </svg>
    <b>${name}<span class="unseen"> reads ${reading}</span></b>
    <small>Aim ${low === high ? low : `${low}–${high}`}</small>
    <strong>${capital(band)}</strong>
  </div>`;
}
