// Why a socket will not open. A browser keeps that from the page, so the server is asked by plain HTTP.

const PATIENCE_MS = 8_000;
const SILENT = "The server is not answering. The page will keep trying.";

/** What the last failure seemed to be. */
let suspected = "";

/** @returns {Promise<string | null>} the cause, once two failures in a row agree: one may be only a restart. */
export async function diagnose() {
  const [before, cause] = [suspected, await ask()];
  suspected = cause;
  return cause === before ? cause : null;
}

export function forgetTrouble() {
  suspected = "";
}

/** @param {string | null} trouble Whether waiting will not mend it. */
export const needsTheHost = (trouble) => trouble !== null && trouble !== SILENT;

async function ask() {
  try {
    const headers = { "runehold-origin": location.origin };
    const reply = await fetch("ws", { headers, cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    const isOurs =
      [403, 426].includes(reply.status) && reply.headers.get("content-type")?.startsWith("text/plain");
    return isOurs
      ? `The page cannot connect to the game. Show this to its host: ${(await reply.text()).trim()}`
      : SILENT;
  } catch {
    return SILENT;
  }
}
