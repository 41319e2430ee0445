// The story's last lines, on a phone. Their box never changes size: what does not fit opens in a sheet.
/** @import { Entry } from "client" */
/** @import { Line } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html, useEffect, useLayoutEffect, useRef, useState } from "../html.js";
import { NoteLine } from "../log/entries.js";
import { isNews, markRead, topicsOf, unread } from "../session/feeds.js";
import { shownPuzzle } from "../session/navigation.js";
import { state, update } from "../session/state.js";
import { Choices } from "../ui/commands.js";
import { rollInBrief } from "../ui/dice.js";
import { pieces } from "../ui/spaced.js";
import { standingNotice } from "./notices.js";

const KEPT = 6;
/** News counts as read once it has been wholly on show at two looks, this far apart. */
const LOOK_EVERY_MS = 600;

export function News() {
  const { log, replyFrom, pending } = state;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const news = log.filter(({ id, frame }) => id >= state.dockFrom.log && isNews(frame));
  const reply = news.filter(({ id, answers }) => id >= replyFrom && answers);
  const last = news.at(-1);
  const choices =
    last &&
    last.id >= replyFrom &&
    last.frame.type === "note" &&
    state.lasting.length === 0 &&
    !standingNotice(state)
      ? last.frame.choices
      : [];
  const [cut, setCut] = useState(false);
  const judged = useRef(0);

  useLayoutEffect(() => {
    const strip = box.current;
    if (!strip?.clientHeight || !last) return;
    startAt(strip, last.answers ? reply[0] : undefined);
    const shown = onShow(strip, news);
    markRead(
      "log",
      shown.filter(({ answers }) => answers),
    );
    const hidden = unread(news).filter((entry) => !shown.includes(entry));
    setCut(hidden.length > 0 || (choices.length > 1 && !shownPuzzle(state)));

    if (state.sheet?.shows === "entries" && state.sheet.entries.some(({ id }) => id === last.id))
      judged.current = last.id;
    if (pending > 0 || document.querySelector("dialog[open]")) return;
    // Nothing covers the ways out of danger, or an ending.
    const isOver = ["ending", "timeUp"].includes(state.stage.shows);
    const isFree = !isOver && !state.sheet && !state.question && !state.panels.status?.peril;
    // A scene waits for anyone who is typing, or at work on a puzzle.
    const scene = hidden.find(({ frame }) => "scene" in frame);
    const isBusy =
      (shownPuzzle(state)?.status ?? "solved") !== "solved" || document.querySelector("input:focus");
    if (scene && isFree && !isBusy)
      return unfold(news.filter((entry) => entry.id >= scene.id || reply.includes(entry)));
    if (judged.current === last.id) return;
    judged.current = last.id;
    // Otherwise only what the player asked for opens: anything else would come under their finger.
    const asked = last.answers === "tap" && last.id >= replyFrom && isFree;
    if (
      asked &&
      (reply.some((entry) => !shown.includes(entry)) ||
        isQuestion(last) ||
        reply.flatMap(topicsOf).length > 0)
    )
      unfold(reply);
  });
  useReading(box);

  const more = () =>
    unfold(news.filter((entry, at) => entry.unread || reply.includes(entry) || at >= news.length - 2));
  return html`<div class="news">
    <div class="lines" inert ref=${box}>
      ${news.slice(-KEPT).map((entry) => html`<${Brief} key=${entry.id} entry=${entry} old=${entry.id < replyFrom && !entry.unread} />`)}
    </div>
    ${last && html`<button type="button" class=${classes("unfold", cut && "cut")} aria-label="Read the latest in full" onClick=${more}><${Icon} name="chevron" /></button>`}
    ${!shownPuzzle(state) && html`<${Choices} choices=${choices.slice(0, 1)} kind="small" />`}
  </div>`;
}

/** @param {Line} line A drawing or a table cannot be read once its lines are run together. */
const withoutDrawings = (line) => ({
  ...line,
  text: pieces(line.text)
    .map((piece, at) => (at % 2 ? "…" : piece))
    .join(" "),
});

/** @param {{ entry: Entry, old?: boolean }} props */
export function Brief({ entry: { id, frame }, old }) {
  return html`<div class=${classes("brief", old && "old")} data-entry=${id}>
    ${frame.type === "note" && frame.lines.map((line) => html`<${NoteLine} line=${withoutDrawings(line)} />${" "}`)}
    ${frame.type === "note" && frame.media?.map(({ kind }) => html`<b>${kind === "image" ? "Picture" : "Sound"}… </b>`)}
    ${frame.type === "roll" && rollInBrief(frame)}
  </div>`;
}

/** @param {Entry[]} entries */
function unfold(entries) {
  update({ sheet: { shows: "entries", entries } });
  markRead("log", entries);
}

/** @param {Entry} entry Whether it waits for a choice between several things. */
const isQuestion = ({ frame }) => frame.type === "note" && frame.choices.length > 1 && !standingNotice(state);

/**
 * Scrolls to the start of a reply or, without one, to as many of the latest entries as fit whole.
 * @type {(strip: HTMLElement, reply?: Entry) => void}
 */
function startAt(strip, reply) {
  const briefs = [.../** @type {NodeListOf<HTMLElement>} */ (strip.querySelectorAll(".brief"))];
  const last = briefs[briefs.length - 1];
  const end = last.offsetTop + last.offsetHeight;
  const first =
    briefs.find(({ dataset }) => dataset.entry === String(reply?.id)) ??
    briefs.find(({ offsetTop }) => end - offsetTop <= strip.clientHeight + 1);
  strip.scrollTop = (first ?? last).offsetTop;
}

/** @type {(strip: HTMLElement, entries: Entry[]) => Entry[]} Those that lie wholly inside the strip. */
function onShow(strip, entries) {
  const { top, bottom, height } = strip.getBoundingClientRect();
  if (height === 0 || document.hidden || document.querySelector("dialog[open]")) return [];
  return entries.slice(-KEPT).filter(({ id, frame }) => {
    // The strip has no room for a scene, a picture, a sound or a table.
    if (
      frame.type === "note" &&
      (frame.scene || frame.media || frame.lines.some(({ text }) => pieces(text).length > 1))
    )
      return false;
    const place = strip.querySelector(`[data-entry="${id}"]`)?.getBoundingClientRect();
    return place && place.top > top - 2 && place.bottom < bottom + 2;
  });
}

/** @param {{ current: HTMLElement | null }} box */
function useReading(box) {
  useEffect(() => {
    /** @type {Entry[]} */
    let before = [];
    const looking = setInterval(() => {
      const shown = box.current ? onShow(box.current, unread(state.log)) : [];
      markRead(
        "log",
        shown.filter((entry) => before.includes(entry)),
      );
      before = shown;
    }, LOOK_EVERY_MS);
    return () => clearInterval(looking);
  }, []);
}
