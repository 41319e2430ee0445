// The story and the chat: two bounded lists whose entries are unread until they have been on show.
/** @import { Entry, FeedName, Logged, State } from "client" */
import { state, update } from "./state.js";

const LENGTH = 300;

/** @param {Entry[]} entries */
export const nextId = (entries) => (entries.at(-1)?.id ?? 0) + 1;

/** @param {Entry[]} entries */
export const unread = (entries) => entries.filter((entry) => entry.unread);

/**
 * Whether only the story tells of it. A panel or a sheet shows any other frame.
 * @param {Logged} frame
 */
export const isNews = (frame) => frame.type === "roll" || (frame.type === "note" && frame.lines.length > 0);

/**
 * Adds a frame to the chat if it is talk, and otherwise to the story.
 * @type {(state: State, frame: Logged) => Partial<State>}
 */
export function logged({ log, talk, means }, frame) {
  /** @type {(entries: Entry[], unread: boolean) => Entry[]} */
  const added = (entries, isUnread) => [
    ...entries.slice(1 - LENGTH),
    { id: nextId(entries), frame, answers: means, unread: isUnread },
  ];
  return frame.type === "chat" ? { talk: added(talk, !frame.own) } : { log: added(log, isNews(frame)) };
}

/** @type {(feed: FeedName, seen: Entry[]) => void} */
export function markRead(feed, seen) {
  const ids = new Set(unread(seen).map(({ id }) => id));
  if (ids.size === 0) return;
  update({ [feed]: state[feed].map((entry) => (ids.has(entry.id) ? { ...entry, unread: false } : entry)) });
}
