// The story: all that has happened, with the command line under it.
import { html, useLayoutEffect, useRef } from "../html.js";
import { state } from "../session/state.js";
import { Feed } from "../ui/feed.js";
import { CommandLine } from "./command-line.js";
import { StoryEntry } from "./entries.js";

export function Story() {
  const { log, replyFrom } = state;
  const section = useRef(/** @type {HTMLElement | null} */ (null));
  // Otherwise Tab would have to pass every command ever offered.
  useLayoutEffect(() => {
    for (const button of section.current?.querySelectorAll("button") ?? []) {
      const entry = button.closest("[data-entry]");
      if (entry && Number(entry.getAttribute("data-entry")) < replyFrom) button.tabIndex = -1;
    }
  }, [replyFrom]);

  // A long reply is read from its start, until there is news.
  const from = log.at(-1)?.answers ? replyFrom : undefined;
  return html`<section class="story" aria-label="Story" ref=${section}>
    <${Feed} feed="log" label="What has happened" row=${StoryEntry} turn=${replyFrom} from=${from} />
    <${CommandLine} />
  </section>`;
}
