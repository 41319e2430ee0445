// What the page's address brings, and the links that it gives out.
import { state } from "./state.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** The code of the invitation that the page was opened with. */
export const invitation = () => new URLSearchParams(location.search).get("join")?.match(/^[\w-]+$/)?.[0];

/** The key of a guest who is being carried here. After a `#`, it reaches no proxy's log. */
export const carriedKey = () => location.hash.match(/^#guest=(\w+)$/)?.[1];

/** So that a reload does not use either again. */
export const forgetAddress = () => history.replaceState(history.state, "", location.pathname);

/**
 * A link for another device: by the host's setting, or else by however this page was reached.
 * @param {string} ending
 */
export function linkTo(ending) {
  const told = state.welcome?.address;
  const base =
    told && (!told.guessed || LOOPBACK.test(location.hostname))
      ? `${told.url}/`
      : location.origin + location.pathname;
  const { href, hostname } = new URL(ending, base);
  return { href, isLocal: LOOPBACK.test(hostname) };
}
