// A short run in each of the other two engines, in a phone-sized window.
import { writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { outOfReach, tooWide } from "./support/audit.js";
import { Firefox, WebKit } from "./support/engines.js";
import { Server, WAREHOUSE } from "./support/server.js";
import { Telnet } from "./support/telnet.js";

/** In the page: the middle of the first match that holds some text, once it can be tapped. */
function spotOf([selector, text]) {
  const found = [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text));
  if (!found || document.documentElement.hasAttribute("data-settling")) return null;
  found.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = found.getBoundingClientRect();
  const spot = { x: x + width / 2, y: y + height / 2 };
  return found.contains(document.elementFromPoint(spot.x, spot.y)) ? spot : null;
}

for (const [name, Engine] of Object.entries({ Firefox, WebKit })) {
  test(`${name} comes in, fits the boards, plays, talks and reloads`, async () => {
    const server = new Server(WAREHOUSE, []);
    await server.start();
    const engine = new Engine();
    const find = async (selector, text = "") => {
      let spot;
      await expect
        .poll(async () => (spot = await engine.run(spotOf, [selector, text])), `${selector} ${text}`)
        .not.toBeNull();
      return spot;
    };
    const tap = async (selector, text) => engine.click(await find(selector, text));
    const look = async (screen) => {
      if (process.env.RUNEHOLD_SHOTS)
        writeFileSync(`${process.env.RUNEHOLD_SHOTS}/${name}-${screen}.png`, await engine.screenshot());
      expect([...(await engine.run(outOfReach)), ...(await engine.run(tooWide))], screen).toEqual([]);
    };

    try {
      await engine.start();
      await engine.resize({ width: 360, height: 640 });
      await engine.visit(server.url);
      expect(await engine.run(() => innerWidth)).toBeLessThan(640);
      await tap("input[name=name]");
      await engine.type("ada");
      await tap("button", "Enter the hold");
      await find(".stage h2, dialog[open] h2");
      await engine.visit(server.url);
      await find(".stage h2", "Warehouse Floor");
      await look("room");

      for (const board of ["Wheel", "Mosaic", "Boiler", "Lamp Board", "Organ"]) {
        await tap(".thing button", board);
        await find(".stage h2", board);
        await find(".works button");
        await look(board);
        await engine.run(() => history.back());
      }

      await tap(".thing button", "Quiver");
      await tap("[data-cell=a1]");
      await find(".tally", "1 of 56");
      const bo = new Telnet(server.ports.telnet);
      for (const line of ["guest Bo", "tap b1", "party Shall we?"]) bo.send(line);
      await find(".tally", "2 of 56");
      await look("Quiver");
      await tap(".overheard", "Shall we?");
      await tap("#words");
      await engine.type("gladly");
      await tap(".chat .compose button");
      await bo.hears("gladly");

      await engine.visit(server.url);
      await find(".said", "gladly");
      await tap(".top button");
      await tap("dialog button", "Account and settings");
      await tap("dialog button", "Add a password");
      await find("dialog input[type=password]");
      await look("password");
      await tap("dialog button", "Cancel");
      await find(".said", "gladly");
    } finally {
      await engine.stop();
      await server.remove();
    }
  });
}
