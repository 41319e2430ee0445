// Times on the event's clock.
/** @import { BoardView } from "events" */
import { clockTime } from "../clock-time.js";

/** @param {number | null} seconds */
export const timeOrDash = (seconds) => (seconds === null ? "–" : clockTime(seconds));

/** @param {number} seconds */
export const penaltyTime = (seconds) => (seconds > 0 ? `+${clockTime(seconds)}` : "–");

/** @param {BoardView} board In seconds. */
export const elapsed = ({ limit, millisLeft }) => Math.max(0, limit - millisLeft / 1000);
