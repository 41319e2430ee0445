// Amounts drawn as bars, pips and stars. The words beside them carry the same facts.
import { Icon } from "../art/icons.js";
import { classes, html } from "../html.js";
import { range } from "../words.js";

/** @param {{ value: number, most: number, kind?: string }} props */
export function Bar({ value, most, kind }) {
  const share = most > 0 ? Math.min(1, Math.max(0, value / most)) : 0;
  return html`<span class=${classes("bar", kind)} aria-hidden="true"><i style=${{ width: `${share * 100}%` }} /></span>`;
}

/** @param {{ value: number, most: number, kind?: string }} props */
export function Pips({ value, most, kind }) {
  return html`<span class=${classes("pips", kind)} aria-hidden="true">
    ${range(most).map((index) => html`<i class=${classes(index < value && "lit")} />`)}
  </span>`;
}

/** @param {{ value: number, most: number, label: string }} props */
export function Stars({ value, most, label }) {
  return html`<span class="stars" role="img" aria-label="${label}: ${value} of ${most}">
    ${range(most).map((index) => html`<${Icon} name="star" kind=${index < value ? "lit" : ""} />`)}
  </span>`;
}

/** @param {{ facts: [string, string | number][] }} props */
export function Facts({ facts }) {
  return html`<dl class="facts">
    ${facts.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}
  </dl>`;
}
