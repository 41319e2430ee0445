// A table of buttons as one stop for Tab, with the arrow keys to move inside it.
import { useLayoutEffect, useRef } from "../../html.js";

const PAGE_ROWS = 10;

/** @type {Record<string, [rows: number, columns: number] | undefined>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {(index: number, length: number) => number} */
const within = (index, length) => Math.max(0, Math.min(index, length - 1));

/** The table's attributes. Its buttons are drawn with a `tabindex` of -1. */
export function useArrowKeys() {
  const ref = useRef(/** @type {HTMLTableElement | null} */ (null));
  const stop = useRef(/** @type {HTMLElement | null} */ (null));

  /** @param {HTMLElement | null} button */
  function stopAt(button) {
    stop.current?.setAttribute("tabindex", "-1");
    button?.setAttribute("tabindex", "0");
    stop.current = button;
  }
  useLayoutEffect(() => {
    if (!stop.current?.isConnected) stopAt(ref.current?.querySelector("button") ?? null);
  });

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const step = STEPS[event.key];
    const from = /** @type {Element} */ (event.target).closest("td, th");
    if (!step || event.altKey || !ref.current || !(from instanceof HTMLTableCellElement)) return;
    event.preventDefault();
    const { rows } = ref.current;
    const { cells } = rows[within((from.closest("tr")?.rowIndex ?? 0) + step[0], rows.length)];
    const button = cells[within(from.cellIndex + step[1], cells.length)].querySelector("button");
    button?.focus({ preventScroll: true });
    button?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  return { ref, onKeyDown, onfocusin: (/** @type {{ target: HTMLElement }} */ { target }) => stopAt(target) };
}
