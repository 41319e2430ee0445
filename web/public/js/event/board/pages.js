// Fits any number of teams to the screen: in larger type when few, then in columns, then in pages that turn.
import { html, useEffect, useLayoutEffect, useRef, useState } from "../../html.js";
import { range } from "../../words.js";

const TURN_MS = 8000;
/** How much taller a row is when there is room for a second line. */
const ROOMY = 1.35;
/** As in board.css: such a screen scrolls instead. */
const HANDHELD = "(max-width: 699px), (max-height: 479px)";

/**
 * @template Item
 * @param {object} props
 * @param {Item[]} props.items
 * @param {number} props.wide a column's least width, in ems
 * @param {number} props.tall a row's height, in ems
 * @param {number} props.heading the height of a column's heading, in ems
 * @param {number} props.most how far the type may be enlarged
 * @param {(items: Item[], column: { nth: number, roomy: boolean }) => unknown} props.column
 */
export function Pages({ items, wide, tall, heading, most, column }) {
  const { box, width, height } = useRoom();
  const [turns, setTurns] = useState(0);
  const [isHeld, setHeld] = useState(false);
  useEffect(() => {
    const turning = isHeld ? 0 : setTimeout(() => setTurns(turns + 1), TURN_MS);
    return () => clearTimeout(turning);
  }, [turns, isHeld]);

  const scrolls = matchMedia(HANDHELD).matches;
  const count = Math.max(1, items.length);
  const mostRows = scrolls ? count : Math.max(1, Math.floor((height - heading) / tall));
  const columns = scrolls ? 1 : Math.max(1, Math.min(Math.floor(width / wide), Math.ceil(count / mostRows)));
  const pages = Math.ceil(count / (mostRows * columns));
  const rows = Math.ceil(count / (pages * columns));
  const scale = scrolls
    ? 1
    : Math.max(1, Math.min(most, height / (heading + rows * tall), width / columns / wide));
  const roomy = !scrolls && height / scale >= heading + rows * tall * ROOMY;
  const page = turns % pages;
  const parts = range(columns).map((nth) => items.slice((page * columns + nth) * rows).slice(0, rows));

  return html`<div class="pages" ref=${box}>
      <div class="columns" style=${{ fontSize: `${scale}em`, "--columns": columns, "--row": `${roomy ? tall * ROOMY : tall}em` }}>
        ${parts.map((part, nth) => part.length > 0 && column(part, { nth, roomy }))}
      </div>
    </div>
    <div class="turner">
      ${
        pages > 1 &&
        html`<span>Page ${page + 1} of ${pages}</span>
          <button type="button" class="button small" aria-pressed=${isHeld} onClick=${() => setHeld(!isHeld)}>Hold</button>
          <button type="button" class="button small" onClick=${() => setTurns(turns + 1)}>Next</button>`
      }
    </div>`;
}

/** The size of a box, in its own ems. */
function useRoom() {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (box.current);
    function measure() {
      const em = parseFloat(getComputedStyle(element).fontSize);
      setSize({ width: element.clientWidth / em, height: element.clientHeight / em });
    }
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { box, ...size };
}
