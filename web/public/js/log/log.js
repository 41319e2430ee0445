/** @import { Entry } from "client" */
import { Icon } from "../art/icons.js";
import { html, useLayoutEffect, useMemo, useRef, useState } from "../html.js";
import { state } from "../session/state.js";
import { entryOf } from "./entries.js";
import { Follower } from "./follower.js";

export function Log() {
  const { log, tab, pending } = state;
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const follower = useRef(/** @type {Follower | null} */ (null));
  const [more, setMore] = useState(false);

  useLayoutEffect(() => {
    follower.current = box.current && new Follower(box.current, setMore);
    return () => follower.current?.stop();
  }, []);
  useLayoutEffect(() => follower.current?.update(pending > 0), [log, tab, pending]);

  return html`<div class="log-frame">
    <div class="log" role="log" aria-live="polite" aria-label="What has happened" tabindex="0" ref=${box}>
      ${log.map((entry) => html`<${LogEntry} key=${entry.id} entry=${entry} />`)}
    </div>
    ${
      more &&
      html`<button type="button" class="button small more" onClick=${() => follower.current?.toEnd()}>
        Latest<${Icon} name="arrow" degrees=${180} />
      </button>`
    }
  </div>`;
}

/** @param {{ entry: Entry }} props */
function LogEntry({ entry: { frame } }) {
  const kind = frame.type === "echo" ? "echo" : `of-${frame.type}`;
  return useMemo(() => html`<div class="entry ${kind}">${entryOf(frame)}</div>`, [frame]);
}
