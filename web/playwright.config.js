import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

/** CHROMIUM names the browser; otherwise it is looked for on PATH. */
function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  for (const folder of (process.env.PATH ?? "").split(delimiter)) {
    try {
      accessSync(join(folder, "chromium"), constants.X_OK);
      return join(folder, "chromium");
    } catch {
      // Not in this folder.
    }
  }
  throw new Error(
    "There is no `chromium` on PATH. Install it, or set CHROMIUM to a Chromium or Chrome binary.",
  );
}

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu"] },
  },
});
