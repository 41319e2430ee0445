// One tap is one act, and what is typed goes only where it was meant to.
import { audit } from "./support/audit.js";
import { DESKTOP, PHONE, expect, test } from "./support/fixtures.js";
import { go, open, thing } from "./support/moves.js";
import { centreOf } from "./support/player.js";
import { WAREHOUSE } from "./support/server.js";

/** Taps a control's place twice, and gives the commands that this sent. */
async function doubleTap(player, control) {
  await control.scrollIntoViewIfNeeded();
  await player.settled();
  const [spot, before] = [await centreOf(control), player.commands.length];
  // The page's clock is held, so that the two are a double tap however slow this machine is.
  // Playwright's paused clock will not do: it sometimes runs timers on.
  await player.page.evaluate(() => {
    const held = performance.now();
    performance.now = () => held;
  });
  await player.tapAt(spot);
  await expect(player.page.locator(".play")).toHaveAttribute("data-pending", "0");
  await player.tapAt(spot);
  await player.page.evaluate(() => delete performance.now);
  await player.settled();
  return player.commands.slice(before);
}

for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a double tap on a ${size} is one act, though a dial takes both`, async ({ world }) => {
    await world.start(WAREHOUSE);
    const ada = await world.guest("Ada", options);
    await open(ada, "Organ");
    expect(await doubleTap(ada, ada.button("january"))).toEqual(["activate january on organ"]);
    await open(ada, "Safe");
    await doubleTap(ada, ada.button("Dial 1 up"));
    await expect(ada.stage.getByRole("combobox").first()).toHaveValue("2");
    expect(await doubleTap(ada, ada.button("Try this code"))).toHaveLength(1);

    await go(ada, "north");
    expect(await doubleTap(ada, ada.button(/^North /))).toEqual(["north"]);
    await go(ada, "south");
    await ada.type("take all");
    await ada.tab("Pack");
    expect(await doubleTap(ada, ada.button("Drop: Chalk", ada.page))).toEqual(["drop chalk"]);
    await ada.menu("Dungeons");
    expect(await doubleTap(ada, ada.button("Start afresh: The Warehouse", ada.sheet))).toHaveLength(1);
  });
}

test("a second tap while a slow network has yet to answer is no second act", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guestAfar("Ada", PHONE);
  await go(ada, "north");
  await ada.settled();
  const spot = await centreOf(ada.button(/^North /));
  ada.network.delay = 4000;
  await ada.tapAt(spot);
  await ada.page.waitForTimeout(700);
  await ada.tapAt(spot);
  await ada.settled();
  await expect(ada.title).toHaveText("Attic");
});

test("an item that a friend takes leaves its place empty", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const bo = await world.telnet("Bo");
  await go(ada, "north");
  const before = await centreOf(thing(ada, "Twine"));
  for (const line of ["north", "take chalk"]) bo.send(line);
  await expect(thing(ada, "Chalk")).toHaveCount(0);
  expect(await centreOf(thing(ada, "Twine"))).toEqual(before);
});

test("an answer of spaces is not sent", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  await go(ada, "south");
  await open(ada, "Watchman");
  const field = ada.stage.getByRole("textbox");
  for (const text of ["   ", "latchkey"]) {
    await field.fill(text);
    await field.press("Enter");
  }
  await expect(ada.stage).toContainText("Solved");
  expect(ada.commands.filter((command) => command.startsWith("answer"))).toEqual([
    "answer latchkey on watchman",
  ]);
});

test("a password is asked for in a form that takes nothing else, and can be cancelled", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guestAfar("Ada", PHONE);
  const quiver = await centreOf(thing(ada, "Quiver"));
  const field = ada.sheet.locator("input[type=password]");
  const isGuest = () => ada.frames.findLast(({ type }) => type === "loggedIn").guest;

  // One tap lands before the question has arrived, and one after.
  await ada.menu("Account and settings");
  ada.network.delay = 2000;
  await ada.button("Add a password", ada.sheet).press("Enter");
  await ada.tapAt(quiver);
  await expect(field).toBeFocused();
  ada.network.delay = 0;
  await ada.settled();
  await ada.tapAt(quiver);
  await audit(ada.page, "password");
  expect(ada.commands.at(-1)).toBe("register");

  await field.fill("a whole secret");
  await ada.press(ada.button("Continue", ada.sheet));
  await expect(ada.sheet).toContainText("again");
  await ada.press(ada.button("Cancel", ada.sheet));
  await open(ada, "Quiver");
  expect(isGuest()).toBe(true);
  await expect(ada.log).not.toContainText(/match|characters/);

  await ada.menu("Account and settings", "Add a password");
  for (const label of ["New password", "The same password again"]) {
    await ada.sheet.getByLabel(label).fill("a whole secret");
    await field.press("Enter");
  }
  await expect.poll(isGuest).toBe(false);
  await ada.page.reload();
  await ada.inPlay();
  expect(
    await ada.page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.body.textContent])),
  ).not.toContain("secret");
});

test("a password that the network cuts short goes nowhere", async ({ world }) => {
  await world.start();
  const ada = await world.guestAfar("Ada");
  const { keyboard } = ada.page;
  await ada.type("register");
  await keyboard.type("first-half-");
  ada.network.cut();
  await expect(ada.sheet).toContainText("connection dropped");
  ada.network.mend();
  await expect(ada.page.locator(".link")).toHaveText("Connected");
  await keyboard.type("second-half\n");
  await expect(ada.sheet.locator("input[type=password]")).toHaveValue("first-half-second-half");

  await ada.press(ada.button("Cancel", ada.sheet));
  await ada.type("look");
  expect(ada.commands.slice(-2)).toEqual(["register", "look"]);
  await expect(ada.page.locator("body")).not.toContainText("half");
});

test("the next person at a browser finds nothing of the last", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada");
  await world.telnet("Bo");
  await ada.type("tell Bo the butler did it");
  await ada.page.getByLabel("Message", { exact: true }).fill("and the butler knows");
  await ada.page.reload();
  await ada.inPlay();
  await ada.menu("Quit");
  await ada.press(ada.button("Come in again"));
  await ada.enter("Cy");
  await ada.input.press("ArrowUp");
  await expect(ada.input).toHaveValue("");
  await expect(ada.page.getByLabel("Message", { exact: true })).toHaveValue("");
  expect(
    await ada.page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.body.textContent])),
  ).not.toContain("butler");
});

test("a friend who walks out leaves their place in the sheet for giving", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  const [bo] = [await world.telnet("Bo"), await world.telnet("Cy")];
  await ada.type("take all");
  await ada.tab("Pack");
  await ada.press(ada.button("Give: Oil Can", ada.page));
  const before = await ada.button("Give to Cy", ada.sheet).boundingBox();
  bo.send("quit");
  await expect(ada.button("Give to Bo", ada.sheet)).toBeDisabled();
  expect(await ada.button("Give to Cy", ada.sheet).boundingBox()).toEqual(before);
});
