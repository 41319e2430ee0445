// Path data for the pictures.
import { range } from "../words.js";

/** @typedef {(low: number, high: number) => number} Random A whole number between the two. */

/**
 * The same seed draws the same picture for everyone.
 * @param {string} seed
 * @returns {Random}
 */
export function seeded(seed) {
  let word = 2166136261;
  for (const letter of seed) word = Math.imul(word ^ letter.charCodeAt(0), 16777619);
  return (low, high) => {
    word = (Math.imul(word, 1664525) + 1013904223) >>> 0;
    return Math.round(low + (word / 2 ** 32) * (high - low));
  };
}

/** @type {(count: number, draw: (index: number) => string) => string} */
export const repeat = (count, draw) => range(count).map(draw).join("");

/** @type {(x: number, y: number, width: number, height: number) => string} */
export const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;

/** @type {(x: number, y: number, radius: number) => string} */
export const disc = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/**
 * The point at a share of a full turn, clockwise from the top.
 * @type {(radius: number, share: number, x?: number, y?: number) => [number, number]}
 */
export function polar(radius, share, x = 0, y = 0) {
  const angle = share * 2 * Math.PI;
  return [+(x + radius * Math.sin(angle)).toFixed(2), +(y - radius * Math.cos(angle)).toFixed(2)];
}

/** @type {(x: number, y: number, radius: number, teeth: number) => string} */
export function gear(x, y, radius, teeth) {
  const corners = range(teeth * 4).map((at) =>
    polar(at % 4 < 2 ? radius : radius * 0.82, at / teeth / 4, x, y),
  );
  return `M${corners.join("L")}z${disc(x, y, radius * 0.42)}`;
}

/**
 * A root that winds and tapers from a point, with its branches.
 * @param {Random} random
 * @param {[number, number]} from
 * @param {number} heading as a share of a turn
 * @param {number} girth
 * @returns {string}
 */
export function root(random, from, heading, girth) {
  const left = [];
  const right = [];
  let [branches, bend, point] = ["", 0, from];
  for (let width = girth; width > 0.25; width = width * 0.93 - 0.1) {
    left.push(polar(width, heading - 0.25, ...point));
    right.unshift(polar(width, heading + 0.25, ...point));
    bend = bend * 0.7 + random(-16, 16) / 1000;
    heading += bend + (0.5 - heading) * 0.05;
    point = polar(8, heading, ...point);
    if (width > 2 && random(0, 6) === 1)
      branches += root(random, point, heading + random(-18, 18) / 100, width * 0.55);
  }
  return `M${[...left, ...right].join("L")}z${branches}`;
}

const RUNES = [
  "v12m0-7 6-4m-6 8 6-4",
  "v12m0-12 6 4v8",
  "v12m0-9 5 3-5 3",
  "v12m0-12 6 3-6 3 6 6",
  "m6 0-6 6 6 6",
  "l7 12m0-12-7 12",
  "v12m7-12v12m-7-8 7 4",
  "m3 0v12m-4-12 4 5 4-5",
  "m3 0v12m-4-8 4-4 4 4",
  "v12l8-12v12z",
];

/** @type {(index: number, x: number, y: number) => string} */
export const nthRune = (index, x, y) => `M${x} ${y}${RUNES[index % RUNES.length]}`;

/** @type {(random: Random, x: number, y: number) => string} */
export const rune = (random, x, y) => nthRune(random(0, RUNES.length - 1), x, y);
