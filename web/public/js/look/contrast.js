// An author's colour, made dark or light enough to be read on each theme's backgrounds.

/** WCAG AA for text. */
const RATIO = 4.5;
/** The relative luminance of the darkest background of the light theme, and the lightest of the dark, tints included. */
const BACKGROUNDS = { light: 0.7, dark: 0.045 };
const STEPS = 50;

/** @param {number[]} channels */
function luminance(channels) {
  const [red, green, blue] = channels
    .map((channel) => channel / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * Mixes in as little black (0) or white (255) as will do.
 * @type {(channels: number[], towards: number, background: number) => string}
 */
function shade(channels, towards, background) {
  let mixed = channels;
  for (let step = 1; step <= STEPS; step++) {
    const both = [luminance(mixed) + 0.05, background + 0.05];
    if (Math.max(...both) / Math.min(...both) >= RATIO) break;
    mixed = channels.map((channel) => Math.round(channel + ((towards - channel) * step) / STEPS));
  }
  return `rgb(${mixed.join(" ")})`;
}

/** @param {string} colour as `#2a6f97` or `#27a` */
export function readable(colour) {
  const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
  const channels = (digits.match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16));
  return `light-dark(${shade(channels, 0, BACKGROUNDS.light)}, ${shade(channels, 255, BACKGROUNDS.dark)})`;
}
