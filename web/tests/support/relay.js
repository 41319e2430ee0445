import { once } from "node:events";
import { connect, createServer } from "node:net";

/** A player's network: it passes bytes to the server, and can be slowed or cut. */
export class Relay {
  /** How long the server's bytes take to arrive, in milliseconds. */
  delay = 0;
  #up = true;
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

  mend() {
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
    near.pipe(far);
    far.on("data", (bytes) => inTurn(() => near.write(bytes)));
    far.on("close", () => inTurn(() => near.end()));
    near.on("close", () => far.destroy());
    for (const socket of [near, far]) {
      this.#sockets.add(socket.setNoDelay());
      socket.on("error", () => socket.destroy()).on("close", () => this.#sockets.delete(socket));
    }
  }
}
