// What can be said of a team, from the console's view.
/** @import { CellState, ConsoleView, TeamRow } from "events" */
import { clockTime } from "../../clock-time.js";
import { plural } from "../../words.js";
import { elapsed } from "../time.js";

/** @type {Record<CellState, { symbol: string, words: string }>} */
export const STATES = {
  unseen: { symbol: "·", words: "not reached" },
  unsolved: { symbol: "?", words: "unsolved" },
  lockedOut: { symbol: "✕", words: "locked out" },
  solved: { symbol: "✓", words: "solved" },
  goneRound: { symbol: "↷", words: "gone round" },
  opened: { symbol: "★", words: "opened by the host" },
};

/** @param {CellState} state */
export const isOpen = (state) => state === "unsolved" || state === "lockedOut";

/** @param {ConsoleView} view */
export const isUnderWay = ({ board }) => board.phase === "running" || board.phase === "paused";

/** @type {(view: ConsoleView, number: number) => TeamRow | undefined} */
export const teamOf = ({ teams }, number) => teams.find((team) => team.number === number);

/** @type {(view: ConsoleView, id: string) => string} */
export const puzzleName = ({ puzzles }, id) => puzzles.find((puzzle) => puzzle.id === id)?.name ?? id;

/** @type {(view: ConsoleView, team: TeamRow) => string} */
export function standingOf({ board }, { number, stuck }) {
  const standing = board.standings.find((each) => each.number === number);
  if (!standing || board.phase === "lobby") return "Not started";
  const { rank, solved, finished, hints, penalty } = standing;
  return [
    `Rank ${rank} of ${board.standings.length}`,
    `${solved}/${board.puzzles} solved`,
    finished !== null && `finished in ${clockTime(finished)}`,
    stuck !== null && board.phase !== "over" && `stuck ${clockTime(stuck)}`,
    hints > 0 && plural(hints, "hint"),
    penalty > 0 && `penalty ${clockTime(penalty)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @param {TeamRow} team */
export function whereabouts({ members }) {
  const here = members.filter(({ online, room }) => online && room);
  const rooms = [...new Set(here.map(({ room }) => room))];
  const names = rooms.map((room) => here.filter((each) => each.room === room).map(({ name }) => name));
  return (
    rooms.map((room, at) => `${room} (${names[at].join(", ")})`).join("; ") || "Nobody is in the dungeon"
  );
}

/** @type {(view: ConsoleView, team: TeamRow) => string} What it has reached and not solved, the most tried first. */
export function stuckOn({ puzzles, board }, { cells }) {
  const open = cells
    .map((cell, at) => ({ ...cell, name: puzzles[at].name }))
    .filter(({ state }) => isOpen(state))
    .sort((a, b) => b.wrong + b.hints - (a.wrong + a.hints));
  const told = open.map(({ name, state, seen, wrong }) => {
    const facts = [
      clockTime(elapsed(board) - (seen ?? 0)),
      wrong > 0 && `${wrong} wrong`,
      state === "lockedOut" && "locked out",
    ];
    return `${name} (${facts.filter(Boolean).join(", ")})`;
  });
  return told.join("; ") || "No puzzle";
}
