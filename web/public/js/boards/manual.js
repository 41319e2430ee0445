/** @import { BoardProps } from "client" */
/** @import { CrewView, ManualStation } from "protocol" */
import { html, useState } from "../html.js";
import { Steps } from "./progress.js";
import { Leaves, useJotting } from "./station.js";

/** @param {BoardProps<CrewView<ManualStation>>} props */
export function Manual({ board: { head, station }, puzzle, move }) {
  const [chosen, choose] = useJotting(puzzle, { head, name: "pin", scope: station?.setting }, 0);
  const [open, setOpen] = useState("");
  if (!station) return null;
  const { pins, pinCount, pulled, pulls, pages } = station;
  const page = pages.find(({ beast }) => beast === open) ?? pages[0];
  return html`<${Leaves} label="Pages" names=${pages.map(({ beast }) => beast)} shown=${page.beast} onShow=${setOpen} />
    <div class="rulebook ${page.seat.startsWith("If") ? "long" : ""}" tabindex="0" role="group" aria-label="The ${page.beast} page" aria-live="polite">
      ${page.counts && html`<p>${page.counts}</p>`}
      <p>${page.seat}</p>
      <p>${page.guard}</p>
    </div>
    ${
      pins &&
      html`<div class="pins" role="group" aria-label="Pins">
        ${pins.map(
          (
            { colour, sign },
            at,
          ) => html`<button type="button" class="pin ${colour}" aria-pressed=${chosen === at + 1}
            aria-label="Pin ${at + 1}, ${colour} ${sign}" onClick=${() => choose(at + 1)}>
            <b>${at + 1}</b><span>${colour}</span><span>${sign}</span>
          </button>`,
        )}
      </div>`
    }
    <div class="station-row">
      <${Steps} done=${pulled} total=${pulls} noun="pull" />
      ${
        pins
          ? html`<button type="button" class="button small primary" disabled=${!chosen} onClick=${() => move(`unpin ${chosen}`)}>
            ${chosen ? `Pull pin ${chosen}` : "Choose a pin"}
          </button>`
          : html`<span>The device has ${pinCount} pins</span>`
      }
    </div>`;
}
