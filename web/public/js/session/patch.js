// Applies the server's patches to a panel. Only what lies on a changed path is copied.
/** @import { Panels } from "client" */
/** @import { Panel, Patch, PatchStep } from "protocol" */

/** @type {(served: Panels, patch: Patch) => Panel} */
export const patchedPanel = (served, { panel: name, ops }) => ({
  name,
  state: ops.reduce(
    (whole, step) => changed(whole, step.path.split("/").slice(1), step),
    /** @type {any} */ (served[name]),
  ),
});

/** @type {(part: any, path: string[], step: PatchStep) => any} */
function changed(part, [key = "", ...deeper], step) {
  const copy = Array.isArray(part) ? [...part] : { ...part };
  if (deeper.length > 0) copy[key] = changed(part[key], deeper, step);
  else if (step.op === "remove") copy.splice(Number(key), 1);
  else if (step.op === "add") copy.splice(Number(key), 0, step.value);
  else copy[key] = step.value;
  return copy;
}
