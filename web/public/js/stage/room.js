/** @import { RoomView } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html } from "../html.js";
import { Media } from "../media/media.js";
import { showing } from "../session/navigation.js";
import { TRIAL } from "../session/reduce.js";
import { send } from "../session/session.js";
import { state, update } from "../session/state.js";
import { Choices } from "../ui/commands.js";
import { Prose } from "../ui/prose.js";
import { Things, approach } from "../ui/things.js";
import { COMPASS, capital } from "../words.js";
import { Banner } from "./banner.js";

/** @param {{ room: RoomView }} props */
export function Room({ room }) {
  const { status, puzzles } = state.panels;
  const things = room.things.filter(({ kind }) => kind !== "detail");
  const details = room.things
    .filter(({ kind, actions }) => kind === "detail" && actions.length > 0)
    .map(({ name, actions }) => ({ label: name, command: actions[0].command }));
  const trial = puzzles?.find((puzzle) => puzzle.id === TRIAL && puzzle.status !== "solved");

  return html`<div class="page">
      <${Banner} title=${room.name} biome=${room.biome} seed=${room.dungeon + room.id} kind="of-room" media=${room.media}>
        ${!room.plain && html`<span>${room.biome === "Roots" ? "The Roots" : room.biome}</span>`}
        ${room.dark && html`<span>Dark</span>`}
        ${room.sanctuary && html`<span class="good"><${Icon} name="flame" />Sanctuary</span>`}
        ${status?.conditions.map((condition) => html`<span class="warning">${capital(condition)}</span>`)}
      <//>
      <p class="description"><${Prose} text=${room.description} /></p>
      <${Media} media=${room.media} only="sound" />
      ${room.tip && html`<p class="callout"><${Icon} name="Intellect" /><span><${Prose} text=${room.tapTip ?? room.tip} /></span></p>`}
      ${trial && html`<button type="button" class="button" onClick=${() => update(showing({ shows: "puzzle", id: TRIAL }))}>Return to ${trial.name}</button>`}
      ${status?.watching && html`<button type="button" class="button" onClick=${() => update(showing({ shows: "watch" }))}>Watch ${status.watching}</button>`}
      <${Things} things=${things} />
      ${details.length > 0 && html`<section><h3>Look closer</h3><${Choices} choices=${details} kind="small" /></section>`}
      ${status && status.actions.length > 0 && html`<section><h3>You can also</h3><${Choices} choices=${status.actions} kind="small" /></section>`}
      ${room.people.length > 0 && html`<section><h3>With you</h3><${Things} things=${room.people} /></section>`}
      ${room.crowd > 0 && html`<p class="aside">And ${room.crowd} more.</p>`}
    </div>
    <${Exits} room=${room} />`;
}

/**
 * The ways on have a row of their own under the page: always in reach, and over nothing.
 * @param {{ room: RoomView }} props
 */
export function Exits({ room: { exits, things } }) {
  if (exits.length === 0) return null;
  return html`<div class="exits" role="group" aria-label="Ways on" data-count=${exits.length}>
    ${exits.map(({ direction, leadsTo, shutBy, warden }) => {
      const point = COMPASS.indexOf(direction);
      // A way that is shut leads to the puzzle that shuts it.
      const gate = things.find(
        ({ name, unsolved, actions }) => unsolved && name === shutBy && actions.length > 0,
      );
      return html`<button key=${direction} type="button" class=${classes("exit", shutBy && "shut", gate && "unsolved", !shutBy && !leadsTo && "new")}
        onClick=${() => (gate ? approach(gate) : send(direction))}>
        <b><${Icon} name=${gate ? "puzzle" : shutBy ? "lock" : warden ? "danger" : point < 0 ? direction : "arrow"} degrees=${shutBy || warden || point < 0 ? 0 : point * 45} />${capital(direction)}</b>
        ${" "}<small>${shutBy && html`<span class="unseen">Shut: </span>`}${shutBy ?? (warden ? "A warden!" : (leadsTo ?? "Unexplored"))}</small>
      </button>`;
    })}
  </div>`;
}
