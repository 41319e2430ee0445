// Everything that the console asks of the server, under the host's key.
/** @import { ConsoleView, Reply } from "events" */
import { keep, recall } from "../../session/storage.js";
import { poll, reason } from "../poll.js";
import { change, store } from "./store.js";

const POLL_MS = 400;
const PATIENCE_MS = 15_000;
/** How long news of a success stays. A refusal stays until the next command. */
const SHOWN_MS = 12_000;
const UNANSWERED = "The server did not answer. Look at the log before trying again.";

/** The key leaves the address bar at once, since the host may be projecting. */
function takeKey() {
  const given = location.hash.match(/^#([\w-]+)$/)?.[1];
  if (given) keep("sessionStorage", "console", given);
  history.replaceState(null, "", location.pathname);
  return given ?? recall("sessionStorage", "console");
}

const key = takeKey();
export const headers = { Authorization: `Bearer ${key}` };

/** @type {ReturnType<typeof poll> | undefined} */
let polling;

export function connect() {
  addEventListener("hashchange", () => location.reload());
  if (!key) return change({ link: "refused" });
  polling = poll("event/console", { everyMs: POLL_MS, headers }, (answer) => {
    if ("view" in answer) {
      const view = /** @type {ConsoleView} */ (answer.view);
      const [was, is] = [store.view, view].map((each) => each?.board.phase);
      change({ view, link: "open" });
      if (!was && is !== "running" && is !== "paused") change({ tab: is === "lobby" ? "People" : "Results" });
    } else if (answer.status === 401 || answer.status === 403) {
      polling?.stop();
      change({ view: null, link: "refused" });
    } else change({ link: "lost" });
  });
}

/** @type {(url: string, options?: RequestInit) => Promise<Response>} */
const request = (url, options) =>
  fetch(url, { ...options, headers, cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });

/** @type {(response: Response) => Promise<Reply>} */
const refusal = async (response) => ({
  done: false,
  lines: [(await reason(response)) || `The server refused that (${response.status}).`],
});

/** @type {(line: string) => Promise<Reply>} Sends a command, and leaves its reply to the caller. */
export async function post(line) {
  try {
    const response = await request("event/command", { method: "POST", body: line });
    return await (response.ok ? response.json() : refusal(response));
  } catch {
    return { done: false, lines: [UNANSWERED] };
  }
}

/**
 * Sends a command, one at a time, and shows how it went. Success closes the sheet that it came from.
 * @param {string} line
 * @returns {Promise<boolean>} whether it was done
 */
export async function command(line) {
  if (store.isBusy) return false;
  const { sheet } = store;
  change({ isBusy: true, reply: null });
  const reply = await post(line);
  if (reply.done) await polling?.refresh();
  change({ isBusy: false, reply });
  if (reply.done) change({ acts: store.acts + 1, ...(store.sheet === sheet && { sheet: null }) });
  if (reply.done) setTimeout(() => store.reply === reply && change({ reply: null }), SHOWN_MS);
  if (reply.done && line === "start") change({ tab: "Live" });
  return reply.done;
}

/** @param {string} file A plain link could not carry the key. */
export async function download(file) {
  try {
    const response = await request(`event/export/${file}`);
    if (!response.ok) return change({ reply: await refusal(response) });
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
  } catch {
    change({ reply: { done: false, lines: [`The server did not send ${file}.`] } });
  }
}
