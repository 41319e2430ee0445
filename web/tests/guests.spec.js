// Who someone comes in as, and where they land.
import { audit } from "./support/audit.js";
import { PHONE, expect, test } from "./support/fixtures.js";
import { thing } from "./support/moves.js";
import { walkthrough } from "./support/server.js";

async function knock(world, name) {
  const visitor = await world.visitor(PHONE);
  await visitor.page.goto("./");
  await visitor.page.getByLabel("Name").fill(name);
  await visitor.press(visitor.button("Enter the hold"));
  return visitor;
}

test("a guest belongs to their browser, and a link carries them to another", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  const other = await knock(world, "ada");
  await expect(other.page.getByRole("alert")).toContainText("another browser");

  await ada.menu("Quit");
  await ada.press(ada.button("Come in again"));
  await audit(ada.page, "own-guests");
  await ada.press(ada.button("Play as Ada"));
  await ada.inPlay();
  await ada.menu("Account and settings", "Play on another device");
  await audit(ada.page, "carry");
  await other.page.goto(await ada.sheet.getByLabel("Your own link").inputValue());
  await other.inPlay();
  await expect(other.log).toContainText("Welcome back, Ada");
  expect(other.page.url()).not.toContain("guest=");
});

test("the form asks before it takes a guest who comes back by name", async ({ world }) => {
  await world.start();
  const bo = await world.telnet("Bo");
  const visitor = await knock(world, "Bo");
  await expect(visitor.title).toHaveText("Is that you?");
  await audit(visitor.page, "is-that-you");
  await visitor.press(visitor.button("No, choose another name"));
  await visitor.page.getByLabel("Name").fill("Bo");
  await visitor.press(visitor.button("Enter the hold"));
  expect(bo.heard).not.toContain("somewhere else");
  await visitor.press(visitor.button("Yes, that is me"));
  await visitor.inPlay();
  await bo.hears("somewhere else");
});

test("an invitation's link is the host's, and leads nowhere but to the party", async ({ world }) => {
  await world.start(undefined, ["access.web_url=https://hold.example/play"]);
  const ada = await world.guest("Ada");
  await ada.type("delve new tutorial");
  await ada.menu("Invite a friend");
  const link = new URL(await ada.sheet.getByLabel("Invitation link").inputValue());
  expect(link.origin + link.pathname).toBe("https://hold.example/play/");
  await ada.press(ada.button("Copy link", ada.sheet));
  await expect(ada.button("Copied", ada.sheet)).toBeVisible();

  const bo = await world.visitor(PHONE);
  await bo.page.goto(`./${link.search}`);
  await bo.enter("Bo");
  await expect(thing(bo, "Ada")).toBeVisible();
  expect(bo.frames.filter(({ type }) => type === "delve")).toHaveLength(1);
  expect(bo.page.url()).not.toContain("join=");
});

test("a newcomer to a half-done tutorial is offered a fresh one", async ({ world }) => {
  await world.start("tutorial");
  const bo = await world.telnet("Bo");
  const route = walkthrough("tutorial", "warrior");
  for (const line of route.slice(0, route.length / 2)) bo.send(line);
  await bo.hears("SOLVED]");
  const ada = await world.guest("Ada", PHONE);
  await expect(ada.button("Start a fresh one", ada.notice)).toBeInViewport({ ratio: 1 });
  await audit(ada.page, "offer");
  await ada.page.reload();
  await ada.inPlay();
  await ada.press(ada.button("Start a fresh one", ada.notice));
  await expect(ada.notice).toHaveCount(0);
  expect(ada.panel("journal").solved).toEqual([]);
});

test("an invitation that leads nowhere is explained until that is dismissed", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  await ada.page.goto("./?join=NOSUCH");
  await expect(ada.notice).toContainText("No delve has that code");
  await ada.press(ada.button("Dismiss", ada.notice));
  await expect(ada.notice).toHaveCount(0);
});

test("the tutorial's tips never tell someone who taps to type", async ({ world }) => {
  await world.start("tutorial");
  const ada = await world.guest("Ada");
  const tips = new Set();
  for (const line of walkthrough("tutorial", "scholar")) {
    for (const tip of await ada.stage.locator(".of-room ~ .callout").allTextContents()) tips.add(tip);
    await ada.type(line);
  }
  expect(tips.size).toBeGreaterThan(8);
  expect([...tips].join(" ")).not.toMatch(/\btyp(e|ing)\b|\bcommands?\b/i);
});
