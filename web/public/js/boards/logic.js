/** @import { BoardProps } from "client" */
/** @import { LogicView } from "protocol" */
import { Icon } from "../art/icons.js";
import { h, html, useLayoutEffect, useRef } from "../html.js";
import { draftKey, useDraft } from "../session/drafts.js";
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
function Series({ board, puzzle, move }) {
  return html`<ol class="series">${board.terms.map((term) => html`<li>${term}</li>`)}<li class="next">?</li></ol>
    <${Answer} label="What comes next" puzzle=${puzzle} move=${move} />`;
}

/** @param {FormProps<"cipher">} props */
function Cipher({ board: { ciphertext, key }, puzzle, move }) {
  const known = new Map(key.map(([cipher, plain]) => [cipher.toLowerCase(), plain]));
  /** @param {string} letter */
  const glyph = (letter) => html`<span><b>${letter}</b><i>${known.get(letter.toLowerCase())}</i></span>`;
  return html`<p class="unseen">${ciphertext}</p>
    <div class="cipher" aria-hidden="true">${ciphertext.split(" ").map((word) => html`<div>${[...word].map(glyph)}</div>`)}</div>
    ${key.length > 0 && html`<p class="aside">Known: ${key.map(([cipher, plain]) => `${cipher} is ${plain}`).join(", ")}.</p>`}
    <${Answer} label="The message" puzzle=${puzzle} move=${move} />`;
}

/** @param {FormProps<"matching">} props */
function Matching({ board: { symbols, partners, paired }, puzzle, move }) {
  // Only the player's own choices are kept, oldest first, so that a friend's pairs show beside them.
  const [own, setOwn] = useDraft(draftKey(puzzle), /** @type {[index: number, partner: string][]} */ ([]));
  const standing = paired.map((partner) => partner ?? "");
  // A partner leaves the symbol that had it.
  const chosen = own.reduce(
    (before, [index, partner]) => before.map((held) => (held === partner ? "" : held)).with(index, partner),
    standing,
  );
  useLayoutEffect(
    () =>
      setOwn(own.flatMap(([index]) => (chosen[index] === standing[index] ? [] : [[index, chosen[index]]]))),
    [standing.join()],
  );

  const pairs = symbols.flatMap((symbol, index) => (chosen[index] ? [`${symbol} = ${chosen[index]}`] : []));
  const unpairs = standing.some((partner, index) => partner && !chosen[index]);
  /** @type {(index: number, partner: string) => void} */
  const pair = (index, partner) => setOwn([...own.filter(([other]) => other !== index), [index, partner]]);

  function submit() {
    // The server can take apart all the pairs, but not one.
    if (unpairs) move("match clear");
    if (pairs.length > 0) move(`match ${pairs.join(", ")}`);
  }

  return html`<div class="pairs">
      ${symbols.map(
        (symbol, index) => html`<label><b aria-hidden="true">${symbol}</b>
          <select aria-label="Partner of ${symbol}" value=${chosen[index]}
            onChange=${(/** @type {{ target: HTMLSelectElement }} */ event) => pair(index, event.target.value)}>
            <option value="">${chosen[index] ? "No partner" : "Choose…"}</option>
            ${partners.map((partner) => html`<option value=${partner}>${partner}</option>`)}
          </select></label>`,
      )}
    </div>
    <button type="button" class="button primary" disabled=${pairs.length === 0 && !unpairs} onClick=${submit}>
      ${pairs.length === symbols.length ? "Try these pairs" : pairs.length === 0 && unpairs ? "Clear the pairs" : "Set these pairs"}
    </button>`;
}

/** @param {FormProps<"arrangement">} props */
function Arrangement({ board: { items, rules }, puzzle, move }) {
  const [order, setOrder] = useDraft(draftKey(puzzle), items);
  const list = useRef(/** @type {HTMLElement | null} */ (null));

  /** @type {(index: number, step: number) => unknown} */
  function shifter(index, step) {
    const to = index + step;
    const stuck = to < 0 || to >= order.length;
    const shift = () => {
      setOrder(order.with(index, order[to]).with(to, order[index]));
      // Focus follows the thing that moved.
      list.current?.children[to].querySelectorAll("button")[step < 0 ? 0 : 1].focus();
    };
    return html`<button type="button" class="button square" aria-disabled=${stuck}
      aria-label="Move ${order[index]} ${step < 0 ? "earlier" : "later"}" onClick=${() => stuck || shift()}>
      <${Icon} name="chevron" degrees=${step < 0 ? 0 : 180} />
    </button>`;
  }

  return html`<div class="ordering">
    ${rules.length > 0 && html`<ul class="rules">${rules.map((rule) => html`<li>${rule}</li>`)}</ul>`}
    <ol class="arrangement" ref=${list}>
      ${order.map((item, index) => html`<li><b>${item}</b>${shifter(index, -1)}${shifter(index, 1)}</li>`)}
    </ol>
    </div>
    <button type="button" class="button primary" onClick=${() => move(`arrange ${order.join(", ")}`)}>Try this order</button>`;
}
