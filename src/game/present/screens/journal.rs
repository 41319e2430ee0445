//! What the party knows and has done: the journal, the recap and the ending.

use super::puzzle::multi_part;
use crate::content::Puzzle;
use crate::game::present::reasons;
use crate::game::query::{Here, company, puzzles};
use crate::game::state::{ClueRead, Solve, Way};
use crate::game::view::{
    Band, Choice, Clue, Credit, EndingView, JournalPuzzle, JournalView, Note, Tone,
};
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::rules::text::{count, list};

const ALERTS_SHOWN: usize = 6;
const MISSED_SHOWN: usize = 5;
const TOO_FINE: &str = "Too fine to recall. Someone must stand there and read it out, or copy it.";

/// Unsolved puzzles in rooms that the party has seen.
fn open_puzzles(here: Here<'_>) -> impl Iterator<Item = &Puzzle> {
    let dungeon = &here.world.dungeon;
    let rooms = here.ledger().visited.iter().filter_map(|id| dungeon.rooms.get(id));
    let puzzles = rooms.flat_map(|room| dungeon.puzzles_in(room));
    puzzles.filter(move |puzzle| here.progress().solve_of(&puzzle.def.id).is_none())
}

/// It is the same from every room, and for every viewer.
pub fn view(here: Here) -> JournalView {
    let (dungeon, ledger) = (&here.world.dungeon, here.ledger());
    let entry = |Puzzle { def, room, .. }: &Puzzle| JournalPuzzle {
        name: def.name.clone(),
        room: dungeon.room_name(room.as_deref().unwrap_or_default()).to_owned(),
        hints: ledger.journal.hints(&def.id).to_vec(),
        guesses: ledger.guesses(&def.id),
    };
    let is_seen = |part: &Id| {
        let room = dungeon.puzzles.get(part).and_then(|part| part.room.as_ref());
        room.is_some_and(|room| ledger.visited.contains(room))
    };
    let multi_parts = dungeon.multi_parts.values().filter(|it| {
        !here.progress().is_solved(dungeon, &it.id) && it.component_puzzle_ids.iter().any(is_seen)
    });
    let noises = ledger.alert.causes().rev().take(ALERTS_SHOWN).map(|(room, rise, cause)| {
        format!("{}, in {} (+{rise}).", reasons::noise(here.world, cause), dungeon.room_name(room))
    });
    let mut alerts: Vec<_> = noises.collect();
    alerts.reverse();
    JournalView {
        open: open_puzzles(here).map(entry).collect(),
        multi_parts: multi_parts.map(|it| multi_part(here, here.world.id(it))).collect(),
        clues: clues(here),
        alerts,
        solved: here.progress().history().into_iter().map(|solve| credit(here, solve)).collect(),
    }
}

fn credit(here: Here, Solve { puzzle, name, way, .. }: &Solve) -> String {
    let how = if *way == Way::Skipped { "skipped by" } else { "by" };
    format!("{}, {how} {name}", here.world.dungeon.puzzle_name(puzzle))
}

/// In the order they were read.
fn clues(here: Here) -> Vec<Clue> {
    let dungeon = &here.world.dungeon;
    let mut read: Vec<_> = here.ledger().journal.read.iter().collect();
    read.sort_by_key(|(_, reading)| &reading.stamp);
    let clue = |(id, reading): (&Id, &ClueRead)| {
        let object = dungeon
            .objects
            .get(id)
            .map(|it| (&it.name, it.text.as_ref().unwrap_or(&it.description)));
        let item = || dungeon.items.get(id).and_then(|it| Some((&it.name, it.text.as_ref()?)));
        let (name, text) = object.or_else(item)?;
        Some(Clue {
            source: name.clone(),
            room: dungeon.room_name(&reading.stamp.2).to_owned(),
            text: if reading.copied { text } else { TOO_FINE }.to_owned(),
        })
    };
    read.into_iter().filter_map(clue).collect()
}

/// A few lines for someone who has just come in. It leaves out the name of their own room, which
/// scripts wait for as the end of logging in.
pub fn recap(here: Here, who: CharacterId) -> Note {
    let solves = here.progress().history();
    let puzzles =
        solves.iter().filter(|it| here.world.dungeon.puzzles.contains_key(&it.puzzle)).count();
    let (rooms, solved) =
        (count(here.ledger().visited.len() as u64, "room"), count(puzzles as u64, "puzzle"));
    let mut note = Note::plain(format!("So far the party has seen {rooms} and solved {solved}."));
    if let Some(latest) = solves.last() {
        note = note.line(Tone::Plain, format!("The latest was {}.", credit(here, latest)));
    }
    note = note.line(Tone::Plain, missed(here, who));
    if here.shared().is_finished() {
        note = note.line(Tone::Good, "The dungeon is complete, and `ending` shows how it ended.");
    }
    let open: Vec<_> = open_puzzles(here).take(4).map(|puzzle| &puzzle.def.name).collect();
    if !open.is_empty() {
        note = note.line(
            Tone::Plain,
            format!("Still open: {}. The `journal` has the clues.", list(&open, "and")),
        );
    }
    let band = Band::of(here.alert());
    if band > Band::Calm {
        note = note.line(Tone::Warning, format!("The delve is {}.", band.name()));
    }
    if here.ledger().is_paused() {
        note = note.line(Tone::Warning, "The delve is paused.");
    }
    if let Some(friend) = company::main_body(here, who) {
        let advice = format!("Type `regroup` to go straight to {}.", friend.name);
        note = note.line(Tone::Hint, advice).choice("Go to the party", "regroup");
    }
    note
}

/// What they may have missed being solved, but for the latest, which the recap names anyway.
fn missed(here: Here, who: CharacterId) -> String {
    let since = here.player(who).away_since.unwrap_or(u64::MAX);
    let (progress, mut solves) = (here.progress(), here.progress().history());
    solves.pop();
    solves.retain(|it| it.solver != who && progress.solved[&it.puzzle].0.1 >= since);
    let mut told: Vec<_> =
        solves.iter().rev().take(MISSED_SHOWN).map(|it| credit(here, it)).collect();
    match solves.len() - told.len() {
        _ if told.is_empty() => return String::new(),
        0 => {}
        more => told.push(format!("and {more} more")),
    }
    format!("Before that came {}.", told.join("; "))
}

pub fn ending(here: Here) -> Option<Box<EndingView>> {
    let (finisher, seconds) = here.progress().finished.clone()?;
    let (dungeon, ledger) = (&here.world.dungeon, here.ledger());
    let (mut solved, mut gone_round) = (0, 0);
    let credit = |Solve { puzzle: id, name, way, .. }: &Solve| {
        let puzzle = dungeon.puzzles.get(id)?.def.name.clone();
        let (how, tally) = match way {
            Way::Skipped => ("skipped", &mut 0),
            _ if puzzles::went_round(here.world, id, way) => ("gone round", &mut gone_round),
            _ => ("solved", &mut solved),
        };
        *tally += 1;
        Some(Credit { puzzle, by: name.clone(), how: how.to_owned() })
    };
    let credits = here.progress().history().into_iter().filter_map(credit).collect();
    let offers = match dungeon.header.offers.as_slice() {
        [] => vec![
            Choice::new("Choose another dungeon.", "dungeons"),
            Choice::new("Try today's dungeon.", "daily"),
        ],
        offers => offers.iter().map(|offer| Choice::new(&offer.text, &offer.command)).collect(),
    };
    Some(Box::new(EndingView {
        dungeon: dungeon.header.name.clone(),
        story: dungeon.header.ending.clone(),
        finisher,
        seconds,
        clock: ledger.minutes,
        peak_alert: ledger.alert.peak(),
        hints_used: ledger.journal.hints_used(),
        solved,
        gone_round,
        credits,
        offers,
    }))
}
