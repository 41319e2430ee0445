/** @import { Entry } from "client" */
import { Icon } from "../art/icons.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../html.js";
import { state } from "../session/state.js";
import { entryOf } from "./entries.js";

const SLACK_PX = 24;

/** The log follows new entries, but never scrolls the start of a reply, or a reader's place, out of sight. */
export function Log() {
  const { log, tab } = state;
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  const place = useRef({ following: true, echo: 0, anchored: false, top: 0 }).current;
  const [more, setMore] = useState(false);

  function follow() {
    const box = scroller.current;
    if (!box) return;
    const echo = log.findLast(({ frame }) => frame.type === "echo")?.id ?? 0;
    if (echo !== place.echo) Object.assign(place, { echo, following: true, anchored: true });
    if (place.following) {
      const reply = [...box.querySelectorAll(".echo")].at(-1);
      const roomy = box.clientHeight > innerHeight / 2;
      box.scrollTop =
        place.anchored && roomy && reply instanceof HTMLElement ? reply.offsetTop - 8 : box.scrollHeight;
      place.top = box.scrollTop;
    }
    if (state.pending === 0) place.anchored = false;
    setMore(!atEnd(box));
    if (place.following && state.pending === 0) place.following = atEnd(box);
  }

  /** @param {{ currentTarget: HTMLElement }} event */
  function scrolled({ currentTarget: box }) {
    if (atEnd(box)) place.following = true;
    else if (box.scrollTop < place.top - SLACK_PX) place.following = false;
    setMore(!atEnd(box));
  }

  function toEnd() {
    place.following = true;
    follow();
  }

  useLayoutEffect(() => {
    if (tab !== "log") place.following = true;
  }, [tab]);
  useLayoutEffect(() => {
    follow();
    const resized = new ResizeObserver(follow);
    if (scroller.current) resized.observe(scroller.current);
    return () => resized.disconnect();
  }, [log, tab, state.pending]);

  return html`<div class="log-frame">
    <div class="log" role="log" aria-live="polite" aria-label="What has happened" tabindex="0" ref=${scroller} onScroll=${scrolled}>
      ${log.map((entry) => html`<${LogEntry} key=${entry.id} entry=${entry} />`)}
    </div>
    ${more && html`<button type="button" class="button small more" onClick=${toEnd}>Latest<${Icon} name="arrow" degrees=${180} /></button>`}
  </div>`;
}

/** @param {HTMLElement} box */
const atEnd = (box) => box.scrollHeight - box.scrollTop - box.clientHeight < SLACK_PX;

/** @param {{ entry: Entry }} props */
function LogEntry({ entry }) {
  return useMemo(
    () =>
      html`<div class="entry ${entry.frame.type === "echo" ? "echo" : `of-${entry.frame.type}`}">${entryOf(entry.frame)}</div>`,
    [entry],
  );
}
