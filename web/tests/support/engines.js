// The system's own Firefox and WebKit, which Playwright cannot drive, worked by WebDriver's commands.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { onPath } from "./programs.js";

const STARTING = { timeout: 90_000 };

/** The commands used, by Marionette's name, with WebDriver's route for each. */
const ROUTES = {
  Navigate: "POST /url",
  ExecuteScript: "POST /execute/sync",
  PerformActions: "POST /actions",
  SetWindowRect: "POST /window/rect",
  TakeScreenshot: "GET /screenshot",
  DeleteSession: "DELETE ",
};

/** A browser. A subclass gives `start`, `ask` and `stop`. */
class Engine {
  /** A window may refuse to be as narrow as it is asked. */
  async resize({ width, height }) {
    const toolbar = await this.run(() => outerHeight - innerHeight);
    await this.ask("SetWindowRect", { width, height: height + toolbar });
  }

  visit(url) {
    return this.ask("Navigate", { url });
  }

  run(script, argument = null) {
    return this.ask("ExecuteScript", { script: `return (${script})(arguments[0])`, args: [argument] });
  }

  click({ x, y }) {
    const press = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [{ type: "pointerMove", x: Math.round(x), y: Math.round(y) }, ...press];
    return this.ask("PerformActions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  type(text) {
    const actions = [...text].flatMap((value) => ["keyDown", "keyUp"].map((type) => ({ type, value })));
    return this.ask("PerformActions", { actions: [{ type: "key", id: "keys", actions }] });
  }

  async screenshot() {
    return Buffer.from(await this.ask("TakeScreenshot"), "base64");
  }
}

/** Debian has no geckodriver, so this speaks Marionette, the protocol behind it: `LENGTH:JSON` over TCP. */
export class Firefox extends Engine {
  #profile = mkdtempSync(join(tmpdir(), "runehold-firefox-"));
  #heard = Buffer.alloc(0);

  async start() {
    writeFileSync(join(this.#profile, "user.js"), 'user_pref("marionette.port", 0);');
    const options = ["--headless", "--marionette", "--no-remote", "--profile", this.#profile];
    this.child = spawn(onPath("firefox-esr", "FIREFOX"), options, { detached: true, stdio: "ignore" });
    const port = () => Number(readFileSync(join(this.#profile, "MarionetteActivePort"), "utf8"));
    await expect(() => expect(port()).toBeGreaterThan(0)).toPass(STARTING);
    this.socket = connect(port(), "127.0.0.1").on(
      "data",
      (bytes) => (this.#heard = Buffer.concat([this.#heard, bytes])),
    );
    await this.#message();
    await this.ask("NewSession");
  }

  async ask(command, parameters = {}) {
    const json = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
    this.socket.write(`${Buffer.byteLength(json)}:${json}`);
    const [, , error, result] = await this.#message();
    if (error) throw new Error(`Firefox refused ${command}: ${error.message}`);
    return result?.value;
  }

  async stop() {
    this.socket?.destroy();
    await end(this.child);
    rmSync(this.#profile, { recursive: true, force: true, maxRetries: 5 });
  }

  async #message() {
    for (;;) {
      const start = this.#heard.indexOf(":") + 1;
      const stop = start + parseInt(this.#heard.subarray(0, start).toString());
      if (this.#heard.length >= stop) {
        const json = this.#heard.subarray(start, stop).toString();
        this.#heard = this.#heard.subarray(stop);
        return JSON.parse(json);
      }
      await once(this.socket, "data");
    }
  }
}

export class WebKit extends Engine {
  async start() {
    const port = await freePort();
    const display = ["--auto-servernum", "--server-args=-screen 0 1280x1024x24"];
    this.child = spawn(onPath("xvfb-run"), [...display, onPath("WebKitWebDriver"), `--port=${port}`], {
      detached: true,
      stdio: "ignore",
    });
    const driver = `http://127.0.0.1:${port}`;
    await expect(() => request("GET", `${driver}/status`)).toPass(STARTING);
    this.session = `${driver}/session/${(await request("POST", `${driver}/session`, { capabilities: {} })).sessionId}`;
  }

  ask(command, parameters) {
    const [method, path] = ROUTES[command].split(" ");
    return request(method, this.session + path, parameters);
  }

  async stop() {
    try {
      if (this.session) await this.ask("DeleteSession");
    } finally {
      await end(this.child);
    }
  }
}

async function request(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit refused ${url}: ${value.error}: ${value.message}`);
  return value;
}

/** Ends a child that was started as a group of its own, and all that it started. */
async function end(child) {
  if (child?.exitCode !== null) return;
  process.kill(-child.pid);
  await once(child, "exit");
}

/** WebKit's driver cannot be asked for port 0. */
async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
