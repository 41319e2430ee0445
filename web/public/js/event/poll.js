// Asking the server for a view, again and again.

const PATIENCE_MS = 5000;
/** After a failure, the least time until the next try. */
const RETRY_MS = 1000;

/**
 * A status of 0 means that no answer came.
 * @template View
 * @typedef {{ view: View } | { status: number, text: string }} Answer
 */

/**
 * Polls while the page is visible, with never two requests at once.
 * @template View
 * @param {string} url
 * @param {{ everyMs: number, headers?: HeadersInit }} options
 * @param {(answer: Answer<View>) => void} heard
 */
export function poll(url, { everyMs, headers }, heard) {
  let [timer, isAsking, isStopped] = [0, false, false];
  /** @type {(() => void)[]} */
  let waiting = [];

  async function turn() {
    clearTimeout(timer);
    if (isAsking || isStopped || (document.hidden && waiting.length === 0)) return;
    const [began, served] = [performance.now(), waiting];
    [isAsking, waiting] = [true, []];
    const answer = await ask(url, headers);
    isAsking = false;
    const gap = "view" in answer ? everyMs : Math.max(everyMs, RETRY_MS);
    timer = setTimeout(turn, waiting.length > 0 ? 0 : gap - (performance.now() - began));
    if (!isStopped) heard(answer);
    for (const done of served) done();
  }

  document.addEventListener("visibilitychange", turn);
  void turn();
  return {
    /** @returns {Promise<void>} Settles once a request made after this call has been answered. */
    refresh: () =>
      new Promise((done) => {
        if (isStopped) return done();
        waiting.push(done);
        void turn();
      }),
    stop() {
      isStopped = true;
      document.removeEventListener("visibilitychange", turn);
      for (const done of waiting) done();
    },
  };
}

/** @type {(url: string, headers?: HeadersInit) => Promise<Answer<any>>} */
async function ask(url, headers) {
  try {
    const response = await fetch(url, {
      headers,
      cache: "no-store",
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    return response.ok
      ? { view: await response.json() }
      : { status: response.status, text: await reason(response) };
  } catch {
    return { status: 0, text: "" };
  }
}

/** @param {Response} response The server's own sentence, but not a proxy's error page. */
export const reason = async (response) =>
  response.headers.get("content-type")?.startsWith("text/plain") ? (await response.text()).trim() : "";
