// The party's shared table, by tap alone.
import { audit } from "./support/audit.js";
import { PHONE, expect, test } from "./support/fixtures.js";
import { go, thing } from "./support/moves.js";

const SOLVE_THE_CHIMES = "activate dawn, noon, dusk";

test("a note is written, found and erased in the journal", async ({ world }) => {
  await world.start();
  const [ada, cy] = [await world.guest("Ada", PHONE), await world.telnet("Cy")];
  const journal = ada.page.getByRole("complementary", { name: "Journal" });
  await ada.tab("Journal");
  await ada.press(ada.button("Write a note", journal));
  await ada.write(ada.page.getByLabel("Your note"), "the <b>door</b>; is `red`");
  await ada.press(ada.button("Go ahead", ada.page.getByRole("dialog")));
  await cy.hears("Ada writes note 1");
  cy.send("note mind the step");
  await expect(journal).toContainText("mind the step");
  await audit(ada.page, "journal-notes");

  await ada.write(journal.getByLabel("Search the journal"), "DOOR");
  await expect(journal).toContainText("the <b>door</b>; is `red`");
  await expect(journal).not.toContainText("mind the step");
  await ada.press(ada.button("Erase: note 1", journal));
  await ada.press(ada.page.getByRole("dialog").getByRole("button", { name: "Erase" }));
  await expect(journal).toContainText("Nothing in the journal has that.");
});

test("a friend's puzzle is watched from another room, through a reload", async ({ world }) => {
  await world.start();
  const [ada, cy] = [await world.guest("Ada", PHONE), await world.telnet("Cy")];
  cy.send(`${SOLVE_THE_CHIMES};north`);
  await cy.hears("Safe");
  await ada.tab("Map");
  await ada.press(ada.button("Watch: Cy", ada.page.getByRole("complementary")));
  await expect(ada.title).toHaveText("Safe");
  await expect(ada.button("Try this code")).toBeDisabled();
  cy.send("37000");
  await expect(ada.stage.locator(".guesses")).toContainText("2 elsewhere");
  await audit(ada.page, "watching");
  await ada.page.reload();
  await expect(ada.title).toHaveText("Safe");
  await ada.press(ada.button("Stop watching"));
  await expect(ada.title).toHaveText("Belfry");
});

test("a follower goes along, and an invitation by name takes one tap", async ({ world }) => {
  await world.start();
  const [ada, cy] = [await world.guest("Ada", PHONE), await world.telnet("Cy")];
  await expect(thing(ada, "Cy")).toBeVisible();
  await ada.press(ada.button("Follow: Cy"));
  await cy.hears("Ada is following you");
  cy.send(`${SOLVE_THE_CHIMES};north`);
  await expect(ada.title).toHaveText("Office");
  await expect(ada.log).toContainText("The way north is open");
  await expect(
    ada.page.getByRole("button", { name: "Go north", exact: true, includeHidden: true }),
  ).toHaveCount(0);
  await go(ada, "south");
  cy.send("tutorial;invite ada");
  await ada.press(ada.page.getByRole("region", { name: "Notice" }).getByRole("button", { name: "Join Cy" }));
  await expect(ada.title).toHaveText("Snowed-in Porch");

  cy.send("read slate");
  await ada.tab("Journal");
  await ada.press(ada.button("Show: Slate", ada.page.getByRole("complementary")));
  await ada.press(ada.button("Go ahead", ada.page.getByRole("dialog")));
  await cy.hears("Ada shows you the Slate");
});
