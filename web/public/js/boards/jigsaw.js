/** @import { BoardProps } from "client" */
/** @import { JigsawView } from "protocol" */
import { Icon } from "../art/icons.js";
import { MuralPicture } from "../art/mural.js";
import { classes, html, useState } from "../html.js";
import { cellName } from "../words.js";
import { Grid } from "./grid.js";
import { Tally } from "./progress.js";

const SIDES = /** @type {const} */ (["top", "right", "bottom", "left"]);

/** @param {BoardProps<JigsawView>} props */
export function Jigsaw({ board, move }) {
  const { width, tiles, frame } = board;
  const [picked, setPicked] = useState(-1);
  // Someone else may have put the picked tile in its place.
  const held = tiles[picked]?.locked === false ? picked : -1;

  /** @param {number} index */
  function pick(index) {
    if (held >= 0 && held !== index) move(`swap ${cellName(held, width)} ${cellName(index, width)}`);
    setPicked(held < 0 ? index : -1);
  }

  const cells = tiles.map((tile, index) => ({
    label: `${tile.locked ? "in place, " : ""}${SIDES.map((side) => `${side} ${tile[side]}`).join(", ")}`,
    kind: classes("tile", tile.locked && "locked"),
    idle: tile.locked,
    pressed: index === held,
    face: html`${SIDES.map((side) => html`<i class="at-${side}" data-letter=${tile[side]} />`)}
      ${tile.locked && html`<${Icon} name="check" />`}`,
  }));

  return html`<div class="jigsaw">
      ${SIDES.map(
        (
          side,
        ) => html`<div class="edge at-${side}" role="img" aria-label="The frame's ${side}: ${[...frame[side]].join(", ")}">
          ${[...frame[side]].map((letter) => html`<span>${letter}</span>`)}
        </div>`,
      )}
      <div class="picture">
        <${MuralPicture} mural=${board.mural} />
        <${Grid} label="Tiles" width=${width} cells=${cells} onPick=${pick} />
      </div>
    </div>
    <${Tally} board=${board} what="in place" />
    <p class="aside">Choose two tiles to swap them. In its place, a tile's letters match those that it touches.</p>`;
}
