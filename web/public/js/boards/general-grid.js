// Any mechanism whose view is the general grid. The view says what to show and what a tap sends.
/** @import { BoardProps } from "client" */
/** @import { Face, FaceState, GridView, PuzzleView, Side, Tool } from "protocol" */
import { classes, html, useLayoutEffect, useRef } from "../html.js";
import { draftKey, useDraft } from "../session/drafts.js";
import { state } from "../session/state.js";
import { Prose } from "../ui/prose.js";
import { cellName, range } from "../words.js";
import { Grid } from "./grid.js";
import { Tally } from "./progress.js";

/** @type {Side[]} */
const SIDES = ["top", "right", "bottom", "left"];

const FEW_TOOLS = 4;

/** @type {Partial<Record<FaceState, string>>} */
const STATE_NAMES = { fixed: "fixed", lit: "lit", broken: "breaks a rule", current: "you are here" };

/** @param {Face} face */
const inWords = (face) =>
  [
    face.spoken,
    STATE_NAMES[face.state],
    face.marks.length > 0 && `marked ${face.marks.join(" ")}`,
    face.by && `by ${face.by}`,
    face.pointedAt && "look here",
  ]
    .filter(Boolean)
    .join(", ");

/** @param {Face} face */
const kindOf = (face) =>
  classes(
    "grid-cell",
    `is-${face.state}`,
    face.tint !== null && `hue-${face.tint % 4}`,
    face.pointedAt && "pointed-at",
  );

/** @param {BoardProps<GridView>} props */
export function GeneralGrid({ board: grid, puzzle, move }) {
  const { tools, buttons, notes, tally } = grid;
  const [chosen, choose] = useDraft(`${draftKey(puzzle)}/tool`, "");
  const tool = tools.find(({ label }) => label === chosen) ?? tools[0];
  return html`<div class="general-grid" style=${{ "--columns": grid.width, "--rows": grid.height }}>
      <div class="names of-columns" aria-hidden="true">${range(grid.width).map((column) => html`<i>${cellName(column, grid.width)[0]}</i>`)}</div>
      <div class="names of-rows" aria-hidden="true">${range(grid.height).map((row) => html`<i>${row + 1}</i>`)}</div>
      ${SIDES.map((side) => html`<${Clues} grid=${grid} side=${side} />`)}
      <${Cells} grid=${grid} tool=${tool} puzzle=${puzzle} move=${move} />
    </div>
    <div class=${classes("choices grid-tools", tools.length > FEW_TOOLS && "many")}>
      ${
        tools.length > 1 &&
        html`<div role="group" aria-label="What choosing a cell does">
          ${tools.map(
            ({
              label,
            }) => html`<button key=${label} type="button" class="button small" aria-pressed=${label === tool.label}
              onClick=${() => choose(label)}>${label}</button>`,
          )}
        </div>`
      }
      ${buttons.map(({ label, command }) => html`<button key=${label} type="button" class="button small" onClick=${() => move(command)}>${label}</button>`)}
    </div>
    <p class="grid-notes" role="status" tabindex="0"><${Prose} text=${notes.join(" ")} /></p>
    ${tally.total > 0 && html`<${Tally} board=${tally} what=${tally.what} />`}`;
}

/** @param {{ grid: GridView, side: Side }} props */
function Clues({ grid, side }) {
  const clues = grid.clues.filter((clue) => clue.side === side);
  if (clues.length === 0) return null;
  const across = side === "top" || side === "bottom";
  return html`<div class="clues at-${side}">
    ${range(across ? grid.width : grid.height).map((line) => {
      const face = clues.find((clue) => clue.line === line)?.face;
      if (!face) return html`<div />`;
      const name = across ? `Column ${cellName(line, grid.width)[0]}` : `Row ${line + 1}`;
      return html`<div class=${kindOf(face)} role="img" aria-label="${name}, ${side} clue: ${inWords(face)}">
        <${Figure} face=${face} />
      </div>`;
    })}
  </div>`;
}

/**
 * The cells alone.
 * @param {{ grid: GridView, tool?: Tool, puzzle: PuzzleView, move: (command: string) => boolean }} props
 */
export function Cells({ grid, tool, puzzle, move }) {
  const faces = grid.cells.map((index) => grid.faces[index]);
  const frame = useBounce(puzzle.id);
  const [begun, setBegun] = useDraft(draftKey(puzzle), { tool: "", cells: /** @type {number[]} */ ([]) });
  // A change of tool, or a friend's move, may have undone a choice.
  const held = begun.tool === tool?.label ? begun.cells.filter((index) => faces[index]?.tap === "tool") : [];

  /** @param {number} index */
  function pick(index) {
    const { tap } = faces[index];
    if (typeof tap === "object") return void move(tap.send);
    if (!tool) return;
    const cells = held.includes(index) ? held.filter((other) => other !== index) : [...held, index];
    const whole = cells.length >= tool.cells;
    const words = [tool.verb, ...cells.map((cell) => cellName(cell, grid.width)), tool.value ?? []];
    if (whole && !move(words.flat().join(" "))) return;
    setBegun({ tool: tool.label, cells: whole ? [] : cells });
  }

  const cells = faces.map((face, index) => ({
    label: inWords(face),
    kind: kindOf(face),
    idle: face.tap === "nothing" || (face.tap === "tool" && !tool),
    pressed: tool && tool.cells > 1 ? held.includes(index) : undefined,
    repeats: tool?.repeats || undefined,
    face: html`<${Figure} face=${face} />`,
  }));
  return html`<div class="cells of-${grid.mechanism.toLowerCase()}" ref=${frame}>
    <${Grid} label=${grid.caption} width=${grid.width} cells=${cells} onPick=${pick} />
  </div>`;
}

/** @param {{ face: Face }} props */
function Figure({ face }) {
  // A cell that empties keeps its last figure while that fades.
  const last = useRef(face);
  if (face.state !== "empty") last.current = face;
  const { path, degrees, text } = last.current;
  return html`<span style=${{ rotate: `${degrees}deg` }}>
      ${path !== null ? html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path} /></svg>` : html`<b>${text}</b>`}
    </span>
    ${face.by && html`<i class="writer" aria-hidden="true">${[...face.by][0]}</i>`}
    ${face.marks.length > 0 && html`<small>${face.marks.join(" ")}</small>`}`;
}

/**
 * Bounces the cells that the latest move found blocked, whoever made it.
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
      const struck = { color: "#c22a10", translate: still ? "0 0" : "0 -32%" };
      frame.current?.querySelector(`[data-cell="${cell}"] span > *`)?.animate([{}, struck, {}], 200);
    }
  }, [bounce]);
  return frame;
}
