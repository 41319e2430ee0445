/** @import { BoardProps } from "client" */
/** @import { CrewView, PilotLayer, PilotStation } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html } from "../html.js";
import { send } from "../session/session.js";
import { capital, cellName, range } from "../words.js";

const HEADINGS = ["north", "east", "south", "west", "wait"];

/** @param {{ heading: string }} props */
const Way = ({ heading }) =>
  html`<${Icon} name=${heading === "wait" ? "clock" : "arrow"} degrees=${(HEADINGS.indexOf(heading) % 4) * 90} />`;

/** @param {BoardProps<CrewView<PilotStation>>} props */
export function Pilot({ board: { station }, move }) {
  if (!station) return null;
  const { moves, layers, nextMove, movesLeft } = station;
  const closed = layers.flatMap(({ closes }) => closes ?? []);
  return html`<ul class="shifts" aria-live="polite">${layers.map((layer) => html`<${Shifts} key=${layer.name} ...${layer} />`)}</ul>
    <div class="helm">
      <${Maze} station=${station} />
      <div class="headings">
        <p>Move ${nextMove} of ${nextMove + movesLeft - 1}</p>
        ${HEADINGS.map((heading) => {
          const { to, own } = moves.find((each) => each.heading === heading) ?? {};
          const isClosed = Boolean(to && closed.includes(to));
          return html`<button type="button" class=${classes("button", own && "own", isClosed && "closed")} disabled=${!own}
              aria-label="Steer ${heading}${to ? ` to ${to}` : ""}${isClosed ? ", closed" : ""}" onClick=${() => move(`steer ${heading}`)}>
              <${Way} heading=${heading} />${capital(heading)} <small>${to}</small>
            </button>
            <button type="button" class="button" disabled=${!to} aria-label="Tell the crew: not ${heading}"
              onClick=${() => send(`say not ${heading} (${to})`, "chat")}>No!</button>`;
        })}
      </div>
    </div>`;
}

/** @param {PilotLayer} props */
function Shifts({ name, shifts }) {
  return html`<li><b>${capital(name)}</b> shift ${shifts.map((heading, at) => html`<span>${at > 0 && "then "}<${Way} heading=${heading} />${heading}</span> `)}</li>`;
}

/** @param {{ station: PilotStation }} props */
function Maze({ station: { grid, lantern, gate, moves, layers } }) {
  const { width, height } = grid;
  const seen = layers.map(({ name, cells }) => `The ${name} are at ${cells.join(", ")}.`);
  /** @param {number} index */
  function cell(index) {
    const name = cellName(index, width);
    const dangers = layers.filter(({ cells }) => cells.includes(name));
    const isNear = moves.some(({ to }) => to === name);
    return html`<div class=${classes("square", isNear && "near", name === lantern && "lantern", name === gate && "gate")}>
      ${name === lantern && html`<${Icon} name="flame" />`}${name === gate && html`<${Icon} name="way" />`}
      ${dangers.map((layer) => html`<b class="hue-${layers.indexOf(layer) % 3}">${layer.name[0].toUpperCase()}</b>`)}
    </div>`;
  }
  return html`<div class="maze" role="img" aria-label="The lantern is at ${lantern}, and the gate at ${gate}. ${seen.join(" ")}">
    <small />${range(width).map((column) => html`<small>${cellName(column, width)[0]}</small>`)}
    ${range(height).map((row) => html`<small>${row + 1}</small>${range(width).map((column) => cell(row * width + column))}`)}
  </div>`;
}
