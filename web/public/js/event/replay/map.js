// The whole dungeon, with what a team had found and solved, and where its players stood.
/** @import { ReplayRoom } from "events" */
/** @import { Scene } from "./scene.js" */
import { classes, html, useEffect, useRef } from "../../html.js";

const [WIDE, TALL, GAP] = [132, 84, 22];
/** The map is drawn to fit, but within these scales. Past the smaller it scrolls. */
const [SMALLEST, LARGEST] = [0.7, 1.5];
const LINE_LETTERS = 17;
const MOST_SYMBOLS = 6;
const COLOURS = 6;

/** @param {ReplayRoom} room */
const centre = ({ x, y }) => [(x + 0.5) * (WIDE + GAP), (y + 0.5) * (TALL + GAP)];

/** @param {string} name In two lines at most. */
function wrapped(name) {
  const space = name.length > LINE_LETTERS ? name.lastIndexOf(" ", LINE_LETTERS) : -1;
  const lines = space > 0 ? [name.slice(0, space), name.slice(space + 1)] : [name];
  return lines.map((line) => (line.length > LINE_LETTERS ? `${line.slice(0, LINE_LETTERS - 1)}…` : line));
}

/** @param {string} name */
const initials = (name) => [...name].slice(0, 2).join("");

/** @param {{ rooms: ReplayRoom[], scene: Scene, players: string[], latest?: string | null }} props `latest` is a room to keep in view. */
export function TeamMap({ rooms, scene, players, latest }) {
  const byId = new Map(rooms.map((room) => [room.id, room]));
  const width = (Math.max(0, ...rooms.map(({ x }) => x)) + 1) * (WIDE + GAP);
  const height = (Math.max(0, ...rooms.map(({ y }) => y)) + 1) * (TALL + GAP);
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => reveal(box.current), [latest]);

  /** @type {(from: ReplayRoom, to?: ReplayRoom) => unknown} */
  function passage(from, to) {
    if (!to || (to.exits.includes(from.id) && to.id < from.id)) return null;
    const isKnown = scene.discovered.has(from.id) && scene.discovered.has(to.id);
    return html`<path class=${classes("passage", isKnown && "known")} d="M${centre(from)}L${centre(to)}" />`;
  }

  /** @type {(name: string, nth: number) => unknown} */
  function token(name, nth) {
    const room = byId.get(scene.places.get(name) ?? "");
    if (!room) return null;
    const company = players.filter((other) => scene.places.get(other) === room.id);
    const step = Math.min(28, WIDE / company.length);
    const [x, y] = centre(room);
    const aside = (company.indexOf(name) - (company.length - 1) / 2) * step;
    return html`<g key=${name} class="token hue-${nth % COLOURS}" style=${{ transform: `translate(${x + aside}px, ${y + TALL / 2 - 4}px)` }}>
      <circle r="13" /><text y="4.5">${initials(name)}</text>
    </g>`;
  }

  const size = {
    minWidth: `${width * SMALLEST}px`,
    minHeight: `${height * SMALLEST}px`,
    maxWidth: `${width * LARGEST}px`,
  };
  return html`<div class="scroller chart" tabindex="0" role="group" aria-label="Map" ref=${box}>
      <svg viewBox="0 0 ${width} ${height}" style=${size} role="img"
        aria-label="${scene.discovered.size} of ${rooms.length} rooms discovered, ${scene.solved.size} solved">
        <g>${rooms.map((room) => room.exits.map((id) => passage(room, byId.get(id))))}</g>
        <g>${rooms.map((room) => html`<${Room} room=${room} scene=${scene} isLatest=${room.id === latest} />`)}</g>
        <g>${players.map(token)}</g>
      </svg>
    </div>
    <ul class="company" aria-label="Players" tabindex="0">
      ${players.map(
        (name, nth) =>
          html`<li class="hue-${nth % COLOURS}"><b>${name}</b> ${byId.get(scene.places.get(name) ?? "")?.name ?? "away"}</li>`,
      )}
    </ul>`;
}

/** @param {{ room: ReplayRoom, scene: Scene, isLatest: boolean }} props */
function Room({ room, scene: { discovered, solved }, isLatest }) {
  const { id, name, puzzles } = room;
  const done = puzzles.filter((puzzle) => solved.has(puzzle)).length;
  const marks =
    puzzles.length > MOST_SYMBOLS
      ? `✓ ${done}/${puzzles.length}`
      : puzzles.map(
          (puzzle) =>
            html`<tspan class=${solved.has(puzzle) ? "done" : ""}>${solved.has(puzzle) ? " ✓ " : " ? "}</tspan>`,
        );
  const lines = wrapped(name);
  return html`<g class=${classes("room", discovered.has(id) && "known", isLatest && "latest")} transform="translate(${centre(room)})">
    <title>${name}</title>
    <rect x=${-WIDE / 2} y=${-TALL / 2} width=${WIDE} height=${TALL} rx="8" />
    ${lines.map((line, at) => html`<text y=${(lines.length > 1 ? -22 : -12) + at * 17}>${line}</text>`)}
    <text class="marks" y="17">${marks}</text>
  </g>`;
}

/** @param {HTMLElement | null} box Scrolls the map alone, and only if the latest room is out of sight. */
function reveal(box) {
  const room = box?.querySelector(".latest")?.getBoundingClientRect();
  if (!box || !room) return;
  const frame = box.getBoundingClientRect();
  if (room.left < frame.left || room.right > frame.right)
    box.scrollLeft += room.left - frame.left - (frame.width - room.width) / 2;
  if (room.top < frame.top || room.bottom > frame.bottom)
    box.scrollTop += room.top - frame.top - (frame.height - room.height) / 2;
}
