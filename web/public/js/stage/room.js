/** @import { Direction,  RoomView } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html } from "../html.js";
import { TRIAL, showing } from "../session/reduce.js";
import { send } from "../session/session.js";
import { state, update } from "../session/state.js";
import { Choices, Prose } from "../ui/commands.js";
import { Things, approach } from "../ui/things.js";
import { capital } from "../words.js";
import { Banner } from "./banner.js";

/** @type {Direction[]} Clockwise. */
export const COMPASS = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

/** @param {{ room: RoomView }} props */
export function Room({ room }) {
  const { status, puzzles } = state.panels;
  const things = [...room.things.filter(({ kind }) => kind !== "detail"), ...room.people];
  const details = room.things
    .filter(({ kind, actions }) => kind === "detail" && actions.length > 0)
    .map(({ name, actions }) => ({ label: name, command: actions[0].command }));
  const conditions = [...(status?.paused ? ["paused"] : []), ...(status?.conditions ?? [])];
  const trial = puzzles?.find((puzzle) => puzzle.id === TRIAL && puzzle.status !== "solved");

  return html`<${Banner} title=${room.name} biome=${room.biome} seed=${room.dungeon + room.id} kind="of-room">
      <span>${room.biome === "Roots" ? "The Roots" : room.biome}</span>
      ${room.sanctuary && html`<span class="good"><${Icon} name="flame" />Sanctuary</span>`}
      ${conditions.map((condition) => html`<span class="warning">${capital(condition)}</span>`)}
    <//>
    <p class="description"><${Prose} text=${room.description} /></p>
    ${room.tip && html`<p class="callout"><${Icon} name="Intellect" /><span><${Prose} text=${room.tip} /></span></p>`}
    ${trial && html`<button type="button" class="button" onClick=${() => update(showing({ shows: "puzzle", id: TRIAL }))}>Return to ${trial.name}</button>`}
    ${things.length > 0 && html`<section><h3>Here</h3><${Things} things=${things} /></section>`}
    ${room.crowd > 0 && html`<p class="aside">And ${room.crowd} more.</p>`}
    <${Exits} room=${room} />
    ${details.length > 0 && html`<section><h3>Look closer</h3><${Choices} choices=${details} kind="small" /></section>`}
    ${status && status.actions.length > 0 && html`<section><h3>You can also</h3><${Choices} choices=${status.actions} kind="small" /></section>`}`;
}

/** @param {{ room: RoomView }} props */
export function Exits({ room: { exits, things } }) {
  if (exits.length === 0) return null;
  return html`<section class="ways">
    <h3>Ways on</h3>
    <div class="exits">
      ${exits.map(({ direction, leadsTo, shutBy }) => {
        const point = COMPASS.indexOf(direction);
        // A way that is shut leads to the puzzle that shuts it.
        const gate = things.find(
          ({ name, unsolved, actions }) => unsolved && name === shutBy && actions.length > 0,
        );
        return html`<button key=${direction} type="button" class=${classes("face", shutBy && "shut", gate && "unsolved", !shutBy && !leadsTo && "new")}
          onClick=${() => (gate ? approach(gate) : send(direction))}>
          <${Icon} name=${gate ? "puzzle" : shutBy ? "lock" : point < 0 ? direction : "arrow"} degrees=${shutBy || point < 0 ? 0 : point * 45} />
          <span><b>${capital(direction)}</b> <small>${shutBy ? `Shut: ${shutBy}` : (leadsTo ?? "Unexplored")}</small></span>
        </button>`;
      })}
    </div>
  </section>`;
}
