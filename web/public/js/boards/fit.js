// A board that is taller than the room for it is drawn smaller, so that it is always whole.
import { useLayoutEffect, useRef } from "../html.js";

/** Below this, controls would be too small to tap, and the board scrolls instead. */
const SMALLEST = 0.6;
const STEP = 0.04;

/** `frame` has a `max-height`, and `content` is shrunk into it. */
export function useFit() {
  const frame = useRef(/** @type {HTMLElement | null} */ (null));
  const content = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const [outer, inner] = [frame.current, content.current];
    if (!outer || !inner) return undefined;
    const fit = () => shrink(outer, inner);
    // Only the screen's size is watched: nothing that happens in play may resize a board.
    const resized = new ResizeObserver(fit);
    resized.observe(outer.closest(".bench") ?? outer);
    fit();
    void document.fonts.ready.then(fit);
    return () => resized.disconnect();
  }, []);
  return { frame, content };
}

/** @type {(outer: HTMLElement, inner: HTMLElement) => void} */
function shrink(outer, inner) {
  outer.style.cssText = inner.style.cssText = "";
  const room = outer.clientHeight;
  let scale = 1;
  while (inner.offsetHeight * scale > room + 1 && scale - STEP >= SMALLEST - 0.001) {
    scale -= STEP;
    // Drawn smaller it can be laid out wider, which may save whole rows.
    inner.style.width = `${100 / scale}%`;
  }
  if (scale === 1) return;
  const height = inner.offsetHeight;
  inner.style.scale = String(scale);
  inner.style.marginBottom = `${height * (scale - 1)}px`;
  outer.style.overflow = height * scale > room + 1 ? "hidden auto" : "clip";
}
