// Times on the event's clock.
/** @import { BoardView } from "events" */

/** @param {number} count */
const twoDigits = (count) => String(count).padStart(2, "0");

/** @param {number} seconds As `4:05`, or `1:04:05`. */
export function clockTime(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(whole % 60)}`;
}

/** @param {number | null} seconds */
export const timeOrDash = (seconds) => (seconds === null ? "–" : clockTime(seconds));

/** @param {number} seconds */
export const penaltyTime = (seconds) => (seconds > 0 ? `+${clockTime(seconds)}` : "–");

/** @param {BoardView} board In seconds. */
export const elapsed = ({ limit, millisLeft }) => Math.max(0, limit - millisLeft / 1000);
