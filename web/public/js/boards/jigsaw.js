/** @import { BoardProps } from "client" */
/** @import { JigsawView } from "protocol" */
import { Icon } from "../art/icons.js";
import { MuralPicture } from "../art/mural.js";
import { classes, html } from "../html.js";
import { draftKey, useDraft } from "../session/drafts.js";
import { cellName } from "../words.js";
import { Grid } from "./grid.js";
import { Tally } from "./progress.js";

const SIDES = /** @type {const} */ (["top", "right", "bottom", "left"]);

/** @param {BoardProps<JigsawView>} props */
export function Jigsaw({ board, puzzle, move }) {
  const { width, tiles, frame } = board;
  // A tile is known by its letters, so that it stays picked when a friend moves it.
  const letters = tiles.map((tile) => SIDES.map((side) => tile[side]).join(""));
  const [picked, setPicked] = useDraft(draftKey(puzzle), "");
  const held = tiles.findIndex(({ locked }, index) => !locked && letters[index] === picked);

  /** @param {number} index */
  function pick(index) {
    if (held < 0) setPicked(letters[index]);
    else if (held === index || move(`swap ${cellName(held, width)} ${cellName(index, width)}`)) setPicked("");
  }

  const cells = tiles.map((tile, index) => ({
    label: `${tile.locked ? "in place, " : ""}${SIDES.map((side) => `${side} ${tile[side]}`).join(", ")}`,
    kind: classes("tile", tile.locked && "locked"),
    idle: tile.locked,
    pressed: index === held,
    face: html`${SIDES.map((side) => html`<i class="at-${side}" data-letter=${tile[side]} />`)}
      ${tile.locked && html`<${Icon} name="check" />`}`,
  }));

  return html`<div class="jigsaw" style=${{ "--columns": width, "--rows": board.height }}>
      ${SIDES.map(
        (
          side,
        ) => html`<div class="edge at-${side}" role="img" aria-label="The frame's ${side}: ${[...frame[side]].join(", ")}">
          ${[...frame[side]].map((letter) => html`<span>${letter}</span>`)}
        </div>`,
      )}
      <div class="over-mural">
        <${MuralPicture} mural=${board.mural} />
        <${Grid} label="Tiles" width=${width} cells=${cells} onPick=${pick} />
      </div>
    </div>
    <${Tally} board=${board} what="in place" />`;
}
