import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A player's network: it passes bytes to the server, and can be slowed or cut. */
export class Relay {
  /** How long the server's bytes take to arrive, in milliseconds. */
  delay = 0;
  #up = true;
  /** Connections that swallow what is sent, and that neither end knows to be dead. */
  #dead = new Set();
  #sockets = new Set();

  /** @param {number} port the server's, on loopback */
  static async to(port) {
    const relay = new Relay();
    relay.listener = createServer((near) => relay.#join(near, port)).listen(0, "127.0.0.1");
    await once(relay.listener, "listening");
    return relay;
  }

  get url() {
    return `http://127.0.0.1:${this.listener.address().port}/`;
  }

  /** Breaks every connection, and lets no new one through until `mend`. */
  cut() {
    this.#up = false;
    for (const socket of this.#sockets) socket.destroy();
  }

  /** The same, but as a phone loses its signal: the server is told nothing. */
  fade() {
    this.#up = false;
    for (const socket of this.#sockets) this.#dead.add(socket);
  }

  /** The player's end of a dead connection now fails, and the server's stays open. */
  mend() {
    for (const socket of this.#dead) if (socket.localPort === this.listener.address().port) socket.destroy();
    this.#up = true;
  }

  close() {
    this.cut();
    this.listener.close();
  }

  #join(near, port) {
    if (!this.#up) return void near.destroy();
    const far = connect(port, "127.0.0.1");
    let arrived = Promise.resolve();
    const inTurn = (deliver) => {
      const due = new Promise((resolve) => setTimeout(resolve, this.delay));
      arrived = Promise.all([arrived, due]).then(deliver);
    };
    const whileAlive = (pass) => (bytes) => this.#dead.has(near) || pass(bytes);
    near.on(
      "data",
      whileAlive((bytes) => far.write(bytes)),
    );
    far.on(
      "data",
      whileAlive((bytes) => inTurn(() => near.write(bytes))),
    );
    far.on(
      "close",
      whileAlive(() => inTurn(() => near.end())),
    );
    near.on(
      "close",
      whileAlive(() => far.destroy()),
    );
    for (const socket of [near, far]) {
      this.#sockets.add(socket.setNoDelay());
      socket.on("error", () => socket.destroy()).on("close", () => this.#sockets.delete(socket));
    }
  }
}
