// Parts of the page that are fetched when they are first needed, which keeps the first load small.
import { html, useLayoutEffect, useState } from "../html.js";
import { update } from "../session/state.js";

/**
 * @template Props
 * @param {() => Promise<(props: Props) => unknown>} fetch
 * @param {boolean} [quiet] nothing stands in its place meanwhile
 * @returns {(props: Props) => unknown}
 */
export function later(fetch, quiet) {
  /** @type {((props: Props) => unknown) | "lost" | undefined} */
  let part;
  /** @type {Promise<void> | undefined} */
  let coming;
  return (props) => {
    // An entry of the story is drawn once, so an update of the store would not reach a part inside it.
    const [, redraw] = useState({});
    useLayoutEffect(() => {
      if (!part) void coming?.then(() => redraw({}));
    }, []);
    if (typeof part === "function") return html`<${part} ...${props} />`;
    coming ??= fetch()
      .catch(() => /** @type {const} */ ("lost"))
      .then((fetched) => {
        part = fetched;
        update({});
      });
    // A browser does not fetch a module again once that has failed.
    return part === "lost"
      ? html`<p role="status">This could not be fetched. Reloading loses nothing.</p>
        <button type="button" class="button primary" onClick=${() => location.reload()}>Reload</button>`
      : !quiet && html`<p class="aside" role="status">Fetching…</p>`;
  };
}

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/**
 * A module, once the stylesheet that it needs has come too.
 * @template Module
 * @param {string} href
 * @param {Promise<Module>} module
 */
export async function styled(href, module) {
  const add = () =>
    new Promise((onload, onerror) => {
      document.head.append(
        Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }),
      );
    });
  if (!stylesheets.has(href)) stylesheets.set(href, add());
  return (await Promise.all([module, stylesheets.get(href)]))[0];
}
