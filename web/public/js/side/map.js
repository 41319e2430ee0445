/** @import { MapRoom, MapView } from "protocol" */
import { Icon } from "../art/icons.js";
import { polar } from "../art/shapes.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../html.js";
import { showing } from "../session/navigation.js";
import { send } from "../session/session.js";
import { update } from "../session/state.js";
import { later, styled } from "../ui/later.js";
import { COMPASS } from "../words.js";

/** The distance between rooms, in pixels. */
const STEP = { x: 108, y: 84 };

const fetchPatrols = () => styled("css/patrols.css", import("./patrols.js"));
const Routes = later(async () => (await fetchPatrols()).Routes);
const Patrols = later(async () => (await fetchPatrols()).Patrols);

/** @param {{ map: MapView }} props */
export function DelveMap({ map }) {
  const here = map.rooms.find((room) => room.here) ?? map.rooms.at(0);
  const [browsing, setBrowsing] = useState({ from: "", z: 0 });
  const z = browsing.from === here?.id ? browsing.z : here?.z;
  const scroller = useCentring([here?.id, z, map.rooms.length]);
  if (!here) return null;

  const { patrols } = map;
  const floors = [...new Set(map.rooms.map((room) => room.z))].sort((a, b) => b - a);
  const rooms = map.rooms.filter((room) => room.z === z);
  const [left, top] = [Math.min(...rooms.map(({ x }) => x)), Math.min(...rooms.map(({ y }) => y))];
  /** @type {(room: MapRoom) => [number, number]} */
  const centre = ({ x, y }) => [(x - left + 0.7) * STEP.x, (y - top + 0.7) * STEP.y];
  const width = Math.max(...rooms.map((room) => centre(room)[0])) + 0.7 * STEP.x;
  const height = Math.max(...rooms.map((room) => centre(room)[1])) + 0.7 * STEP.y;

  const passages = rooms.flatMap((room) =>
    room.exits.map(({ direction, to, shut }) => {
      const beyond = rooms.find(({ id }) => id === to);
      const point = COMPASS.indexOf(direction);
      if (!beyond && point < 0) return null;
      const [from, [dx, dy]] = [centre(room), polar(point % 2 ? 0.88 : 0.64, point / 8)];
      const end = beyond ? centre(beyond) : [from[0] + dx * STEP.x, from[1] + dy * STEP.y];
      return html`<path class=${classes(shut && "shut")} d="M${from}L${end}" />
        ${!beyond && html`<circle class=${classes(shut && "shut")} cx=${end[0]} cy=${end[1]} r="4" />`}`;
    }),
  );

  return html`<div class="map" ref=${scroller} tabindex="0" role="group" aria-label="Map of ${map.dungeon}">
      <div style=${{ width: `${width}px`, height: `${height}px` }}>
        <svg width=${width} height=${height} aria-hidden="true">${passages}</svg>
        ${patrols.length > 0 && html`<${Routes} patrols=${patrols} rooms=${rooms} centre=${centre} />`}
        ${rooms.map((room) => html`<${Place} key=${room.id} room=${room} at=${centre(room)} here=${here} />`)}
      </div>
    </div>
    ${
      floors.length > 1 &&
      html`<div class="choices floors" role="group" aria-label="Floor">
        ${floors.map(
          (floor, index) => html`<button type="button" class="button small" aria-pressed=${floor === z}
            onClick=${() => setBrowsing({ from: here.id, z: floor })}>${map.plain ? `Floor ${floors.length - index}` : `Depth ${index + 1}`}</button>`,
        )}
      </div>`
    }
    ${patrols.length > 0 && html`<${Patrols} patrols=${patrols} />`}`;
}

/** @param {{ room: MapRoom, at: [number, number], here: MapRoom }} props */
function Place({ room, at: [x, y], here }) {
  const way = here.exits.find(({ to }) => to === room.id)?.direction;
  const stairs = room.exits
    .map(({ direction }) => direction)
    .filter((direction) => !COMPASS.includes(direction));
  const marks = [
    ...(room.sanctuary ? [["flame", "sanctuary"]] : []),
    ...(room.unsolved.length > 0 ? [["puzzle", `unsolved: ${room.unsolved.join(", ")}`]] : []),
    ...(room.warden ? [["danger", "a warden"]] : []),
    ...stairs.map((direction) => [direction, `a way ${direction}`]),
  ];
  const facts = [
    room.here && "you are here",
    way && `to the ${way}`,
    ...marks.map(([, words]) => words),
    ...room.people,
  ];
  const label = [room.name, ...facts].filter(Boolean).join("; ");
  return html`<button type="button" class=${classes("place", room.here && "here")} data-biome=${room.biome}
    style=${{ left: `${x}px`, top: `${y}px` }} aria-label=${label} title=${label} tabindex=${room.here ? -1 : 0}
    onClick=${() => (room.here ? update(showing({ shows: "room" })) : send(way ?? `go to ${room.id}`))}>
    <span class="name">${room.name}</span>
    <span class="marks">${marks.map(([icon]) => html`<${Icon} name=${icon} kind="mark-${icon}" />`)}</span>
    <span class="tokens">${room.people.slice(0, 4).map((name) => html`<i data-initial=${name.charAt(0)} />`)}</span>
  </button>`;
}

/**
 * Keeps the player's room in the middle, also when the map first gets a size.
 * @param {unknown[]} changes
 */
function useCentring(changes) {
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const box = scroller.current;
    const resized = new ResizeObserver(() => {
      const room = box?.querySelector(".here") ?? box?.querySelector(".place");
      if (box && room instanceof HTMLElement)
        box.scrollTo(room.offsetLeft - box.clientWidth / 2, room.offsetTop - box.clientHeight / 2);
    });
    if (box) resized.observe(box);
    return () => resized.disconnect();
  }, changes);
  return scroller;
}
