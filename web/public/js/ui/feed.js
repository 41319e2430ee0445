// A scrolling list of entries that follows its end, and marks what has not been read.
/** @import { Entry, FeedName } from "client" */
import { Icon } from "../art/icons.js";
import { html, useLayoutEffect, useRef, useState } from "../html.js";
import { markRead, unread } from "../session/feeds.js";
import { state } from "../session/state.js";
import { Follower } from "./follower.js";

/**
 * @param {object} props
 * @param {FeedName} props.feed
 * @param {string} props.label
 * @param {(props: { entry: Entry }) => unknown} props.row must set `data-entry` to the entry's id
 * @param {number} props.turn changes when the player acts, which brings them back to the end
 * @param {number} [props.from] the entry whose start must stay in view, for as long as it is given
 * @param {unknown} [props.children] shown before the entries
 */
export function Feed({ feed, label, row, turn, from, children }) {
  const entries = state[feed];
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const follower = useRef(/** @type {Follower | null} */ (null));
  const [behind, setBehind] = useState(false);
  const [firstNew, setFirstNew] = useState(/** @type {number | undefined} */ (undefined));

  useLayoutEffect(() => {
    if (!box.current) return undefined;
    follower.current = new Follower(box.current, {
      revealed() {
        const id = unread(state[feed])[0]?.id;
        setFirstNew(id);
        return id;
      },
      moved(atEnd) {
        setBehind(!atEnd);
        if (!document.hidden)
          markRead(
            feed,
            unread(state[feed]).filter(({ id }) => follower.current?.hasReached(id)),
          );
      },
    });
    return () => follower.current?.stop();
  }, []);
  useLayoutEffect(() => follower.current?.resume(), [turn]);
  useLayoutEffect(() => follower.current?.follow(from), [entries.at(-1)?.id, turn]);

  const count = unread(entries).length;
  return html`<div class="feed-frame">
    <div class="feed ${feed}" role="log" aria-live="off" aria-label=${label} tabindex="0" ref=${box}>
      ${children}
      ${entries
        .flatMap((entry) => [
          entry.id === firstNew && html`<p key="new" class="new-from">New</p>`,
          html`<${row} key=${entry.id} entry=${entry} />`,
        ])
        .filter(Boolean)}
    </div>
    ${
      behind &&
      html`<button type="button" class="button small more ${count > 0 ? "primary" : ""}" onClick=${() => follower.current?.toEnd()}>
        ${count > 0 ? `${count} new` : "Latest"}<${Icon} name="arrow" degrees=${180} />
      </button>`
    }
  </div>`;
}
