// What an escape room adds: pictures and sounds, preformatted text, the plain theme and the countdown.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readable } from "../public/js/look/contrast.js";
import { pieces } from "../public/js/ui/spaced.js";
import { audit } from "./support/audit.js";
import { DESKTOP, SMALL_PHONE, expect, test } from "./support/fixtures.js";
import { dial, playThrough, sayAloud, thing } from "./support/moves.js";
import { FLAT, walkthrough } from "./support/server.js";

const PICTURES = (url) => url.pathname.startsWith("/media/");
const NOT_PLAIN =
  /\b(builds?|warrior|HP|legend|alert|dice|runes?|runehold|the hold|biome|roots|sanctuary|toolkit|stars?|trial|delve clock|warden)\b/i;

/** Audits the screen, and checks that nothing of the usual theme is on it. */
async function auditPlain(page, name) {
  await audit(page, `plain-${name}`);
  expect(`${await page.title()} ${await page.locator("#app").textContent()}`).not.toMatch(NOT_PLAIN);
  await expect(page.locator(".scene")).toHaveCount(0);
}

const tap = (player, name) => player.press(thing(player, name).getByRole("button").first());
const close = (player) => player.press(player.button("Close", player.sheet));
const hasLoaded = (image) => expect.poll(() => image.evaluate((it) => it.naturalWidth)).toBeGreaterThan(0);

/** Ada in the hallway, with every long reply left open. */
async function arrive(world, options = SMALL_PHONE, settings = []) {
  await world.start(FLAT, settings);
  const ada = await world.guest("Ada", options, null);
  ada.skims = false;
  return ada;
}

test("the flat is escaped by tap on a small phone, and nothing in it is runic", async ({ world }) => {
  await world.start(FLAT);
  const ada = await world.visitor(SMALL_PHONE);
  const { page, sheet } = ada;
  await page.goto("./");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Aunt Meg's Flat");
  await expect(page.locator(".spaced")).toContainText("FLAT 9 B");
  await expect(page.locator("html")).toHaveAttribute("data-plain");
  await auditPlain(page, "entrance");
  await ada.enter("Ada");
  await hasLoaded(ada.stage.getByAltText("A narrow hall with a red door."));
  await auditPlain(page, "room");

  await ada.press(ada.button("Whistle"));
  await expect(ada.dock).toContainText("whistles back");
  await ada.press(ada.button("Tune: Radio"));
  await expect(ada.dock).toContainText("shipping forecast");
  await ada.press(ada.button(/^Down/));
  await expect(ada.stage).toHaveCSS("color-scheme", "dark");
  await auditPlain(page, "dark");
  await ada.press(ada.button(/^Up/));
  for (const item of ["Battery", "Torch"]) await tap(ada, item);
  await ada.press(ada.button("Give an item: Mr Okafor"));
  await ada.press(ada.button("Torch", sheet));
  await expect(ada.log).toContainText("He hands it back.");

  await ada.tab("Pack");
  await auditPlain(page, "pack");
  await ada.press(ada.button("Use on: Battery", page));
  await expect(ada.button("Torch", sheet)).toBeVisible();
  await auditPlain(page, "use-on");
  await ada.press(ada.button("Torch", sheet));
  await expect(ada.log).toContainText("The torch comes on.");
  await ada.tab("Map");
  await auditPlain(page, "map");
  await ada.tab("Here");
  await ada.press(ada.button(/^Down/));
  await expect(page.locator(".play")).not.toHaveAttribute("data-dark");
  await tap(ada, "Parrot");
  await expect(page.locator(".riddle .spaced")).toBeInViewport({ ratio: 1 });
  await auditPlain(page, "riddle");
  await ada.press(ada.button(/^Back/));
  await ada.press(ada.button(/^Up/));

  for (const item of ["Help", "Who is playing", "Invite a friend"]) {
    await ada.menu(item);
    await expect(sheet).toBeVisible();
    await auditPlain(page, item);
    await close(ada);
  }
  await ada.press(ada.button("Menu", page));
  await auditPlain(page, "menu");
  await close(ada);

  await tap(ada, "Keypad");
  await auditPlain(page, "puzzle");
  await ada.press(ada.button("Picture"));
  await hasLoaded(sheet.getByAltText("A sticker of a bus."));
  await close(ada);
  await dial(ada, "1985");
  await ada.press(ada.button(/^North/));
  await expect(ada.title).toHaveText("Out in the rain");
  await expect(ada.stage.getByAltText("through the letter box")).toBeAttached();
  await auditPlain(page, "ending");
  await ada.menu("Quit");
  await expect(ada.button("Come in again")).toBeVisible();
  await auditPlain(page, "parting");
});

test("the built-in escape room is finished by tap on a small phone", async ({ world }) => {
  await world.start("unclaimed");
  const ada = await world.guest("Ada", SMALL_PHONE, null);
  const lines = walkthrough("unclaimed", "Warrior");
  await playThrough(ada, lines.splice(0, lines.indexOf("down") + 1));
  await audit(ada.page, "unclaimed-shed");
  await playThrough(ada, lines, (name) => audit(ada.page, `unclaimed-${name}`));
  await expect(ada.stage).toContainText("Reached by Ada");
  await audit(ada.page, "unclaimed-ending");
});

test("topics stay at hand, a password is said aloud, and its secret goes to a friend", async ({ world }) => {
  const ada = await arrive(world);
  const bo = await world.guest("Bo", SMALL_PHONE, null);
  const { page, sheet } = ada;
  const topic = (name) => sheet.getByRole("group", { name: "Ask about" }).getByRole("button", { name });
  await tap(ada, "Mr Okafor");
  await expect(sheet).toContainText("Locked in too?");
  await expect(topic("Buses")).toHaveCount(0);
  await ada.press(topic("Meg"));
  await expect(sheet).toContainText("She drove the buses.");
  await auditPlain(page, "topics");
  await ada.press(topic("Buses"));
  await expect(sheet).toContainText("tickets please");
  await ada.press(ada.button("Continue", sheet));
  await expect(sheet).toHaveCount(0);

  await sayAloud(ada, "tickets please");
  await expect(bo.notice).toContainText("Only you are shown this.");
  await auditPlain(bo.page, "secret");
  await bo.press(bo.button("Read it", bo.notice));
  await expect(bo.dock).toContainText("The jam is plum.");
  await expect(ada.log).toContainText("Bo is shown something");
  await expect(page.locator("#app")).not.toContainText("plum");

  await bo.type("read photograph");
  await bo.tab("Journal");
  await expect(bo.page.getByRole("complementary")).toContainText("She drove the buses.");
  await expect(bo.page.getByRole("button", { name: /^Show: / })).toHaveAccessibleName("Show: Photograph");
  await hasLoaded(bo.page.getByRole("complementary").getByAltText("numbered 1985"));
  await auditPlain(bo.page, "journal");
});

test("a picture moves nothing as it loads, enlarges, and falls back to its text", async ({ world }) => {
  const ada = await arrive(world);
  const { page, sheet } = ada;
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(PICTURES, (route) => held.then(() => route.fallback()));
  await tap(ada, "Photograph");
  const image = sheet.getByAltText("A woman beside a bus numbered 1985.");
  await expect(image).toBeAttached();
  const before = await sheet.locator(".leaf").boundingBox();
  release();
  await hasLoaded(image);
  expect(await sheet.locator(".leaf").boundingBox()).toEqual(before);
  await auditPlain(page, "picture");

  await ada.press(image);
  await expect(sheet.getByText("A woman beside a bus numbered 1985.")).toBeInViewport();
  await auditPlain(page, "enlarged");
  await ada.press(ada.button("Zoom in", sheet));
  expect((await image.boundingBox()).width).toBeGreaterThan(2 * SMALL_PHONE.viewport.width);
  await close(ada);
  await expect(sheet).toContainText("Meg, at twenty.");

  const bo = await world.visitor(SMALL_PHONE);
  await bo.page.route(PICTURES, (route) => route.abort());
  await bo.page.goto("./");
  await bo.enter("Bo");
  await expect(bo.stage.getByText("Picture: A narrow hall with a red door.")).toBeVisible();
  await auditPlain(bo.page, "unloaded");
});

test("a sound plays only by its button", async ({ world }) => {
  const ada = await arrive(world, DESKTOP);
  const isPaused = () => ada.log.locator("audio").evaluate((audio) => audio.paused);
  await tap(ada, "Radio");
  await expect(ada.log.locator(".sound")).toContainText("One long pip.");
  await expect(ada.page.locator('[aria-live="polite"]').first()).toContainText("Sound: One long pip.");
  expect(await isPaused()).toBe(true);
  await auditPlain(ada.page, "sound");
  await ada.press(ada.button("Play the sound", ada.log));
  await expect.poll(() => ada.log.locator("audio").evaluate((audio) => audio.currentTime)).toBeGreaterThan(0);
  await expect(ada.button("Play the sound", ada.log)).toBeVisible();
  await ada.type("wait");
  expect(await isPaused()).toBe(true);

  await ada.input.fill("sp");
  await expect(ada.page.locator(".offers")).toHaveText("spin");
});

test("preformatted text stays in line, and scrolls in its own box", async ({ world }) => {
  const ada = await arrive(world);
  const rota = ada.stage.locator(".spaced");
  expect(await rota.innerText()).toBe("Mon  bins\nTue  `cat`\nWed  plants");
  expect(await ada.stage.locator(".description").innerText()).toContain("radiator.\nA rota");
  await tap(ada, "Bus Timetable");
  const table = ada.sheet.locator(".spaced");
  expect(await table.innerText()).toMatch(/^Route {2}Leaves.*gasworks\n {3}42 {3}09:15/);
  await expect(table).toHaveCSS("font-family", /monospace/);
  expect(await table.evaluate((box) => box.scrollWidth > box.clientWidth)).toBe(true);
  await auditPlain(ada.page, "table");

  expect(pieces("a\n```\n x\n\ny\n```\nb")).toEqual(["a", " x\n\ny\n", "b"]);
  expect(pieces("a\n\nb  c\nd\n\ne")).toEqual(["a", "b  c\nd", "e"]);
  for (const prose of ["One.  Two.", "Verse  \nverse", "```\nopen"]) expect(pieces(prose)).toEqual([prose]);
});

test("indented or double-spaced prose wraps, and tables and drawings do not", () => {
  const cases = JSON.parse(
    readFileSync(join(import.meta.dirname, "../../tests/cases/preformatted.json"), "utf8"),
  );
  for (const prose of cases.prose) expect(pieces(prose)).toEqual([prose]);
  for (const drawn of cases.laidOut) expect(pieces(drawn)).toEqual(["", drawn, ""]);
});

test("the countdown runs by itself, grows urgent, and goes into overtime", async ({ world }) => {
  await world.start(FLAT, ["game.turn_seconds=60"]);
  const ada = await world.visitor(SMALL_PHONE);
  await ada.page.clock.install();
  await ada.page.goto("./");
  await ada.enter("Ada");
  const timer = ada.page.getByRole("banner").getByRole("timer");
  await expect(timer).toContainText(/Time left (20:00|19:5\d)/);
  await ada.page.clock.fastForward("00:20");
  await tap(ada, "Torch");
  await expect(timer).toContainText(/19:[1-3]\d/);
  await ada.page.clock.fastForward("15:00");
  await expect(timer).toHaveClass(/urgent/);
  await audit(ada.page, "urgent");
  await ada.page.clock.fastForward("05:00");
  await expect(timer).toContainText(/Overtime \+0:\d\d/);
});

test("the countdown stands still while the server is down", async ({ world }) => {
  const ada = await arrive(world);
  const timer = ada.page.getByRole("banner").getByRole("timer");
  await world.server.stop("SIGKILL");
  await expect(timer).toHaveClass(/stopped/);
  const shown = await timer.textContent();
  await ada.page.waitForTimeout(2200);
  await expect(timer).toHaveText(shown);
  await world.server.start();
  await expect(timer).not.toHaveClass(/stopped/, { timeout: 20_000 });
});

test("no sheet covers the ending", async ({ world }) => {
  const ada = await arrive(world);
  const bo = await world.telnet("Bo");
  await ada.press(ada.button("Whistle"));
  if (!(await ada.sheet.isVisible())) await ada.press(ada.button("Read the latest in full", ada.dock));
  await expect(ada.sheet).toBeVisible();
  bo.send("input 1985;north");
  await expect(ada.stage).toContainText("Reached by Bo");
  await expect(ada.sheet).toBeHidden();
});

test("a player who follows an invitation is shown its banner in full", async ({ world }) => {
  const ada = await arrive(world);
  const bo = await world.telnet("Bo");
  bo.send("delve new unclaimed;invite");
  await bo.hears("?join=");
  await ada.page.goto(`./?join=${bo.heard.match(/\?join=(\w+)/)[1]}`);
  await expect(ada.sheet.locator(".spaced")).toBeVisible();
});

test("the losing ending takes the main panel, in the usual theme too", async ({ world }, testInfo) => {
  const pack = JSON.parse(readFileSync(join(FLAT, "dungeon.json"), "utf8"), (key, value) =>
    ["theme", "image", "sound"].includes(key) ? undefined : value,
  );
  pack.dungeon.timeLimitMinutes = 1;
  writeFileSync(testInfo.outputPath("flat.json"), JSON.stringify(pack));
  await world.start(testInfo.outputPath("flat.json"), ["game.turn_seconds=1"]);
  const ada = await world.guest("Ada", SMALL_PHONE);
  await expect(ada.page.getByRole("banner").getByRole("timer")).toBeInViewport({ ratio: 1 });
  await audit(ada.page, "timed");
  await expect(ada.title).toHaveText("Time is up", { timeout: 90_000 });
  await expect(ada.stage).toContainText("Aunt Meg is home.");
  await audit(ada.page, "time-up");
  await ada.press(ada.button("Play on in overtime"));
  await ada.type("input 1985;north");
  await expect(ada.stage).toContainText("In overtime");
});

test("any accent is made readable, and one that is already is left alone", () => {
  expect(readable("#000")).toMatch(/^light-dark\(rgb\(0 0 0\), rgb\((16\d) \1 \1\)\)$/);
  expect(readable("#ffffff")).toMatch(/^light-dark\(rgb\((9\d) \1 \1\), rgb\(255 255 255\)\)$/);
});
