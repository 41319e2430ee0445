// How to play by tapping. The server's own help is for those who type.
import { html } from "../html.js";
import { isPlain } from "../look/look.js";
import { Choices } from "../ui/commands.js";
import { Dialog } from "./dialog.js";

const TOPICS = [
  ["Look around", "Tap anything in the room. What you read is kept in the Journal, for the whole party."],
  ["Go on", "The ways on are under the room. Tap a room on the Map to walk there."],
  [
    "Solve",
    "Tap a puzzle to work on it. Hint helps, and Other ways gets past it with dice, which makes noise.",
  ],
  [
    "Keep quiet",
    "Wardens strike at the noisy and at whoever walks past them, never at those who keep still. The Map shows their rounds. You lose nothing by going down.",
  ],
  [
    "Play together",
    "Chat reaches the room, the party or one person. The party's list, under the Map, takes you to a friend.",
  ],
];

const PLAIN_TOPICS = [
  ...TOPICS.slice(0, 2),
  [
    "Use things",
    "What you take goes in the Pack. Use an item tries it on something here, or on another item.",
  ],
  ["Solve", "Tap a puzzle to work on it, or a person to ask them things. Hint helps, and so does What now?"],
  ...TOPICS.slice(-1),
];

/** @param {{ onClose: () => void }} props */
export function Help({ onClose }) {
  return html`<${Dialog} title="How to play" onClose=${onClose}>
    ${(isPlain() ? PLAIN_TOPICS : TOPICS).map(([title, text]) => html`<p><b>${title}.</b> ${text}</p>`)}
    <${Choices} choices=${[{ label: "Commands, for those who type", command: "help" }]} kind="small" />
  <//>`;
}
