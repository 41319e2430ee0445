/** @import { Biome } from "protocol" */
import { html, useMemo } from "../html.js";
import { isPlain } from "../look/look.js";
import { range } from "../words.js";
import { LANDSCAPES } from "./biomes.js";
import { disc, polar, repeat, root, rune, seeded } from "./shapes.js";

/**
 * A biome's landscape with the world tree's roots grown through it, different for each seed. The plain theme has none.
 * @param {{ biome: Biome, seed: string, emblem?: string }} props
 */
export function Scene({ biome, seed, emblem }) {
  const plain = isPlain();
  return useMemo(() => {
    if (plain) return null;
    const random = seeded(seed);
    const layers = LANDSCAPES[biome](random);
    const roots = [
      root(random, [-10, 10], 0.36, 17),
      root(random, [810, 0], 0.63, 19),
      repeat(6, (at) => root(random, [at * 130 + random(40, 110), -10], random(42, 58) / 100, random(2, 6))),
    ];
    const motes = range(18).map(
      () => html`<circle class="mote" cx=${random(0, 800)} cy=${random(40, 270)} r=${random(8, 18) / 10} />`,
    );
    return html`<div class="scene" data-biome=${biome} aria-hidden="true">
      <svg viewBox="0 0 800 300" preserveAspectRatio="xMidYMid slice">
        ${layers.map(([paint, path]) => html`<path class=${paint} d=${path} />`)}
        <path class="near" d=${roots.join("")} />
        ${motes}
      </svg>
      ${emblem && html`<${Seal} emblem=${emblem} seed=${seed} />`}
    </div>`;
  }, [biome, seed, emblem, plain]);
}

/** @param {{ emblem: string, seed: string }} props */
function Seal({ emblem, seed }) {
  const random = seeded(seed);
  return html`<svg class="seal" viewBox="-90 -90 180 180">
    <path class="plate" d="M${range(8)
      .map((at) => polar(88, (at + 0.5) / 8))
      .join("L")}z" />
    <path class="wire" d=${disc(0, 0, 59)} />
    ${range(20).map((at) => html`<path class="script" transform="rotate(${at * 18})" d=${rune(random, -3, -76)} />`)}
    <path class="emblem" d=${emblem} />
  </svg>`;
}
