// The losing ending, or the end of an event, which takes the main panel until the player chooses to play on.
/** @import { Note } from "protocol" */
import { html, useLayoutEffect } from "../html.js";
import { markRead } from "../session/feeds.js";
import { showing } from "../session/navigation.js";
import { forTapping } from "../session/reduce.js";
import { state, update } from "../session/state.js";
import { Choices } from "../ui/commands.js";
import { Prose } from "../ui/prose.js";

/** @param {{ note: Note }} props */
export function TimeUp({ note }) {
  useLayoutEffect(() => {
    const told = state.log.filter(({ frame }) => frame.type === "note" && frame.lasting?.kind === "overtime");
    if (state.tab === "stage") markRead("log", told);
  });
  const { inEvent } = state;
  return html`<div class="page time-up ${inEvent ? "of-event" : ""}" tabindex="0" role="group" aria-label="How it ended">
      <h2 tabindex="-1">${inEvent ? "The event is over" : "Time is up"}</h2>
      ${forTapping(note.lines).map(({ tone, text }) => text && html`<p class=${tone === "hint" ? "aside" : "description"}><${Prose} text=${text} /></p>`)}
      ${inEvent && html`<${Choices} choices=${note.choices} />`}
    </div>
    <button type="button" class="button primary play-on" onClick=${() => update(showing({ shows: "room" }))}>${inEvent ? "Back to the game" : "Play on in overtime"}</button>`;
}
