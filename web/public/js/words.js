// Small pieces of wording.

/** Clockwise. */
export const COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} minutes */
export const duration = (minutes) =>
  minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;

/** @param {number} amount */
export const signed = (amount) => (amount > 0 ? `+${amount}` : String(amount));

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * The name of a cell of a grid, such as `b3`.
 * @param {number} index counted row by row
 * @param {number} width
 */
export const cellName = (index, width) =>
  String.fromCharCode(97 + (index % width)) + (Math.floor(index / width) + 1);

/** @type {(options: string[], current: string, step: number) => string} */
export const cycle = (options, current, step) =>
  options[(options.indexOf(current) + step + options.length) % options.length];
