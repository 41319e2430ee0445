/** @import { ThingView } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html } from "../html.js";
import { showing } from "../session/reduce.js";
import { state, update } from "../session/state.js";
import { capital } from "../words.js";
import { Choices, choose } from "./commands.js";

/**
 * A list of things. A thing's name does the likeliest thing to it, and the rest stand beside.
 * @param {{ things: ThingView[] }} props
 */
export function Things({ things }) {
  return html`<ul class="things">${things.map((thing) => html`<${Thing} key=${thing.name} thing=${thing} />`)}</ul>`;
}

/** @param {{ thing: ThingView }} props */
function Thing({ thing }) {
  const [first, ...others] = thing.actions;
  const notes = [thing.state && capital(thing.state), first?.label].filter(Boolean).join(" · ");
  const face = html`<${Icon} name=${thing.kind} />
    <span><b>${thing.name}${thing.quantity > 1 && ` ×${thing.quantity}`}</b> <small>${notes}</small></span>`;
  return html`<li class=${classes("thing", `is-${thing.kind}`, thing.unsolved && "unsolved")}>
    ${
      first
        ? html`<button type="button" class="face" onClick=${() => approach(thing)}>${face}</button>`
        : html`<span class="face">${face}</span>`
    }
    <${Choices} choices=${others} about=${thing.name} kind="small" />
  </li>`;
}

/**
 * Does the likeliest thing to something.
 * @param {ThingView} thing
 */
export function approach({ name, kind, actions }) {
  choose(actions[0].command);
  // A keeper replies in words alone, and its card is where to answer.
  const keeper = kind === "keeper" && state.panels.puzzles?.find((puzzle) => puzzle.name === name);
  if (keeper) update(showing({ shows: "puzzle", id: keeper.id }));
}
