// Notes that stay in sight for longer than they are news, and when they cease to.
/** @import { State } from "client" */
/** @import { CompanionView, Lasting, Note } from "protocol" */

/** @type {(state: State, ...kinds: Lasting["kind"][]) => State["lasting"]} */
const only = ({ lasting }, ...kinds) =>
  lasting.filter((note) => kinds.some((kind) => note.lasting?.kind === kind));

/** @param {Note} note */
export const sender = ({ lasting }) => lasting && "from" in lasting && lasting.from;

/**
 * A later note replaces one of its kind, except that the first reason for being diverted is the cause.
 * @type {(state: State, note: Note) => Partial<State>}
 */
export function withLasting(state, note) {
  const why = note.lasting;
  if (why?.kind === "withdrawn")
    return { lasting: state.lasting.filter((each) => sender(each) !== why.from) };
  const kind = why?.kind;
  // The losing ending has the main panel to itself.
  if (!kind || kind === "overtime") return {};
  if (kind === "diverted" && only(state, kind).some(({ carried }) => !carried)) return {};
  const ended = ["diverted", "readmitted"].includes(kind)
    ? only(state, "diverted", "readmitted")
    : only(state, kind);
  const others = state.lasting.filter((other) => !ended.includes(other));
  return { lasting: [...others, note], ...(kind === "rank" && { rank: note }) };
}

/** @param {State} state Why they were moved goes with them into one delve, and no further. */
export const carriedOver = (state) =>
  only(state, "diverted", "readmitted").flatMap((note) => (note.carried ? [] : { ...note, carried: true }));

/** @type {(state: State) => Partial<State>} The server offers again to follow anyone who is still away. */
export const onResuming = ({ lasting }) => ({
  lasting: lasting.filter((note) => note.lasting?.kind !== "follow"),
});

/** @type {(state: State, command: string) => Partial<State>} The player has answered, or done something else. */
export function passedOver(state, command) {
  const unanswered = only(state, "invitation").filter(({ choices }) => choices[0]?.command !== command);
  return { lasting: [...only(state, "follow"), ...unanswered] };
}

/**
 * An offer to follow someone goes once they are back, from the story too.
 * @type {(state: State, party: CompanionView[]) => Partial<State>}
 */
export function withReturners({ lasting, log, panels }, party) {
  /** @type {(list: CompanionView[] | undefined, name: string) => boolean | undefined} */
  const isIn = (list, name) => list?.some((member) => member.name === name && member.online);
  /** @param {Note} note */
  const isOver = ({ lasting: why }) =>
    why?.kind === "follow" && isIn(party, why.leader) && !isIn(panels.party, why.leader);
  const story = log.filter(({ frame }) => !(frame.type === "note" && isOver(frame)));
  return {
    lasting: lasting.filter((note) => !isOver(note)),
    ...(story.length < log.length && { log: story }),
  };
}

/** @param {Note} note Whether it is a word from an event's host. */
export const isNudge = ({ lines }) => lines[0].tag === "NUDGE";

/** @type {(state: State, solved: string[]) => Partial<State>} A solve ends the call for its crew, and a nudge. */
export function withSolved({ lasting, panels }, solved) {
  const names = solved
    .slice(panels.journal?.solved.length)
    .map((line) => line.replace(/(skipped )?by \S+$/, "in "));
  /** @param {Note} note */
  const isOver = (note) =>
    names.some(
      (name) =>
        isNudge(note) ||
        (note.lasting?.kind === "crew" && note.lines[0].text.toLowerCase().includes(name.toLowerCase())),
    );
  return { lasting: lasting.filter((note) => !isOver(note)) };
}
