// Nothing that is said or done to a player goes unseen, even while they are cut off or put out.
import { audit } from "./support/audit.js";
import { PHONE, expect, test } from "./support/fixtures.js";
import { faultyProxy } from "./support/proxy.js";
import { WORKSHOP, walkthrough } from "./support/server.js";

const said = (player) => player.talk.locator(".said bdi");

for (const how of ["cut", "fade"]) {
  test(`after a network's ${how}, the talk, a tell, the recap and the ending all arrive, once`, async ({
    world,
  }) => {
    await world.start();
    const ada = await world.guestAfar("Ada", PHONE);
    const bo = await world.telnet("Bo");
    bo.send("party before");
    await expect(ada.dock).toContainText("before");

    ada.network[how]();
    bo.send("say in the room");
    bo.send("tell Ada in private");
    for (const line of walkthrough(WORKSHOP, "warrior")) bo.send(line);
    bo.send("party we are through");
    await bo.hears("we are through");
    ada.network.mend();
    await ada.page.evaluate(() => dispatchEvent(new Event("online")));

    await expect(ada.stage).toContainText("Dungeon complete");
    await expect(said(ada)).toHaveText(["before", "in the room", "in private", "we are through"]);
    await expect(ada.log).toContainText("Before that came");
    await expect(ada.page.locator(".to-talk .unread-count")).toHaveText(/: 4$/);
    await ada.page.reload();
    await ada.inPlay();
    await expect(said(ada)).toHaveCount(4);
  });
}

test("earlier talk is fetched into a new window, after a restart", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada");
  for (const words of ["one", "two"]) await ada.type(`party ${words}`);
  await world.server.stop("SIGTERM");
  await ada.page.goto("about:blank");
  await world.server.start();
  const page = await ada.page.context().newPage();
  await page.goto("./");
  await page.getByRole("button", { name: "Earlier talk" }).click();
  await expect(page.locator(".said bdi")).toHaveText(["one", "two"]);
  await expect(page.locator(".said time")).toHaveCount(2);
  await expect(page).not.toHaveTitle(/^\(/);
});

test("whoever is put out is told why, and a banned browser lets someone else in", async ({ world }) => {
  await world.start();
  const hild = await world.host();
  const ada = await world.guest("Ada", PHONE);
  hild.send("kick Ada");
  await expect(ada.stage).toContainText("The host has disconnected you.");
  await ada.press(ada.button("Play here as Ada"));
  await ada.inPlay();

  hild.send("ban Ada");
  await expect(ada.stage).toContainText("You are banned");
  await ada.page.reload();
  await expect(ada.stage).toContainText("You are banned");
  await audit(ada.page, "banned");
  await ada.press(ada.button("Come in as someone else"));
  await ada.enter("Cy");

  hild.send("newpassword Cy");
  await expect(ada.stage).toContainText("has reset your password");
  await ada.press(ada.button("Come in again"));
  await ada.enter("Di");

  await ada.menu("Account and settings", "Delete this character");
  await ada.sheet.getByRole("textbox").fill("Di");
  await ada.press(ada.button("Continue", ada.sheet));
  await expect(ada.stage).toContainText("has been deleted");
  await expect(ada.stage).not.toContainText("keep your place");
  await ada.press(ada.button("Come in again"));
  await expect(ada.button(/^Play as /)).toHaveText(["Play as Ada"]);
});

for (const [header, cause] of [
  ["host", "pass on the Host header"],
  ["upgrade", "pass on the Upgrade"],
]) {
  test(`a proxy that drops ${header} is named on the page and in the log`, async ({ world }) => {
    await world.start();
    const network = await faultyProxy(world.server.ports.http, header);
    const ada = Object.assign(await world.visitor({ ...PHONE, baseURL: network.url }), { network });
    await ada.page.goto("./");
    await expect(ada.stage.getByRole("status")).toContainText(cause);
    await expect(ada.stage.getByRole("status")).toBeInViewport({ ratio: 1 });
    expect(world.server.logged).toContain(cause);
  });
}

test("a server that is down is not blamed on a proxy", async ({ world }) => {
  await world.start();
  const ada = await world.visitor();
  await ada.page.goto("./");
  await expect(ada.page.getByLabel("Name")).toBeVisible();
  await world.server.stop("SIGKILL");
  await expect(ada.stage.getByRole("status")).toContainText("not answering");
  await world.server.start();
  await expect(ada.stage.getByRole("status")).toHaveCount(0);
  await ada.enter("Ada");
});
