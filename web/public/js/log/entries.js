// How each frame reads in the log.
/** @import { Logged } from "client" */
/** @import { Chat, Line, Listing, PuzzleView, RoomView, ScoreView } from "protocol" */
import { html } from "../html.js";
import { Choices, Prose } from "../ui/commands.js";
import { Roll } from "../ui/dice.js";
import { Facts } from "../ui/meters.js";
import { Invitation } from "./invitation.js";

/** In characters. A table with longer rows is set as a list. */
const WIDEST_ROW = 38;

/** @param {Logged} frame */
export function entryOf(frame) {
  switch (frame.type) {
    case "echo":
      return html`<span class="unseen">You: </span>${frame.text}`;
    case "note":
      return html`${frame.lines.map((line) => html`<${NoteLine} line=${line} />`)}<${Choices} choices=${frame.choices} kind="small" />`;
    case "chat":
      return chat(frame);
    case "room":
      return room(frame);
    case "puzzle":
    case "menu":
      return puzzle(frame);
    case "roll":
      return html`<${Roll} roll=${frame} />`;
    case "listing":
      return listing(frame);
    case "score":
      return score(frame);
    case "invitation":
      return html`<${Invitation} code=${frame.code} />`;
    case "ending":
      return html`<p class="good"><span class="tag">[DUNGEON COMPLETE]</span> ${frame.dungeon}</p>`;
    case "map":
      return html`<p class="unseen">The map is open in its panel.</p>`;
    default:
      // A panel shows the rest; a screen reader hears it here.
      return frame.text && html`<p class="unseen">${frame.text}</p>`;
  }
}

/** @param {{ line: Line }} props */
export function NoteLine({ line: { tone, tag, text, quote } }) {
  return html`<p class=${tone}>
    ${tag && html`<span class="tag">[${tag}]</span> `}<${Prose} text=${text} />${quote !== null && html` <q><bdi>${quote}</bdi></q>`}
  </p>`;
}

/** @param {Chat} chat */
function chat({ channel, speaker, own, to, words }) {
  const said = html`<bdi>${words}</bdi>`;
  if (channel === "emote") return html`<p class="chat emote"><b>${speaker}</b> ${said}</p>`;
  const audience = {
    say: "",
    party: "to the party",
    tell: `to ${own ? to : "you"}`,
    announce: "to everyone",
  }[channel];
  return html`<p class="chat ${channel}"><b>${own ? "You" : speaker}</b>${audience && html` <small>${audience}</small>`}: ${said}</p>`;
}

/** @param {RoomView} view */
function room({ name, description, exits, things, people }) {
  const here = [...things.filter(({ kind }) => kind !== "detail"), ...people].map((thing) => thing.name);
  const ways = exits.map(({ direction, shutBy }) => (shutBy ? `${direction} (shut)` : direction));
  return html`<h2>${name}</h2>
    <div class="retold">
      <p><${Prose} text=${description} /></p>
      <p class="aside">${here.length > 0 && `Here: ${here.join(", ")}. `}Exits: ${ways.join(", ") || "none"}.</p>
    </div>`;
}

/**
 * The panel shows all of a puzzle. A screen reader also hears what it takes to go on from the command line.
 * @param {PuzzleView} view
 */
function puzzle({ name, description, statusNote, board, usage, approaches }) {
  const ways = approaches.map(
    (way) => `${way.number}: ${way.name}, ${way.attribute}, DC ${way.dc}, ${way.chance}%.`,
  );
  const spoken = [statusNote, board?.kind === "Riddle" && board.question, usage, ...ways].filter(Boolean);
  return html`<p><b>${name}</b><span class="retold">. <${Prose} text=${description} /></span></p>
    <p class="unseen">${spoken.join(" ").replaceAll("`", "")}</p>`;
}

/** @param {Listing} view */
function listing({ title, columns, rows, footer, choices }) {
  return html`<h3>${title}</h3>
    <table class=${rows.some((row) => row.length > 2 && row.join("").length > WIDEST_ROW) ? "stacked" : ""}>
      ${columns.length > 0 && html`<thead><tr>${columns.map((column) => html`<th scope="col">${column}</th>`)}</tr></thead>`}
      <tbody>${rows.map((row) => html`<tr>${row.map((cell, at) => html`<td data-column=${columns[at]}><${Prose} text=${cell} /></td>`)}</tr>`)}</tbody>
    </table>
    ${footer && html`<p class="aside"><${Prose} text=${footer} /></p>`}
    <${Choices} choices=${choices} kind="small" />`;
}

/** @param {ScoreView} view */
function score({ status, specialisation, attributes, nextMilestone, points, stars, record, choices }) {
  const standing = [
    ["Legend", status.legend],
    ["Next milestone", nextMilestone],
    ["Points to spend", points],
    ["Trial stars", stars],
  ];
  return html`<h3>${status.name}</h3>
    <p class="aside">${status.build} · ${specialisation} · ${status.hp}/${status.maxHp} HP</p>
    <${Facts} facts=${attributes} />
    <${Facts} facts=${[...standing, ...record]} />
    <${Choices} choices=${choices} kind="small" />`;
}
