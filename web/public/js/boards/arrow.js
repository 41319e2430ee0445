/** @import { BoardProps } from "client" */
/** @import { ArrowView } from "protocol" */
import { MuralPicture } from "../art/mural.js";
import { html, useMemo } from "../html.js";
import { Cells } from "./general-grid.js";
import { Tally } from "./progress.js";

/** @param {BoardProps<ArrowView>} props */
export function Arrow({ board, puzzle, move }) {
  const { grid } = board;
  const picture = useMemo(() => ({ ...board.mural, rows: board.picture }), [board.picture.join()]);
  return html`<div class="over-mural" style=${{ "--columns": grid.width, "--rows": grid.height }}>
      <${MuralPicture} mural=${picture} />
      <${Cells} grid=${grid} tool=${grid.tools[0]} puzzle=${puzzle} move=${move} />
    </div>
    <${Tally} board=${board} what="cleared" />`;
}
