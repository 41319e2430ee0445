// Commands on their way. One waits for the reply to the last, since that reply may be a question,
// and whatever followed would be taken for its answer. Moves on a board never ask, so they need not wait.
/** @import { Frame, Means } from "client" */

/**
 * @typedef {object} Command
 * @property {string} text
 * @property {import("protocol").ClientFrame} [frame] sent in place of the text
 * @property {Means} means
 * @property {(reply: Frame[]) => void} [done] given the frames that came meanwhile; none if it was lost
 */

export class Outbox {
  /** @type {Command[]} */
  #sent = [];
  /** @type {Command[]} */
  #waiting = [];
  /** @type {Frame[]} */
  #reply = [];

  /** @param {(command: Command) => void} transmit */
  constructor(transmit) {
    this.transmit = transmit;
  }

  /** @param {Command} command */
  add(command) {
    this.#waiting.push(command);
    this.#flush();
  }

  /** @param {Frame} frame */
  heard(frame) {
    if (frame.type !== "prompt") {
      if (this.#sent.length > 0) this.#reply.push(frame);
      return;
    }
    const unsent = frame.asks === "command" ? [] : this.#waiting.splice(0);
    this.#sent.shift()?.done?.(this.#reply.splice(0));
    for (const { done } of unsent) done?.([]);
    this.#flush();
  }

  /** Forgets everything, so that nothing is sent twice or on another connection. */
  abandon() {
    this.#reply = [];
    for (const { done } of [...this.#sent.splice(0), ...this.#waiting.splice(0)]) done?.([]);
  }

  #flush() {
    for (let [next] = this.#waiting; next; [next] = this.#waiting) {
      if (this.#sent.length > 0 && [next, ...this.#sent].some(({ means }) => means !== "move")) return;
      this.#sent.push(next);
      this.#waiting.shift();
      this.transmit(next);
    }
  }
}
