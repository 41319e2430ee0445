import { tooWide } from "./support/audit.js";
import { DESKTOP, PHONE, expect, test } from "./support/fixtures.js";
import { dial, go, open, thing } from "./support/moves.js";

test("two browsers and a telnet player work on one puzzle", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", DESKTOP);
  const bo = await world.guest("Bo", PHONE);
  const cy = await world.telnet("Cy");
  await expect(thing(ada, "Cy")).toBeVisible();
  await expect(ada.page.locator(".party li")).toHaveCount(3);

  await open(ada, "Chimes");
  await go(bo, "north");
  await expect(bo.title).toHaveText("Chimes");
  await ada.press(ada.button("dawn"));
  await expect(bo.stage).toContainText("1 of 3 steps");
  await expect(bo.stage.getByRole("timer")).toContainText(/\d+ s/);
  await cy.hears("[Step 1/3 correct]");
  cy.send("activate noon");
  await expect(ada.stage).toContainText("2 of 3 steps");
  await bo.press(bo.button("dusk"));
  await cy.hears("[PUZZLE SOLVED]");
  await expect(ada.log).toContainText("[PUZZLE SOLVED]");

  await go(bo, "north");
  await expect(ada.page.getByRole("button", { name: /^Office;.*Bo$/ })).toBeVisible();
  await ada.press(ada.page.getByRole("button", { name: /^Office;/ }));
  await expect(ada.title).toHaveText("Office");

  await open(ada, "Safe");
  await open(bo, "Safe");
  await dial(bo, "37000");
  await expect(ada.stage).toContainText("4 of 5 tries left");
  await expect(ada.stage.locator(".guesses")).toContainText("2 elsewhere");
});

test("approach cards give the odds, and everyone sees the dice and the alert", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", DESKTOP, "Warrior");
  const bo = await world.guest("Bo", DESKTOP, "Scholar");
  for (const line of ["activate dawn", "activate noon", "activate dusk", "north"]) await ada.type(line);
  await go(bo, "north");
  await open(ada, "Safe");
  await open(bo, "Safe");
  for (const player of [ada, bo]) await player.press(player.button("Other ways"));

  const card = ada.stage.locator(".approach", { hasText: "Prise the Hinges" });
  for (const fact of ["MIGHT", "DC 5", "6d10", "63%", "3 min", "Loud", "May jam the bolts"])
    await expect(card).toContainText(fact);
  await expect(card.locator(".noise .lit")).toHaveCount(8);
  await expect(ada.stage.locator(".approach", { hasText: "Oil the Bolts" })).toContainText("Needs: Oil Can");
  await expect(ada.stage.locator(".specialist")).toHaveCount(0);
  await expect(bo.stage.locator(".specialist")).toContainText("Scrap-Tinker");

  // The Scholar's two dice soon fumble, and this approach is harder for it.
  const roll = bo.button(/^Roll( again)?: Prise the Hinges$/);
  await expect(async () => {
    await bo.press(roll);
    expect(bo.frames.findLast(({ type }) => type === "roll").result).toBe("fumble");
  }).toPass({ intervals: [0] });
  await expect(card).toContainText("Penalised");
  await expect(ada.page.locator(".alert .lit").first()).toBeVisible();

  const rolls = ada.frames.filter(({ type }) => type === "roll");
  const faces = rolls.flatMap((each) => each.faces);
  await expect(ada.log.locator(".die")).toHaveText(faces.map(String));
  await expect(ada.log.locator(".die.hit")).toHaveCount(faces.filter((face) => face >= 8).length);
});

test("players' words stay text", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  const cy = await world.telnet("Cy");
  const route = [
    "activate dawn",
    "activate noon",
    "activate dusk",
    "north",
    "input 73519",
    "north",
    "pattern XO.OXO.OX",
    "east",
  ];
  for (const line of route) await ada.type(line);
  for (const line of ["north", "north", "east"]) cy.send(line);
  await open(ada, "Brass Porter");

  const hostile = "<img src=x onerror=alert(1)> `quit` &amp;";
  for (const verb of ["say", "emote", "party", "tell Ada", "answer"]) cy.send(`${verb} ${hostile}`);
  cy.send(`say ${"W".repeat(200)}`);
  await expect(ada.talk).toContainText("WWWW");
  await expect(ada.page.locator(".feed bdi", { hasText: hostile })).toHaveCount(5);
  await expect(ada.page.locator("img")).toHaveCount(0);
  await expect(ada.button("quit", ada.page)).toHaveCount(0);
  await ada.tab("Chat");
  expect(await ada.page.evaluate(tooWide)).toEqual([]);
});
