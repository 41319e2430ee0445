//! An event's standings, and what its console shows, as tables.

use std::time::Duration;

use super::super::common::table;
use super::founding::form;
use crate::contest::on_the_clock;
use crate::contest::views::{BoardView, CellState, ConsoleView, Person, Phase, Standing, TeamRow};
use crate::game::view::{Choice, FormField, Listing};
use crate::rules::text::count;
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::refereeing::{console_view, with_sheet};
use crate::server::session::Session;

const ROWS_SHOWN: usize = 30;

const ORDERS: [(&str, &str); 20] = [
    ("new ID", "Makes an event. Add `45 minutes` or `teams of 4`; `random` makes up a dungeon."),
    ("link, qr", "The players' link, its QR code, and the board for a projector."),
    ("console, revoke", "A link to the console; cancels all such links."),
    ("size N, deal", "Sets a team's size; deals those with no team into teams."),
    ("close, reopen", "Keeps newcomers out; lets them in again."),
    ("move NAME TEAM", "Puts someone in a team, new or old."),
    ("remove NAME", "Puts someone out of the event."),
    ("rename TEAM NAME", "Renames a team."),
    ("start, pause, resume, end", "The one clock."),
    ("extend MINUTES", "Adds time, even after it has run out."),
    ("teams, standings", "Who is stuck longest, and on what; who is winning."),
    (
        "puzzles, guesses, log",
        "Each puzzle's figures; the latest wrong answers; what has been done.",
    ),
    ("requests, dismiss TEAM", "Who has asked for help; closes a request."),
    ("nudge TEAM TEXT", "Sends words to a team, or to `all`."),
    ("answer PUZZLE", "Shows you its answer."),
    ("accept PUZZLE ANSWER", "Takes one more answer, from every team."),
    (
        "open, clear TEAM PUZZLE",
        "Solves it for a team; gives back its attempts. Add a penalty in minutes.",
    ),
    ("penalty TEAM MINUTES", "Adds to a team's time, or with a minus takes off."),
    (
        "watch, replay TEAM",
        "Follows a team unseen, until `event watch off`; tells its game so far.",
    ),
    ("list, delete CODE", "The events that are kept; deletes one that is over."),
];

pub fn orders(session: &mut Session) -> SessionResult {
    let rows =
        ORDERS.iter().map(|(order, what)| vec![order.to_string(), what.replace('`', "")]).collect();
    let footer = "Each follows `event`. They are for the latest event, unless a code comes next: `event start CODE`.";
    session.list(table("A host's orders", &["Order", "What it does"], rows), footer)
}

pub fn list(session: &mut Session) -> SessionResult {
    let all: Vec<_> = session.hub.contests.all().iter().rev().map(|it| it.state()).collect();
    let rows = all.iter().map(|it| {
        vec![
            it.setup.code.clone(),
            it.setup.dungeon.clone(),
            it.teams().count().to_string(),
            phase(it.phase()).into(),
        ]
    });
    let actions = all
        .iter()
        .map(|it| vec![Choice::new("Show", format!("event {}", it.setup.code))])
        .collect();
    let listing = table("Events", &["Code", "Dungeon", "Teams", "State"], rows.collect());
    session.list(Listing { actions, choices: vec![form(session)], ..listing }, "")
}

fn phase(phase: Phase) -> &'static str {
    match phase {
        Phase::Lobby => "not begun",
        Phase::Running => "running",
        Phase::Paused => "paused",
        Phase::Over => "over",
    }
}

fn clock(board: &BoardView) -> String {
    match board.phase {
        Phase::Over => "over".into(),
        it => {
            format!("{}, {} left", phase(it), on_the_clock(board.millis_left.div_ceil(1000) as u32))
        }
    }
}

fn time(seconds: Option<u32>) -> String {
    seconds.map(on_the_clock).unwrap_or_default()
}

/// In one column, so that it fits a phone and reads aloud.
fn result(board: &BoardView, standing: &Standing) -> String {
    let solved = format!("{} of {}", standing.solved, board.puzzles);
    let parts = [
        Some(match (standing.finished, standing.last_solve) {
            (Some(time), _) => format!("finished in {}, with {solved}", on_the_clock(time)),
            (None, Some(time)) => format!("{solved} by {}", on_the_clock(time)),
            (None, None) => solved,
        }),
        (standing.penalty > 0).then(|| format!("penalty {}", on_the_clock(standing.penalty))),
        (standing.hints > 0).then(|| count(standing.hints, "hint")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub async fn standings(session: &mut Session, live: &LiveContest) -> SessionResult {
    let board = with_sheet(&session.hub, live, Duration::ZERO, |sheet| sheet.board(None)).await?;
    let rows = board
        .standings
        .iter()
        .map(|it| vec![it.rank.to_string(), it.team.clone(), result(&board, it)]);
    let columns = ["Place", "Team", "Result"];
    let mut listing = table(format!("Standings ({})", clock(&board)), &columns, rows.collect());
    let is_playing = matches!(board.phase, Phase::Running | Phase::Paused)
        && live.state().has(session.who.me.id);
    if is_playing {
        let asking = Choice::new("Ask the host", "event help ");
        let asking = asking
            .asking("Your team sees what you ask.", [FormField::text("What are you stuck on?")]);
        listing.choices = vec![asking, Choice::new("Leave the event", "event leave")];
    }
    session.list(listing, "Times include penalties.")
}

/// `part` is teams, puzzles, guesses, requests or log.
pub async fn of_console(session: &mut Session, live: &LiveContest, part: &str) -> SessionResult {
    let view = console_view(&session.hub, live, Duration::ZERO).await?;
    let team = |number: u32| view.teams.iter().find(|it| it.number == number);
    let name = |number: u32| team(number).map_or("", |it| &it.name).to_owned();
    let (listing, footer) = match part {
        "puzzles" => {
            let rows = view.puzzles.iter().map(|it| {
                let wrong = it.wrong.first().map(|it| format!("{} ({})", it.guess, it.teams.len()));
                let solved = format!("{} of {}", it.solved_by, it.seen_by);
                vec![
                    it.id.clone(),
                    it.name.clone(),
                    solved,
                    time(it.median),
                    it.hints.to_string(),
                    wrong.unwrap_or_default(),
                ]
            });
            let columns = ["Id", "Puzzle", "Solved", "Median", "Hints", "Commonest wrong"];
            (table("Puzzles", &columns, rows.collect()), "`event answer PUZZLE` shows an answer.")
        }
        "guesses" => {
            let rows = view.guesses.iter().take(ROWS_SHOWN).map(|it| {
                let teams: Vec<_> = it.teams.iter().copied().map(name).collect();
                vec![on_the_clock(it.latest), it.puzzle.clone(), it.guess.clone(), teams.join(", ")]
            });
            let footer = "`event accept PUZZLE ANSWER` takes one, from every team.";
            (
                table("Wrong answers", &["Latest", "Puzzle", "Answer", "Teams"], rows.collect()),
                footer,
            )
        }
        "requests" => {
            let rows = view.requests.iter().map(|it| {
                let standing =
                    view.board.standings.iter().find(|standing| standing.number == it.team);
                let standing =
                    standing.map(|it| format!("place {}, {} solved", it.rank, it.solved));
                let facing = team(it.team).map(|team| facing(&view, team));
                vec![
                    on_the_clock(it.at),
                    name(it.team),
                    standing.unwrap_or_default(),
                    facing.unwrap_or_default(),
                    it.text.clone(),
                ]
            });
            let columns = ["Asked", "Team", "Standing", "Facing", "Request"];
            (
                table("Requests for help", &columns, rows.collect()),
                "`event nudge TEAM TEXT` answers one.",
            )
        }
        "log" => {
            let rows = view.log.iter().take(ROWS_SHOWN).rev().map(|it| {
                let words =
                    [it.by.as_deref(), Some(&it.text), it.quote.as_deref()].into_iter().flatten();
                vec![on_the_clock(it.at), words.collect::<Vec<_>>().join(" ")]
            });
            (table("Log", &["Time", "What"], rows.collect()), "")
        }
        _ => (teams(session, &view), "`event orders` lists what you can do."),
    };
    session.list(listing, footer)
}

/// The ids of the puzzles that it has reached and not solved.
fn facing(view: &ConsoleView, team: &TeamRow) -> String {
    let standing = view.board.standings.iter().find(|it| it.number == team.number);
    if let Some(time) = standing.and_then(|it| it.finished) {
        return format!("finished in {}", on_the_clock(time));
    }
    let open = view.puzzles.iter().zip(&team.cells).filter_map(|(puzzle, cell)| match cell.state {
        CellState::Unsolved => Some(puzzle.id.clone()),
        CellState::LockedOut => Some(format!("{} (locked out)", puzzle.id)),
        _ => None,
    });
    open.collect::<Vec<_>>().join(", ")
}

/// Those who have been stuck longest come first.
fn teams(session: &Session, view: &ConsoleView) -> Listing {
    let people = |people: &[Person]| {
        let names = people
            .iter()
            .map(|it| format!("{}{}", it.name, if it.online { "" } else { " (away)" }));
        names.collect::<Vec<_>>().join(", ")
    };
    let mut teams: Vec<_> = view.teams.iter().collect();
    teams.sort_by_key(|it| std::cmp::Reverse(it.stuck));
    let rows = teams.iter().map(|it| {
        vec![
            format!("#{}", it.number),
            it.name.clone(),
            people(&it.members),
            time(it.stuck),
            facing(view, it),
        ]
    });
    let waiting = ["", "(no team yet)", &people(&view.waiting), "", ""].map(String::from).to_vec();
    let rows = rows.chain((!view.waiting.is_empty()).then_some(waiting)).collect();
    let title = format!("Event {}: {} ({})", view.code, view.dungeon, clock(&view.board));
    let order = |label: &str, verb: &str| Choice::new(label, format!("event {verb} {}", view.code));
    let clockwork = match view.board.phase {
        Phase::Lobby => order("Start", "start").asking("Every team begins at once.", []),
        Phase::Running => order("Pause", "pause"),
        Phase::Paused => order("Resume", "resume"),
        Phase::Over => form(session),
    };
    let choices = vec![
        order("Console", "console"),
        order("Links", "link"),
        clockwork,
        order("Standings", "standings"),
        Choice::new("All events", "event list"),
    ];
    Listing {
        choices,
        typed: true,
        ..table(title, &["", "Team", "Players", "Stuck for", "Facing"], rows)
    }
}
