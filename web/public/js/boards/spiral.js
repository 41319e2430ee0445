/** @import { BoardProps } from "client" */
/** @import { RingView, SpiralView } from "protocol" */
import { Icon } from "../art/icons.js";
import { MuralPaths, sizeOf } from "../art/mural.js";
import { disc, polar } from "../art/shapes.js";
import { classes, html, useRef, useState } from "../html.js";
import { signed } from "../words.js";
import { Tally } from "./progress.js";

/**
 * A ring is turned on the page first, by dragging or a notch at a time, and then sent as one move.
 * @param {BoardProps<SpiralView>} props
 */
export function Spiral({ board, move }) {
  const { rings, notches } = board;
  const [grip, setGrip] = useState({ ring: 0, by: 0, moves: board.moves });
  const ring =
    rings[grip.ring]?.fixed === false ? leader(rings, grip.ring) : rings.findIndex(({ fixed }) => !fixed);
  // Any move, ours or another's, starts the turn afresh.
  const by = grip.moves === board.moves ? grip.by : 0;
  /** @type {(index: number, amount: number) => void} */
  const hold = (index, amount) => setGrip({ ring: index, by: amount % notches, moves: board.moves });
  /** @type {(index: number, amount: number) => void} */
  const twist = (index, amount) =>
    void (amount % notches && move(`twist ${index + 1} ${signed(amount % notches)}`));
  if (ring < 0) return null;

  /** @type {(step: number, label: string) => unknown} */
  const nudge = (step, label) => html`<button type="button" class="button square" aria-label=${label}
    onClick=${() => hold(ring, by + step)}><${Icon} name="turn" kind=${step < 0 ? "mirrored" : ""} /></button>`;

  return html`<div class="spiral">
      <${Wheel} board=${board} ring=${ring} by=${by} hold=${hold} twist=${twist} />
      <div class="spiral-controls">
        <div class="choices" role="group" aria-label="Ring to turn">
          ${rings.map(
            ({ fixed }, index) =>
              !fixed &&
              html`<button type="button" class="button square" aria-label="Ring ${index + 1}"
                aria-pressed=${leader(rings, index) === ring} onClick=${() => hold(index, 0)}>${index + 1}</button>`,
          )}
        </div>
        <${Seam} around=${rings[ring - 1].inner} own=${rings[ring].outer} ring=${ring} by=${by} />
        <div class="choices">
          ${nudge(-1, "A notch anticlockwise")}
          <button type="button" class="button primary" aria-disabled=${by === 0} onClick=${() => twist(ring, by)}>
            Twist ${by !== 0 && signed(by)}
          </button>
          ${nudge(1, "A notch clockwise")}
        </div>
      </div>
    </div>
    <${Tally} board=${board} what="joined" />
    <p class="aside">Drag a ring, or step it round, until its letters meet those of the ring around it.</p>`;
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

/** @typedef {(ring: number, by: number) => void} Turn */

/** @param {{ board: SpiralView, ring: number, by: number, hold: Turn, twist: Turn }} props */
function Wheel({ board: { rings, notches, mural }, ring, by, hold, twist }) {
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
      drag.current = { ring: index, from: notch, by: 0 };
      hold(index, 0);
    },
    onPointerMove(event) {
      if (!drag.current) return;
      const turned = locate(event).notch - drag.current.from;
      drag.current.by = Math.round(turned - notches * Math.round(turned / notches));
      hold(drag.current.ring, drag.current.by);
    },
    onPointerUp() {
      if (drag.current) twist(drag.current.ring, drag.current.by);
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
