// Each test gets `world`: it starts a server and seats players at it.
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { Player } from "./player.js";
import { Relay } from "./relay.js";
import { Server, WORKSHOP } from "./server.js";
import { Telnet } from "./telnet.js";

export { expect };
export const DESKTOP = { viewport: { width: 1360, height: 820 } };
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const SMALL_PHONE = { ...PHONE, viewport: { width: 320, height: 568 } };

class World {
  /** @type {Player[]} */
  players = [];

  /** @param {import("@playwright/test").Browser} browser */
  constructor(browser) {
    this.browser = browser;
  }

  async start(dungeon = WORKSHOP, settings = []) {
    this.server = new Server(dungeon, settings);
    await this.server.start();
  }

  /** A browser of its own, not yet at the page. */
  async visitor(options = DESKTOP) {
    const context = await this.browser.newContext({
      baseURL: this.server.url,
      reducedMotion: "reduce",
      ...options,
    });
    if (process.env.RUNEHOLD_LIVE_FILES) await serveWorkingFiles(context);
    const player = new Player(await context.newPage(), Boolean(options.hasTouch));
    this.players.push(player);
    return player;
  }

  /** A guest who has come in and is looking at the first room. */
  async guest(name, options = DESKTOP, build = "Scholar") {
    const player = await this.visitor(options);
    await player.page.goto("./");
    await player.enter(name, build);
    return player;
  }

  /** A guest whose network is `player.network`, to be slowed or cut. */
  async guestAfar(name, options = DESKTOP, build = "Scholar") {
    const network = await Relay.to(this.server.ports.http);
    const player = await this.guest(name, { ...options, baseURL: network.url }, build);
    return Object.assign(player, { network });
  }

  /** Hild, the server's host, on telnet. */
  async host() {
    const hild = new Telnet(this.server.ports.telnet);
    hild.send("create Hild nine-worlds");
    await expect.poll(() => this.server.printed).toContain("type: host ");
    hild.send(`host ${this.server.hostCode}`);
    await hild.hears("You are now the host");
    return hild;
  }

  async telnet(name) {
    const player = new Telnet(this.server.ports.telnet);
    player.send(`guest ${name}`);
    await player.hears("Exits");
    return player;
  }
}

/** Serves public/ in place of the copy inside the binary, under the server's own headers. */
async function serveWorkingFiles(context) {
  await context.grantPermissions(["local-network-access"]);
  await context.route(/^http:\/\/127\.0\.0\.1:/, async (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === "/ws" || /^\/(media|event)\//.test(pathname)) return route.continue();
    const path = join(import.meta.dirname, "../../public", pathname === "/" ? "index.html" : pathname);
    const policy = path.endsWith(".html") && (await route.fetch()).headers()["content-security-policy"];
    await route.fulfill({ path, headers: policy ? { "content-security-policy": policy } : {} });
  });
}

export const test = base.extend({
  world: async ({ browser }, use) => {
    const world = new World(browser);
    await use(world);
    for (const { page, network } of world.players) {
      await page.context().close();
      network?.close();
    }
    await world.server?.remove();
    expect(
      world.players.flatMap(({ faults }) => faults),
      "script errors and policy violations",
    ).toEqual([]);
  },
});
