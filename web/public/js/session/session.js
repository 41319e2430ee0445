// Joins the socket to the store: logging in, resuming, and sending commands.
/** @import { Frame } from "client" */
import { logged, reduce, warning } from "./reduce.js";
import { Socket } from "./socket.js";
import { play } from "./sound.js";
import { SIGNED_OUT, state, update } from "./state.js";
import { keep, recall, savedToken, saveToken } from "./storage.js";

/** Commands that carry a password or a host's code. */
const CONFIDENTIAL = /^\s*(create|connect|register|unregister|password|newpassword|enrol|host)\s+\S/i;
const ENTRIES_KEPT = 60;

const socket = new Socket({ opened, received, dropped });

export function start() {
  if (savedToken()) update(recall("sessionStorage", "view") ?? {});
  addEventListener("pagehide", saveView);
  document.addEventListener("visibilitychange", saveView);
  socket.open();
}

/** The invitation that the page was opened with. */
export const invitation = () => new URLSearchParams(location.search).get("join")?.match(/^[\w-]+$/)?.[0];

/** @param {string} text Whether it must stay out of the log and the history. */
export const isSecret = (text) => Boolean(state.prompt?.secret) || CONFIDENTIAL.test(text);

/**
 * Sends a command now or never.
 * @param {string} text
 * @returns {boolean} whether it left
 */
export function send(text) {
  if (state.link !== "open" || !socket.send({ type: "command", text })) {
    warn("Not connected, so that was not sent.");
    return false;
  }
  const shown = isSecret(text) ? `${text.match(CONFIDENTIAL)?.[1] ?? ""} ••••••` : text;
  const echo = state.player && logged(state, { type: "echo", text: shown });
  update({ ...echo, pending: state.pending + 1, notices: [] });
  return true;
}

export function comeBack() {
  update({ link: "connecting", farewell: null, notices: [], prompt: null });
  socket.open();
}

export function signOut() {
  saveToken(null);
  update(SIGNED_OUT);
  comeBack();
}

function opened() {
  socket.send({ type: "hello", panels: true });
  const token = savedToken();
  if (token) socket.send({ type: "resume", token });
  update({ asked: false, notices: [], ...(token ? { link: "resuming" } : { ...SIGNED_OUT, link: "open" }) });
}

/** @param {Frame} frame */
function received(frame) {
  if (frame.type === "farewell" && idledAtTheDoor()) {
    update({ notices: [] });
    socket.open();
    return;
  }
  update(reduce(state, frame));
  if (state.link === "ended") socket.close();
  // The token may be good and the server merely busy.
  if (state.link === "resuming" && state.notices.at(-1)?.tone === "refusal") socket.retry();
  if (frame.type === "note" && frame.cue && state.preferences.sound) play(frame.cue);
  if (frame.type === "resumeFailed" || state.farewell === "quit") saveToken(null);
  if (frame.type === "loggedIn" && frame.token) saveToken(frame.token);
  if (frame.type === "prompt" && frame.asks === "command") acceptInvitation();
}

/** The server hangs up on a login that takes too long; someone filling in the form need not know. */
const idledAtTheDoor = () => state.link === "open" && !state.player && state.asked && state.pending === 0;

function dropped() {
  if (state.pending > 0)
    warn("The connection dropped before your last command was answered. It will not be sent again.");
  update({ link: "connecting", pending: 0 });
}

function acceptInvitation() {
  const code = invitation();
  if (!code) return;
  // Forgotten first, so that a reload does not join again.
  history.replaceState(null, "", location.pathname);
  send(`join ${code}`);
}

/** @param {string} text */
function warn(text) {
  const lines = [warning(text)];
  update(state.player ? logged(state, { type: "note", lines, cue: null, choices: [] }) : { notices: lines });
}

function saveView() {
  const { player, log, stage, tab } = state;
  if (!savedToken()) for (const key of ["view", "history"]) keep("sessionStorage", key, null);
  else if (player) keep("sessionStorage", "view", { log: log.slice(-ENTRIES_KEPT), stage, tab });
}
