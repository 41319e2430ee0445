/** @import { Mural } from "protocol" */
import { html, useMemo } from "../html.js";

/** @param {Mural} mural */
export const sizeOf = ({ rows }) => ({ width: rows[0]?.length ?? 0, height: rows.length });

/**
 * A mural's cells as one path for each colour.
 * @param {{ mural: Mural }} props
 */
export function MuralPaths({ mural }) {
  return useMemo(() => {
    const paths = mural.palette.map(() => "");
    for (const [y, row] of mural.rows.entries()) {
      for (const { 0: run, 1: digit, index } of row.matchAll(/(\d)\1*/g)) {
        paths[Number(digit)] += `M${index} ${y}h${run.length}v1h-${run.length}z`;
      }
    }
    return html`<g shape-rendering="crispEdges">${mural.palette.map((fill, at) => html`<path fill=${fill} d=${paths[at]} />`)}</g>`;
  }, [mural]);
}

/** @param {{ mural: Mural }} props */
export function MuralPicture({ mural }) {
  const { width, height } = sizeOf(mural);
  return html`<svg class="mural" viewBox="0 0 ${width} ${height}" preserveAspectRatio="none" aria-hidden="true">
    <${MuralPaths} mural=${mural} />
  </svg>`;
}
