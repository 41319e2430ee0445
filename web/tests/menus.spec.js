// Choosing a dungeon, leading, hosting and the account, all by tapping on a phone.
import { audit } from "./support/audit.js";
import { PHONE, expect, test } from "./support/fixtures.js";

const TYPING = /\btype\b|\b[A-Z]{4,}\b/;

async function inSheet(player, ...names) {
  for (const name of names) await player.press(player.button(name, player.sheet));
}

/** Ada leads a delve on a phone, and Bo has joined it over telnet. */
async function party(world) {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  await ada.menu("Dungeons", "Start afresh: The Locksmith's Workshop");
  await ada.menu("Invite a friend");
  const code = new URL(await ada.sheet.getByLabel("Invitation link").inputValue()).searchParams.get("join");
  await inSheet(ada, "Close");
  const bo = await world.telnet("Bo");
  bo.send(`join ${code}`);
  await expect(ada.log).toContainText("Bo joins");
  return { ada, bo };
}

test("a random dungeon is given its size, tier and biome", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  await ada.menu("Dungeons");
  await expect(ada.sheet).not.toContainText(TYPING);
  await inSheet(ada, "A random dungeon");
  await ada.sheet.getByLabel("Rooms").fill("6");
  await ada.sheet.getByLabel("Seed").fill("my dog rex");
  await inSheet(ada, "Go ahead");
  await expect(ada.sheet.getByRole("alert")).toHaveText(/A seed is one word/);
  await ada.sheet.getByLabel("Seed").clear();
  await ada.sheet.getByLabel("Tier").selectOption("1");
  await ada.sheet.getByLabel("Biome").selectOption("Jötunheim");
  (await world.telnet("Bo")).send("say this redraws the page");
  await expect(ada.sheet).toContainText("this redraws");
  await audit(ada.page, "form");
  await inSheet(ada, "Go ahead");
  expect(ada.commands.at(-1)).toBe("delve new random size 6 tier 1 biome Jötunheim");
  await expect(ada.stage).toContainText("Jötunheim");
});

test("a dungeon under way is continued, and an offer to follow goes once its maker is back", async ({
  world,
}) => {
  const { ada, bo } = await party(world);
  for (const part of ["dawn", "noon", "dusk"]) bo.send(`activate ${part}`);
  bo.send("delve new tutorial");
  await expect(ada.button("Follow Bo", ada.notice)).toBeVisible();
  bo.send("delve resume");
  await expect(ada.page.getByRole("button", { name: "Follow Bo", includeHidden: true })).toHaveCount(0);

  await ada.menu("Dungeons", "Today's dungeon");
  await ada.menu("Your delves");
  await expect(ada.sheet).toContainText("with Bo, 1 solved");
  await inSheet(ada, "Close");
  await ada.menu("Dungeons", "Continue: The Locksmith's Workshop");
  await expect(ada.stage).toContainText("Bo");
});

test("a leader uses each kind of power", async ({ world }) => {
  const { ada, bo } = await party(world);
  await ada.menu("Leader and host");
  await expect(ada.sheet).not.toContainText(TYPING);
  await audit(ada.page, "powers");
  await inSheet(ada, "Mute: Bo");
  await bo.hears("mute");
  await ada.menu("Leader and host", "Pause");
  await ada.press(ada.button("Unpause…", ada.notice));
  await inSheet(ada, "Unpause");
  await expect(ada.notice).toHaveCount(0);
  await ada.menu("Leader and host", "Skip a puzzle", "Go ahead");
  await bo.hears("skipped by Ada");
  await ada.menu("Leader and host", "Kick: Bo", "Cancel");
  expect(ada.commands).not.toContain("kick Bo");
  await ada.menu("Leader and host", "Kick: Bo", "Kick");
  await bo.hears("put you out");
});

test("a guest becomes the host, changes their password, and bans someone", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", PHONE);
  const bo = await world.telnet("Bo");
  const answer = async (...secrets) => {
    for (const secret of secrets) {
      await ada.sheet.locator("input[type=password]").fill(secret);
      await inSheet(ada, "Continue");
    }
  };
  ada.skims = false;
  await ada.menu("Leader and host", "Become the host");
  await ada.sheet.getByLabel("Code").fill(world.server.hostCode);
  await inSheet(ada, "Go ahead");
  ada.skims = true;
  await answer("first secret", "first secret");
  await ada.menu("Account and settings", "Change your password");
  await answer("first secret", "second secret", "second secret");
  await expect(ada.log).toContainText("has been changed");

  await ada.menu("Who is playing", "Message: Bo");
  await ada.page.getByLabel("Message", { exact: true }).fill("behave");
  await ada.page.keyboard.press("Enter");
  await bo.hears("tells you");
  await ada.menu("Leader and host", "Ban someone");
  await ada.sheet.getByLabel("Name").fill("Bo");
  await inSheet(ada, "Go ahead");
  await bo.hears("banned");
});
