// The crew games, by tap alone.
import { audit } from "./support/audit.js";
import { DESKTOP, PHONE, SMALL_PHONE, expect, test } from "./support/fixtures.js";
import { controls, crewMove, toStation } from "./support/crew.js";
import { go } from "./support/moves.js";
import { CREWS, crewWalkthrough } from "./support/server.js";

test("two phones open all four doors, through a reload and a restart", async ({ world }) => {
  test.slow();
  await world.start(CREWS);
  const crew = [await world.guest("Ada", SMALL_PHONE), await world.guest("Bo", PHONE)];
  const [ada, bo] = crew;
  let stages = 0;
  for (const line of crewWalkthrough(CREWS, 2)) {
    const [who, verb, ...words] = line.split(" ");
    const player = crew[parseInt(who) - 1];
    if (verb === "north") await go(player, verb);
    else if (verb === "solve" && player === ada) {
      await ada.press(ada.stage.getByRole("button", { name: new RegExp(words.join(" "), "i") }).first());
      await ada.press(ada.button("Join the crew"));
    } else if (verb === "solve") {
      await bo.press(bo.button("Join the crew", bo.page.getByRole("region", { name: "Notice" })));
    } else if (verb === "begin") {
      await expect(ada.stage.locator(".members")).toContainText("Bo");
      await ada.press(ada.button("Begin"));
      stages += 1;
      if (stages === 2) await bo.page.reload();
      for (const each of crew) await toStation(each);
      if (stages === 4) await world.server.stop("SIGKILL").then(() => world.server.start());
      for (const each of crew) {
        await each.inPlay();
        await audit(each.page, `crew-stage-${stages}`);
      }
    } else await crewMove(player, verb, words);
  }
  await expect(ada.stage).toContainText("Four Doors");
});

test("a phone talks from its station, sees only its own share, and takes over another", async ({ world }) => {
  await world.start(CREWS);
  const [ada, cy] = [await world.guest("Ada", PHONE), await world.telnet("Cy")];
  cy.send("trial pilot 2");
  await ada.press(ada.button("Join the crew", ada.page.getByRole("region", { name: "Notice" })));
  await audit(ada.page, "crew-muster");
  await ada.press(ada.button("Begin"));
  await cy.hears("You see the bats");
  await expect(controls(ada)).toContainText("Moths shift");
  await expect(controls(ada)).not.toContainText("Bats");

  await ada.write(ada.page.getByLabel("Tell the crew", { exact: true }), "<i>east</i> is clear");
  await ada.press(ada.button("Send to the crew"));
  await cy.hears("<i>east</i> is clear");
  await ada.press(ada.stage.getByRole("button", { name: /^Tell the crew: not/, disabled: false }).first());
  await cy.hears("not ");
  cy.send("say not for me");
  await expect(ada.stage.getByRole("group", { name: "What the crew has said" })).toContainText("not for me");

  await ada.press(ada.button("Crew"));
  await audit(ada.page, "crew-roster");
  await ada.press(ada.button("Take over: Cy", ada.page.getByRole("dialog")));
  await expect(ada.page.getByRole("region", { name: "Latest" })).toContainText("was playing a moment ago");
  cy.send("go north");
  await expect(controls(ada)).toContainText("Bats shift");
});

for (const [size, screen] of Object.entries({ small: SMALL_PHONE, wide: DESKTOP })) {
  test(`every share of a hard stage fits a ${size} screen`, async ({ world }) => {
    await world.start(CREWS);
    const ada = await world.guest("Ada", screen);
    for (const track of ["Pilot", "Manual", "Oracles", "Gauges"]) {
      await ada.type("ladder");
      await ada.press(ada.button(`Hard: ${track}`));
      await ada.press(ada.button("Begin"));
      await toStation(ada);
      await audit(ada.page, `crew-hard-${track}`);
    }
  });
}

test("a call for a crew goes once its puzzle is solved", async ({ world }) => {
  await world.start(CREWS);
  const [bo, ada] = [await world.telnet("Bo"), await world.guest("Ada", PHONE)];
  for (const line of ["north", "solve lantern gate"]) bo.send(line);
  await expect(ada.notice).toContainText("Bo is forming a crew");
  const hild = await world.host();
  for (const line of ["north", "skip lantern gate"]) hild.send(line);
  await expect(ada.log).toContainText("skipped by Hild");
  await expect(ada.notice).toBeHidden();
});
