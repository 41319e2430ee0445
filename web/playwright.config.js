import { defineConfig } from "@playwright/test";
import { onPath } from "./tests/support/programs.js";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    launchOptions: { executablePath: onPath("chromium", "CHROMIUM"), args: ["--disable-gpu"] },
  },
});
