// Copies the libraries and fonts that the page loads from node_modules to public/vendor.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";

/** @param {string} path */
const installed = (path) => new URL(`../node_modules/${path}`, import.meta.url);
/** @param {string} name */
const vendored = (name) => new URL(`../public/vendor/${name}`, import.meta.url);

const modules = {
  "preact.js": "preact/dist/preact.module.js",
  "hooks.js": "preact/hooks/dist/hooks.module.js",
  "htm.js": "htm/dist/htm.module.js",
};
const files = {
  "grenze-600.woff2": "@fontsource/grenze/files/grenze-latin-600-normal.woff2",
  "alegreya-sans-400.woff2": "@fontsource/alegreya-sans/files/alegreya-sans-latin-400-normal.woff2",
  "alegreya-sans-700.woff2": "@fontsource/alegreya-sans/files/alegreya-sans-latin-700-normal.woff2",
  "LICENSE-preact.txt": "preact/LICENSE",
  "LICENSE-htm.txt": "htm/LICENSE",
  "LICENSE-grenze.txt": "@fontsource/grenze/LICENSE",
  "LICENSE-alegreya-sans.txt": "@fontsource/alegreya-sans/LICENSE",
};

for (const [name, path] of Object.entries(modules)) {
  // The page has no import map, so the one bare import becomes a relative one.
  const source = readFileSync(installed(path), "utf8")
    .replace('from"preact"', 'from"./preact.js"')
    .replace(/\/\/# sourceMappingURL=.*\n?/, "");
  writeFileSync(vendored(name), source);
}
for (const [name, path] of Object.entries(files)) copyFileSync(installed(path), vendored(name));
