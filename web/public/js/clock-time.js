// A time as a clock shows it, the same in the game and on an event's pages.

/** @param {number} count */
const twoDigits = (count) => String(count).padStart(2, "0");

/** @param {number} seconds As `4:05`, or `1:04:05`. */
export function clockTime(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours > 0 ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(whole % 60)}`;
}
