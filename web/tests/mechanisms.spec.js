import { audit, outOfReach, tooWide } from "./support/audit.js";
import { DESKTOP, PHONE, expect, test } from "./support/fixtures.js";
import { cell, open, playThrough } from "./support/moves.js";
import { WORKSHOP, generate, walkthrough } from "./support/server.js";

const PUZZLES = 12;

test("every mechanism is solved by tapping on a phone, and is accessible there", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  const opened = [];
  await playThrough(
    ada,
    walkthrough(WORKSHOP, "Scholar"),
    (name) => opened.push(name) && audit(ada.page, name),
  );
  expect(opened).toHaveLength(PUZZLES);
  await expect(ada.stage).toContainText("Dungeon complete");
  await audit(ada.page, "ending");
});

test("every mechanism is solved with the keyboard alone, and no frame holds its answer", async ({
  world,
}) => {
  await world.start();
  const ada = await world.visitor(DESKTOP);
  ada.keysOnly = true;
  await ada.page.goto("./");
  await ada.enter("Ada");
  const secrets = {
    Safe: /7\W?3\W?5\W?1\W?9|thaw/,
    "Brass Porter": /latchkey/i,
    Abacus: /6561/,
    Slate: /tumblers/i,
    Shelf: /grain\W+ounce\W+pound\W+bushel/,
  };
  const lines = walkthrough(WORKSHOP, "Warrior");
  const unsent = new Set(Object.keys(secrets));
  await playThrough(ada, lines, async (name) => {
    // Tokens and murals are runs of arbitrary digits.
    const heard = JSON.stringify(ada.frames, (key, value) =>
      key === "token" || key === "mural" ? undefined : value,
    );
    if (unsent.delete(name)) expect(heard).not.toMatch(secrets[name]);
    await expect(ada.title).toBeFocused();
  });
  expect([...unsent]).toEqual([]);
  await expect(ada.stage).toContainText("Dungeon complete");
});

async function finishOnPhone(world, dungeon) {
  test.slow();
  await world.start(dungeon);
  const ada = await world.guest("Ada", PHONE);
  await playThrough(ada, walkthrough(dungeon, "Scholar"), async (name) => {
    expect(await ada.page.evaluate(tooWide), name).toEqual([]);
    expect(await ada.page.evaluate(outOfReach), name).toEqual([]);
  });
  await expect(ada.stage).toContainText("Dungeon complete");
}

test("the campaign is played to its end by tapping", ({ world }) => finishOnPhone(world, "campaign"));

test("a generated dungeon's insights, crews and finale are solved by tapping", async ({
  world,
}, testInfo) => {
  const pack = testInfo.outputPath("generated.json");
  generate(pack, "a", 3);
  await finishOnPhone(world, pack);
});

test("a blocked arrow bounces and a free one fades, for a watcher too", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", { ...DESKTOP, reducedMotion: "no-preference" });
  const bo = await world.telnet("Bo");
  const lines = walkthrough(WORKSHOP, "Scholar");
  const route = lines.slice(0, lines.indexOf("south") + 1);
  for (const line of route) await ada.type(line);
  for (const line of route.filter((each) => !each.includes(" "))) bo.send(line);
  await bo.hears("Three pictures");
  await open(ada, "Quiver");
  await ada.page.evaluate(() => {
    const { animate } = Element.prototype;
    window.bounces = [];
    Element.prototype.animate = function (frames, duration) {
      window.bounces.push([this.closest("button").dataset.cell, duration]);
      return animate.call(this, frames, duration);
    };
  });

  bo.send("tap b1");
  await expect.poll(() => ada.page.evaluate(() => window.bounces)).toEqual([["b1", 200]]);
  bo.send("tap a1");
  await expect(cell(ada, "a1")).toHaveAccessibleName("a1, clear");
  await expect(cell(ada, "a1").locator("span")).toHaveCSS("opacity", "0");
  await expect(cell(ada, "a1").locator("span")).toHaveCSS("transition-duration", "0.15s");
});

test("a half-done board is marked on the ladder, and a tap takes it up again", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada");
  for (const line of ["trial", "twist 3 +1", "trial leave"]) await ada.type(line);
  await ada.menu("Trial ladder");
  await ada.press(ada.button("Easy (half done): level 1"));
  const trial = () => ada.panel("puzzles").find(({ id }) => id === "trial");
  await expect.poll(() => trial()?.status).toBe("inProgress");
});

test("a trial's ring is dragged into line, and the ladder shows the star and the mural", async ({
  world,
}) => {
  await world.start();
  const ada = await world.guest("Ada");
  await ada.menu("Trial ladder");
  await expect(ada.stage.locator(".thumbnail .mural")).toHaveCount(0);
  await ada.press(ada.button("Easy: level 1"));
  await audit(ada.page, "trial");

  for (const ring of [1, 2]) {
    const { rings, notches } = ada.panel("puzzles").find(({ id }) => id === "trial").board;
    const behind = (rings[ring - 1].inner + rings[ring - 1].inner).indexOf(rings[ring].outer);
    if (behind === 0) continue;
    const { x, y, width } = await ada.stage.locator(".wheel-of-rings").boundingBox();
    const reach = (width / 2) * ((rings[ring].radius - 2) / (rings[1].radius + 2));
    const point = (angle) => [
      x + width / 2 + reach * Math.sin(angle),
      y + width / 2 - reach * Math.cos(angle),
    ];
    await ada.page.mouse.move(...point(0));
    await ada.page.mouse.down();
    await ada.page.mouse.move(...point((behind / notches) * 2 * Math.PI));
    await ada.page.mouse.up();
    await ada.press(ada.button(/^Twist/));
  }
  await expect(ada.stage.locator(".revealed figcaption")).not.toBeEmpty();
  await expect(ada.stage.getByRole("img", { name: "Stars: 1 of 3" })).toBeVisible();
  await audit(ada.page, "mural");

  await ada.menu("Trial ladder");
  await expect(ada.stage.getByRole("img", { name: "Stars: 1 of 3" })).toHaveCount(1);
  await expect(ada.stage.locator(".thumbnail .mural")).toHaveCount(1);
  await expect(ada.button("Easy: level 2")).toBeVisible();
  await audit(ada.page, "ladder");
});
