// Nothing that is said or done to a player goes unseen, and what the page says is true.
import { audit } from "./support/audit.js";
import { DESKTOP, PHONE, expect, test } from "./support/fixtures.js";
import { dial, go, open } from "./support/moves.js";
import { MEETING, WAREHOUSE } from "./support/server.js";

const WHOLLY = { ratio: 0.99 };
const secondsOn = async (timer) => parseInt(await timer.textContent());

for (const [size, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`danger stands on a ${size}'s screen, with what can be done`, async ({ world }) => {
    await world.start(WAREHOUSE);
    const ada = await world.guest("Ada", options);
    await go(ada, "south");
    await open(ada, "Watchman");
    for (const guess of ["teapot", "herring"]) await ada.type(`answer ${guess}`);
    await expect(ada.button("Hide", ada.notice)).toBeInViewport(WHOLLY);
    await expect(ada.button("Attack", ada.notice)).toBeInViewport(WHOLLY);
    await audit(ada.page, "danger");
    await ada.menu("Help");
    await expect(ada.button("Hide", ada.sheet)).toBeInViewport(WHOLLY);
    await ada.press(ada.button("Close", ada.sheet));
    await go(ada, "north");
    await expect(ada.notice).toHaveCount(0);
  });
}

test("a friend who is down is reached and revived from the notice and the party list", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const bo = await world.guest("Bo", PHONE, "Tank");
  await go(ada, "east");
  await open(ada, "Iron Hatch");
  await bo.tab("Map");
  const roll = ada.button(/^Roll( again)?: Heave at It$/);
  await expect(async () => {
    await ada.press(roll);
    expect(ada.panel("status").hp).toBe(0);
  }).toPass({ intervals: [0] });

  await expect(roll).toBeDisabled();
  await expect(ada.stage.locator(".die")).toHaveCount(0);
  await expect(ada.notice).toContainText(/down/i);
  await expect(ada.notice.getByRole("timer")).toBeInViewport(WHOLLY);
  await expect(bo.notice).toContainText("Ada is down");
  await expect(bo.page.locator(".party .down")).toContainText("down");
  await bo.press(bo.notice.getByRole("button"));
  await bo.tab("Map");
  await bo.press(bo.page.locator(".party .down").getByRole("button", { name: /^Revive/ }));
  await expect(ada.notice).toHaveCount(0);
  await expect(roll).toBeEnabled();
});

test("talk and a friend's move come into view whatever a phone has on show", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const bo = await world.telnet("Bo");
  const screens = {
    room: () => {},
    board: () => open(ada, "Quiver"),
    map: () => ada.tab("Map"),
    story: () => ada.tab("Story"),
    chat: () => ada.tab("Chat"),
    help: () => ada.menu("Help"),
  };
  for (const [index, [name, show]] of Object.entries(screens).entries()) {
    await show();
    bo.send(`tell Ada seen from the ${name}`);
    bo.send(`tap a${index + 1}`);
    const front = name === "help" ? ada.sheet : ada.page.locator(".dock, .feed");
    for (const text of [`seen from the ${name}`, `taps a${index + 1}`])
      await expect(front.getByText(text).filter({ visible: true }), name).toBeInViewport({ ratio: 0.9 });
  }
});

test("what comes while a sheet is being fetched is shown over it", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const bo = await world.telnet("Bo");
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await ada.page.route("**/sheets/help.js", (route) => held.then(() => route.fallback()));
  await ada.menu("Help");
  bo.send("tell Ada in the meantime");
  bo.send("tap a1");
  await expect(ada.dock).toContainText("taps a1");
  release();
  await expect(ada.sheet).toContainText("How to play");
  for (const text of ["in the meantime", "taps a1"]) await expect(ada.sheet.getByText(text)).toBeInViewport();
});

test("what has not been on show is counted until it has, across a reload", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const bo = await world.telnet("Bo");
  const count = (name) => ada.page.locator(`.to-${name} .unread-count`);
  await open(ada, "Quiver");
  await expect(count("log")).toHaveCount(0);
  for (const row of [1, 2, 3, 4, 5, 6, 7]) bo.send(`tap a${row}`);
  for (const words of ["one", "two", "three"]) bo.send(`party ${words}`);
  await expect(count("talk")).toHaveText(/: 3$/);
  // The dock has room for the last three.
  await expect(count("log")).toHaveText(/: [1-4]$/);

  await ada.page.reload();
  await ada.inPlay();
  await expect(count("talk")).toHaveText(/: 3$/);
  await ada.tab("Chat");
  await expect(ada.talk.getByText("one", { exact: true })).toBeInViewport(WHOLLY);
  await expect(count("talk")).toHaveCount(0);
  await ada.tab("Story");
  await expect(ada.log.getByText("taps a1")).toBeInViewport(WHOLLY);
  await expect(count("log")).toHaveCount(0);
});

test("the story follows after a long reply and a reload, and waits only for someone who scrolled back", async ({
  world,
}) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada");
  const bo = await world.telnet("Bo");
  await ada.type("help powers");
  await expect(ada.log.getByRole("heading", { name: "Powers" })).toBeInViewport();
  bo.send("tap a1");
  await expect(ada.log.getByText("taps a1")).toBeInViewport(WHOLLY);
  await ada.page.reload();
  await ada.inPlay();
  bo.send("tap a2");
  await expect(ada.log.getByText("taps a2")).toBeInViewport(WHOLLY);

  await ada.log.hover();
  await ada.page.mouse.wheel(0, -600);
  await expect(ada.button("Latest", ada.page)).toBeVisible();
  bo.send("tap a3");
  await expect(ada.button("1 new", ada.page)).toBeVisible();
  await expect(ada.log.getByText("taps a3")).not.toBeInViewport();
  await ada.press(ada.button("1 new", ada.page));
  await expect(ada.log.getByText("taps a3")).toBeInViewport(WHOLLY);
});

test("a reply too long for the dock opens whole, and being put out of a delve stays in sight", async ({
  world,
}) => {
  await world.start("campaign");
  const bo = await world.telnet("Bo");
  const ada = await world.guest("Ada", PHONE);
  ada.skims = false;
  await go(ada, "down");
  await expect(ada.sheet).toContainText("There are three works");
  await expect(ada.sheet).not.toContainText(/\btype\b|TEXT/i);
  await audit(ada.page, "reply");
  await ada.press(ada.button("Continue", ada.sheet));

  bo.send("delve new tutorial");
  bo.send("invite");
  await bo.hears("brings a friend");
  await ada.type(bo.heard.match(/join \S+/)[0].replaceAll("`", ""));
  bo.send("kick Ada");
  await expect(ada.title).toHaveText("Stairhead");
  await expect(ada.notice.getByText("Bo has put you out")).toBeInViewport(WHOLLY);
  await expect(ada.dock.locator(".news")).not.toContainText("Bo has put you out");
  bo.send("readmit Ada");
  await expect(ada.notice).toContainText("Bo has let you back");
  await expect(ada.button("Your delves", ada.notice)).toBeInViewport(WHOLLY);
  bo.send("kick Ada");
  await expect(ada.dock.locator(".news")).toContainText("Bo has put you out");
  await expect(ada.notice).toHaveCount(0);
});

test("an invitation stands before the news of a kick, until it is cancelled", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const [bo, cy] = [await world.telnet("Bo"), await world.telnet("Cy")];
  for (const friend of [bo, cy]) {
    friend.send("delve new warehouse");
    await friend.hears("You lead this delve");
  }
  bo.send("invite Ada");
  await ada.press(ada.button("Join Bo", ada.notice));
  bo.send("kick Ada");
  await expect(ada.notice).toContainText("Bo has put you out");
  cy.send("invite Ada");
  await expect(ada.button("Join Cy", ada.notice)).toBeInViewport(WHOLLY);
  cy.send("invite revoke");
  await expect(ada.dock.locator(".news")).toContainText("The invitation from Cy is cancelled");
  await expect(ada.notice).toContainText("Bo has put you out");
});

test("the news of a kick goes no further than the next delve", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  const [bo, cy] = [await world.telnet("Bo"), await world.telnet("Cy")];
  bo.send("delve new warehouse;invite Ada");
  await ada.press(ada.button("Join Bo", ada.notice));
  await bo.hears("Ada joins");
  bo.send("kick Ada");
  await expect(ada.notice).toContainText("Bo has put you out");
  cy.send("tutorial;invite");
  await cy.hears("brings a friend");
  await ada.page.goto(`./?join=${cy.heard.match(/join ([\w-]+)/)[1]}`);
  await expect(ada.title).toHaveText("Snowed-in Porch");
  await expect(ada.notice).toHaveCount(0);
});

test("the wait for a failed lock counts down", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  await open(ada, "Safe");
  for (const code of ["1", "2"]) await dial(ada, code);
  const timer = ada.stage.locator(".nameplate").getByRole("timer");
  await expect(timer).toBeInViewport(WHOLLY);
  const first = await secondsOn(timer);
  expect(first).toBeLessThanOrEqual(30);
  await expect.poll(() => secondsOn(timer)).toBeLessThan(first - 1);
  await expect(ada.stage).not.toContainText("30 seconds");
});

test("stars are shown only when earned, and a board that earns none says so", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada");
  const bo = await world.guest("Bo", PHONE);
  const solve = async () => {
    for (
      let ring = 1, board;
      (board = ada.panel("puzzles").find(({ id }) => id === "trial")?.board);
      ring++
    ) {
      const { inner } = board.rings[ring - 1];
      const behind = (inner + inner).indexOf(board.rings[ring].outer);
      if (behind > 0) await ada.type(`twist ${ring + 1} +${behind} on trial`);
    }
  };
  await ada.type("trial 1 easy");
  await solve();
  await ada.type("trial 1 normal");
  await bo.type("trial join Ada");
  await expect(bo.stage).toContainText("Normal");
  await expect(bo.stage.locator(".stars")).toHaveCount(0);
  await solve();
  await expect(ada.stage.getByRole("img", { name: "Stars: 2 of 3" })).toBeVisible();
  await expect(bo.stage.getByText(/no star/)).toBeInViewport(WHOLLY);
  await expect(bo.stage.locator(".stars")).toHaveCount(0);
  await audit(bo.page, "no star");
});

test("whoever is waited for can regroup, and the scene opens on each phone", async ({ world }) => {
  await world.start(MEETING);
  const ada = await world.guest("Ada", PHONE);
  const bo = await world.guest("Bo", PHONE);
  await go(ada, "north");
  await expect(bo.notice).toContainText("waits for you");
  await bo.button("Regroup", bo.notice).tap();
  for (const player of [ada, bo]) {
    await expect(player.sheet).toContainText("A ladder comes down.");
    await player.button("Continue", player.sheet).tap();
    await expect(player.sheet).toHaveCount(0);
  }
});

test("a phone's latest lines leave the last delve behind, and the story keeps it", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  await ada.type("say the old plan");
  await ada.type("xyzzy");
  await expect(ada.dock).toContainText("the old plan");
  await expect(ada.dock).toContainText("heard it all before");
  await ada.type("delve new campaign");
  await expect(ada.dock).toContainText("You lead this delve");
  await expect(ada.dock).not.toContainText(/heard it all before|the old plan/);
  await ada.page.reload();
  await expect(ada.dock).toContainText("You lead this delve");
  await expect(ada.dock).not.toContainText(/heard it all before|the old plan/);
  await expect(ada.log).toContainText("heard it all before");
});

test("a phone's latest lines leave out a drawing, which the story keeps", async ({ world }) => {
  await world.start(WAREHOUSE);
  const ada = await world.guest("Ada", PHONE);
  await ada.type("delve new unclaimed");
  await expect(ada.log).toContainText("U N C L A I M E D");
  await expect(ada.dock).toContainText("You lead this delve");
  await expect(ada.dock).not.toContainText("U N C L A I M E D");
});
