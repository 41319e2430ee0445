/** @import { EndingView } from "protocol" */
import { Icon } from "../art/icons.js";
import { html } from "../html.js";
import { entryOf } from "../log/entries.js";
import { Media } from "../media/media.js";
import { state } from "../session/state.js";
import { Choices } from "../ui/commands.js";
import { Facts } from "../ui/meters.js";
import { Prose } from "../ui/prose.js";
import { duration } from "../words.js";
import { Banner } from "./banner.js";

/** The world tree, whole. */
const TREE =
  "M0 44V-46M0-22l-16-16M0-22l16-16M0-4l-32-28M0-4l32-28M-16-18h-22M16-18h22M0 14l-26-16h-18M0 14 26-2h18M0 24l-18 14h-12M0 24l18 14h12";

/** @param {{ ending: EndingView }} props */
export function Ending({ ending }) {
  const { plain } = ending;
  const facts = [
    ["Solved", ending.solved],
    !plain && ["Gone round", ending.goneRound],
    ["Hints used", ending.hintsUsed],
    !plain && ["Peak alert", ending.peakAlert],
    ["Time played", ending.seconds < 60 ? `${ending.seconds} s` : duration(Math.round(ending.seconds / 60))],
    !plain && ["Delve clock", duration(ending.clock)],
  ].filter(Boolean);
  const card = state.log.findLast(
    ({ frame }) => frame.type === "postcard" && frame.dungeon === ending.dungeon,
  );
  return html`<div class="page"><${Banner} title=${ending.title ?? ending.dungeon} biome=${state.panels.room?.biome ?? "Roots"} seed=${ending.dungeon} emblem=${TREE} kind="of-puzzle solved">
      <span class="good"><${Icon} name="check" />${plain ? "Complete" : "Dungeon complete"}</span>
      ${ending.overtime && html`<span class="warning"><${Icon} name="clock" />In overtime</span>`}
      <span>Reached by ${ending.finisher}</span>
    <//>
    ${state.rank && html`<p class="callout"><${Icon} name="star" /><span><${Prose} text=${state.rank.lines[0].text} /></span></p><${Choices} choices=${state.rank.choices} kind="small" />`}
    ${card && entryOf(card.frame, false)}
    ${ending.story && html`<p class="description"><${Prose} text=${ending.story} /></p>`}
    <${Media} media=${ending.media} />
    <${Facts} facts=${facts} />
    <section><h3>What next</h3><${Choices} choices=${ending.offers} /></section>
    <section>
      <h3>Who did what</h3>
      <ol class="parts">
        ${ending.credits.map(({ puzzle, by, how }) => html`<li><${Icon} name="check" /><span>${puzzle} <small>${how} by ${by}</small></span></li>`)}
      </ol>
    </section></div>`;
}
