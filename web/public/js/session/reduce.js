// How each frame changes the state. No game rule lives here: only what to show.
/** @import { Frame, FrameOf, State } from "client" */
/** @import { Line, Panel, Prompt, PuzzleView, RoomView, StatusView } from "protocol" */
import { dockStart, isNews, logged, withChat, withoutWaysFrom } from "./feeds.js";
import { opening, showing } from "./navigation.js";
import { carriedOver, onResuming, withLasting, withReturners, withSolved } from "./lasting.js";
import { patchedPanel } from "./patch.js";
import { SIGNED_OUT } from "./state.js";

export const TRIAL = "trial";

/** @type {(text: string) => Line} */
export const warning = (text) => ({ tone: "warning", tag: null, text, quote: null });

/** @param {number | null | undefined} seconds */
const deadline = (seconds) => (typeof seconds === "number" ? Date.now() + seconds * 1000 : null);

/** @type {(state: State, frame: Frame) => Partial<State>} */
export function reduce(state, frame) {
  switch (frame.type) {
    case "pong":
      return {};
    case "welcome":
      return { welcome: frame };
    case "prompt":
      return withPrompt(state, frame);
    case "loggedIn":
      return {
        link: "open",
        owesPassword: false,
        player: { name: frame.name, guest: frame.guest, bound: frame.bound, commands: frame.commands },
        heard: state.heard ?? frame.at,
        ...(state.link !== "open" && onResuming(state)),
      };
    case "resumeNeedsPassword":
      return { link: "open", owesPassword: true, player: null };
    case "delve": {
      const about = { unused: frame.unused ?? [], inEvent: Boolean(frame.event) };
      if (frame.id === state.delve) return about;
      return {
        ...about,
        delve: frame.id,
        stage: { shows: "room" },
        lasting: carriedOver(state),
        // What a sheet offered, and what the pack listed, belong to the last delve.
        ...(state.delve && {
          rank: null,
          watch: null,
          sought: "",
          dockFrom: dockStart(state),
          sheet: null,
          panels: { ...state.panels, inventory: undefined },
        }),
      };
    }
    case "resumeFailed":
      return {
        ...SIGNED_OUT,
        link: "open",
        notices: [
          warning(
            "Your session has ended: the password has changed, the character is gone, or this browser has been away too long.",
          ),
        ],
      };
    case "farewell":
      return frame.reason === "stopping" || frame.reason === "lost" ? {} : { link: "ended", parting: frame };
    case "panel":
      return withServed(state, frame.panel);
    case "patch":
      return withServed(state, patchedPanel(state.served, frame));
    case "board":
      return withBoard(state, frame);
    case "watch":
      return { watch: frame };
    case "note":
      return withNote(state, frame);
    case "chat":
      return {
        ...withChat(state, frame),
        ...(frame.ago !== undefined && state.means === "typing" && opening("talk")),
      };
    default: {
      const story = logged(state, frame);
      return { ...story, ...broughtForward({ ...state, ...story }, frame) };
    }
  }
}

/** @type {(state: State, prompt: Prompt) => Partial<State>} */
function withPrompt({ player, link, question, means, pending }, prompt) {
  const asks = player && link === "open" && prompt.asks !== "command" && means !== "cancel";
  return {
    prompt,
    asked: true,
    pending: Math.max(0, pending - 1),
    means: pending > 1 ? means : null,
    // A lapsed question stays until it is closed, to catch the rest of what was being typed into it.
    question: asks ? { prompt, lapsed: false } : question?.lapsed ? question : null,
  };
}

/** @param {Line[]} lines */
export const forTapping = (lines) =>
  lines.filter(({ typed }) => !typed).map((line) => ({ ...line, text: line.tapText ?? line.text }));

/** @type {(state: State, note: FrameOf<"note">) => Partial<State>} */
function withNote(state, note) {
  if (state.means === "cancel" && note.lines.every(({ tone }) => tone === "refusal")) return {};
  // How an event went is told again on each connection.
  if (!state.means && note.lasting?.kind === "rank" && note.lines[0].text === state.rank?.lines[0].text)
    return {};
  const lines = state.means === "typing" ? note.lines : forTapping(note.lines);
  // Each new connection opens with a greeting, which is no part of the story.
  const told = state.player && state.link === "open" && isNews({ ...note, lines });
  const won = note.events?.find((each) => each.event === "trialWon");
  return {
    notices: [...state.notices, ...note.lines].slice(-6),
    ...(told && logged(state, { ...note, lines })),
    ...withLasting(state, { ...note, lines }),
    ...(note.events?.some(({ event }) => event === "watchBegun") && showing({ shows: "watch" })),
    ...(note.lasting?.kind === "overtime" && concluding(state, { shows: "timeUp", note })),
    ...(won && { won: { stars: won.stars, summary: won.summary, next: note.choices } }),
  };
}

/** @type {(state: State, stage: State["stage"]) => Partial<State>} An ending takes nobody out of the chat. */
const concluding = ({ tab, sheet }, stage) => ({
  stage,
  tab: tab === "talk" ? tab : "stage",
  sheet: sheet?.shows === "entries" ? null : sheet,
});

/**
 * What a frame that the player asked for brings into view.
 * @type {(state: State, frame: Frame) => Partial<State>}
 */
function broughtForward(state, frame) {
  switch (frame.type) {
    case "room": {
      // An ending that was missed comes before the room, in the same reply.
      const hasEnded = state.log.some(
        ({ id, frame: { type } }) => id >= state.replyFrom && type === "ending",
      );
      const asked = (state.means === "tap" || state.means === "typing") && !hasEnded;
      // Whoever types on a phone reads the room in the story.
      const tab = state.means === "tap" ? "stage" : state.tab;
      return { ...withRoom(state, frame), ...(asked && { stage: { shows: "room" }, tab }) };
    }
    case "puzzle":
    case "station":
    case "menu":
      return {
        ...withPuzzle(state, frame),
        ...withRecoveries(state, [frame]),
        ...showing({ shows: "puzzle", id: frame.id, approaches: frame.type === "menu" }),
      };
    case "ladder":
      return showing({ shows: "ladder", ladder: frame });
    case "ending":
      return concluding(state, { shows: "ending", ending: frame });
    case "map":
      return opening("map");
    case "journal":
      return { ...opening("journal"), sought: frame.sought ?? "" };
    case "inventory":
      return opening("pack");
    case "postcard":
      return frame.asked && state.means === "tap" ? { sheet: { shows: "frame", frame } } : {};
    case "listing":
    case "score":
    case "invitation":
    case "carry":
      return state.means === "tap" ? { sheet: { shows: "frame", frame } } : {};
    default:
      return {};
  }
}

/** @type {(state: State, room: RoomView) => Partial<State>} */
function withRoom(state, room) {
  const { panels, stage } = state;
  const left = panels.room?.id !== room.id && panels.room;
  return {
    panels: { ...panels, room },
    ...(left && withoutWaysFrom(state, left)),
    // The ending arrives with the move into the last room.
    ...(left && stage.shows !== "ending" && { stage: { shows: "room" } }),
  };
}

/** @type {(state: State, puzzles: PuzzleView[]) => Partial<State>} */
const withPuzzles = ({ panels }, puzzles) => ({ panels: { ...panels, puzzles }, puzzlesAt: Date.now() });

/** @type {(state: State, puzzle: PuzzleView) => Partial<State>} */
function withPuzzle(state, puzzle) {
  const others = (state.panels.puzzles ?? []).filter(({ id }) => id !== puzzle.id);
  return withPuzzles(state, [...others, puzzle]);
}

/** @type {(state: State, fresh: PuzzleView[]) => Partial<State>} */
function withRecoveries({ recoveries }, fresh) {
  const ends = fresh.map(({ id, recoversIn }) => [id, deadline(recoversIn)]);
  return { recoveries: { ...recoveries, ...Object.fromEntries(ends) } };
}

/** @type {(state: State, frame: FrameOf<"board">) => Partial<State>} */
function withBoard(state, { puzzle: id, board, bounced }) {
  const puzzle = state.panels.puzzles?.find((each) => each.id === id);
  if (!puzzle) return {};
  const won =
    id === TRIAL && ("mural" in board ? board.done === board.total : "solved" in board && board.solved);
  return {
    ...withPuzzle(state, { ...puzzle, board, ...(won && { status: "solved", actions: [] }) }),
    ...(won && { won: null }),
    ...(bounced.length > 0 && { bounce: { puzzle: id, cells: bounced } }),
  };
}

/**
 * Other frames change the panels on show, and a patch is to the panel as the server last sent it.
 * @type {(state: State, panel: Panel) => Partial<State>}
 */
const withServed = (state, panel) => ({
  served: { ...state.served, [panel.name]: panel.state },
  ...withPanel(state, panel),
});

/** @type {(state: State, panel: Panel) => Partial<State>} */
function withPanel(state, panel) {
  if (panel.name === "room") return withRoom(state, panel.state);
  if (panel.name === "puzzles") {
    // The server forgets a trial once it is won, but its mural stays on show.
    const won = state.panels.puzzles?.filter(({ id, status }) => id === TRIAL && status === "solved") ?? [];
    const puzzles = panel.state.some(({ id }) => id === TRIAL) ? panel.state : [...panel.state, ...won];
    return { ...withPuzzles(state, puzzles), ...withRecoveries(state, panel.state) };
  }
  return {
    panels: { ...state.panels, [panel.name]: panel.state },
    ...(panel.name === "party" && withReturners(state, panel.state)),
    ...(panel.name === "map" &&
      panel.state.patrols !== state.served.map?.patrols && { patrolsAt: Date.now() }),
    ...(panel.name === "journal" && withSolved(state, panel.state.solved)),
    ...(panel.name === "status" && withStatus(state, panel.state)),
  };
}

/** @type {(state: State, status: StatusView) => Partial<State>} */
const withStatus = ({ stage, inEvent, panels }, { peril, watching, countdown }) => ({
  perilEnds: deadline(peril?.secondsLeft),
  ...(inEvent && countdown && { rank: null }),
  ...(stage.shows === "watch" && !watching && { stage: { shows: "room" } }),
  // An event has no countdown once it is over, unless its host adds time.
  ...(stage.shows === "timeUp" &&
    inEvent &&
    countdown &&
    !panels.status?.countdown && { stage: { shows: "room" } }),
});
