import { audit } from "./support/audit.js";
import { DESKTOP, PHONE, expect, test } from "./support/fixtures.js";
import { go, open, thing } from "./support/moves.js";

const BUDGET_BYTES = 150_000;

test("a name and one tap lead into play, within the size budget and from one host", async ({ world }) => {
  test.skip(Boolean(process.env.RUNEHOLD_LIVE_FILES), "Only the server's own copy is compressed.");
  await world.start();
  const ada = await world.visitor(PHONE);
  const response = await ada.page.goto("./");
  const policy = response.headers()["content-security-policy"];
  expect(policy).toMatch(/default-src '(none|self)'/);
  expect(policy).not.toContain("unsafe");
  await ada.enter("Ada");
  await expect(ada.title).toHaveText("Belfry");

  const loads = await ada.page.evaluate(async () => {
    await document.fonts.ready;
    const entries = [
      ...performance.getEntriesByType("navigation"),
      ...performance.getEntriesByType("resource"),
    ];
    return entries.map(({ name, encodedBodySize }) => ({ name, bytes: encodedBodySize }));
  });
  expect(loads.filter(({ name, bytes }) => !name.startsWith(world.server.url) || bytes === 0)).toEqual([]);
  expect(loads.filter(({ name }) => name.includes("/event/"))).toEqual([]);
  const total = loads.reduce((sum, { bytes }) => sum + bytes, 0);
  console.log(`First load: ${total} bytes in ${loads.length} files`);
  expect(total).toBeLessThan(BUDGET_BYTES);
});

for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`each screen fits a ${size} and is accessible in both themes`, async ({ world }) => {
    await world.start();
    const ada = await world.visitor(options);
    const { page } = ada;
    const tab = (name) => ada.press(ada.button(name, page.getByRole("navigation")));
    await page.goto("./");
    await expect(page.getByLabel("Name")).toBeVisible();
    await audit(page, "entrance");
    await ada.enter("Ada", "Scholar");
    (await world.telnet("Bo")).send("say Shall we?");
    await expect(ada.talk).toContainText("Shall we?");
    await audit(page, "room");

    await ada.press(thing(ada, "Oil Can").getByRole("button").first());
    for (const part of ["dawn", "noon", "dusk"]) await ada.type(`activate ${part}`);
    await go(ada, "north");
    await open(ada, "Safe");
    await ada.press(ada.button(/hint/i));
    await expect(ada.stage).toContainText("fond of primes");
    await ada.press(ada.button("Other ways"));
    await ada.press(ada.button("Roll: Prise the Hinges"));
    await audit(page, "approaches");

    for (const [name, text] of [
      ["Map", "Belfry"],
      ["Pack", "Oil Can"],
      ["Journal", "fond of primes"],
    ]) {
      await tab(name);
      await expect(page.getByRole("complementary")).toContainText(text);
      await audit(page, name);
    }
    for (const name of size === "phone" ? ["Story", "Chat"] : []) {
      await ada.tab(name);
      await audit(page, name);
    }
    for (const item of [
      "Your character",
      "Dungeons",
      "Your delves",
      "Who is playing",
      "Account and settings",
      "Help",
    ]) {
      await ada.menu(item);
      await expect(ada.sheet.getByRole("heading", { level: 2 })).toBeInViewport();
      await audit(page, item);
      await ada.press(ada.button("Close", ada.sheet));
    }
    await ada.press(ada.button("Menu", page));
    await audit(page, "menu");
    await ada.press(ada.button("Quit", page));
    await expect(ada.button("Come in again")).toBeVisible();
    await audit(page, "parting");
  });
}

test("the command line has history and completion, and takes typing from anywhere", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada");
  const { keyboard } = ada.page;
  await keyboard.type("exam");
  await keyboard.press("Tab");
  await keyboard.type("chi");
  await keyboard.press("Tab");
  await expect(ada.input).toHaveValue("examine chimes ");
  await keyboard.press("Enter");
  await expect(ada.title).toHaveText("Chimes");
  await expect(ada.input).toBeFocused();

  await ada.type("look");
  await keyboard.type("say unfinished");
  for (const [key, line] of [
    ["ArrowUp", "look"],
    ["ArrowUp", "examine chimes "],
    ["ArrowDown", "look"],
    ["ArrowDown", "say unfinished"],
  ]) {
    await keyboard.press(key);
    await expect(ada.input).toHaveValue(line);
  }
  await keyboard.press("Tab");
  await expect(ada.input).not.toBeFocused();
  await ada.input.press("Escape");
  await keyboard.press("Escape");
  await expect(ada.title).toBeFocused();
});

test("a command in the game's text runs when tapped, and one with a placeholder waits to be filled in", async ({
  world,
}) => {
  await world.start();
  const ada = await world.guest("Ada");
  await ada.type("lok");
  await ada.press(ada.button("look", ada.log).last());
  expect(ada.commands.at(-1)).toBe("look");

  await ada.type("help trial");
  await ada.press(ada.button("trial join NAME", ada.log).last());
  await ada.page.keyboard.type("Bo");
  await expect(ada.input).toHaveValue("trial join Bo");
});

test("the input stays above a phone's keyboard, uncorrected", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  await ada.tab("Story");
  await ada.input.tap();
  await ada.page.setViewportSize({ width: 360, height: 380 });
  await expect(ada.input).toBeInViewport({ ratio: 1 });
  await expect(ada.log).toBeInViewport({ ratio: 1 });
  for (const [name, value] of Object.entries({
    autocorrect: "off",
    autocapitalize: "none",
    spellcheck: "false",
  })) {
    await expect(ada.input).toHaveAttribute(name, value);
  }
});

test("the theme and the sounds can be chosen, and reduced motion is honoured", async ({ world }) => {
  await world.start();
  const ada = await world.visitor({ ...DESKTOP, colorScheme: "light" });
  const { page } = ada;
  await page.addInitScript(() => {
    window.tones = 0;
    OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => window.tones++;
  });
  await page.goto("./");
  await ada.enter("Ada");
  for (const line of ["activate dawn", "activate noon", "activate dusk", "north"]) await ada.type(line);
  expect(await page.evaluate(() => window.tones)).toBeGreaterThan(0);

  await ada.menu("Account and settings");
  await ada.press(ada.button("Dark", page));
  await page.getByLabel("Sounds").uncheck();
  await page.reload();
  await ada.inPlay();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await ada.type("force safe");
  await expect(ada.log.locator(".die").first()).toHaveCSS("animation-name", "none");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(ada.log.locator(".die").first()).toHaveCSS("animation-name", "tumble");
  await ada.type("input 73519");
  await expect(ada.log.getByText("[PUZZLE SOLVED]")).toHaveCount(2);
  expect(await page.evaluate(() => window.tones)).toBe(0);
});
