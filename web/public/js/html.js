// The one place that names the vendored libraries.
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export { h, render } from "../vendor/preact.js";
export { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";

export const html = htm.bind(h);

/**
 * Class names, leaving out those that do not apply.
 * @param {...(string | false | null | undefined)} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");
