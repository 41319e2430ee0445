/** @import { Listing } from "protocol" */
import { html } from "../html.js";
import { Choices } from "../ui/commands.js";
import { Prose } from "../ui/prose.js";

/** In characters. A table with longer rows is set as a list. */
const WIDEST_ROW = 38;

/** @param {{ listing: Listing, typing: boolean }} props With `typing`, it keeps what says how to type. */
export function Table({
  listing: { title, columns, rows, footer, choices, actions, typed, typedColumn },
  typing,
}) {
  /** @param {string[]} cells */
  const shown = (cells) => cells.filter((_, at) => typing || at !== typedColumn);
  const heads = shown(columns);
  const inRows = new Set(actions.flat().map(({ command }) => command));
  const isStacked = inRows.size > 0 || rows.some((row) => row.length > 2 && row.join("").length > WIDEST_ROW);
  return html`<h3>${title}</h3>
    ${
      rows.length > 0 &&
      html`<table class=${isStacked ? "stacked" : ""}>
        ${heads.length > 0 && html`<thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>`}
        <tbody>${rows.map(shown).map(
          (cells, row) => html`<tr>
            ${cells.map((cell, at) => html`<td data-column=${heads[at]}><${Prose} text=${cell} typing /></td>`)}
            ${actions[row]?.length > 0 && html`<td class="actions"><${Choices} choices=${actions[row]} about=${cells[0]} kind="small" /></td>`}
          </tr>`,
        )}</tbody>
      </table>`
    }
    ${footer && (typing || !typed) && html`<p class="aside"><${Prose} text=${footer} typing=${typing} /></p>`}
    <${Choices} choices=${choices.filter(({ command }) => !inRows.has(command))} kind="small" />`;
}
