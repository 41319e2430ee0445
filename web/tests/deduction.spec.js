// The deduction boards, by tap alone.
import { audit } from "./support/audit.js";
import { PHONE, SMALL_PHONE, expect, test } from "./support/fixtures.js";
import { cell, deduce } from "./support/moves.js";

/** Taps Hint until it gives the move, and returns that as a verb and its cells, each with its words. */
async function hintedMove(player) {
  for (let step = 0; step < 3; step++) await player.press(player.button("Hint"));
  const [, verb, rest] = player.hints.at(-1).match(/The move is `(\w+) (.*)`/);
  return [verb, rest.split(", ").map((order) => order.split(" "))];
}

for (const track of ["Circuit", "Minefield", "Towers", "Lamps"]) {
  test(`${track} fits a small phone, and following its hints wins it`, async ({ world }) => {
    test.slow();
    await world.start();
    const ada = await world.visitor(SMALL_PHONE);
    ada.hints = [];
    ada.page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) =>
        ada.hints.push(...(payload.match(/The move is `[^`]*`/) ?? [])),
      ),
    );
    await ada.page.goto("./");
    await ada.enter("Ada", "Scholar");
    await ada.type("ladder");
    await ada.press(ada.button(`Hard: ${track}`));
    await ada.press(ada.button("Hint"));
    await expect(ada.stage.locator(".pointed-at").first()).toBeVisible();
    await audit(ada.page, `deduction-${track}`);

    await ada.type("ladder");
    await ada.press(ada.button(`Easy: ${track}`));
    await expect(ada.button("Hint")).toBeVisible();
    while (await ada.button("Hint").isVisible()) await deduce(ada, await hintedMove(ada));
    await expect(ada.stage).toContainText("1 of 3 stars");
  });
}

test("a friend's marks show with their initial, and Undo takes back only your own", async ({ world }) => {
  await world.start();
  const [ada, cy] = [await world.guest("Ada", PHONE), await world.telnet("Cy")];
  await ada.type("trial towers hard");
  cy.send("trial join ada;mark a1 1 2");
  await expect(cell(ada, "a1")).toHaveAccessibleName(/marked 1 2/);
  await ada.press(ada.stage.getByRole("button", { name: "3?", exact: true }));
  await ada.press(cell(ada, "b1"));
  await cy.hears("Ada marks b1 as 3");
  await expect(cell(ada, "a1")).toHaveAccessibleName(/by Cy/);
  await audit(ada.page, "deduction-shared");
  await ada.press(ada.button("Undo"));
  await ada.press(ada.button("Undo"));
  await ada.page.reload();
  await expect(cell(ada, "a1")).toHaveAccessibleName(/marked 1 2/);
  await expect(cell(ada, "b1")).toHaveAccessibleName("b1, empty");
});
