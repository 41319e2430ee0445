// A line drawing for each category of puzzle, centred on the origin and about 100 units across.
/** @import { Category, PuzzleView } from "protocol" */
import { box, disc, gear, polar, repeat } from "./shapes.js";

/** @type {Record<Category | "Keeper", string>} */
const EMBLEMS = {
  Mechanical: gear(-14, 10, 32, 10) + gear(27, -22, 21, 7) + disc(-14, 10, 4),
  Environmental:
    "M0-46Q4-28 18-16a22 22 0 1 1-36 2q5 8 10 8Q-13-28 0-46zM-42 30q10-9 21 0t21 0 21 0 21 0M-32 42q8-7 16 0t16 0 16 0 16 0",
  Logic:
    repeat(3, (at) => disc(...polar(36, at / 3), 10) + `M${polar(14, at / 3)}L${polar(26, at / 3)}`) +
    repeat(3, (at) => `M${polar(38, at / 3 + 0.07)}A38 38 0 0 1 ${polar(38, at / 3 + 0.263)}`) +
    "M0-14 12-7v14L0 14-12 7V-7z",
  Combination:
    disc(0, 2, 42) +
    disc(0, 2, 20) +
    repeat(12, (at) => `M${polar(30, at / 12, 0, 2)}L${polar(37, at / 12, 0, 2)}`) +
    "M0 2l9-12M-6-52h12l-6 8z",
  Ritual:
    disc(0, 0, 9) +
    repeat(8, (at) => {
      /** @type {(radius: number, aside: number) => [number, number]} */
      const point = (radius, aside) => polar(radius, at / 8 + aside);
      return `M${point(9, 0)}L${point(47, 0)}M${point(45, -0.03)}L${point(35, 0)}L${point(45, 0.03)}M${point(24, -0.03)}L${point(24, 0.03)}`;
    }),
  "Hardware Malfunction":
    box(-30, -30, 60, 60) +
    repeat(4, (at) => `M${at * 14 - 21}-30v-12m0 72v12M-30 ${at * 14 - 21}h-12m72 0h12`) +
    "M5-21-12 4H0l-4 18L13-4H1z",
  Security: `M0-46 38-32Q40 26 0 48-40 26-38-32zM-24-8Q0-32 24-8 0 16-24-8z${disc(0, -8, 6)}M0 12v18`,
  Obstruction: "M-38 42V-8a38 38 0 0 1 76 0v50zM-19-40v74M0-46v80M19-40v74M-37-16h74M-38 4h76M-38 24h76",
  Keeper:
    "M-26-4q0-30 26-34Q26-34 26-4v26L0 48-26 22zM0-38v54M-26-6h52M-18 3l11 4m25-4L7 7M-10 28h20M-24-18q-24-4-20-30 8 16 28 17M24-18q24-4 20-30-8 16-28 17",
};

/** @param {PuzzleView} puzzle */
export function emblemOf({ keeper, category, board }) {
  if (keeper) return EMBLEMS.Keeper;
  if (category) return EMBLEMS[category];
  if (!board) return EMBLEMS.Obstruction;
  if (board.kind === "Combination") return EMBLEMS.Combination;
  return board.kind === "Sequence" || board.kind === "Gauges" ? EMBLEMS.Mechanical : EMBLEMS.Logic;
}
