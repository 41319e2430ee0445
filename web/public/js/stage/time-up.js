// The losing ending, which takes the main panel until the player chooses to play on.
/** @import { Note } from "protocol" */
import { html, useLayoutEffect } from "../html.js";
import { markRead } from "../session/feeds.js";
import { showing } from "../session/navigation.js";
import { state, update } from "../session/state.js";
import { Prose } from "../ui/prose.js";

/** @param {{ note: Note }} props */
export function TimeUp({ note }) {
  useLayoutEffect(() => {
    const told = state.log.filter(({ frame }) => frame.type === "note" && frame.lasting?.kind === "overtime");
    if (state.tab === "stage") markRead("log", told);
  });
  return html`<div class="page time-up" tabindex="0" role="group" aria-label="How it ended">
      <h2 tabindex="-1">Time is up</h2>
      ${note.lines.map(({ tone, text }) => text && html`<p class=${tone === "hint" ? "aside" : "description"}><${Prose} text=${text} /></p>`)}
    </div>
    <button type="button" class="button primary play-on" onClick=${() => update(showing({ shows: "room" }))}>Play on in overtime</button>`;
}
