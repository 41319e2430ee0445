// Patrols on the map: their routes drawn, and what each does next.
/** @import { MapRoom, PatrolView } from "protocol" */
import { html } from "../html.js";
import { state } from "../session/state.js";
import { Countdown } from "../ui/countdown.js";

/**
 * Drawn under the rooms. The leg that a warden takes next has an arrowhead.
 * @param {{ patrols: PatrolView[], rooms: MapRoom[], centre: (room: MapRoom) => [number, number] }} props
 */
export function Routes({ patrols, rooms, centre }) {
  /** @type {(from: string | null, to: string | null) => [number, number][] | null} */
  const leg = (from, to) => {
    const [start, end] = [from, to].map((id) => rooms.find((room) => room.id === id));
    return start && end ? [centre(start), centre(end)] : null;
  };
  const legs = patrols.flatMap(({ route }) => route.slice(1).map((to, nth) => leg(route[nth], to)));
  const heads = patrols.map(({ at, next }) => leg(at, next));
  return html`<svg class="routes" aria-hidden="true">
    ${legs.map((ends) => ends && html`<path class="leg" d="M${ends[0]}L${ends[1]}" />`)}
    ${heads.map((ends) => ends && html`<path class="head" d="M-7,-8L8,0L-7,8Z" transform=${midway(ends)} />`)}
  </svg>`;
}

/** @param {[number, number][]} ends */
function midway([[x1, y1], [x2, y2]]) {
  const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  return `translate(${(x1 + x2) / 2} ${(y1 + y2) / 2}) rotate(${degrees})`;
}

/** @param {{ patrols: PatrolView[] }} props */
export function Patrols({ patrols }) {
  const { patrolsAt = Date.now() } = state;
  return html`<section class="patrols" aria-label="Patrols">
    <h3>Patrols</h3>
    ${patrols.map(
      ({ round, news, secondsLeft }) =>
        html`<p>${round} ${news} within <${Countdown} until=${patrolsAt + secondsLeft * 1000} />.</p>`,
    )}
  </section>`;
}
