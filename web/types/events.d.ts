// Generated from the Rust types. To rewrite it: UPDATE=1 cargo test --lib typescript

/**
 * For a projector, so it names no puzzle and no guess.
 */
export type BoardView = {
/**
 * Absent until the start.
 */
dungeon: string | null, phase: Phase, millisLeft: number, limit: number,
/**
 * How many the dungeon has.
 */
puzzles: number,
/**
 * Absent once it is over, or closed to newcomers.
 */
invitation: Invitation | null,
/**
 * How many have joined and have no team.
 */
waiting: number,
/**
 * Best first.
 */
standings: Array<Standing>, };

export type Cell = { state: CellState,
/**
 * When the team reached it.
 */
seen: number | null, solved: number | null,
/**
 * Guesses, and wrong steps since the server last started.
 */
wrong: number, hints: number, };

export type CellState = "unseen" | "unsolved" | "lockedOut" | "solved" | "goneRound" | "opened";

export type ConsoleView = { code: string, dungeon: string, board: BoardView,
/**
 * What follows `#` in the board's address.
 */
boardKey: string, teamSize: number, closed: boolean, waiting: Array<Person>, puzzles: Array<PuzzleRow>,
/**
 * By number.
 */
teams: Array<TeamRow>,
/**
 * The latest first.
 */
guesses: Array<WrongAnswer>,
/**
 * Those that no nudge has answered, the oldest first.
 */
requests: Array<HelpRequest>,
/**
 * The latest first.
 */
log: Array<LogLine>, };

export type HelpRequest = {
/**
 * Its number.
 */
team: number, player: string, text: string, at: number, };

export type Invitation = { code: string, link: string | null, };

/**
 * Reads as `by text "quote"`.
 */
export type LogLine = { at: number,
/**
 * Absent for what the server did by itself.
 */
by: string | null, text: string, quote: string | null, };

export type MomentKind = "came" | "went" | "discovered" | "solved" | "guessed" | "hinted" | "said" | "host" | "finished";

export type Person = { name: string, online: boolean,
/**
 * The name of the room that they were last in.
 */
room: string | null, };

export type Phase = "lobby" | "running" | "paused" | "over";

export type PuzzleRow = { id: string, name: string, room: string | null,
/**
 * Whether `accept` can be used on it.
 */
takesAnswers: boolean,
/**
 * How many teams have reached it.
 */
seenBy: number, solvedBy: number,
/**
 * From reaching it to solving it, among teams for which the host did not open it.
 */
median: number | null, hints: number,
/**
 * The commonest first.
 */
wrong: Array<WrongAnswer>, };

/**
 * Reads as `text "quote"`.
 */
export type ReplayMoment = { millis: number, kind: MomentKind, player: string | null, room: string | null, puzzle: string | null, text: string, quote: string | null, };

export type ReplayRoom = { id: string, name: string,
/**
 * A column and a row, from 0. Floors lie side by side.
 */
x: number, y: number,
/**
 * The ids of the rooms that it leads to.
 */
exits: Array<string>,
/**
 * The ids of its puzzles.
 */
puzzles: Array<string>, };

/**
 * A team's game so far. While it plays, this is also how a host watches it.
 */
export type ReplayView = { team: string,
/**
 * Where its timeline ends.
 */
millis: number, rooms: Array<ReplayRoom>,
/**
 * In order.
 */
moments: Array<ReplayMoment>, };

/**
 * The answer to a command from the console.
 */
export type Reply = { done: boolean, lines: Array<string>, };

export type Standing = {
/**
 * Teams that are level share one.
 */
rank: number,
/**
 * Commands take it as `#3`.
 */
number: number, team: string, members: Array<string>,
/**
 * With the penalty added.
 */
finished: number | null, solved: number,
/**
 * With the penalty added.
 */
lastSolve: number | null, penalty: number, hints: number,
/**
 * Those sent to this team alone.
 */
nudges: number, };

export type TeamRow = { number: number, name: string, members: Array<Person>,
/**
 * Since its last solve. Absent before the start and once it has finished.
 */
stuck: number | null,
/**
 * One for each of the puzzles, in their order.
 */
cells: Array<Cell>, };

/**
 * One wrong answer to one puzzle, from however many teams.
 */
export type WrongAnswer = {
/**
 * Its id.
 */
puzzle: string, guess: string,
/**
 * Their numbers.
 */
teams: Array<number>, latest: number, };
