/** @import { BoardProps } from "client" */
/** @import { RingView, SpiralView } from "protocol" */
import { Icon } from "../art/icons.js";
import { MuralPaths, sizeOf } from "../art/mural.js";
import { disc, polar } from "../art/shapes.js";
import { classes, html, useRef } from "../html.js";
import { draftKey, useDraft } from "../session/drafts.js";
import { signed } from "../words.js";
import { Tally } from "./progress.js";

/**
 * A ring is turned on the page first, by dragging or a notch at a time, and only Twist makes the move.
 * @param {BoardProps<SpiralView>} props
 */
export function Spiral({ board, puzzle, move }) {
  const { rings, notches } = board;
  // `sentAt` is the count of moves when the turn was sent: it stays on show until the board has caught up.
  const [grip, setGrip] = useDraft(draftKey(puzzle), {
    ring: 0,
    by: 0,
    sentAt: /** @type {number | null} */ (null),
  });
  const loose = rings[grip.ring]?.fixed === false;
  const ring = loose ? leader(rings, grip.ring) : rings.findIndex(({ fixed }) => !fixed);
  const by = loose && (grip.sentAt ?? board.moves) === board.moves ? grip.by : 0;
  /** @type {(index: number, amount: number) => void} */
  const hold = (index, amount) => setGrip({ ring: index, by: amount % notches, sentAt: null });
  const twist = () =>
    by !== 0 && move(`twist ${ring + 1} ${signed(by)}`) && setGrip({ ring, by, sentAt: board.moves });
  if (ring < 0) return null;

  /** @type {(step: number, label: string) => unknown} */
  const nudge = (
    step,
    label,
  ) => html`<button type="button" class="button square" aria-label=${label} data-repeats
    onClick=${() => hold(ring, by + step)}><${Icon} name="turn" kind=${step < 0 ? "mirrored" : ""} /></button>`;

  return html`<div class="spiral">
      <div class="rings" role="group" aria-label="Ring to turn">
        ${rings.map(
          ({ fixed }, index) =>
            index > 0 &&
            html`<button type="button" class="button square" aria-label="Ring ${index + 1}" disabled=${fixed}
              aria-pressed=${leader(rings, index) === ring} onClick=${() => hold(index, 0)}>${index + 1}</button>`,
        )}
      </div>
      <${Wheel} board=${board} ring=${ring} by=${by} hold=${hold} />
      <${Seam} around=${rings[ring - 1].inner} own=${rings[ring].outer} ring=${ring} by=${by} />
      <div class="turning">
        ${nudge(-1, "A notch anticlockwise")}
        <button type="button" class="button primary" aria-disabled=${by === 0} onClick=${twist}>Twist ${by !== 0 && signed(by)}</button>
        ${nudge(1, "A notch clockwise")}
      </div>
    </div>
    <${Tally} board=${board} what="joined" />`;
}

/**
 * The outermost of the rings that turn with this one.
 * @type {(rings: RingView[], index: number) => number}
 */
const leader = (rings, index) => (index > 0 && rings[index].fused ? leader(rings, index - 1) : index);

/**
 * The seam outside the chosen ring, laid flat.
 * @param {{ around: string, own: string, ring: number, by: number }} props
 */
function Seam({ around, own, ring, by }) {
  const turned = [...own].map((_, at) => own[(at - by + own.length) % own.length]);
  /** @type {(marks: string[], number: number) => unknown} */
  const row = (marks, number) => html`<div role="img"
    aria-label="Ring ${number}: ${marks.flatMap((mark, at) => (mark === "." ? [] : [`${mark} at ${at + 1}`])).join(", ")}">
    ${marks.map((mark) => html`<span>${mark === "." ? "·" : mark}</span>`)}
  </div>`;
  return html`<div class="seam">${row([...around], ring)}${row(turned, ring + 1)}</div>`;
}

/** @param {{ board: SpiralView, ring: number, by: number, hold: (ring: number, by: number) => void }} props */
function Wheel({ board: { rings, notches, mural }, ring, by, hold }) {
  const { width, height } = sizeOf(mural);
  const drag = useRef(/** @type {{ ring: number, from: number, by: number } | null} */ (null));
  const picture = html`<g transform="translate(${-width / 2} ${-height / 2})"><${MuralPaths} mural=${mural} /></g>`;
  const reach = rings[1].radius + 2;
  /** @param {number} index */
  const band = (index) => disc(0, 0, rings[index].radius) + disc(0, 0, rings[index + 1]?.radius ?? 0);
  const heldBands = rings.map((_, index) => (leader(rings, index) === ring ? band(index) : "")).join("");

  /** @param {PointerEvent & { currentTarget: SVGSVGElement }} event */
  function locate({ currentTarget, clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return { radius: Math.hypot(x, y), notch: (Math.atan2(x, -y) / (2 * Math.PI)) * notches };
  }

  /** @type {Record<string, (event: Parameters<typeof locate>[0]) => void>} */
  const dragging = {
    onPointerDown(event) {
      const { radius, notch } = locate(event);
      const index = rings.findLastIndex((each) => radius <= each.radius);
      if (index < 0 || rings[index].fixed) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const start = leader(rings, index) === ring ? by : 0;
      drag.current = { ring: index, from: notch - start, by: start };
      hold(index, start);
    },
    onPointerMove(event) {
      if (!drag.current) return;
      const turned = locate(event).notch - drag.current.from;
      drag.current.by = Math.round(turned - notches * Math.round(turned / notches));
      hold(drag.current.ring, drag.current.by);
    },
    onPointerUp() {
      drag.current = null;
    },
    onPointerCancel() {
      drag.current = null;
    },
  };

  /** @type {(marks: string, held: boolean) => unknown} The letters on one side of the chosen seam. */
  const letters = (marks, held) =>
    [...marks].map((mark, at) => {
      const place = polar(rings[ring].radius + (held ? -1 : 1), (at + (held ? by : 0)) / notches);
      return (
        mark !== "." &&
        html`<g class=${classes("mark", held && "held")} transform="translate(${place})">
        <circle r="0.98" /><text y="0.52">${mark}</text>
      </g>`
      );
    });

  return html`<svg class="wheel-of-rings" viewBox="${-reach} ${-reach} ${2 * reach} ${2 * reach}" aria-hidden="true" ...${dragging}>
    <clipPath id="held-rings"><path clip-rule="evenodd" d=${heldBands} /></clipPath>
    <!-- The outermost ring has no picture above and below: a larger copy fills the gap. -->
    <g transform="scale(${(2 * reach) / height})">${picture}</g>
    ${picture}
    ${rings.map(({ fixed }, index) => !fixed && html`<path class="loose" d=${band(index)} />`)}
    <g clip-path="url(#held-rings)"><g transform="rotate(${(by * 360) / notches})">${picture}</g></g>
    ${rings.map(({ fused, radius }, index) => index > 0 && !fused && html`<circle class=${classes("joint", index === ring && "held")} r=${radius} />`)}
    ${letters(rings[ring - 1].inner, false)}${letters(rings[ring].outer, true)}
  </svg>`;
}
