// The real server, on ports and in a folder of its own.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const BINARY = resolve(
  process.env.RUNEHOLD_BIN ?? join(import.meta.dirname, "../../../target/debug/runehold"),
);

/** One puzzle of each kind, a room apiece. */
export const WORKSHOP = join(import.meta.dirname, "../packs/workshop.json");

/** The largest boards, a room with five exits, things to carry, and a keeper who turns hostile. */
export const WAREHOUSE = join(import.meta.dirname, "../packs/warehouse.json");

/** An escape room in the plain theme, with one of everything that only such a pack has. */
export const FLAT = join(import.meta.dirname, "../packs/flat");

/** A hall that waits for everyone. */
export const MEETING = join(import.meta.dirname, "../packs/meeting.json");

/** A door for each crew game. */
export const CREWS = join(import.meta.dirname, "../packs/crews.json");

/** A riddle and a lock, short enough to run as an event. */
export const CONTEST = join(import.meta.dirname, "../packs/contest.json");

/** @type {(dungeon: string, size: number) => string[]} */
export const crewWalkthrough = (dungeon, size) =>
  execFileSync(BINARY, ["walkthrough", dungeon, "--crew", String(size)], { encoding: "utf8" })
    .trim()
    .split("\n");

/** @type {(dungeon: string, build: string) => string[]} */
export const walkthrough = (dungeon, build) =>
  execFileSync(BINARY, ["walkthrough", dungeon, "--build", build], { encoding: "utf8" }).trim().split("\n");

/** @type {(file: string, seed: string, tier: number) => unknown} */
export const generate = (file, seed, tier) =>
  execFileSync(BINARY, ["generate", "--seed", seed, "--tier", String(tier), "--out", file]);

export class Server {
  data = mkdtempSync(join(tmpdir(), "runehold-web-"));
  ports = { telnet: 0, http: 0 };

  /**
   * @param {string} dungeon an id or a path
   * @param {string[]} settings as KEY=VALUE
   */
  constructor(dungeon, settings) {
    const all = ["limits.rate_limits=false", "game.roll_seconds=0", ...settings];
    this.options = ["--dungeon", dungeon, "--seed", "1", ...all.flatMap((setting) => ["--set", setting])];
  }

  get url() {
    return `http://127.0.0.1:${this.ports.http}/`;
  }

  get hostCode() {
    return this.printed.match(/type: host (\w+)/)[1];
  }

  /** Starts it, on the ports that it had if it has run before. */
  async start() {
    const addresses = ["--telnet", `127.0.0.1:${this.ports.telnet}`, "--web", `127.0.0.1:${this.ports.http}`];
    const child = spawn(BINARY, ["serve", "--data", this.data, ...addresses, ...this.options]);
    this.child = child;
    [this.printed, this.logged] = ["", ""];
    child.stderr.on("data", (text) => (this.logged += text));
    await new Promise((ready, failed) => {
      child.on("error", (error) =>
        failed(new Error(`Run \`cargo build\`, or set RUNEHOLD_BIN: ${error.message}`)),
      );
      child.on("exit", () => failed(new Error(`The server stopped:\n${this.logged}`)));
      child.stdout.on("data", (text) => {
        this.printed += text;
        const [telnet, http] = ["telnet", "http"].map(
          (scheme) => this.printed.match(`${scheme}://127.0.0.1:(\\d+)\\D`)?.[1],
        );
        if (telnet && http) ready((this.ports = { telnet: Number(telnet), http: Number(http) }));
      });
    });
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal) {
    if (this.child?.kill(signal)) await once(this.child, "exit");
  }

  async remove() {
    await this.stop("SIGKILL");
    rmSync(this.data, { recursive: true, force: true });
  }
}
