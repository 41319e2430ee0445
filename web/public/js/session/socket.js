// A WebSocket that comes back by itself. It queues nothing, so nothing is ever sent twice.
/** @import { Frame } from "client" */

const PING_EVERY_MS = 20_000;
const ANSWER_WITHIN_MS = 10_000;
const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 8_000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #wanted = false;
  #hasOpened = false;
  #failures = 0;
  /** The next retry, or the deadline for a sign of life. */
  #timer = 0;

  /** @param {{ opened: () => void, received: (frame: Frame) => void, dropped: () => void, unopened: () => void }} events */
  constructor(events) {
    this.events = events;
    // A locked phone leaves a socket that looks open and is not.
    setInterval(() => this.#ping(), PING_EVERY_MS);
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  open() {
    this.close();
    this.#wanted = true;
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#hasOpened = false;
    socket.onopen = () => {
      this.#hasOpened = true;
      this.events.opened();
    };
    socket.onclose = () => this.retry();
    socket.onmessage = ({ data }) => {
      this.#clearTimer();
      /** @type {Frame} */
      const frame = JSON.parse(data);
      if (frame.type === "loggedIn") this.#failures = 0;
      this.events.received(frame);
    };
    this.#socket = socket;
    this.#expectAnswer();
  }

  /** Hangs up and stays away. */
  close() {
    this.#wanted = false;
    this.#clearTimer();
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {object} message
   * @returns {boolean} whether it left
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  #wake() {
    if (this.#socket) this.#ping();
    else if (this.#wanted) this.open();
  }

  #ping() {
    if (this.send({ type: "ping" })) this.#expectAnswer();
  }

  #expectAnswer() {
    this.#timer ||= setTimeout(() => this.retry(), ANSWER_WITHIN_MS);
  }

  #clearTimer() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  /** Hangs up and comes back, after a wait that grows until a login succeeds. */
  retry() {
    if (!this.#hasOpened) this.events.unopened();
    this.close();
    this.#wanted = true;
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // The spread keeps a restarted server from meeting all its players at once.
    this.#timer = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
    this.events.dropped();
  }
}
