/** @import { BoardProps } from "client" */
/** @import { ArrowView } from "protocol" */
import { Icon } from "../art/icons.js";
import { MuralPicture } from "../art/mural.js";
import { classes, html, useLayoutEffect, useRef } from "../html.js";
import { state } from "../session/state.js";
import { cellName } from "../words.js";
import { Grid } from "./grid.js";
import { Tally } from "./progress.js";

/** @type {Record<string, { name: string, degrees: number } | undefined>} */
const HEADINGS = {
  "^": { name: "up", degrees: 0 },
  ">": { name: "right", degrees: 90 },
  v: { name: "down", degrees: 180 },
  "<": { name: "left", degrees: 270 },
};

/** @param {BoardProps<ArrowView>} props */
export function Arrow({ board, puzzle, move }) {
  const width = board.rows[0].length;
  const frame = useBounce(puzzle.id);
  // A cleared arrow keeps its heading while it fades.
  const lastSeen = useRef(/** @type {number[]} */ ([])).current;
  const cells = [...board.rows.join("")].map((mark, index) => {
    const heading = HEADINGS[mark];
    if (heading) lastSeen[index] = heading.degrees;
    return {
      label: heading?.name ?? "clear",
      kind: classes("arrow", !heading && "gone"),
      idle: !heading,
      face: html`<span style=${{ rotate: `${lastSeen[index] ?? 0}deg` }}><${Icon} name="arrow" /></span>`,
    };
  });
  return html`<div class="picture" ref=${frame}>
      <${MuralPicture} mural=${board.mural} />
      <${Grid} label="Arrows" width=${width} cells=${cells}
        onPick=${(/** @type {number} */ index) => move(`tap ${cellName(index, width)}`)} />
    </div>
    <${Tally} board=${board} what="cleared" />
    <p class="aside">An arrow flies off when nothing is in its way.</p>`;
}

/**
 * Bounces the arrows that the latest move found blocked, whoever made it.
 * @param {string} puzzle
 */
function useBounce(puzzle) {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const stale = useRef(state.bounce).current;
  const { bounce } = state;
  useLayoutEffect(() => {
    if (bounce === stale || bounce?.puzzle !== puzzle) return;
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const cell of bounce.cells) {
      const struck = { color: "#ff8a70", translate: still ? "0 0" : "0 -32%" };
      frame.current?.querySelector(`[data-cell="${cell}"] svg`)?.animate([{}, struck, {}], 200);
    }
  }, [bounce]);
  return frame;
}
