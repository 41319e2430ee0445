// Each biome's landscape, as layers from back to front on an 800 by 300 canvas.
/** @import { Biome } from "protocol" */
/** @import { Random } from "./shapes.js" */
import { box, disc, gear, polar, repeat, rune } from "./shapes.js";

/** @typedef {[paint: string, path: string][]} Layers */

/** @type {(x: number, radius: number, spring: number) => string} */
const arch = (x, radius, spring) =>
  `M${x - radius} 300V${spring}a${radius} ${radius} 0 0 1 ${2 * radius} 0V300`;

/** @type {(random: Random, top: number, rough: number) => string} */
const ground = (random, top, rough) =>
  `M0 300${repeat(21, (at) => `L${at * 40} ${top + random(-rough, rough) - Math.abs(at - 10) * 2}`)}V300z`;

/** @type {(random: Random) => Layers} */
function tunnels(random) {
  const x = random(340, 460);
  /** @type {(radius: number) => string} */
  const wall = (radius) => `M0 0h800v300H0z${arch(x, radius, 190)}z`;
  /** @type {(y: number, radius: number) => string} */
  const pipes = (y, radius) =>
    box(0, y, x - radius, 9) +
    box(x + radius, y + 14, 800, 9) +
    repeat(5, (at) => box(x - radius - 8 - at * 64, y - 4, 8, 17) + box(x + radius + at * 64, y + 10, 8, 17));
  return [
    ["haze cut", wall(52)],
    ["far cut", wall(92)],
    ["mid cut", wall(150)],
    ["wire", arch(x, 164, 190) + arch(x, 196, 190) + arch(x, 101, 190)],
    ["script", repeat(13, (at) => rune(random, ...polar(180, (at - 6) / 26, x - 3, 184)))],
    ["near", pipes(random(120, 150), 215) + pipes(random(185, 205), 205)],
    ["near cut", gear(x + random(-1, 1) * 40 + 290, 250, 62, 12)],
    ["near", ground(random, 272, 4)],
    [
      "wire",
      `M${x - 8} 236l-70 64m86-64 70 64${repeat(5, (at) => `M${x - 16 - at * 14} ${242 + at * 12}h${32 + at * 28}`)}`,
    ],
  ];
}

/** @type {(random: Random) => Layers} */
function furnaces(random) {
  /** @type {(x: number, height: number) => string} */
  const tower = (x, height) =>
    `M${x - 62} 250q34 ${-height / 2} 26 ${-height}h72q-8 ${height / 2} 26 ${height}z`;
  const stacks = [random(60, 130), random(220, 270), random(540, 590), random(670, 740)];
  return [
    ["light", disc(random(350, 450), 170, 74)],
    ["haze", repeat(16, (at) => box(at * 52, random(110, 200), random(10, 40), 200))],
    ["far", repeat(3, (at) => tower(130 + at * 270 + random(-50, 50), random(110, 170)))],
    [
      "mid",
      stacks.map((x) => box(x, random(30, 100), 20, 260) + box(x - 34, random(170, 200), 90, 120)).join(""),
    ],
    ["mid", box(0, 212, 800, 7) + repeat(20, (at) => `M${at * 40} 219l20 22 20-22h-5l-15 16-15-16z`)],
    [
      "light",
      stacks.map((x) => repeat(4, (at) => box(x - 24 + at * 19, 204, 8, 5))).join("") +
        ground(random, 266, 3),
    ],
    ["near", ground(random, 282, 9)],
  ];
}

/** @type {(random: Random) => Layers} */
function coldStore(random) {
  /** @type {(count: number, longest: number) => string} */
  const icicles = (count, longest) =>
    repeat(
      count,
      (at) =>
        `M${(at * 800) / count - 6} 0l${random(10, 18)} ${random(14, longest)}L${((at + 1) * 800) / count + 6} 0z`,
    );
  const vats = [70, 185, 615, 730].map((x) => x + random(-14, 14));
  return [
    ["light", disc(random(360, 440), 120, 46)],
    [
      "haze",
      repeat(
        7,
        (at) => `M${at * 130 - 110} 260l${random(90, 130)} ${-random(80, 150)}L${at * 130 + 130} 260z`,
      ),
    ],
    [
      "far",
      icicles(22, 120) +
        repeat(11, (at) => box(at * 78, 190, 5, 90) + box(at * 78 + 14, random(196, 222), 44, 60)) +
        box(0, 188, 800, 4),
    ],
    [
      "mid",
      vats.map((x) => `${arch(x, 42, 130)}z${box(x - 4, 0, 8, 100)}`).join("") + ground(random, 262, 5),
    ],
    ["pane", vats.map((x) => `M${x - 22} 215v-80a22 22 0 0 1 44 0v80z`).join("")],
    ["script", vats.map((x) => repeat(3, (at) => rune(random, x - 3, 135 + at * 24))).join("")],
    ["near", icicles(30, 56) + ground(random, 284, 7)],
  ];
}

/** @type {(random: Random) => Layers} */
function thinkingEngine(random) {
  const x = random(370, 430);
  const pillars = [40, 140, 225, 575, 660, 760];
  return [
    ["haze cut", gear(x, 135, 150, 28)],
    [
      "wire",
      disc(x, 135, 78) +
        disc(x, 135, 112) +
        repeat(24, (at) => `M${polar(150, at / 24, x, 135)}L${polar(random(190, 420), at / 24, x, 135)}`),
    ],
    ["script", repeat(16, (at) => rune(random, ...polar(95, at / 16, x - 3, 129)))],
    ["light cut", `M${x - 52} 135q52-52 104 0-52 52-104 0z${disc(x, 135, 17)}${disc(x, 135, 6)}`],
    ["far", repeat(14, (at) => `M${at * 60 - 10} 300V${random(205, 245)}l18-20 18 20V300z`)],
    ["mid", pillars.map((at) => `M${at - 24} 300V${random(50, 130)}l24-34 24 34V300z`).join("")],
    [
      "script",
      pillars
        .map((at) => `M${at - 8} 280v-${random(30, 70)}l16-14v-${random(20, 60)}m-3 0h6v-6h-6z`)
        .join(""),
    ],
    ["near", repeat(4, (at) => box(260 - at * 90, 262 + at * 10, 280 + at * 180, 40))],
  ];
}

/** @type {(random: Random) => Layers} */
function fallenGiants(random) {
  const x = random(520, 620);
  const skull = `M${x - 90} 260V150q0-90 90-104 90 14 90 104v110zM${x - 62} 146l48 14-8 26-36-8zm124 0-48 14 8 26 36-8z`;
  const horns = `M${x - 80} 120q-70-14-62-100 18 54 82 58zm160 0q70-14 62-100-18 54-82 58z`;
  return [
    ["light", disc(random(300, 380), 105, 52)],
    ["haze", ground(random, 205, 22)],
    ["far", horns],
    ["far cut", skull],
    [
      "far",
      repeat(
        6,
        (at) =>
          `M${30 + at * 48} 270q-20-${150 - at * 12} 86-${200 - at * 22}-80 ${56 - at * 4}-68 ${200 - at * 22}z`,
      ),
    ],
    [
      "mid",
      repeat(16, (at) => `M${at * 50} 300v-56l50-${random(14, 26)}V300z`) +
        repeat(4, (at) => box(at * 210 + random(20, 90), random(140, 190), 12, 130)),
    ],
    ["light", repeat(9, (at) => box(at * 90 + random(8, 40), 248, 5, 8))],
    ["near cut", gear(random(70, 160), 280, 76, 14) + gear(random(660, 740), 292, 52, 10)],
    ["near", ground(random, 286, 5)],
  ];
}

/** @type {Record<Biome, (random: Random) => Layers>} */
export const LANDSCAPES = {
  Roots: tunnels,
  Muspelheim: furnaces,
  Niflheim: coldStore,
  Alfheim: thinkingEngine,
  Jötunheim: fallenGiants,
};
