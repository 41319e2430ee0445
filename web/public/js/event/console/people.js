// Who has joined, and which team each is in.
/** @import { ConsoleView, Person } from "events" */
import { classes, html, useState } from "../../html.js";
import { plural } from "../../words.js";
import { Dialog } from "./dialog.js";
import { LineForm } from "./forms.js";
import { Links } from "./links.js";
import { command } from "./server.js";
import { CatchUp, useSteady } from "./steady.js";
import { openSheet } from "./store.js";

/** @param {{ view: ConsoleView }} props */
export function People({ view }) {
  const { waiting, teams, teamSize, board } = view;
  const list = useSteady(teams, ({ number }) => number);
  const isOver = board.phase === "over";
  /** @type {(size: number, label: string, sign: string) => unknown} */
  const resize = (size, label, sign) =>
    html`<button type="button" class="button square" aria-label=${label} disabled=${isOver || size < 1} onClick=${() => command(`size ${size}`)}>${sign}</button>`;

  return html`<div class="people">
    <${Links} view=${view} />
    <section class="pane waiting" aria-labelledby="waiting">
      <header>
        <h2 id="waiting">Without a team: ${waiting.length}</h2>
        <button type="button" class="button" disabled=${isOver} onClick=${() => command(view.closed ? "reopen" : "close")}>${view.closed ? "Let newcomers in" : "Close to newcomers"}</button>
        <button type="button" class="button primary" disabled=${isOver || waiting.length === 0} onClick=${() => command("deal")}>Deal into teams</button>
      </header>
      <${Names} people=${waiting} />
    </section>
    <section class="pane rosters" aria-labelledby="rosters">
      <header>
        <h2 id="rosters">${plural(teams.length, "team")}</h2>
        <${CatchUp} list=${list} of="the teams" />
        ${resize(teamSize - 1, "Smaller teams", "−")}<output>Teams of ${teamSize}</output>${resize(teamSize + 1, "Larger teams", "+")}
      </header>
      <div class="scroller" ref=${list.box} style=${{ "--size": teamSize }}>
        ${list.rows.map(
          ({
            key,
            item: { number, name, members },
            isGone,
          }) => html`<div key=${key} class=${classes("roster", isGone && "gone")} role="group" aria-label=${name}>
            <button type="button" class="command one-line" disabled=${isGone} onClick=${() => openSheet({ shows: "team", team: number })}><bdi>${name}</bdi></button>
            <small>${isGone ? 0 : members.length}/${teamSize}</small>
            <${Names} people=${isGone ? [] : members} />
          </div>`,
        )}
        ${list.rows.length === 0 && html`<p class="empty">Players form their own teams, or you deal them in. Tap a name to move someone.</p>`}
      </div>
    </section>
  </div>`;
}

/** @param {{ people: Person[] }} props */
function Names({ people }) {
  const { box, rows } = useSteady(people, ({ name }) => name);
  return html`<div class="names" ref=${box}>
    ${rows.map(
      ({
        key,
        item: { name, online },
        isGone,
      }) => html`<button key=${key} type="button" class=${classes("button small", !online && "offline")}
        disabled=${isGone} aria-label=${online ? name : `${name}, offline`} onClick=${() => openSheet({ shows: "person", name })}><i /><span class="one-line">${name}</span></button>`,
    )}
  </div>`;
}

/** @param {{ view: ConsoleView, name: string }} props */
export function PersonSheet({ view, name }) {
  // The choices are those of the moment that the sheet opened.
  const [teams] = useState(view.teams);
  const own = view.teams.find(({ members }) => members.some((each) => each.name === name));
  const person = (own?.members ?? view.waiting).find((each) => each.name === name);
  const facts = [own?.name ?? "No team", person?.online ? "online" : "offline", person?.room];
  const remove = () =>
    openSheet({
      shows: "confirm",
      title: `Remove ${name}?`,
      about: `${name} will leave the event.`,
      label: "Remove",
      line: `remove ${name}`,
    });

  return html`<${Dialog} title=${name}>
    <p class="one-line">${facts.filter(Boolean).join(" · ")}</p>
    ${
      teams.length > 0 &&
      html`<h3>Move to</h3>
        <div class="destinations">
          ${teams.map(
            ({
              number,
              name: team,
              members,
            }) => html`<button type="button" class="button" disabled=${number === own?.number}
              onClick=${() => command(`move ${name} #${number}`)}><bdi class="one-line">${team}</bdi>${" "}<small>${members.length}/${view.teamSize}</small></button>`,
          )}
        </div>`
    }
    <${LineForm} begins="move ${name}" label="A new team's name" action="Move" />
    <button type="button" class="button bad" onClick=${remove}>Remove from the event</button>
  <//>`;
}
