/** @import { InventoryView } from "protocol" */
import { html } from "../html.js";
import { state } from "../session/state.js";
import { later } from "../ui/later.js";
import { Facts } from "../ui/meters.js";
import { Things } from "../ui/things.js";
import { DelveMap } from "./map.js";
import { Party } from "./party.js";

const Journal = later(async () => (await import("./journal.js")).Journal);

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
function Pack({ inventory: { carried, partyPack, coins, charges, maxCharges, toolkitBroken, plain } }) {
  const facts = [
    (!plain || coins > 0) && ["Coins", coins],
    !plain && ["Toolkit", toolkitBroken ? "Broken" : `${charges} of ${maxCharges}`],
  ].filter(Boolean);
  const own = html`<section key="own">
    <h3>Carried</h3>
    <${Things} things=${carried} empty="Your hands are empty." />
  </section>`;
  const shared = html`<section key="shared">
    <h3>Party pack</h3>
    <${Things} things=${partyPack} empty="${plain ? "Useful things" : "Keys"} go here, for anyone in the party to use." />
  </section>`;
  return html`${facts.length > 0 && html`<${Facts} facts=${facts} />`}${plain ? [shared, own] : [own, shared]}`;
}
