/** @import { Locator, Page } from "@playwright/test" */
import { expect } from "@playwright/test";
import { patchedPanel } from "../../public/js/session/patch.js";

const MOST_KEYS = 150;
const NEAR_PX = 24;

/** @param {Locator} control */
export async function centreOf(control) {
  const { x, y, width, height } = await control.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Someone at the page, who works it by touch, by mouse or by keys alone. */
export class Player {
  /** Every frame received, and every command sent. */
  frames = [];
  commands = [];
  faults = [];
  keysOnly = false;
  /** Whether a long reply's sheet is closed as soon as it has opened. */
  skims = true;
  /** @type {{ x: number, y: number } | null} */
  #lastTap = null;

  /** @type {(page: Page, touch: boolean) => Player} */
  constructor(page, touch) {
    this.page = page;
    this.touch = touch;
    this.stage = page.getByRole("main");
    this.title = this.stage.getByRole("heading", { level: 2 });
    this.log = page.locator(".feed.log");
    this.talk = page.locator(".feed.talk");
    this.dock = page.locator(".dock");
    this.notice = page.locator(".dock .notice");
    this.sheet = page.getByRole("dialog");
    this.input = page.locator("#command");
    page.on("pageerror", (error) => this.faults.push(String(error.stack)));
    page.on(
      "console",
      (message) => /Content Security Policy/i.test(message.text()) && this.faults.push(message.text()),
    );
    page.on("websocket", (socket) => {
      socket.on("framereceived", ({ payload }) => this.frames.push(JSON.parse(payload)));
      socket.on("framesent", ({ payload }) => {
        const { type, text } = JSON.parse(payload);
        if (type === "command") this.commands.push(text);
      });
    });
  }

  /** The latest state of a panel. */
  panel(name) {
    return this.frames.reduce((state, frame) => {
      if (frame.type === "patch" && frame.panel === name) return patchedPanel({ [name]: state }, frame).state;
      return frame.panel?.name === name ? frame.panel.state : state;
    }, undefined);
  }

  /** @param {string | RegExp} name */
  button(name, within = this.stage) {
    return within.getByRole("button", { name, exact: true });
  }

  async enter(name, build) {
    await this.write(this.page.getByLabel("Name"), name);
    if (build && !this.keysOnly) await this.page.getByRole("radio", { name: build }).check();
    await this.press(this.button(/^(Enter the hold|Come in)$/));
    await this.inPlay();
  }

  async inPlay() {
    await expect(this.page.locator('.play[data-link="open"] .stage h2')).toBeAttached();
    await this.answered();
    await this.#skim();
  }

  /** Waits until every command has had its prompt. */
  async answered() {
    await this.page.waitForFunction(() => !document.querySelector('.play:not([data-pending="0"])'));
  }

  /** On a phone the command line is in the story, so this goes there and comes back. */
  async type(command) {
    const hidden = !(await this.input.isVisible());
    if (hidden) await this.tab("Story");
    await this.input.fill(command);
    await this.input.press("Enter");
    await this.answered();
    if (hidden && (await this.input.isVisible())) await this.tab("Here");
  }

  /** Changes the panel by key, which no tap is then mistaken for the double of. */
  async tab(name) {
    await this.page.getByRole("navigation").getByRole("button", { name }).press("Enter");
  }

  /** @param {Locator} control */
  async press(control) {
    if (this.keysOnly) {
      await this.#reach(control);
      await this.page.keyboard.press("Enter");
    } else {
      await control.scrollIntoViewIfNeeded();
      const { x, y } = await centreOf(control);
      // A second tap on one spot is a new act only after a pause.
      const near = this.#lastTap && Math.hypot(x - this.#lastTap.x, y - this.#lastTap.y) < NEAR_PX;
      if (near && (await control.getAttribute("data-repeats")) === null) await this.settled();
      else if (near && this.#lastTap.control !== String(control)) await this.settled();
      this.#lastTap = { x, y, control: String(control) };
      await (this.touch ? control.tap() : control.click());
    }
    await this.answered();
    await this.#skim();
  }

  /** Waits until a tap would no longer be taken for the second half of a double tap. */
  async settled() {
    await expect(this.page.locator("html")).not.toHaveAttribute("data-settling");
  }

  /** Taps a place on the screen, whatever is there. */
  async tapAt({ x, y }) {
    await (this.touch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async #skim() {
    if (this.skims && (await this.page.locator("dialog.reading").isVisible()))
      await this.page.keyboard.press("Escape");
  }

  /** @type {(field: Locator, text: string) => Promise<void>} */
  async write(field, text) {
    if (!this.keysOnly) return field.fill(text);
    await this.#reach(field);
    await this.page.keyboard.type(text);
  }

  /** @type {(select: Locator, value: string) => Promise<void>} */
  async pick(select, value) {
    if (!this.keysOnly) return void (await select.selectOption(value));
    await this.#reach(select);
    await this.page.keyboard.press("Home");
    for (let keys = 0; keys < MOST_KEYS && (await select.inputValue()) !== value; keys++) {
      await this.page.keyboard.press("ArrowDown");
    }
  }

  /** Opens the menu, and presses each of these in turn. */
  async menu(...items) {
    await this.press(this.button("Menu", this.page));
    for (const item of items) await this.press(this.button(item, this.sheet));
  }

  /** Moves the focus to a control with Tab and the arrow keys, as a person would. */
  async #reach(control) {
    const handle = await control.elementHandle();
    for (let keys = 0; keys < MOST_KEYS; keys++) {
      const key = await handle.evaluate(keyTowards);
      if (!key) return;
      await this.page.keyboard.press(key);
    }
    throw new Error(`The keyboard cannot reach ${control}`);
  }
}

/** @param {HTMLElement} target */
function keyTowards(target) {
  const focused = document.activeElement;
  if (focused === target) return null;
  const ahead = focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  if (!target.dataset.cell || focused.parentElement !== target.parentElement)
    return ahead ? "Tab" : "Shift+Tab";
  if (focused.dataset.cell.slice(1) !== target.dataset.cell.slice(1)) return ahead ? "ArrowDown" : "ArrowUp";
  return ahead ? "ArrowRight" : "ArrowLeft";
}
