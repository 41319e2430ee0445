// Copies the libraries and fonts that the page loads from node_modules to public/vendor.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";

/** @param {string} path */
const installed = (path) => new URL(`../node_modules/${path}`, import.meta.url);
/** @param {string} name */
const vendored = (name) => new URL(`../public/vendor/${name}`, import.meta.url);

const modules = {
  "preact.js": "preact/dist/preact.module.js",
  "hooks.js": "preact/hooks/dist/hooks.module.js",
  "htm.js": "htm/dist/htm.module.js",
};
const fonts = {
  "grenze-600.woff2": "@fontsource/grenze/files/grenze-latin-600-normal.woff2",
  "alegreya-sans-400.woff2": "@fontsource/alegreya-sans/files/alegreya-sans-latin-400-normal.woff2",
  "alegreya-sans-700.woff2": "@fontsource/alegreya-sans/files/alegreya-sans-latin-700-normal.woff2",
};
const files = {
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
// Hinting and unused features are two fifths of the fonts' weight. Every character is kept.
const characters = String.fromCharCode(...Array(0x2300).keys(), 0xfeff, 0xfffd);
const kept = {
  targetFormat: "woff2",
  noHinting: true,
  keepFeatures: ["kern", "liga", "lnum", "ccmp", "mark"],
};
for (const [name, path] of Object.entries(fonts))
  writeFileSync(vendored(name), await subsetFont(readFileSync(installed(path)), characters, kept));
for (const [name, path] of Object.entries(files)) copyFileSync(installed(path), vendored(name));
