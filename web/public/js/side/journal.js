// What the party knows, with what is unsolved first. The search runs here, on what the page holds.
/** @import { Choice, Clue, JournalView, NoteView } from "protocol" */
import { html } from "../html.js";
import { Media, inWords } from "../media/media.js";
import { state, update } from "../session/state.js";
import { Guesses, Whole } from "../stage/notes.js";
import { Choices } from "../ui/commands.js";
import { VERBATIM } from "../ui/forms.js";
import { Prose } from "../ui/prose.js";

const FIELD = { word: "", optional: false, value: "", options: [], range: null };

/** @type {Choice} */
const WRITE = {
  label: "Write a note",
  command: "note",
  form: { about: "Everyone in the party can read it.", fields: [{ ...FIELD, label: "Your note" }] },
};

/** @param {string} text */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .toLowerCase();

/** @param {{ journal: JournalView }} props */
export function Journal({ journal }) {
  const { sought } = state;
  const words = plain(sought).split(/\s+/).filter(Boolean);
  /** @param {...string} texts */
  const has = (...texts) => words.every((word) => plain(texts.join(" ")).includes(word));
  const open = journal.open.filter((it) => has(it.name, it.room, ...it.hints, ...it.guesses));
  const wholes = journal.wholes.filter((it) => has(it.name, it.description));
  const notes = journal.notes.filter((it) => has(it.by, it.words)).reverse();
  const clues = journal.clues.filter((it) => has(it.source, it.room, it.words, inWords(it))).reverse();
  const [alerts, solved] = [journal.alerts, journal.solved].map((list) => list.filter((it) => has(it)));
  const isBlank = [open, wholes, notes, clues, alerts, solved].every((list) => list.length === 0);
  /** @param {boolean} current */
  const those = (current) =>
    clues
      .filter((clue) => (clue.current || words.length > 0) === current)
      .map((clue) => html`<${Found} clue=${clue} />`);

  return html`<div class="compose" role="search">
      <input type="search" aria-label="Search the journal" placeholder="Search" ...${VERBATIM} value=${sought}
        onInput=${(/** @type {{ target: HTMLInputElement }} */ { target }) => update({ sought: target.value })} />
      <${Choices} choices=${[WRITE]} kind="small" />
    </div>
    ${isBlank && html`<p class="aside" role="status">${sought ? "Nothing in the journal has that." : "Puzzles you meet and clues you read are written here, for the whole party."}</p>`}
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
      "Notes",
      notes.map((note) => html`<${Written} note=${note} />`),
    )}
    ${part("Clues", those(true))}
    ${part("Earlier clues", those(false))}
    ${part("Noise", alerts)}
    ${part("Solved", solved)}`;
}

/** @type {(title: string, items: unknown[]) => unknown} */
const part = (title, items) =>
  items.length > 0 &&
  html`<section><h3>${title}</h3><ul class="journal">${items.map((item) => html`<li>${item}</li>`)}</ul></section>`;

/** @param {{ note: NoteView }} props */
function Written({ note: { number, by, words } }) {
  const erase = {
    label: "Erase",
    command: `erase ${number}`,
    form: { about: "Rub out this note for everyone?", fields: [] },
  };
  return html`<b>${by}</b> <small>note ${number}</small><p><bdi>${words}</bdi></p>
    ${by === state.player?.name && html`<${Choices} choices=${[erase]} about="note ${number}" kind="small" />`}`;
}

/** @param {{ clue: Clue }} props */
function Found({ clue: { source, room, words, handle, media } }) {
  const friends = (state.panels.party ?? []).filter(({ you, online }) => online && !you);
  const options = [
    { label: "The whole party", command: "party" },
    ...friends.map(({ name }) => ({ label: name, command: name })),
  ];
  const form = {
    about: `${source} will appear in their story.`,
    fields: [{ ...FIELD, label: "Show it to", word: "to", options }],
  };
  return html`<b>${source}</b> <small>${room}</small><p><${Prose} text=${words} /></p>
    <${Media} media=${media} />
    ${handle && friends.length > 0 && html`<${Choices} choices=${[{ label: "Show", command: `show ${handle}`, form }]} about=${source} kind="small" />`}`;
}
