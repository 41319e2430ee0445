// Line icons on a 24-unit grid. Those for things, archetypes and builds go by the server's names.
import { html } from "../html.js";
import { isPlain } from "../look/look.js";

const PATHS = {
  rune: "M8 21V3l9 5-9 5 9 8",
  arrow: "M12 20V5m-6 6 6-6 6 6",
  chevron: "m6 15 6-6 6 6",
  back: "m14 6-6 6 6 6",
  up: "M3 20h5v-5h5v-5h5V5h3M4 10l6-6M5 4h5v5",
  down: "M3 5h3v5h5v5h5v5h5M14 4l6 6m0-5v5h-5",
  turn: "M19 12a7 7 0 1 1-3-5.7M17 2v5h-5",
  lock: "M6 11h12v10H6zm2 0V7a4 4 0 0 1 8 0v4m-4 4v2",
  check: "m5 13 5 5L20 7",
  close: "m6 6 12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  star: "m12 3 2.7 6 6.3.6-4.8 4.3 1.4 6.4-5.6-3.3-5.6 3.3 1.4-6.4L3 9.6 9.3 9z",
  heart: "M12 20 4.5 12A4.6 4.6 0 0 1 12 6.7 4.6 4.6 0 0 1 19.5 12z",
  eye: "M2 12q10-13 20 0-10 13-20 0zm10-3a3 3 0 1 0 0 6 3 3 0 0 0 0-6",
  clock: "M7 3h10v4l-10 10v4h10v-4L7 7z",
  noise: "M4 10v4h4l5 4V6l-5 4zm12-1q2 3 0 6m3-9q4 6 0 12",
  flame: "M12 2q1 5 5 9a6.3 6.3 0 1 1-10.5 1q1.5 2 3 2Q8 7 12 2z",
  log: "M5 5h14M5 10h14M5 15h9m-9 5h12",
  talk: "M4 5h16v11H10l-4 4v-4H4z",
  map: "m3 6 6-2 6 2 6-2v14l-6 2-6-2-6 2zm6-2v14m6-12v14",
  pack: "M9 7 7 3h10l-2 4q6 5 5 11-1 3-8 3t-8-3Q3 12 9 7h6",
  journal: "M12 6Q8 3 3 5v14q5-2 9 1 4-3 9-1V5q-5-2-9 1v14",
  puzzle: "m12 2 10 10-10 10L2 12zm0 6 4 4-4 4-4-4z",
  keeper: "M5 11a7 8 0 0 1 14 0v6l-7 5-7-5zm3 1 2 1m6-1-2 1m-2-10v13",
  object: "m12 3 8 4v10l-8 4-8-4V7zM4 7l8 4 8-4m-8 4v10",
  detail: "M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12m4.5 10.5L20 20",
  item: "M7 4h10l4 6-9 11-9-11zm-4 6h18M9 10l3 11 3-11",
  danger: "m12 3 10 18H2zm0 7v5m0 3v.1",
  way: "M5 21V10a7 7 0 0 1 14 0v11M2 21h20M9 21V11a3 3 0 0 1 6 0v10",
  person: "M12 3a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4 21q1-7 8-7t8 7",
  Force: "M5 4h14v7H5zm5.5 7v10h3V11M8 4v7m8-7v7",
  Finesse: "M7 13a4 4 0 1 0 0 8 4 4 0 0 0 0-8m3 1L20 4m-3 3 3 3m-6 0 2 2",
  Intellect: "M9 17q-4-4-3-8a6 6 0 0 1 12 0q1 4-3 8zm1 4h4m-2-4v-6",
  Endurance: "m12 3 8 3q0 11-8 15Q4 17 4 6zm0 0v18M5 11h14",
  Bypass: "M3 18h4V6h10v12h4M12 11v10m7-6 3 3-3 3",
  Destruction: "M5 21 16 4m-3 3q1 5-1 8 6 1 9-6-4 0-6-3",
  JuryRig: "m13 2-8 12h6l-1 8 9-12h-6z",
  Duelist: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8m-4-4-4 4",
  Mystic: "M12 3v18M5 4l7 8 7-8M8 21h8",
  Ranger: "M6 3q16 2 15 15zM4 20 18 6m-14 10v4h4",
};
const ALIASES = { Warrior: PATHS.Destruction, Scholar: PATHS.journal, Tank: PATHS.Endurance };

/** @type {Record<string, string | undefined>} */
const ICONS = { ...PATHS, ...ALIASES };

/** @param {{ name: string, kind?: string, degrees?: number }} props */
export function Icon({ name, kind = "", degrees }) {
  const path = name === "keeper" && isPlain() ? PATHS.person : ICONS[name];
  return html`<svg class="icon ${kind}" viewBox="0 0 24 24" aria-hidden="true">
    <path d=${path ?? PATHS.rune} transform=${degrees ? `rotate(${degrees} 12 12)` : undefined} />
  </svg>`;
}
