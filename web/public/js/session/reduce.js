// How each frame changes the state. No game rule lives here: only what to show.
/** @import { Frame, Logged, Stage, State } from "client" */
/** @import { Line, Note, Panel, PuzzleView, RoomView } from "protocol" */
import { SIGNED_OUT } from "./state.js";

const LOG_LENGTH = 300;
export const TRIAL = "trial";

/** @type {(state: State, frame: Logged) => Pick<State, "log">} */
export function logged({ log }, frame) {
  return { log: [...log.slice(1 - LOG_LENGTH), { id: (log.at(-1)?.id ?? 0) + 1, frame }] };
}

/** @type {(text: string) => Line} */
export const warning = (text) => ({ tone: "warning", tag: null, text, quote: null });

/** @type {(stage: Stage) => Partial<State>} */
export const showing = (stage) => ({ stage, tab: "stage" });

/** @type {(state: State, frame: Frame) => Partial<State>} */
export function reduce(state, frame) {
  switch (frame.type) {
    case "pong":
      return {};
    case "welcome":
      return { welcome: frame };
    case "prompt":
      return { prompt: frame, asked: true, pending: Math.max(0, state.pending - 1) };
    case "loggedIn":
      return { link: "open", player: { name: frame.name, guest: frame.guest, commands: frame.commands } };
    case "resumeFailed":
      return {
        ...SIGNED_OUT,
        link: "open",
        notices: [warning("Your session has ended. Please come in again.")],
      };
    case "farewell":
      return frame.reason === "stopping" || frame.reason === "lost"
        ? {}
        : { link: "ended", farewell: frame.reason };
    case "panel":
      return withPanel(state, frame.panel);
    case "board":
      return withBoard(state, frame);
    case "note":
      return {
        notices: [...state.notices, ...frame.lines].slice(-6),
        // Each new connection opens with a greeting, which is no part of the story.
        ...(state.player && state.link === "open" && logged(state, frame)),
        ...(frame.cue === "puzzleSolved" && withTrialResult(state, frame)),
      };
    default:
      return { ...logged(state, frame), ...broughtForward(state, frame) };
  }
}

/**
 * What a frame that the player asked for brings into view.
 * @type {(state: State, frame: Frame) => Partial<State>}
 */
function broughtForward(state, frame) {
  switch (frame.type) {
    case "room":
      return { ...withRoom(state, frame), ...(state.pending > 0 && showing({ shows: "room" })) };
    case "puzzle":
    case "menu":
      return {
        ...withPuzzle(state, frame),
        ...showing({ shows: "puzzle", id: frame.id, approaches: frame.type === "menu" }),
      };

    case "ladder":
      return showing({ shows: "ladder", ladder: frame });
    case "ending":
      return showing({ shows: "ending", ending: frame });
    case "map":
      return { tab: "map" };
    case "inventory":
      return { tab: "pack" };
    case "journal":
      return { tab: "journal" };
    case "listing":
    case "score":
    case "invitation":
      return { tab: "log" };
    default:
      return {};
  }
}

/** @type {(state: State, room: RoomView) => Partial<State>} */
function withRoom({ panels, stage }, room) {
  const moved = panels.room && (panels.room.id !== room.id || panels.room.dungeon !== room.dungeon);
  // The ending arrives with the move into the last room.
  const leaves = moved && stage.shows !== "ending";
  return { panels: { ...panels, room }, ...(leaves && { stage: { shows: "room" } }) };
}

/** @type {(state: State, puzzles: PuzzleView[]) => Partial<State>} */
const withPuzzles = ({ panels }, puzzles) => ({ panels: { ...panels, puzzles }, puzzlesAt: Date.now() });

/** @type {(state: State, puzzle: PuzzleView) => Partial<State>} */
function withPuzzle(state, puzzle) {
  const others = (state.panels.puzzles ?? []).filter(({ id }) => id !== puzzle.id);
  return withPuzzles(state, [...others, puzzle]);
}

/** @type {(state: State, frame: Extract<Frame, { type: "board" }>) => Partial<State>} */
function withBoard(state, { puzzle: id, board, bounced }) {
  const puzzle = state.panels.puzzles?.find((each) => each.id === id);
  return {
    ...(puzzle && withPuzzle(state, { ...puzzle, board })),
    ...(bounced.length > 0 && { bounce: { puzzle: id, cells: bounced } }),
  };
}

/** @type {(state: State, panel: Panel) => Partial<State>} */
function withPanel(state, panel) {
  if (panel.name === "room") return withRoom(state, panel.state);
  if (panel.name === "puzzles") {
    // The server forgets a trial once it is won, but its mural stays on show.
    const won = panel.state.some(({ id }) => id === TRIAL) ? undefined : finishedTrial(state);
    return withPuzzles(state, won ? [...panel.state, won] : panel.state);
  }
  return { panels: { ...state.panels, [panel.name]: panel.state } };
}

/** @param {State} state */
const finishedTrial = ({ panels }) =>
  panels.puzzles?.find(
    ({ id, board }) => id === TRIAL && board && "mural" in board && board.done === board.total,
  );

/**
 * The note that follows a trial's last move says how it went and what is next.
 * @type {(state: State, note: Note) => Partial<State>}
 */
function withTrialResult(state, { lines, choices }) {
  const trial = finishedTrial(state);
  if (!trial || trial.status === "solved") return {};
  const statusNote = lines.flatMap(({ tone, text }) => (tone === "good" ? [text] : [])).join(" ");
  const actions = [...choices, { label: "Ladder", command: "ladder" }];
  return withPuzzle(state, { ...trial, status: "solved", statusNote, actions });
}
