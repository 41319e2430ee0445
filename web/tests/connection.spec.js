import { PHONE, expect, test } from "./support/fixtures.js";
import { open } from "./support/moves.js";

test("a reload restores the puzzle and the log, and sends nothing again", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  await open(ada, "Chimes");
  await ada.press(ada.button("dawn"));
  const sent = [...ada.commands];

  await ada.page.reload();
  await ada.inPlay();
  await expect(ada.title).toHaveText("Chimes");
  await expect(ada.stage).toContainText("1 of 3 steps");
  await expect(ada.log).toContainText("[Step 1/3 correct]");
  expect(ada.commands).toEqual(sent);
});

for (const signal of /** @type {const} */ (["SIGTERM", "SIGKILL"])) {
  test(`the page comes back by itself after the server's ${signal}`, async ({ world }) => {
    await world.start();
    const ada = await world.guest("Ada");
    await open(ada, "Chimes");
    await ada.press(ada.button("dawn"));
    const sent = [...ada.commands];

    await world.server.stop(signal);
    await expect(ada.page.locator(".link")).toHaveText("Reconnecting…");
    await ada.type("activate noon");
    await expect(ada.log).toContainText("not sent");
    await expect(ada.input).toHaveValue("activate noon");

    await world.server.start();
    await expect(ada.page.locator(".link")).toHaveText("Connected");
    await expect(ada.stage).toContainText("1 of 3 steps");
    expect(ada.commands).toEqual(sent);
    await ada.input.press("Enter");
    await expect(ada.stage).toContainText("2 of 3 steps");
  });
}

test("a socket that goes silent is replaced, and its unanswered command is not sent again", async ({
  world,
}) => {
  await world.start();
  const ada = await world.visitor(PHONE);
  const lines = [];
  await ada.page.clock.install();
  await ada.page.routeWebSocket(/\/ws$/, (page) => {
    const line = { deaf: false, sent: [] };
    const server = page.connectToServer();
    lines.push(line);
    page.onMessage((message) => line.sent.push(JSON.parse(message)) && server.send(message));
    server.onMessage((message) => line.deaf || page.send(message));
  });
  await ada.page.goto("./");
  await ada.enter("Ada");
  const cy = await world.telnet("Cy");
  await open(ada, "Chimes");

  lines[0].deaf = true;
  await ada.button("dawn").tap();
  await cy.hears("[Step 1/3 correct]");
  await ada.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await ada.page.clock.fastForward(11_000);

  await expect(ada.stage).toContainText("1 of 3 steps");
  await expect(ada.log).toContainText("will not be sent again");
  expect(lines[1].sent.map(({ type }) => type).filter((type) => type !== "ping")).toEqual([
    "hello",
    "resume",
  ]);
});

test("a second window takes over, and the first does not fight back", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada");
  const second = await ada.page.context().newPage();
  await second.goto("./");
  await expect(second.getByRole("main")).toContainText("Belfry");
  await expect(ada.stage).toContainText("another window");

  await ada.press(ada.button("Play here as Ada"));
  await ada.inPlay();
  await expect(second.getByRole("main")).toContainText("another window");
});

test("an account is made, left and entered again, and its password is never shown or kept", async ({
  world,
}) => {
  const password = "nine-worlds-1";
  await world.start();
  const ada = await world.visitor();
  const submit = async (way, secret, action) => {
    await ada.press(ada.button(way));
    await ada.page.getByLabel("Name").fill("Ada");
    await ada.page.getByLabel("Password").fill(secret);
    await ada.press(ada.button(action));
  };
  await ada.page.goto("./");
  await submit("New account", password, "Create and enter");
  await ada.inPlay();
  await ada.type(`connect Ada ${password}`);
  await ada.page.reload();
  await ada.inPlay();
  expect(
    await ada.page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.body.textContent])),
  ).not.toContain(password);

  await ada.menu("Quit");
  await ada.press(ada.button("Come in again"));
  await submit("Sign in", "not-the-password", "Return to the hold");
  await expect(ada.page.getByRole("alert")).toContainText(/password/i);
  await submit("Sign in", password, "Return to the hold");
  await ada.inPlay();
  await expect(ada.title).toHaveText("Belfry");
});

test("a token that the server does not know leads back to the door", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada");
  await ada.page.evaluate(() => sessionStorage.setItem("runehold:/:token", '"stale"'));
  await ada.page.reload();
  await expect(ada.page.getByRole("alert")).toContainText("session has ended");
  await ada.enter("Bo");
});

test("a server's password is asked for first, and hidden", async ({ world }) => {
  await world.start(undefined, ["access.password=open-the-hold"]);
  const ada = await world.visitor(PHONE);
  await ada.page.goto("./");
  await ada.page.locator("input[type=password]").fill("open-the-hold");
  await ada.press(ada.button("Continue"));
  await ada.enter("Ada");
  await ada.page.reload();
  await ada.inPlay();
});

test("a new server password is asked for once, and leads back to the same character", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  await open(ada, "Chimes");
  await ada.press(ada.button("dawn"));
  const give = async (password) => {
    await ada.page.getByLabel("Server password").fill(password);
    await ada.press(ada.button("Continue"));
  };

  for (const password of ["open-the-hold", "shut-the-hold"]) {
    await world.server.stop("SIGTERM");
    world.server.options.push("--set", `access.password=${password}`);
    await world.server.start();
    await expect(ada.page.getByRole("alert")).toContainText("new password");
    await give("a-wrong-one");
    await expect(ada.page.getByRole("alert")).toContainText("not this server's password");
    await give(password);
    await ada.inPlay();
    await expect(ada.log).toContainText("Welcome back, Ada");
    await open(ada, "Chimes");
    await expect(ada.stage).toContainText("1 of 3 steps");

    await ada.page.reload();
    await ada.inPlay();
    expect(await ada.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(
      password,
    );
  }
});

test("the form outlasts the server's patience with a slow login", async ({ world }) => {
  await world.start(undefined, ["limits.login_seconds=2"]);
  const ada = await world.visitor();
  await ada.page.goto("./");
  await ada.page.getByLabel("Name").fill("Ada");
  await expect.poll(() => ada.frames.filter(({ type }) => type === "welcome").length).toBeGreaterThan(1);
  await expect(ada.page.getByLabel("Name")).toHaveValue("Ada");
  await expect(ada.page.getByRole("alert")).toBeEmpty();
});

test("a board that could not be fetched says so, and a reload brings it", async ({ world }) => {
  await world.start();
  const ada = await world.visitor(PHONE);
  await ada.page.route("**/boards/sequence.js", (route) => route.abort(), { times: 1 });
  await ada.page.goto("./");
  await ada.enter("Ada");
  await open(ada, "Chimes");
  await expect(ada.stage).toContainText("could not be fetched");
  await ada.button("Reload").click();
  await ada.press(ada.button("dawn"));
  await expect(ada.stage).toContainText("1 of 3 steps");
});
