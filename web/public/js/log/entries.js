// How each frame reads in the story.
/** @import { Entry, Logged } from "client" */
/** @import { Line, Note, PuzzleView, RoomView, ScoreView } from "protocol" */
import { html, useMemo } from "../html.js";
import { Media } from "../media/media.js";
import { Choices } from "../ui/commands.js";
import { Roll } from "../ui/dice.js";
import { later, styled } from "../ui/later.js";
import { Facts } from "../ui/meters.js";
import { Prose } from "../ui/prose.js";
import { Table } from "./listing.js";

const Carry = later(async () => (await import("./links.js")).Carry);
const Invitation = later(async () => (await import("./links.js")).Invitation);
const Postcard = later(async () => (await styled("css/postcard.css", import("./postcard.js"))).Postcard);

/** @param {{ entry: Entry }} props */
export function StoryEntry({ entry: { id, frame, answers } }) {
  const kind = frame.type === "echo" ? "echo" : `of-${frame.type}`;
  return useMemo(
    () => html`<div class="entry ${kind}" data-entry=${id}>${entryOf(frame, answers === "typing")}</div>`,
    [frame],
  );
}

/**
 * @param {Logged} frame
 * @param {boolean} typing whether it answers a typed command, and so may say what to type
 */
export function entryOf(frame, typing) {
  switch (frame.type) {
    case "echo":
      return html`<span class="unseen">You: </span>${frame.text}`;
    case "note":
      return note(frame, typing);
    case "room":
      return room(frame);
    case "station":
    case "puzzle":
    case "menu":
      return puzzle(frame);
    case "roll":
      return html`<${Roll} roll=${frame} />`;
    case "listing":
      return html`<${Table} listing=${frame} typing=${typing} />`;
    case "score":
      return score(frame);
    case "postcard":
      return html`<${Postcard} text=${frame.text} />`;
    case "invitation":
      return html`<${Invitation} code=${frame.code} />`;
    case "carry":
      return html`<${Carry} secret=${frame.key} />`;
    case "ending":
      return html`<p class="good"><span class="tag">[DUNGEON COMPLETE]</span> ${frame.dungeon}${frame.title && `: ${frame.title}`}</p>`;
    default:
      return null;
  }
}

/** @type {(note: Note, typing: boolean) => unknown} */
function note({ lines, media, choices }, typing) {
  return html`${lines.map((line) => html`<${NoteLine} line=${line} typing=${typing} />`)}<${Media} media=${media} /><${Choices} choices=${choices} kind="small" />`;
}

/** @param {{ line: Line, typing?: boolean }} props */
export function NoteLine({ line: { tone, tag, text, quote }, typing }) {
  return html`<p class=${tone}>
    ${tag && html`<span class="tag">[${tag}]</span> `}<${Prose} text=${text} typing=${typing} />${quote !== null && html` <q><bdi>${quote}</bdi></q>`}
  </p>`;
}

/** @param {RoomView} view */
function room({ name, description, brief, exits, things, people }) {
  const here = [...things.filter(({ kind }) => kind !== "detail"), ...people].map((thing) => thing.name);
  const ways = exits.map(({ direction, shutBy }) => (shutBy ? `${direction} (shut)` : direction));
  return html`<h2>${name}</h2>
    ${!brief && html`<p><${Prose} text=${description} /></p>`}
    <p class="aside">${here.length > 0 && `Here: ${here.join(", ")}. `}Exits: ${ways.join(", ") || "none"}.</p>`;
}

/** @param {PuzzleView} view */
function puzzle({ name, description }) {
  return html`<p><b>${name}</b>. <${Prose} text=${description} /></p>`;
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
    <${Facts} facts=${standing} />
    <h3>In all your delves</h3>
    <${Facts} facts=${record} />
    <${Choices} choices=${choices} kind="small" />`;
}
