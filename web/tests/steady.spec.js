// A board and its controls fit whole and never move, and unsent work is the player's own.
import { audit, outOfReach, tooWide } from "./support/audit.js";
import { DESKTOP, PHONE, SMALL_PHONE, expect, test } from "./support/fixtures.js";
import { cell, dial, go, open } from "./support/moves.js";
import { centreOf } from "./support/player.js";
import { WAREHOUSE } from "./support/server.js";

/** Each of the warehouse's boards, and a friend's move on it. */
const BOARDS = {
  Quiver: "tap a1",
  Wheel: "twist 2 +1",
  Mosaic: "swap a1 b1",
  Boiler: "adjust a +1",
  "Lamp Board": `pattern ${"X".repeat(25)}`,
  Safe: "input 11111111",
  Organ: "activate january",
  "Tool Hooks": "match awl = wood",
  Shelf: "arrange ton, grain, dram, ounce, pound, stone, quarter, bushel",
};

/** Has a friend do something, and waits until the page has been told. */
async function meanwhile(player, friend, line) {
  const words = `done ${player.frames.length}`;
  friend.send(line);
  friend.send(`party ${words}`);
  await expect(player.talk).toContainText(words);
}

const places = (player) =>
  player.stage.locator(".works :is(button:not(.faded), select, input)").evaluateAll((controls) =>
    controls.map((control) => {
      const { x, y, width, height } = control.getBoundingClientRect();
      return [x, y, width, height].map(Math.round).join();
    }),
  );

for (const [size, options] of Object.entries({
  desktop: DESKTOP,
  phone: PHONE,
  "small phone": SMALL_PHONE,
})) {
  test(`the largest boards fit a ${size} whole, and stay put while a friend plays and talks`, async ({
    world,
  }) => {
    await world.start(WAREHOUSE);
    const ada = await world.guest("Ada", options);
    const bo = await world.telnet("Bo");
    await ada.page.evaluate(() => document.fonts.ready);
    expect(await ada.page.evaluate(outOfReach), "five exits").toEqual([]);
    for (const [name, move] of Object.entries(BOARDS)) {
      await open(ada, name);
      const before = await places(ada);
      bo.send(`say ${"a long remark ".repeat(12)}`);
      await meanwhile(ada, bo, move);
      expect(await places(ada), name).toEqual(before);
      expect(await ada.page.evaluate(outOfReach), name).toEqual([]);
      expect(await ada.page.evaluate(tooWide), name).toEqual([]);
    }
  });
}

test("every tap at a place measured beforehand reaches its arrow, and the picture is never covered", async ({
  world,
}) => {
  await world.start(WAREHOUSE);
  const ada = await world.guestAfar("Ada", PHONE);
  const bo = await world.telnet("Bo");
  await open(ada, "Quiver");
  const painted = () =>
    ada.stage.locator(".mural path").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));
  const atFirst = await painted();
  await audit(ada.page, "large arrows");

  const names = [1, 2, 3, 4, 5, 6, 7].flatMap((row) => [..."abcdhgfe"].map((column) => column + row));
  const spots = await Promise.all(names.map((name) => centreOf(cell(ada, name))));
  await ada.settled();
  ada.network.delay = 150;
  for (const [index, spot] of spots.entries()) {
    if (index % 8 === 0)
      bo.send(`say That is ${index} of them, and there are plenty more where those came from.`);
    await ada.tapAt(spot);
  }
  await expect(ada.stage.locator(".revealed figcaption")).toBeInViewport({ ratio: 1 });
  expect(await painted()).toEqual(atFirst);
  expect(ada.commands.slice(-names.length)).toEqual(names.map((name) => `tap ${name} on quiver`));
  await audit(ada.page, "large arrows solved");
});

test("a swipe across the spiral makes no move", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  await open(ada, "Wheel");
  const sent = [...ada.commands];
  const { x, y } = await centreOf(ada.stage.locator(".wheel-of-rings"));
  const screen = await ada.page.context().newCDPSession(ada.page);
  for (const [type, down] of [["touchStart", 50], ["touchMove", 0], ["touchMove", -50], ["touchEnd"]])
    await screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: type === "touchEnd" ? [] : [{ x: x + 40, y: y + down }],
    });
  await expect(ada.button(/^Twist -\d/)).toBeVisible();
  expect(ada.commands).toEqual(sent);
});

test("an exit shows the whole of its room's name", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", SMALL_PHONE);
  for (const way of ["east", "west", "west", "east"]) await go(ada, way);
  await expect(ada.stage.locator(".exits").getByText("Cinder Yard of the Second Furnace")).toBeInViewport({
    ratio: 1,
  });
  await audit(ada.page, "five exits");
});

test("unsent work outlasts a friend's move, a look elsewhere and a reload", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const bo = await world.telnet("Bo");
  const partner = (symbol) => ada.stage.getByLabel(`Partner of ${symbol}`);
  const order = () => ada.stage.locator(".arrangement b").allTextContents();
  let arranged;
  const drafts = {
    "Lamp Board": [
      () => ada.press(cell(ada, "b2")),
      () => expect(ada.stage.locator("button.rune-cell:not(.tint-0)")).toHaveText(["O"]),
    ],
    Wheel: [
      async () => {
        await ada.press(ada.button("Ring 4"));
        await ada.press(ada.button("A notch clockwise"));
      },
      () => expect(ada.button("Twist +1")).toBeVisible(),
    ],
    Mosaic: [
      () => ada.press(cell(ada, "c3")),
      () => expect(cell(ada, "c3")).toHaveAttribute("aria-pressed", "true"),
    ],
    Safe: [
      () => ada.press(ada.button("Dial 2 up")),
      () => expect(ada.stage.getByRole("combobox").nth(1)).toHaveValue("1"),
    ],
    "Tool Hooks": [
      () => ada.pick(partner("pen"), "paper"),
      async () => {
        await expect(partner("pen")).toHaveValue("paper");
        await expect(partner("awl")).toHaveValue("wood");
      },
    ],
    Shelf: [
      async () => {
        await ada.press(ada.button(`Move ${(await order())[1]} earlier`));
        arranged = await order();
      },
      async () => expect(await order()).toEqual(arranged),
    ],
  };
  for (const [name, [prepare, check]] of Object.entries(drafts)) {
    await open(ada, name);
    await prepare();
    await meanwhile(ada, bo, BOARDS[name]);
    await check();
  }
  await ada.page.reload();
  await ada.inPlay();
  for (const [name, [, check]] of Object.entries(drafts)) {
    await open(ada, name);
    await check();
  }
});

test("a set pair can be cleared, and the others stay", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const paired = () =>
    ada
      .panel("puzzles")
      .find(({ id }) => id === "hooks")
      .board.paired.filter(Boolean);
  await ada.type("match awl = wood, pen = paper");
  await open(ada, "Tool Hooks");
  await ada.pick(ada.stage.getByLabel("Partner of awl"), "");
  await ada.press(ada.button("Set these pairs"));
  expect(paired()).toEqual(["paper"]);
  await ada.pick(ada.stage.getByLabel("Partner of pen"), "");
  await ada.press(ada.button("Clear the pairs"));
  expect(paired()).toEqual([]);
});

test("a refused answer stays in its field, which stays above the keyboard", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  await go(ada, "south");
  await open(ada, "Watchman");
  const field = ada.stage.getByRole("textbox");
  await field.fill("a door knocker");
  await ada.page.setViewportSize({ width: 360, height: 340 });
  await field.press("Enter");
  await expect(ada.dock).toContainText("Attempts: 1/2");
  await expect(field).toHaveValue("a door knocker");
  await expect(field).toBeInViewport({ ratio: 1 });
});

test("a fresh delve's dials are blank, and a desktop's journal stays open beside the lock", async ({
  world,
}) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada");
  await ada.press(ada.button("Journal", ada.page));
  await open(ada, "Safe");
  await expect(ada.page.getByRole("complementary", { name: "Journal" })).toBeVisible();
  await dial(ada, "7351");
  await ada.type("delve new warehouse");
  await open(ada, "Safe");
  await expect(ada.stage.getByRole("combobox").first()).toHaveValue("0");
});
