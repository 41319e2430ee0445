/** @import { BoardProps } from "client" */
/** @import { LogicView } from "protocol" */
import { Icon } from "../art/icons.js";
import { h, html, useRef } from "../html.js";
import { useDraft } from "./draft.js";
import { Answer } from "./riddle.js";

/**
 * @template Form
 * @typedef {BoardProps<Extract<LogicView, { form: Form }>>} FormProps
 */

/** @param {BoardProps<LogicView>} props */
export function Logic({ board, ...rest }) {
  switch (board.form) {
    case "series":
      return h(Series, { board, ...rest });
    case "cipher":
      return h(Cipher, { board, ...rest });
    case "matching":
      return h(Matching, { board, ...rest });
    case "arrangement":
      return h(Arrangement, { board, ...rest });
  }
}

/** @param {FormProps<"series">} props */
function Series({ board, move }) {
  return html`<ol class="series">${board.terms.map((term) => html`<li>${term}</li>`)}<li class="next">?</li></ol>
    <${Answer} label="What comes next" move=${move} />`;
}

/** @param {FormProps<"cipher">} props */
function Cipher({ board: { ciphertext, key }, move }) {
  const known = new Map(key.map(([cipher, plain]) => [cipher.toLowerCase(), plain]));
  /** @param {string} letter */
  const glyph = (letter) => html`<span><b>${letter}</b><i>${known.get(letter.toLowerCase())}</i></span>`;
  return html`<p class="unseen">${ciphertext}</p>
    <div class="cipher" aria-hidden="true">${ciphertext.split(" ").map((word) => html`<div>${[...word].map(glyph)}</div>`)}</div>
    ${key.length > 0 && html`<p class="aside">Known: ${key.map(([cipher, plain]) => `${cipher} is ${plain}`).join(", ")}.</p>`}
    <${Answer} label="The message" move=${move} />`;
}

/** @param {FormProps<"matching">} props */
function Matching({ board: { symbols, partners, paired }, puzzle, move }) {
  const [chosen, change] = useDraft(
    puzzle.id,
    paired.map((partner) => partner ?? ""),
  );
  const pairs = symbols.flatMap((symbol, index) => (chosen[index] ? [`${symbol} = ${chosen[index]}`] : []));
  /** @type {(index: number, partner: string) => void} A partner leaves the symbol that had it. */
  const pair = (index, partner) => change({ [chosen.indexOf(partner)]: "", [index]: partner });
  return html`<div class="pairs">
      ${symbols.map(
        (symbol, index) => html`<b aria-hidden="true">${symbol}</b><i />
          <select aria-label="Partner of ${symbol}" value=${chosen[index]}
            onChange=${(/** @type {{ target: HTMLSelectElement }} */ event) => pair(index, event.target.value)}>
            <option value="">Choose…</option>
            ${partners.map((partner) => html`<option value=${partner}>${partner}</option>`)}
          </select>`,
      )}
    </div>
    <button type="button" class="button primary" disabled=${pairs.length === 0} onClick=${() => move(`match ${pairs.join(", ")}`)}>
      ${pairs.length === symbols.length ? "Try these pairs" : "Set these pairs"}
    </button>`;
}

/** @param {FormProps<"arrangement">} props */
function Arrangement({ board: { items, rules }, puzzle, move }) {
  const [order, change] = useDraft(puzzle.id, items);
  const list = useRef(/** @type {HTMLElement | null} */ (null));

  /** @type {(index: number, step: number) => unknown} */
  function shifter(index, step) {
    const to = index + step;
    const stuck = to < 0 || to >= order.length;
    const shift = () => {
      change({ [index]: order[to], [to]: order[index] });
      // Focus follows the thing that moved.
      list.current?.children[to].querySelectorAll("button")[step < 0 ? 0 : 1].focus();
    };
    return html`<button type="button" class="button square" aria-disabled=${stuck}
      aria-label="Move ${order[index]} ${step < 0 ? "earlier" : "later"}" onClick=${() => stuck || shift()}>
      <${Icon} name="chevron" degrees=${step < 0 ? 0 : 180} />
    </button>`;
  }

  return html`${rules.length > 0 && html`<ul class="rules">${rules.map((rule) => html`<li>${rule}</li>`)}</ul>`}
    <ol class="arrangement" ref=${list}>
      ${order.map((item, index) => html`<li><b>${item}</b>${shifter(index, -1)}${shifter(index, 1)}</li>`)}
    </ol>
    <button type="button" class="button primary" onClick=${() => move(`arrange ${order.join(", ")}`)}>Try this order</button>`;
}
