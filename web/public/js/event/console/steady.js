// Keeps controls from moving under the host's hand while the lists that hold them change.
import { html, useLayoutEffect, useRef, useState } from "../../html.js";
import { store } from "./store.js";

/** How long a touch or a scroll holds a list still. */
const HOLD_MS = 4000;
/** The time that it takes to see that something has moved. */
const SETTLE_MS = 400;

let touched = { target: /** @type {Node | null} */ (null), at: 0 };
let usesMouse = false;
/** @type {WeakMap<Element, number>} */
const settling = new WeakMap();

/** @param {Element | null} element For a moment it takes no tap, which was meant for what lay there before. */
export function settle(element) {
  if (!element) return;
  element.setAttribute("data-settling", "");
  clearTimeout(settling.get(element));
  settling.set(
    element,
    setTimeout(() => element.removeAttribute("data-settling"), SETTLE_MS),
  );
}

export function watchHands() {
  /** @param {Event} event */
  function note(event) {
    if (event instanceof PointerEvent) usesMouse = event.pointerType === "mouse";
    if (!usesMouse) touched = { target: /** @type {Node} */ (event.target), at: performance.now() };
  }
  for (const type of ["pointerdown", "pointermove", "touchmove"])
    addEventListener(type, note, { capture: true, passive: true });

  /** @param {MouseEvent} event A click that comes from a key has no count. */
  function judge(event) {
    if (event.detail === 0 || !(event.target instanceof Element && event.target.closest("[data-settling]")))
      return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("click", judge, { capture: true });
}

/** @param {HTMLElement} box */
const isInUse = (box) =>
  (usesMouse && box.matches(":hover")) ||
  (box.contains(touched.target) && performance.now() - touched.at < HOLD_MS) ||
  box.querySelector(":focus-visible") !== null ||
  [...box.querySelectorAll("input")].some(({ value }) => value !== "") ||
  // A sheet gives the focus back to the control that opened it.
  (store.sheet !== null && !box.closest("dialog"));

/**
 * A list's rows, in order. While its `box` is in use they keep their places: new ones go last, and those
 * that have gone stay, marked so. The host's own commands, and a change of `order`, bring it up to date.
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => string | number} keyOf
 * @param {string} [order]
 */
export function useSteady(items, keyOf, order = "") {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [releases, setReleases] = useState(0);
  const fresh = items.map((item) => ({ key: keyOf(item), item, isGone: false }));
  const cause = `${store.acts} ${releases} ${order}`;
  const last = useRef({ rows: fresh, cause });
  const before = last.current.rows;

  let rows = fresh;
  if (cause === last.current.cause && box.current && isInUse(box.current)) {
    const current = new Map(fresh.map((row) => [row.key, row]));
    const known = new Set(before.map(({ key }) => key));
    rows = [
      ...before.map((row) => current.get(row.key) ?? { ...row, isGone: true }),
      ...fresh.filter(({ key }) => !known.has(key)),
    ];
  }
  last.current = { rows, cause };
  useLayoutEffect(() => {
    if (before.some(({ key }, at) => rows[at] && rows[at].key !== key)) settle(box.current);
  });

  const isBehind = rows.some(({ key }, at) => fresh[at]?.key !== key);
  return { box, rows, isBehind, release: () => setReleases(releases + 1) };
}

/**
 * Shows when a list is being held out of order. It has its place either way.
 * @param {{ list: { isBehind: boolean, release: () => void }, of: string }} props
 */
export const CatchUp = ({ list, of }) =>
  html`<button type="button" class="button small catch-up" disabled=${!list.isBehind} aria-label="Update ${of}"
    onClick=${list.release}>Update</button>`;
