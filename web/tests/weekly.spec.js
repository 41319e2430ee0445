// The weekly dungeon by tapping on a phone: starting it, naming the party, and copying its ending.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { audit } from "./support/audit.js";
import { PHONE, expect, test } from "./support/fixtures.js";
import { onPath } from "./support/programs.js";
import { walkthrough } from "./support/server.js";

const READ_PACK = `import sqlite3, sys
query = "SELECT pack FROM contents JOIN weekly_dungeons ON content = hash"
sys.stdout.buffer.write(sqlite3.connect(sys.argv[1]).execute(query).fetchone()[0].encode())`;

/** The dungeon is secret, so its walkthrough comes from the server's database. */
function weeklyWalkthrough({ data }) {
  const pack = join(data, "weekly.json");
  writeFileSync(pack, execFileSync(onPath("python3"), ["-c", READ_PACK, join(data, "runehold.db")]));
  return walkthrough(pack, "Warrior");
}

test("a party is named, plays the weekly, and copies its lines", async ({ world }) => {
  await world.start();
  const ada = await world.guest("Ada", { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  await ada.menu("Dungeons", "This week's dungeon");
  await expect(ada.sheet).toContainText(/Par is \d+ minutes/);
  await audit(ada.page, "weekly");
  await ada.press(ada.button("Name your party", ada.sheet));
  await ada.sheet.getByLabel("Party name").fill("Night Owls");
  await ada.press(ada.button("Go ahead", ada.sheet));
  await expect(ada.log).toContainText("is now called Night Owls");
  await ada.menu("Dungeons", "This week's dungeon", "Start");
  await expect(ada.log).toContainText("You play for Night Owls");

  await ada.menu("Invite a friend");
  const code = new URL(await ada.sheet.getByLabel("Invitation link").inputValue()).searchParams.get("join");
  await ada.press(ada.button("Close", ada.sheet));
  const bo = await world.telnet("Bo");
  for (const line of [`join ${code}`, ...weeklyWalkthrough(world.server)]) bo.send(line);

  await expect(ada.stage).toContainText("Your run ranks 1 of 1");
  await expect(ada.button("Standings", ada.stage)).toBeVisible();
  await expect(ada.notice).toHaveCount(0);
  await ada.press(ada.button("Copy for friends"));
  await expect(ada.stage).toContainText("Copied.");
  await audit(ada.page, "weekly ending");
  const copied = await ada.page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toMatch(/^Runehold weekly \d{4}-W\d\d, \S+\nNight Owls: .+ par\n🟩.*\n.+\nStreak: 1 week$/u);

  await ada.menu("Dungeons", "This week's dungeon", "Share");
  await expect(ada.sheet).toContainText("Night Owls: ");
  await expect(ada.button("Copy for friends", ada.sheet)).toBeVisible();
});
