import { html, useState } from "../html.js";
import { cellName } from "../words.js";

/**
 * @typedef {object} Cell
 * @property {string} label read after the cell's name
 * @property {string} kind its classes
 * @property {unknown} face
 * @property {boolean} [idle] it keeps its place and its focus, but does nothing
 * @property {boolean} [pressed]
 * @property {boolean} [repeats] it is meant to be tapped several times over
 */

/**
 * A grid of buttons that is one stop for Tab, with the arrow keys moving inside it.
 * @param {{ label: string, width: number, cells: Cell[], onPick: (index: number) => void }} props
 */
export function Grid({ label, width, cells, onPick }) {
  const [current, setCurrent] = useState(0);

  /** @param {KeyboardEvent & { currentTarget: HTMLElement }} event */
  function steer(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...event.currentTarget.querySelectorAll("button")];
    buttons[buttons.findIndex((button) => button === event.target) + step]?.focus();
  }

  return html`<div class="grid" role="group" aria-label="${label}. The arrow keys move between cells."
    style=${{ "--columns": width }} onKeyDown=${steer}>
    ${cells.map(
      (cell, index) => html`<button type="button" class=${cell.kind} data-cell=${cellName(index, width)}
        aria-label="${cellName(index, width)}, ${cell.label}" aria-disabled=${cell.idle} aria-pressed=${cell.pressed} data-repeats=${cell.repeats}
        tabindex=${index === Math.min(current, cells.length - 1) ? 0 : -1}
        onFocus=${() => setCurrent(index)} onClick=${() => cell.idle || onPick(index)}>${cell.face}</button>`,
    )}
  </div>`;
}
