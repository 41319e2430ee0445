// An event from its lobby to its results: the console on a tablet, the board, a team on a phone and one on telnet.
import { readFileSync } from "node:fs";
import { audit, tooWide } from "./support/audit.js";
import { DESKTOP, PHONE, SMALL_PHONE, expect, test } from "./support/fixtures.js";
import { go } from "./support/moves.js";
import { CONTEST } from "./support/server.js";

const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true };
const PROJECTOR = { viewport: { width: 1024, height: 768 } };
/** It must stay text in a page, and in a spreadsheet. */
const ODD = "<b>=1+1";

/** The console, worked by touch. */
class Console {
  constructor(page) {
    this.page = page;
    this.sheet = page.getByRole("dialog");
    this.clock = page.getByRole("timer");
  }

  /** Taps each of these buttons in turn, once the page has stopped moving. */
  async tap(...names) {
    for (const name of names) {
      const within = (await this.sheet.isVisible()) ? this.sheet : this.page;
      const button = within.getByRole("button", { name, exact: true });
      await expect(button).toBeEnabled();
      await expect(this.page.locator("[data-settling]")).toHaveCount(0);
      await button.tap();
      await expect(this.page.locator(".console")).toHaveAttribute("data-busy", "false");
    }
  }

  region(name) {
    return this.page.getByRole("region", { name });
  }
}

/** Hild sets up an event over telnet, and opens its console and its board. */
async function announce(world, what = "toll-road 30 minutes") {
  await world.start(CONTEST);
  const hild = await world.host();
  hild.send(`event new ${what} teams of 2`);
  await hild.hears("console.html#");
  await hild.hears("board.html#");
  const [code, consolePage, boardPage] = [
    /event join ([\w-]+)/,
    /(console\.html#\S+)/,
    /(board\.html#\S+)/,
  ].map((pattern) => hild.heard.match(pattern)[1]);
  const host = new Console((await world.visitor(TABLET)).page);
  await host.page.goto(consolePage);
  const { page: board } = await world.visitor(PROJECTOR);
  await board.goto(boardPage);
  return { hild, code, host, board, boardPage };
}

async function telnetTeam(world, code, name, team) {
  const player = await world.telnet(name);
  player.send(`event join ${code} ${team}`);
  await player.hears(team);
  return player;
}

test("a host runs an event from a tablet, for a team on a phone and one on telnet", async ({ world }) => {
  const { code, host, board } = await announce(world);
  const { page } = host;
  const ada = await world.visitor(PHONE);
  const bo = await telnetTeam(world, code, "Bo", ODD);

  await test.step("the lobby", async () => {
    await expect(page).toHaveURL(/console\.html$/);
    await page.reload();
    await expect(page.getByLabel("Link for players")).toHaveValue(new RegExp(`\\?join=${code}$`));
    await ada.page.goto(`./?join=${code}`);
    await ada.enter("Ada");
    await audit(ada.page, "event-lobby");
    await ada.menu("Event");
    await expect(ada.sheet).toContainText(ODD);
    await audit(ada.page, "event-listing");
    await ada.press(ada.button("Close", ada.sheet));
    await expect(board.getByRole("main")).toContainText("1 waiting for a team");

    await host.tap("Ada");
    await host.sheet.getByLabel("A new team's name").fill("Night Owls");
    await audit(page, "console-person");
    await host.tap("Move");
    await expect(page.getByRole("group", { name: "Night Owls" })).toContainText("Ada");
    await expect(board.getByRole("listitem")).toHaveText([`${ODD} Bo`, "Night Owls Ada"]);
    await expect(board.getByRole("main")).toContainText(code);
    await expect(board.getByRole("main")).not.toContainText("Toll Road");
    for (const each of [board, page])
      await expect
        .poll(() => each.getByAltText("QR code").evaluate((qr) => qr.naturalWidth))
        .toBeGreaterThan(0);
    await audit(page, "console-lobby");
    await audit(board, "board-lobby");
  });

  await test.step("the start", async () => {
    await host.tap("Start", "Start now");
    await expect(ada.title).toHaveText("Bridge");
    await bo.hears("The river is high");
    for (const clock of [host.clock, board.getByRole("timer")])
      await expect(clock).toHaveText(/Time left 29:\d\d/);
    await expect(ada.notice).toBeHidden();
    for (const width of [320, 540, 800, 360]) {
      await ada.page.setViewportSize({ width, height: 640 });
      expect(await ada.page.evaluate(tooWide), `at ${width} px`).toEqual([]);
    }
    await audit(ada.page, "event-play");
  });

  await test.step("a wrong guess is accepted", async () => {
    bo.send("answer door key");
    await ada.type("answer door key");
    await expect(host.region("Wrong guesses").getByRole("listitem")).toHaveText([
      /door key.*Porter.*2 teams/,
    ]);
    await expect(page.locator("body")).not.toContainText("latchkey");
    await host.tap(/^Night Owls, Porter: unsolved, 1 wrong/, "Show the answer");
    await expect(host.sheet).toContainText("latchkey");
    await audit(page, "console-cell");
    await host.tap("Hide the answer");
    await expect(host.sheet).not.toContainText("latchkey");
    await host.tap("Close", "Accept door key for Porter", "Accept it");
    await expect(host.sheet).toBeHidden();
    await expect(page.getByRole("button", { name: /Porter: solved/ })).toHaveCount(2);
    await bo.hears("The host accepts an answer");
    bo.send("east");
    await go(ada, "east");
  });

  await test.step("a request for help is answered, undisturbed by another", async () => {
    await ada.type("event help Is the <i>year</i> a clue?");
    const request = page.getByRole("article", { name: "Night Owls" });
    await expect(request).toContainText(
      /Is the <i>year<\/i> a clue\?.*1\/2 solved.*In Yard \(Ada\).*On Gate/,
    );
    const reply = request.getByLabel("Reply to Night Owls");
    await reply.fill("Look over");
    const place = await reply.boundingBox();
    for (const line of ["input 1111", "input 2222", "event help We are locked out"]) bo.send(line);
    await expect(page.getByRole("article", { name: ODD })).toContainText(
      /We are locked out.*2 wrong, locked out/,
    );
    expect(await reply.boundingBox()).toEqual(place);
    await page.keyboard.type(" the gate");
    await audit(page, "console-live");
    await page.keyboard.press("Enter");
    await expect(ada.notice).toContainText("Look over the gate");
    await audit(ada.page, "event-nudge");
    await expect(request).toBeHidden();
    expect(bo.heard).not.toContain("Look over");
  });

  await test.step("a lockout is cleared, and a puzzle opened with a penalty", async () => {
    await host.tap(/^<b>=1\+1, Gate: locked out/, "Clear the lockout", /^<b>=1\+1, Gate: unsolved/);
    await host.tap("5 min", "Open it for them");
    await expect(page.getByRole("button", { name: `${ODD}, Gate: opened by the host` })).toBeVisible();
    await host.tap(`Dismiss ${ODD}`);
    await expect(page.getByRole("article")).toHaveCount(0);
    await expect(board.getByRole("row", { name: ODD })).toContainText("+5:00");
    await expect(board.getByRole("main")).not.toContainText(/Porter|Gate|door key/);
    await audit(board, "board-running");
  });

  await test.step("a pause, more time, and a word to all", async () => {
    await host.tap("Pause", "Add time", "+5 min", "Nudge all");
    await host.sheet.getByLabel("Message").fill("Cake in the kitchen");
    await host.tap("Send to all");
    await bo.hears("Cake in the kitchen");
    await expect(ada.notice).toContainText("paused");
    await expect(host.clock).toHaveText(/Paused 3\d:\d\d/);
    await expect(board.getByRole("timer")).toHaveText(await host.clock.textContent());
    await host.tap("Resume");
  });

  await test.step("watching, and the finish", async () => {
    await host.tap("Replay");
    await page.getByLabel("Team to watch").selectOption({ label: "Night Owls" });
    await expect(page.getByRole("list", { name: "Players" })).toHaveText("Ada Yard");
    await ada.type("say It must be the year");
    await expect(host.region("Moments")).toContainText("It must be the year");
    await ada.type("input 1742");
    await go(ada, "north");
    await expect(page.getByRole("img", { name: "3 of 3 rooms discovered, 2 solved" })).toBeVisible();
    await host.tap("End", "End now");
    await expect(board.getByRole("listitem").first()).toContainText(/Winners\s*Night Owls\s*Finished in/);
    await audit(board, "board-over");
    await expect(ada.stage).toContainText(/The event is over.*place is 1 of 2/);
    await expect(ada.notice).toContainText(/Night Owls finishes in \d+:\d\d.* place 1/);
    await audit(ada.page, "event-over");
  });

  await test.step("the replay", async () => {
    await page.getByRole("slider", { name: "Timeline" }).press("Home");
    await expect(page.getByRole("img", { name: /rooms discovered, 0 solved/ })).toBeVisible();
    await host.tap("Next solve");
    await expect(page.getByRole("img", { name: "1 of 3 rooms discovered, 1 solved" })).toBeVisible();
    await expect(page.getByRole("list", { name: "Players" })).toHaveText("Ada Bridge");
    await audit(page, "console-replay");
    await host.tap("Play the replay");
    await expect(page.getByRole("button", { name: "The end" })).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByRole("img", { name: "3 of 3 rooms discovered, 2 solved" })).toBeVisible();
  });

  await test.step("the records", async () => {
    for (const [tab, text] of [
      ["Puzzles", "1111"],
      ["Log", "Cake in the kitchen"],
      ["Results", "+5:00"],
    ]) {
      await host.tap(tab);
      await expect(page.getByRole("main")).toContainText(text);
      await audit(page, `console-${tab}`);
    }
    const files = {
      "standings.csv": `Night Owls`,
      "guesses.csv": ODD,
      "puzzles.csv": "Porter",
      "actions.csv": "Cake",
    };
    for (const [file, text] of Object.entries(files)) {
      const [saved] = await Promise.all([page.waitForEvent("download"), host.tap(file)]);
      expect(saved.suggestedFilename()).toBe(file);
      expect(readFileSync(await saved.path(), "utf8")).toContain(text);
    }
  });
});

test("the console is refused without the host's key, which a host opens by a tap", async ({ world }) => {
  const { hild, boardPage } = await announce(world);
  for (const address of ["console.html", "console.html#wrong", boardPage.replace("board", "console")]) {
    const { page } = await world.visitor(TABLET);
    await page.goto(address);
    await expect(page.getByRole("status")).toContainText("Type event console in the game, as the host");
    await page.goto("board.html#wrong");
    await expect(page.getByRole("main")).toContainText("No event has this address.");
  }

  const ada = await world.guest("Ada", DESKTOP);
  await ada.type("event console");
  await ada.type(`say ${world.server.url}console.html#mine`);
  await expect(ada.talk).toContainText("console.html#mine");
  await expect(ada.page.getByRole("link")).toHaveCount(0);

  hild.send("quit");
  const own = await world.visitor(PHONE);
  await own.page.goto("./");
  await own.press(own.button("Sign in"));
  await own.page.getByLabel("Name").fill("Hild");
  await own.page.getByLabel("Password").fill("nine-worlds");
  await own.page.keyboard.press("Enter");
  await own.inPlay();
  await own.tab("Story");
  await own.type("event console");
  const [opened] = await Promise.all([
    own.page.context().waitForEvent("page"),
    own.log.getByRole("link", { name: "console.html#" }).tap(),
  ]);
  await expect(opened.getByRole("heading", { level: 1 })).toHaveText("The Toll Road");
});

test("the board and the console say when the server has gone, and carry on when it is back", async ({
  world,
}) => {
  const { code, host, board } = await announce(world);
  const bo = await telnetTeam(world, code, "Bo", "Moles");
  await host.tap("Start", "Start now");
  await bo.hears("The river is high");
  await expect(board.getByRole("timer")).toBeVisible();
  await world.server.stop("SIGKILL");
  for (const page of [board, host.page]) await expect(page.getByRole("alert")).toContainText("not answering");
  await host.tap("Pause");
  await expect(host.page.getByRole("status")).toContainText("did not answer");
  const timer = board.getByRole("timer");
  await board.waitForTimeout(2500);
  const stood = await timer.textContent();
  await board.waitForTimeout(1500);
  await expect(timer).toHaveText(stood);
  await world.server.start();
  for (const page of [board, host.page]) {
    await expect(page.getByRole("alert")).toHaveText("");
    await expect(page.getByRole("timer")).toHaveText(/(29|30):\d\d/);
    await expect(page.getByRole("row", { name: "Moles" })).toBeVisible();
  }
});

test("the host closes an event, and adds time after its end", async ({ world }) => {
  const { code, host } = await announce(world);
  const ada = await world.guest("Ada", PHONE);
  await ada.type(`event join ${code} Moles`);
  await expect(host.page.getByRole("group", { name: "Moles" })).toBeVisible();
  await host.tap("Close to newcomers");
  await expect(host.page.getByRole("button", { name: "Let newcomers in" })).toBeVisible();
  await host.tap("Start", "Start now");
  await expect(ada.stage).toContainText("The river is high");
  await host.tap("End", "End now");
  await expect(ada.stage).toContainText("The event is over");
  await host.tap("Add time", "+5 min");
  await expect(ada.stage).toContainText("The river is high");
});

test("a phone that missed the end is told its place, once", async ({ world }) => {
  const { code, host } = await announce(world);
  const ada = await world.guest("Ada", PHONE);
  await ada.type(`event join ${code} Moles`);
  await host.tap("Start", "Start now");
  await expect(ada.stage).toContainText("The river is high");
  await ada.page.goto("about:blank");
  await host.tap("End", "End now");
  await expect(host.page.getByRole("button", { name: "End", exact: true })).toBeDisabled();
  await ada.page.goto(world.server.url);
  await expect(ada.notice).toContainText("The event is over. Your team's place is 1 of 1.");
  await ada.page.reload();
  await expect(ada.stage).toContainText("The river is high");
  await ada.type("xyzzy");
  await expect(ada.log).toContainText("xyzzy");
  await expect(ada.log.getByText("The event is over")).toHaveCount(1);
});

test("a row stays under the mouse, and the grid is worked by keys", async ({ world }) => {
  const { code, host } = await announce(world);
  const { page } = host;
  const bo = await telnetTeam(world, code, "Bo", "Moles");
  await telnetTeam(world, code, "Cy", "Voles");
  await host.tap("Start", "Start now");
  const teams = page.getByRole("rowheader");
  await expect(teams).toHaveText([/Moles.*stuck 0:0[2-9]/, /Voles/]);

  await teams.first().hover();
  bo.send("answer latchkey");
  await expect(page.getByRole("button", { name: "Moles, Porter: solved" })).toBeVisible();
  await expect(teams).toHaveText([/Moles/, /Voles/]);
  await page.mouse.move(0, 0);
  await expect(teams).toHaveText([/Voles/, /Moles/]);

  await page.getByRole("button", { name: "Standing", exact: true }).focus();
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "End", "ArrowLeft", "Enter"])
    await page.keyboard.press(key);
  await expect(host.sheet).toContainText("Moles: Porter");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Moles, Porter: solved" })).toBeFocused();
});

test("the host sizes, deals, renames and penalises teams, and is told of a refusal", async ({ world }) => {
  const { code, host } = await announce(world);
  const { page } = host;
  for (const name of ["Bo", "Cy", "Di"]) (await world.telnet(name)).send(`event join ${code}`);
  await expect(page.getByRole("heading", { name: "Without a team: 3" })).toBeVisible();
  await host.tap("Larger teams", "Di", "Remove from the event", "Remove", "Deal into teams");
  await expect(host.region("1 team")).toContainText("2/3");

  await host.tap("Bo");
  await host.sheet.getByLabel("A new team's name").fill("Moles");
  await host.tap("Move", "Cy", /^Moles/, "Moles");
  await host.sheet.getByLabel("New name").fill("all");
  await host.tap("Rename");
  await expect(host.sheet.getByRole("status")).toContainText("Choose another");
  await host.sheet.getByLabel("New name").fill("Voles");
  await host.tap("Rename");
  await expect(page.getByRole("group", { name: "Voles" })).toContainText("2/3");

  await host.tap("Start", "Start now", "Results");
  for (const minutes of ["5", "-2"]) {
    await host.tap("Voles");
    await host.sheet.getByLabel("Penalty").fill(minutes);
    await host.tap("Apply");
  }
  await expect(page.getByRole("row", { name: "Voles" })).toContainText("+3:00");
});

test("a phone opens the dungeon's opening at the start, and a low console shows a reply's box", async ({
  world,
}) => {
  const { code, host } = await announce(world, "unclaimed 90 minutes");
  const ada = await world.guest("Ada", SMALL_PHONE);
  await ada.type(`event join ${code} Moles`);
  await host.tap("Start", "Start now");
  await expect(ada.sheet).toContainText("Just now");
  await ada.press(ada.button("Continue", ada.sheet));
  await expect(ada.page.getByRole("timer")).toHaveText(/Time left 1:\d\d:\d\d/);
  expect(await ada.page.evaluate(tooWide)).toEqual([]);

  await host.page.setViewportSize({ width: 1280, height: 620 });
  await ada.type("event help where do we begin");
  await expect(host.page.getByLabel("Reply to Moles")).toBeInViewport({ ratio: 0.99 });
});
