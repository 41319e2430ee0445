// One tap is one act. The second half of a double tap is dropped, whatever has come to lie under it.
import { state } from "../session/state.js";

const DOUBLE_TAP_MS = 450;
/** After a slow reply, the time that it takes to see what has changed. */
const REACTION_MS = 250;
const SAME_SPOT_PX = 20;
const POLL_MS = 25;

/** @typedef {{ control: Element, x: number, y: number }} Tap */

/** A control marked `data-repeats`, such as a dial's, is meant to be tapped several times over. */
export function guardTaps() {
  /** @type {Tap | null} */
  let last = null;
  let watch = 0;

  /** @param {Tap | null} tap */
  function remember(tap) {
    last = tap;
    clearInterval(watch);
    document.documentElement.toggleAttribute("data-settling", tap !== null);
    if (!tap) return;
    let until = performance.now() + DOUBLE_TAP_MS;
    watch = setInterval(() => {
      if (state.pending > 0) until = Math.max(until, performance.now() + REACTION_MS);
      else if (performance.now() > until) remember(null);
    }, POLL_MS);
  }

  /** @param {MouseEvent} event */
  function judge(event) {
    const { target, clientX: x, clientY: y } = event;
    const control = target instanceof Element && (target.closest("button") ?? target.closest("dialog"));
    // A click that comes from a key has no count, and no place.
    if (!control || event.detail === 0 || (control.matches("dialog") && control !== target)) return;
    const again = control === last?.control;
    const near = last && Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
    if (again ? control.hasAttribute("data-repeats") : !near) return remember({ control, x, y });
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("click", judge, { capture: true });
  // A key held down on a button is one press.
  addEventListener("keydown", (event) => {
    const held = event.repeat && event.key === "Enter";
    if (held && !(event.target instanceof Element && event.target.closest("[data-repeats]")))
      event.preventDefault();
  });
}
