// Joins the socket to the store: logging in, resuming, and sending commands.
/** @import { Frame, Means } from "client" */
import { carriedKey, forgetAddress, invitation } from "./address.js";
import { logged, nextId } from "./feeds.js";
import { passedOver } from "./lasting.js";
import { Outbox } from "./outbox.js";
import { reduce, warning } from "./reduce.js";
import { Socket } from "./socket.js";
import { SIGNED_OUT, state, update } from "./state.js";
import { forgetGuest, keep, ownGuests, recall, rememberGuest, savedToken, saveToken } from "./storage.js";
import { diagnose, forgetTrouble, needsTheHost } from "./trouble.js";

/** Commands that carry a password or a host's code. */
const CONFIDENTIAL = /^\s*\/?(create|connect|register|unregister|password|newpassword|enrol|host)\s+\S/i;
const ENTRIES_KEPT = 60;

const socket = new Socket({ opened, received, dropped, unopened });
const outbox = new Outbox(transmit);

export function start() {
  const carried = carriedKey();
  if (carried) {
    saveToken(carried);
    forgetAddress();
  } else if (savedToken()) update(recall("sessionStorage", "view") ?? {});
  addEventListener("hashchange", () => carriedKey() && location.reload());
  addEventListener("pagehide", saveView);
  document.addEventListener("visibilitychange", saveView);
  socket.open();
}

/** @param {string} text Whether it must stay out of the log and the history. */
export const isSecret = (text) => CONFIDENTIAL.test(text);

/**
 * Sends a command on this connection or never.
 * @param {string} text
 * @param {Means} [means]
 * @param {(reply: Frame[]) => void} [done]
 * @returns {boolean} whether it is on its way
 */
export function send(text, means = "tap", done) {
  if (state.question) return false;
  if (state.link !== "open") {
    warn("Not connected, so that was not sent.");
    return false;
  }
  if (means === "tap") update({ sheet: null });
  outbox.add({ text, means, done });
  return true;
}

/** @type {(name: string, build: string) => void} One of this browser's own guests, or a new one. */
export function enterAsGuest(name, build) {
  const own = ownGuests().find((guest) => guest.name.toLowerCase() === name.toLowerCase());
  if (own) {
    saveToken(own.token);
    comeBack();
  } else if (state.link === "open")
    outbox.add({ text: "", frame: { type: "guest", name, build }, means: "tap" });
}

/**
 * Answers the question on show, and nothing else: once that has lapsed, the text goes nowhere.
 * @param {string} text
 */
export function answer(text) {
  if (state.question?.lapsed === false && state.pending === 0) outbox.add({ text, means: "tap" });
}

/** The server gives up a question that is answered with nothing, though it may first ask again. */
export function cancelQuestion() {
  const { question, pending } = state;
  if (question?.lapsed === false && pending > 0) return;
  update({ question: null });
  const decline = () => {
    if (state.link === "open" && state.prompt?.asks !== "command")
      outbox.add({ text: "", means: "cancel", done: decline });
  };
  if (question?.lapsed === false) decline();
}

/** @param {import("./outbox.js").Command} command */
function transmit({ text, frame, means }) {
  socket.send(frame ?? { type: "command", text });
  update({
    pending: state.pending + 1,
    // What follows the server's new password is a resumed session, and no reply.
    means: state.owesPassword ? null : means,
    notices: [],
    ...(means !== "chat" && { replyFrom: nextId(state.log), ...passedOver(state, text) }),
  });
  if (means === "typing")
    update(
      logged(state, {
        type: "echo",
        text: isSecret(text) ? `${text.match(CONFIDENTIAL)?.[1]} ••••••` : text,
      }),
    );
}

export function comeBack() {
  // A character who has logged out must not be on show to whoever comes next.
  if (!savedToken()) update(SIGNED_OUT);
  update({
    link: "connecting",
    parting: null,
    notices: [],
    prompt: null,
    question: null,
    pending: 0,
    means: null,
  });
  outbox.abandon();
  socket.open();
}

export function signOut() {
  saveToken(null);
  saveView();
  comeBack();
}

function opened() {
  socket.send({ type: "hello", panels: true, patches: true });
  const [code, token] = [invitation(), savedToken()];
  if (code) socket.send({ type: "invited", code });
  if (token) socket.send({ type: "resume", token, heard: state.heard ?? undefined });
  forgetTrouble();
  update({
    trouble: null,
    asked: false,
    notices: [],
    ...(token ? { link: "resuming" } : { ...SIGNED_OUT, link: "open" }),
  });
}

let isFollowingLink = false;

/** @param {Frame} frame */
function received(frame) {
  // The server hangs up on a login that takes too long; someone filling in the form need not know.
  if (frame.type === "farewell" && frame.cause === "tooSlow") {
    update({ notices: [] });
    socket.open();
    return;
  }
  // A link that leads nowhere has only its notice.
  if (isFollowingLink && frame.type === "note" && frame.lasting?.kind === "diverted") update({ means: null });
  isFollowingLink &&= state.pending > 0;
  update(reduce(state, frame));
  outbox.heard(frame);
  if (state.link === "ended") socket.close();
  // The token may be good and the server merely busy.
  if (state.link === "resuming" && state.notices.at(-1)?.tone === "refusal") socket.retry();
  if (frame.type === "note" && frame.cue && state.preferences.sound) void chime(frame.cue);
  keepToken(frame);
}

/** @param {import("protocol").Cue} cue If the tunes cannot be fetched, play goes on in silence. */
const chime = async (cue) => (await import("./sound.js").catch(() => null))?.play(cue);

/** @param {Frame} frame */
function keepToken(frame) {
  if (frame.type === "loggedIn") {
    const { name, token, bound } = frame;
    // Following a link is a tap, and the arrival is its reply.
    isFollowingLink = Boolean(invitation()) && !state.pending;
    if (isFollowingLink) update({ means: "tap", pending: 1 });
    forgetAddress();
    // They may have been this browser's guest until now.
    if (!bound) forgetGuest();
    if (token) saveToken(token);
    if (token && bound) rememberGuest({ name, token });
  }
  const cause = frame.type === "farewell" && frame.cause;
  const isVoid = frame.type === "resumeFailed" || cause === "deleted" || cause === "passwordReset";
  if (isVoid) forgetGuest();
  if (isVoid || cause === "quit") {
    saveToken(null);
    saveView();
  }
}

function dropped() {
  const { pending, question } = state;
  update({
    link: "connecting",
    pending: 0,
    means: null,
    question: question && { ...question, lapsed: true },
  });
  outbox.abandon();
  if (pending > 0)
    warn("The connection dropped before the last thing you did was answered. It will not be sent again.");
}

async function unopened() {
  const trouble = await diagnose();
  if (!trouble || trouble === state.trouble || state.link !== "connecting") return;
  update({ trouble });
  if (state.player && needsTheHost(trouble)) warn(trouble);
}

/** @param {string} text */
function warn(text) {
  const lines = [warning(text)];
  update(state.player ? logged(state, { type: "note", lines, cue: null, choices: [] }) : { notices: lines });
}

/** What a reload keeps. It goes with the token, so that none of it passes to the next person. */
function saveView() {
  const { player, delve, log, talk, heard, lasting, rank, audience, drafts, stage, tab, side } = state;
  const feeds = { log: log.slice(-ENTRIES_KEPT), talk: talk.slice(-ENTRIES_KEPT) };
  if (!savedToken()) keep("sessionStorage", "view", null);
  else if (player)
    keep("sessionStorage", "view", {
      ...feeds,
      // Nothing from before a reload is a reply still to be shown.
      replyFrom: nextId(log),
      dockFrom: state.dockFrom,
      delve,
      heard,
      lasting,
      rank,
      audience,
      history: state.history,
      drafts,
      stage,
      tab,
      side,
    });
}
