// Patrols, lures, rolling to the end and the shop, all by tap.
import { join } from "node:path";
import { audit } from "./support/audit.js";
import { PHONE, expect, test } from "./support/fixtures.js";
import { go, open } from "./support/moves.js";

const WATCH = join(import.meta.dirname, "packs/watch.json");

test("one tap breaks a crate, and its coins buy a rune", async ({ world }) => {
  await world.start(WATCH, ["limits.rate_limits=true", "game.roll_seconds=0.5"]);
  const ada = await world.guest("Ada", PHONE);
  await go(ada, "north");
  await open(ada, "Crate");
  await ada.press(ada.button("Strike to the end: Smash It"));
  await expect(ada.button("Stop: Smash It")).toBeVisible();
  await expect(ada.stage).toContainText("Solved", { timeout: 15_000 });
  expect(ada.commands.at(-1)).toBe("persist crate 1");
  expect(ada.frames.filter(({ type }) => type === "roll").length).toBeGreaterThan(2);

  await go(ada, "south");
  await ada.press(ada.button("Spend coins"));
  await expect(ada.sheet).toContainText("you have 20 coins");
  await audit(ada.page, "shop");
  await ada.press(ada.button("Buy: Stealth", ada.sheet));
  await expect(ada.stage).toContainText("Rune of stealth x3");
  expect(ada.panel("inventory").coins).toBe(14);
});

test("the map shows a patrol, and a lure draws it", async ({ world }) => {
  await world.start(WATCH, ["game.turn_seconds=1"]);
  const ada = await world.guest("Ada", PHONE);
  await go(ada, "north");
  await go(ada, "north");
  await expect(ada.button("East A warden!")).toBeVisible();
  await ada.tab("Map");
  const patrols = ada.page.getByRole("region", { name: "Patrols" });
  await expect(patrols).toContainText(/It is in the room east from Yard, and goes to Yard within \d+ s/);

  await ada.tab("Here");
  await go(ada, "south");
  await ada.press(ada.button("Lure wardens"));
  await expect(ada.sheet).toContainText("raises the alert by 3");
  await ada.press(ada.button("Lure wardens", ada.sheet));
  await expect(ada.notice).toContainText("attacking you");
  await go(ada, "north");
  await go(ada, "east");
  await ada.tab("Map");
  await expect(patrols).toContainText("The Rust Warden walks Stable, Yard, and back.");
  await expect(ada.page.locator(".routes .leg")).toHaveCount(1);
  await audit(ada.page, "patrols");
});
