// What a screen reader hears as it happens, whichever part of the page is on show.
/** @import { Entry, Logged } from "client" */
import { html, useRef } from "../html.js";
import { inWords } from "../media/media.js";
import { nextId } from "../session/feeds.js";
import { state } from "../session/state.js";

const MOST = 12;

export function Announcer() {
  const first = useRef({ log: nextId(state.log), talk: nextId(state.talk) }).current;
  /** @type {(entries: Entry[], from: number) => unknown} */
  const region = (entries, from) => html`<div class="unseen" aria-live="polite">
    ${entries
      .slice(-MOST)
      .filter(({ id }) => id >= from)
      .map(({ id, frame }) => html`<p key=${id}>${spoken(frame)}</p>`)}
  </div>`;
  return html`${region(state.log, first.log)}${region(state.talk, first.talk)}`;
}

/** @param {Logged} frame */
function spoken(frame) {
  switch (frame.type) {
    case "echo":
      return "";
    case "map":
      return "The map is open in its panel.";
    case "note":
      return frame.lines
        .map(({ tag, text, quote }) => [tag, text, quote].filter(Boolean).join(" "))
        .join(" ")
        .concat(inWords(frame))
        .replaceAll("`", "");
    case "station":
      return `${frame.name}. ${(frame.board && "head" in frame.board && frame.board.head.brief) || ""}`;
    case "puzzle":
    case "menu": {
      // Its `text` draws the board, which is no use aloud.
      const { name, description, statusNote, board, approaches } = frame;
      const ways = approaches.map(
        (way) => `${way.number}: ${way.name}, ${way.attribute}, DC ${way.dc}, ${way.chance}%.`,
      );
      const parts = [
        `${name}.`,
        description,
        inWords(frame),
        statusNote,
        board?.kind === "Riddle" && board.question,
        ...ways,
      ];
      return parts.filter(Boolean).join(" ").replaceAll("`", "");
    }
    default:
      return frame.text;
  }
}
