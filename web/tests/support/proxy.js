import { once } from "node:events";
import { createServer, request } from "node:http";

/**
 * A reverse proxy on loopback with a common mistake in its settings.
 * @type {(port: number, dropped: "host" | "upgrade") => Promise<{ url: string, close: () => void }>}
 */
export async function faultyProxy(port, dropped) {
  const proxy = createServer((asked, answer) => {
    const headers = Object.fromEntries(Object.entries(asked.headers).filter(([name]) => name !== dropped));
    const onward = request({ host: "127.0.0.1", port, path: asked.url, headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode, reply.headers)),
    );
    onward.on("error", () => answer.destroy()).end();
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  return {
    url: `http://127.0.0.1:${proxy.address().port}/`,
    close: () => proxy.close().closeAllConnections(),
  };
}
