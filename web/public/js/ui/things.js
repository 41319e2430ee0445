/** @import { ThingView } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html, useRef } from "../html.js";
import { showing } from "../session/navigation.js";
import { state, update } from "../session/state.js";
import { capital } from "../words.js";
import { Choices, choose } from "./commands.js";

/**
 * A list of things. A thing's name does the likeliest thing to it, and the rest stand beside.
 * An item that goes leaves its row while the list is on show, so that no other slides under a finger.
 * @param {{ things: ThingView[], empty?: string }} props
 */
export function Things({ things, empty }) {
  const rows = useRef(/** @type {Map<string, ThingView>} */ (new Map())).current;
  const present = new Map(
    things.map((thing) => [
      `${thing.kind} ${thing.name} ${thing.actions.at(0)?.command.replace(/^\S+/, "")}`,
      thing,
    ]),
  );
  for (const [key, thing] of present) rows.set(key, thing);
  for (const [key, { kind }] of rows) if (kind !== "item" && !present.has(key)) rows.delete(key);
  if (rows.size === 0) return empty && html`<p class="aside">${empty}</p>`;
  return html`<ul class="things">
    ${[...rows].map(([key, thing]) => html`<${Thing} key=${key} thing=${thing} gone=${!present.has(key)} />`)}
  </ul>`;
}

/** @param {{ thing: ThingView, gone: boolean }} props */
function Thing({ thing, gone }) {
  const { name, kind, quantity, actions } = thing;
  const [first, ...others] = actions;
  const notes = gone
    ? "Gone"
    : [thing.state && capital(thing.state), first?.label].filter(Boolean).join(" · ");
  const face = html`<${Icon} name=${kind} />
    <span><b>${name}${quantity > 1 && ` ×${quantity}`}</b> <small>${notes}</small></span>`;
  /** @param {string} verb */
  const offers = (verb) => actions.some(({ command }) => command.startsWith(`${verb} `));
  /** @type {(verb: "take" | "drop" | "give", label: string) => unknown} */
  const some = (
    verb,
    label,
  ) => html`<button key=${verb} type="button" class="button small" aria-label="${label}: ${name}"
    aria-haspopup="dialog" onClick=${() => update({ sheet: { shows: "amount", verb, thing } })}>${label}</button>`;
  const counted = [
    quantity > 1 && offers("take") && some("take", "Take some"),
    quantity > 1 && offers("drop") && some("drop", "Drop"),
    offers("drop") && some("give", "Give"),
  ].filter(Boolean);
  const direct = others.filter(({ command }) => quantity === 1 || !command.startsWith("drop "));

  return html`<li class=${classes("thing", `is-${kind}`, thing.unsolved && "unsolved", gone && "gone")}>
    ${
      first && !gone
        ? html`<button type="button" class="face" onClick=${() => approach(thing)}>${face}</button>`
        : html`<span class="face">${face}</span>`
    }
    <${Choices} choices=${direct} about=${name} kind="small" children=${counted.length > 0 && counted} />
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
