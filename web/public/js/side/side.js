/** @import { InventoryView, JournalView } from "protocol" */
import { html } from "../html.js";
import { state } from "../session/state.js";
import { Guesses, Whole } from "../stage/notes.js";
import { Prose } from "../ui/prose.js";
import { Facts } from "../ui/meters.js";
import { Things } from "../ui/things.js";
import { DelveMap } from "./map.js";
import { Party } from "./party.js";

/** The map and party, the pack or the journal. */
export function Side() {
  const { side, panels } = state;
  const { map, party, inventory, journal } = panels;
  const [label, content] =
    side === "pack"
      ? ["Pack", inventory && html`<${Pack} inventory=${inventory} />`]
      : side === "journal"
        ? ["Journal", journal && html`<${Journal} journal=${journal} />`]
        : [
            "Map and party",
            html`${map && html`<${DelveMap} map=${map} />`}${party && html`<${Party} party=${party} />`}`,
          ];
  return html`<aside class="side" key=${label} aria-label=${label} tabindex="0"><h2 class="unseen">${label}</h2>${content}</aside>`;
}

/** @param {{ inventory: InventoryView }} props */
function Pack({ inventory: { carried, partyPack, coins, charges, maxCharges, toolkitBroken } }) {
  return html`<${Facts} facts=${[
    ["Coins", coins],
    ["Toolkit", toolkitBroken ? "Broken" : `${charges} of ${maxCharges}`],
  ]} />
    <section>
      <h3>Carried</h3>
      <${Things} things=${carried} empty="Your hands are empty." />
    </section>
    <section>
      <h3>Party pack</h3>
      <${Things} things=${partyPack} empty="Keys go here, for anyone in the party to use." />
    </section>`;
}

/** @param {{ journal: JournalView }} props */
function Journal({ journal: { open, wholes, clues, alerts, solved } }) {
  /** @type {(title: string, items: unknown[]) => unknown} */
  const part = (title, items) =>
    items.length > 0 &&
    html`<section><h3>${title}</h3><ul class="journal">${items.map((item) => html`<li>${item}</li>`)}</ul></section>`;
  const blank = [open, wholes, clues, alerts, solved].every((list) => list.length === 0);
  return html`${blank && html`<p class="aside">Puzzles you meet and clues you read are written here, for the whole party.</p>`}
    ${part(
      "Unsolved",
      open.map(
        ({ name, room, hints, guesses }) => html`<b>${name}</b> <small>${room}</small>
          ${hints.map((hint) => html`<p class="hint"><${Prose} text=${hint} /></p>`)}
          ${guesses.length > 0 && html`<${Guesses} guesses=${guesses} />`}`,
      ),
    )}
    ${wholes.map((whole) => html`<${Whole} whole=${whole} />`)}
    ${part(
      "Clues",
      clues
        .map(
          ({ source, room, words }) =>
            html`<b>${source}</b> <small>${room}</small><p><${Prose} text=${words} /></p>`,
        )
        .reverse(),
    )}
    ${part("Noise", alerts)}
    ${part("Solved", solved)}`;
}
