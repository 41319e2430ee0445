//! What the board, the console and a replay are sent. Times are on the event's clock, in seconds
//! unless a name says otherwise.

use crate::rules::wire;

wire! {
    #[derive(Copy)]
    pub enum Phase {
        Lobby,
        Running,
        Paused,
        Over,
    }

    /// For a projector, so it names no puzzle and no guess.
    pub struct BoardView {
        /// Absent until the start.
        pub dungeon: Option<String>,
        pub phase: Phase,
        pub millis_left: u64,
        pub limit: u32,
        /// How many the dungeon has.
        pub puzzles: u32,
        /// Absent once it is over, or closed to newcomers.
        pub invitation: Option<Invitation>,
        /// How many have joined and have no team.
        pub waiting: u32,
        /// Best first.
        pub standings: Vec<Standing>,
    }

    pub struct Invitation {
        pub code: String,
        pub link: Option<String>,
    }

    pub struct Standing {
        /// Teams that are level share one.
        pub rank: u32,
        /// Commands take it as `#3`.
        pub number: u32,
        pub team: String,
        pub members: Vec<String>,
        /// With the penalty added.
        pub finished: Option<u32>,
        pub solved: u32,
        /// With the penalty added.
        pub last_solve: Option<u32>,
        pub penalty: u32,
        pub hints: u32,
        /// Those sent to this team alone.
        pub nudges: u32,
    }

    pub struct ConsoleView {
        pub code: String,
        pub dungeon: String,
        pub board: BoardView,
        /// What follows `#` in the board's address.
        pub board_key: String,
        pub team_size: u32,
        pub closed: bool,
        pub waiting: Vec<Person>,
        pub puzzles: Vec<PuzzleRow>,
        /// By number.
        pub teams: Vec<TeamRow>,
        /// The latest first.
        pub guesses: Vec<WrongAnswer>,
        /// Those that no nudge has answered, the oldest first.
        pub requests: Vec<HelpRequest>,
        /// The latest first.
        pub log: Vec<LogLine>,
    }

    pub struct Person {
        pub name: String,
        pub online: bool,
        /// The name of the room that they were last in.
        pub room: Option<String>,
    }

    pub struct PuzzleRow {
        pub id: String,
        pub name: String,
        pub room: Option<String>,
        /// Whether `accept` can be used on it.
        pub takes_answers: bool,
        /// How many teams have reached it.
        pub seen_by: u32,
        pub solved_by: u32,
        /// From reaching it to solving it, among teams for which the host did not open it.
        pub median: Option<u32>,
        pub hints: u32,
        /// The commonest first.
        pub wrong: Vec<WrongAnswer>,
    }

    pub struct TeamRow {
        pub number: u32,
        pub name: String,
        pub members: Vec<Person>,
        /// Since its last solve. Absent before the start and once it has finished.
        pub stuck: Option<u32>,
        /// One for each of the puzzles, in their order.
        pub cells: Vec<Cell>,
    }

    #[derive(Default)]
    pub struct Cell {
        pub state: CellState,
        /// When the team reached it.
        pub seen: Option<u32>,
        pub solved: Option<u32>,
        /// Guesses, and wrong steps since the server last started.
        pub wrong: u32,
        pub hints: u32,
    }

    #[derive(Copy, Default)]
    pub enum CellState {
        #[default]
        Unseen,
        Unsolved,
        LockedOut,
        Solved,
        /// By dice, or from the far side.
        GoneRound,
        /// By the host.
        Opened,
    }

    /// One wrong answer to one puzzle, from however many teams.
    pub struct WrongAnswer {
        /// Its id.
        pub puzzle: String,
        pub guess: String,
        /// Their numbers.
        pub teams: Vec<u32>,
        pub latest: u32,
    }

    pub struct HelpRequest {
        /// Its number.
        pub team: u32,
        pub player: String,
        pub text: String,
        pub at: u32,
    }

    /// Reads as `by text "quote"`.
    pub struct LogLine {
        pub at: u32,
        /// Absent for what the server did by itself.
        pub by: Option<String>,
        pub text: String,
        pub quote: Option<String>,
    }

    /// A team's game so far. While it plays, this is also how a host watches it.
    pub struct ReplayView {
        pub team: String,
        /// Where its timeline ends.
        pub millis: u64,
        pub rooms: Vec<ReplayRoom>,
        /// In order.
        pub moments: Vec<ReplayMoment>,
    }

    pub struct ReplayRoom {
        pub id: String,
        pub name: String,
        /// A column and a row, from 0. Floors lie side by side.
        pub x: i32,
        pub y: i32,
        /// The ids of the rooms that it leads to.
        pub exits: Vec<String>,
        /// The ids of its puzzles.
        pub puzzles: Vec<String>,
    }

    /// Reads as `text "quote"`.
    pub struct ReplayMoment {
        pub millis: u64,
        pub kind: MomentKind,
        pub player: Option<String>,
        pub room: Option<String>,
        pub puzzle: Option<String>,
        pub text: String,
        pub quote: Option<String>,
    }

    #[derive(Copy)]
    pub enum MomentKind {
        /// `player` is now in `room`.
        Came,
        /// `player` is no longer in the delve.
        Went,
        Discovered,
        Solved,
        Guessed,
        Hinted,
        /// Talk is not stored, so only the latest is here.
        Said,
        /// A request for help, or something that the host did.
        Host,
        Finished,
    }

    /// The answer to a command from the console.
    pub struct Reply {
        pub done: bool,
        pub lines: Vec<String>,
    }
}
