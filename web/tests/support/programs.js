import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * Where a program is.
 * @param {string} name
 * @param {string} [variable] an environment variable that may name it instead
 */
export function onPath(name, variable) {
  const found =
    process.env[variable] ??
    (process.env.PATH ?? "")
      .split(delimiter)
      .map((folder) => join(folder, name))
      .find(existsSync);
  if (found) return found;
  throw new Error(
    `There is no \`${name}\` on PATH. Install it${variable ? `, or set ${variable} to its path` : ""}.`,
  );
}
