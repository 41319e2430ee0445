// Everything has a control, and there is nothing to type but talk, answers and codes.
import { audit } from "./support/audit.js";
import { PHONE, expect, test } from "./support/fixtures.js";
import { go, open, thing } from "./support/moves.js";
import { WAREHOUSE } from "./support/server.js";

test("the chat speaks to the room, the party or one person, a line a message", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guestAfar("Ada", PHONE);
  const [bo, cy] = [await world.telnet("Bo"), await world.telnet("Cy")];
  cy.send("north");
  await cy.hears("Storeroom");
  await ada.press(ada.dock.getByRole("button", { name: "Say something" }));
  const field = ada.page.getByLabel("Message", { exact: true });
  const speak = async (channel, words) => {
    await ada.press(ada.button(channel, ada.page));
    if (channel === "Private") await ada.pick(ada.page.getByLabel("Private to"), "Cy");
    await field.fill(words);
    await field.press("Enter");
    await ada.answered();
  };
  await speak("Room", "I am here");
  await speak("Private", "quit");
  await speak("Party", "hello");
  for (const friend of [bo, cy]) await friend.hears("hello");
  expect([bo, cy].map(({ heard }) => [/I am here/.test(heard), /tells you.*quit/.test(heard)])).toEqual([
    [true, false],
    [false, true],
  ]);
  await expect(ada.talk.locator(".said")).toHaveText([
    "Room You: I am here",
    "To Cy You: quit",
    "Party You: hello",
  ]);
  for (const said of await ada.talk.locator(".said").all())
    expect((await said.boundingBox()).height).toBeLessThan(32);

  ada.network.delay = 60_000;
  await field.fill("are you there?");
  await field.press("Enter");
  await expect(field).toHaveValue("");
  ada.network.cut();
  await expect(field).toHaveValue("are you there?");
  await expect(ada.notice).toContainText("Reconnecting");
  await audit(ada.page, "offline");
});

test("part of a stack is taken, given and dropped", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const bo = await world.telnet("Bo");
  bo.send("north");
  await go(ada, "north");
  const some = async (opener, more, act) => {
    await ada.press(ada.button(`${opener}: Nail`, ada.page));
    for (let left = more; left > 0; left--) await ada.press(ada.button("More", ada.sheet));
    await audit(ada.page, opener);
    await ada.press(ada.button(act, ada.sheet));
  };
  await some("Take some", 3, "Take 4");
  await ada.tab("Pack");
  await some("Give", 1, "Give to Bo");
  await some("Drop", 0, "Drop 1");
  expect(ada.panel("inventory").carried.find(({ name }) => name === "Nail").quantity).toBe(1);
  await ada.tab("Here");
  await expect(thing(ada, "Nail")).toContainText("×2");
});

test("a friend is assisted from the approach's card", async ({ world }) => {
  await world.start(WAREHOUSE);
  const [ada, bo] = [await world.guest("Ada", PHONE), await world.guest("Bo", PHONE)];
  for (const player of [ada, bo]) {
    await go(player, "east");
    await open(player, "Iron Hatch");
  }
  await expect(ada.stage.locator(".approach")).toContainText("2d10");
  const before = await ada.stage.locator(".approach").boundingBox();
  await bo.press(bo.stage.locator(".approach").getByRole("button", { name: /^Assist/ }));
  await expect(ada.stage.locator(".approach")).toContainText("helped by Bo");
  await expect(ada.stage.locator(".approach")).toContainText("3d10");
  await audit(ada.page, "assisted");

  (await world.telnet("Cy")).send("east");
  await ada.press(ada.button("Assist…"));
  await ada.press(ada.button("Assist Cy", ada.sheet));
  expect(ada.commands.at(-1)).toMatch(/^assist cy$/i);
  expect(await ada.stage.locator(".approach").boundingBox()).toEqual(before);
});

test("a far room on the map is walked to", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  for (const way of ["north", "north", "north"]) await go(ada, way);
  await ada.tab("Map");
  await ada.press(ada.page.getByRole("button", { name: /^Warehouse Floor/ }));
  await expect(ada.title).toHaveText("Warehouse Floor");
});

test("the browser's Back goes a step towards the room, and leaves the page only from there", async ({
  world,
}) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  const { page } = ada;
  const back = () => page.evaluate(() => history.back());
  const atBase = () => page.waitForFunction(() => !history.state?.depth);
  for (const line of ["activate dawn", "activate noon", "activate dusk", "north"]) await ada.type(line);
  await atBase();
  await open(ada, "Safe");
  await ada.press(ada.button("Other ways"));
  await back();
  await expect(ada.button("Try this code")).toBeVisible();
  await page.reload();
  await ada.inPlay();
  await back();
  await expect(ada.title).toHaveText("Office");

  await open(ada, "Safe");
  await ada.press(ada.button("Back to Office"));
  await atBase();
  await page.goBack();
  expect(page.url()).toBe("about:blank");
});

test("someone who only taps is never told what to type", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  await go(ada, "south");
  await open(ada, "Watchman");
  await go(ada, "north");
  await go(ada, "east");
  await open(ada, "Iron Hatch");
  await ada.press(ada.button(/^Roll( again)?: Heave at It$/));
  expect(JSON.stringify(ada.frames)).toMatch(/Type `answer TEXT`/);
  await expect(ada.log).not.toContainText(/\btype\b|TEXT|interact/i);
});
