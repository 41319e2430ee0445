/** @import { CompanionView, InventoryView, JournalView } from "protocol" */
import { Icon } from "../art/icons.js";
import { classes, html } from "../html.js";
import { state } from "../session/state.js";
import { Guesses, Whole } from "../stage/puzzle.js";
import { Choices, Prose } from "../ui/commands.js";
import { Bar, Facts } from "../ui/meters.js";
import { Things } from "../ui/things.js";
import { DelveMap } from "./map.js";

/** The map and party, the pack or the journal. */
export function Side() {
  const { tab, panels } = state;
  const { map, party, inventory, journal } = panels;
  const [label, content] =
    tab === "pack"
      ? ["Pack", inventory && html`<${Pack} inventory=${inventory} />`]
      : tab === "journal"
        ? ["Journal", journal && html`<${Journal} journal=${journal} />`]
        : [
            "Map and party",
            html`${map && html`<${DelveMap} map=${map} />`}${party && html`<${Party} party=${party} />`}`,
          ];
  return html`<aside class="side" key=${label} aria-label=${label} tabindex="0"><h2 class="unseen">${label}</h2>${content}</aside>`;
}

/** @param {{ party: CompanionView[] }} props */
function Party({ party }) {
  return html`<section>
    <h3>Party</h3>
    <ul class="party">
      ${party.map(
        ({
          name,
          build,
          room,
          hp,
          maxHp,
          online,
          you,
        }) => html`<li key=${name} class=${classes(!online && "away")}>
          <${Icon} name=${build} />
          <span><b>${name}</b>${you && " (you)"} <small>${build} · ${online ? room : "away"}</small></span>
          <span class="health"><small>${hp}/${maxHp} HP</small><${Bar} value=${hp} most=${maxHp} /></span>
        </li>`,
      )}
    </ul>
    <${Choices} choices=${[{ label: "Invite a friend", command: "invite" }]} kind="small" />
  </section>`;
}

/** @param {{ inventory: InventoryView }} props */
function Pack({ inventory: { carried, partyPack, coins, charges, maxCharges, toolkitBroken } }) {
  return html`<${Facts} facts=${[
    ["Coins", coins],
    ["Toolkit", toolkitBroken ? "Broken" : `${charges} of ${maxCharges}`],
  ]} />
    <section>
      <h3>Carried</h3>
      ${carried.length > 0 ? html`<${Things} things=${carried} />` : html`<p class="aside">Your hands are empty.</p>`}
    </section>
    <section>
      <h3>Party pack</h3>
      ${partyPack.length > 0 ? html`<${Things} things=${partyPack} />` : html`<p class="aside">Keys go here, for anyone in the party to use.</p>`}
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
