/** @import { Locator, Page } from "@playwright/test" */
import { expect } from "@playwright/test";

const MOST_KEYS = 150;

/** Someone at the page, who works it by touch, by mouse or by keys alone. */
export class Player {
  /** Every frame received, and every command sent. */
  frames = [];
  commands = [];
  faults = [];
  keysOnly = false;

  /** @type {(page: Page, touch: boolean) => Player} */
  constructor(page, touch) {
    this.page = page;
    this.touch = touch;
    this.stage = page.getByRole("main");
    this.title = this.stage.getByRole("heading", { level: 2 });
    this.log = page.getByRole("log");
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
    return this.frames.findLast((frame) => frame.panel?.name === name)?.panel.state;
  }

  /** @param {string | RegExp} name */
  button(name, within = this.stage) {
    return within.getByRole("button", { name, exact: true });
  }

  async enter(name, build) {
    await this.write(this.page.getByLabel("Name"), name);
    if (build && !this.keysOnly) await this.page.getByRole("radio", { name: build }).check();
    await this.press(this.button("Enter the hold"));
    await this.inPlay();
  }

  async inPlay() {
    await expect(this.page.locator('.play[data-link="open"] .stage h2')).toBeAttached();
    await this.answered();
  }

  /** Waits until every command has had its prompt. */
  async answered() {
    await this.page.waitForFunction(() => !document.querySelector('.play:not([data-pending="0"])'));
  }

  async type(command) {
    await this.input.fill(command);
    await this.input.press("Enter");
    await this.answered();
  }

  /** @param {Locator} control */
  async press(control) {
    if (this.keysOnly) {
      await this.#reach(control);
      await this.page.keyboard.press("Enter");
    } else if (this.touch) await control.tap();
    else await control.click();
    await this.answered();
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

  async menu(item) {
    await this.press(this.button("Menu", this.page));
    await this.press(this.button(item, this.page.getByRole("dialog")));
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
