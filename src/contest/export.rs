//! An event's results, as files for a spreadsheet.

use super::clock::seconds;
use super::console::{puzzle_rows, wrong_answers};
use super::narration::log_line;
use super::scoresheet::Scoresheet;
use crate::content::format::PuzzleDef;

pub const FILES: [&str; 4] = ["standings.csv", "guesses.csv", "puzzles.csv", "actions.csv"];

/// Without it, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// A spreadsheet keeps no more digits of a number.
const EXACT_DIGITS: usize = 15;
const COMMONEST_LISTED: usize = 3;

type Table = (&'static [&'static str], Vec<Vec<String>>);

/// `None` unless `name` is one of [`FILES`].
pub fn file(sheet: &Scoresheet, name: &str) -> Option<Vec<u8>> {
    let tables = [standings, guesses, puzzles, actions];
    let (columns, rows) = tables[FILES.iter().position(|it| *it == name)?](sheet);
    let mut writer = csv::Writer::from_writer(Vec::from(BYTE_ORDER_MARK));
    writer.write_record(columns).ok()?;
    rows.iter().try_for_each(|row| writer.write_record(row)).ok()?;
    writer.into_inner().ok()
}

/// Puts an apostrophe before what a spreadsheet would run as a formula, or change into a date or
/// another number.
pub(super) fn text(words: &str) -> String {
    let is_number =
        words.len() <= EXACT_DIGITS && words.parse::<u64>().is_ok_and(|it| it.to_string() == words);
    let is_risky = |first: char| first.is_ascii_digit() || "=+-@.'＝＋－＠".contains(first);
    match words.trim_start().starts_with(is_risky) && !is_number {
        true => format!("'{words}"),
        false => words.into(),
    }
}

/// A code is shown with its lock's separator, and is nearly always typed without.
fn as_typed(puzzle: &PuzzleDef, guess: &str) -> String {
    let separator = puzzle.combination_data.as_ref().and_then(|it| it.separator.as_deref());
    guess.replace(separator.unwrap_or_default(), "")
}

fn number(value: impl Into<Option<u32>>) -> String {
    value.into().map(|it| it.to_string()).unwrap_or_default()
}

fn standings(sheet: &Scoresheet) -> Table {
    let columns = &[
        "rank",
        "team",
        "members",
        "finish_seconds",
        "solved",
        "last_solve_seconds",
        "penalty_seconds",
        "hints",
        "nudges",
    ];
    let rows = sheet.standings().into_iter().map(|it| {
        let names = [number(it.rank), text(&it.team), text(&it.members.join(", "))];
        let figures = [
            it.finished,
            Some(it.solved),
            it.last_solve,
            Some(it.penalty),
            Some(it.hints),
            Some(it.nudges),
        ];
        names.into_iter().chain(figures.map(number)).collect()
    });
    (columns, rows.collect())
}

fn guesses(sheet: &Scoresheet) -> Table {
    let mut all: Vec<_> = sheet
        .scores
        .iter()
        .flat_map(|score| score.guesses.iter().map(move |it| (score, it)))
        .collect();
    all.sort_by_key(|(_, guess)| guess.time);
    let rows = all.into_iter().map(|(score, guess)| {
        let puzzle = &sheet.world.dungeon.puzzles[guess.puzzle].def;
        let player = guess.by.map_or("", |who| sheet.contest.name_of(who));
        let verdict = if guess.is_accepted { "accepted" } else { "wrong" };
        let typed = as_typed(puzzle, guess.text);
        let words = [&score.team.name, player, &puzzle.id, &puzzle.name, &typed, verdict];
        [number(seconds(guess.time))].into_iter().chain(words.map(text)).collect()
    });
    (&["seconds", "team", "player", "puzzle_id", "puzzle", "guess", "verdict"], rows.collect())
}

fn puzzles(sheet: &Scoresheet) -> Table {
    let columns = &[
        "puzzle_id",
        "puzzle",
        "room",
        "teams_reached",
        "teams_solved",
        "median_seconds",
        "hints",
        "wrong_1",
        "wrong_1_teams",
        "wrong_2",
        "wrong_2_teams",
        "wrong_3",
        "wrong_3_teams",
    ];
    let rows = puzzle_rows(sheet, &wrong_answers(sheet)).into_iter().map(|it| {
        let puzzle = &sheet.world.dungeon.puzzles[&it.id].def;
        let names = [&it.id, &it.name, it.room.as_deref().unwrap_or_default()].map(text);
        let figures = [Some(it.seen_by), Some(it.solved_by), it.median, Some(it.hints)].map(number);
        let wrong = (0..COMMONEST_LISTED).flat_map(|nth| {
            it.wrong
                .get(nth)
                .map(|it| [text(&as_typed(puzzle, &it.guess)), number(it.teams.len() as u32)])
                .unwrap_or_default()
        });
        names.into_iter().chain(figures).chain(wrong).collect()
    });
    (columns, rows.collect())
}

fn actions(sheet: &Scoresheet) -> Table {
    let lines = sheet.contest.log.iter().filter_map(|it| log_line(sheet.contest, sheet.world, it));
    let rows = lines.map(|it| {
        // The colon leads to the words, which here have a column of their own.
        let action =
            it.text.strip_suffix(':').filter(|_| it.quote.is_some()).unwrap_or(&it.text).into();
        let words = [it.by.unwrap_or_default(), action, it.quote.unwrap_or_default()];
        [number(it.at)].into_iter().chain(words.iter().map(|it| text(it))).collect()
    });
    (&["seconds", "who", "action", "words"], rows.collect())
}
