// The story and the chat: two bounded lists whose entries are unread until they have been on show.
/** @import { Entry, FeedName, FrameOf, Logged, State } from "client" */
/** @import { RoomView } from "protocol" */
import { state, update } from "./state.js";

const LENGTH = 300;

/** @param {Entry[]} entries */
export const nextId = (entries) => Math.max(0, ...entries.map(({ id }) => id)) + 1;

/** @param {Entry[]} entries */
export const unread = (entries) => entries.filter((entry) => entry.unread);

/**
 * Whether only the story tells of it. A panel or a sheet shows any other frame.
 * @param {Logged} frame
 */
export const isNews = (frame) =>
  frame.type === "roll" || (frame.type === "note" && (frame.lines.length > 0 || Boolean(frame.media)));

/**
 * Where the dock begins in a new delve: at the reply to the command that led there, if one did.
 * @type {(state: State) => State["dockFrom"]}
 */
export const dockStart = ({ log, talk, pending, replyFrom }) => ({
  log: pending > 0 ? replyFrom : nextId(log),
  talk: nextId(talk),
});

/** @param {Entry} entry What it offers to ask someone about. */
export const topicsOf = ({ frame }) =>
  frame.type === "note" ? frame.choices.filter(({ command }) => command.startsWith("ask ")) : [];

/**
 * Adds a frame to the story.
 * @type {(state: State, frame: Logged) => Partial<State>}
 */
export const logged = ({ log, means }, frame) => ({
  log: [...log.slice(1 - LENGTH), { id: nextId(log), frame, answers: means, unread: isNews(frame) }],
});

/**
 * An offer to go west would lead somewhere else from the next room.
 * @type {(state: State, left: RoomView) => Partial<State>}
 */
export function withoutWaysFrom({ log, sheet }, { exits }) {
  /** @param {{ command: string }} choice */
  const stays = ({ command }) => !exits.some(({ direction }) => direction === command);
  /** @type {(entry: Entry) => Entry} */
  const without = (entry) =>
    entry.frame.type !== "note" || entry.frame.choices.every(stays)
      ? entry
      : { ...entry, frame: { ...entry.frame, choices: entry.frame.choices.filter(stays) } };
  return {
    log: log.map(without),
    ...(sheet?.shows === "entries" && { sheet: { ...sheet, entries: sheet.entries.map(without) } }),
  };
}

/**
 * Adds a message to the chat. One that is told again takes its place by time, unless it is there already.
 * @type {(state: State, chat: FrameOf<"chat">) => Partial<State>}
 */
export function withChat({ talk, means, heard }, chat) {
  const { at, ago, speaker, words, own } = chat;
  const isRetold = ago !== undefined;
  /** @param {Entry} entry */
  const isSame = ({ frame, when }) =>
    frame.type === "chat" &&
    (isRetold || when) &&
    frame.at === at &&
    frame.speaker === speaker &&
    frame.words === words;
  if (talk.some(isSame)) return {};
  const wasAskedFor = isRetold && (means === "chat" || means === "typing");
  const entry = {
    id: nextId(talk),
    frame: chat,
    answers: means,
    unread: !own && !wasAskedFor,
    ...(isRetold && { when: Date.now() - ago * 1000 }),
  };
  const later = isRetold ? talk.findIndex(({ frame }) => frame.type === "chat" && frame.at > at) : -1;
  return {
    talk: talk.toSpliced(later < 0 ? talk.length : later, 0, entry).slice(-LENGTH),
    heard: Math.max(heard ?? 0, at),
  };
}

/** @type {(feed: FeedName, seen: Entry[]) => void} */
export function markRead(feed, seen) {
  const ids = new Set(unread(seen).map(({ id }) => id));
  if (ids.size === 0) return;
  update({ [feed]: state[feed].map((entry) => (ids.has(entry.id) ? { ...entry, unread: false } : entry)) });
}
