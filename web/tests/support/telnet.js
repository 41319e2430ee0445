import { connect } from "node:net";
import { stripVTControlCharacters } from "node:util";
import { expect } from "@playwright/test";

/** A player on a bare socket. */
export class Telnet {
  #heard = "";

  /** @param {number} port */
  constructor(port) {
    this.socket = connect(port, "127.0.0.1").setEncoding("utf8");
    this.socket.on("data", (text) => (this.#heard += text));
    // The test's end kills the server under it.
    this.socket.on("error", () => {});
  }

  /** Everything so far, with no colour and no line breaks. */
  get heard() {
    return stripVTControlCharacters(this.#heard).replace(/\s+/g, " ");
  }

  /** @param {string} line */
  send(line) {
    this.socket.write(`${line}\r\n`);
  }

  /** @param {string} text */
  async hears(text) {
    await expect.poll(() => this.heard).toContain(text);
  }
}
