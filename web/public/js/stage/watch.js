// A friend's puzzle, from another room. It can be read, and not worked.
import { Mechanism, rulesOf } from "../boards/board.js";
import { html } from "../html.js";
import { state } from "../session/state.js";
import { Choices } from "../ui/commands.js";
import { DiceTray } from "./approaches.js";
import { Back } from "./banner.js";
import { Notes, STATUSES } from "./notes.js";

/** @param {{ friend: string }} props */
export function Watch({ friend }) {
  const { party, room } = state.panels;
  const there = party?.find(({ name, online }) => name === friend && online)?.room;
  const isApart = there !== undefined && there !== room?.name;
  const puzzle =
    isApart && state.watch?.friend === friend && state.watch.room === there ? state.watch.puzzle : null;
  const board = puzzle?.status !== "solved" && puzzle?.board;
  const why = isApart
    ? `${friend} is in ${there}, with nothing to solve.`
    : there
      ? `${friend} is here with you.`
      : `${friend} is not in the delve just now.`;
  const actions = [
    { label: "Stop watching", command: "unwatch" },
    ...(isApart ? [{ label: `Go to ${friend}`, command: `regroup ${friend}` }] : []),
  ];
  return html`<header class="nameplate">
      <${Back} to=${room?.name} />
      <div>
        <h2 tabindex="-1">${puzzle?.name ?? friend}</h2>
        <p class="badges"><span>Watching ${friend}</span>${puzzle && html`<span>${STATUSES[puzzle.status][0]}</span>`}</p>
      </div>
    </header>
    <div class="bench">
      <div class="above">
        <div class="page" tabindex="0" role="group" aria-label="About it">
          ${puzzle ? html`<${Notes} puzzle=${puzzle} rules=${board && rulesOf(board)} />` : html`<p class="aside">${why}</p>`}
        </div>
      </div>
      ${board && !puzzle.crew && html`<${Mechanism} key=${puzzle.id} puzzle=${{ ...puzzle, id: `watched ${puzzle.id}` }} board=${board} watched />`}
    </div>
    ${puzzle && !board && puzzle.status !== "solved" && html`<${DiceTray} puzzle=${puzzle.id} />`}
    <div class="foot"><${Choices} choices=${actions} kind="small" /></div>`;
}
