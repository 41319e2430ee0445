//! What the party knows.

use super::clues::clues;
use super::puzzle::multi_part;
use crate::content::Puzzle;
use crate::game::event::Pages;
use crate::game::parse::{same_word, words};
use crate::game::present::reasons;
use crate::game::query::{Here, puzzles};
use crate::game::state::{Jotting, Solve, Way};
use crate::game::view::{JournalPuzzle, JournalView, NoteView};
use crate::rules::Id;

const ALERTS_SHOWN: usize = 6;
/// A journal with no more clues and solves than this is shown whole.
const SHORT_ALREADY: usize = 10;

/// Unsolved puzzles in rooms that the party has seen.
pub fn open_puzzles(here: Here<'_>) -> impl Iterator<Item = &Puzzle> {
    let dungeon = &here.world.dungeon;
    let rooms = here.ledger().visited.iter().filter_map(|id| dungeon.rooms.get(id));
    let puzzles = rooms.flat_map(move |room| puzzles::known_in(here, room));
    puzzles.filter(move |puzzle| !here.progress().is_solved(dungeon, &puzzle.def.id))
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
        notes: ledger
            .journal
            .notes
            .iter()
            .filter(|it| !ledger.is_muted(it.by))
            .map(|it| note(it))
            .collect(),
        short: false,
        sought: None,
        plain: here.is_plain(),
    }
}

fn note(Jotting { number, name, text, .. }: &Jotting) -> NoteView {
    NoteView { number: *number, by: name.clone(), words: text.clone() }
}

pub fn pages(here: Here, pages: &Pages) -> JournalView {
    let mut journal = view(here);
    match pages {
        Pages::All => {}
        Pages::Current => {
            journal.short = journal.clues.len() + journal.solved.len() > SHORT_ALREADY
        }
        Pages::Jottings => {
            let notes = std::mem::take(&mut journal.notes);
            keep(&mut journal, |_| false);
            journal.notes = notes;
        }
        Pages::Holding(text) => {
            let sought = words(text);
            keep(&mut journal, |entry| {
                let known = words(entry);
                let has = |word: &String| {
                    known.iter().any(|own| own.starts_with(word) || same_word(own, word))
                };
                if sought.is_empty() { entry.contains(text) } else { sought.iter().all(has) }
            });
            journal.sought = Some(text.clone());
        }
    }
    journal
}

/// Keeps the entries whose words are `wanted`.
fn keep(journal: &mut JournalView, wanted: impl Fn(&str) -> bool) {
    let all = |texts: &[&str]| wanted(&texts.join(" "));
    journal
        .open
        .retain(|it| all(&[&it.name, &it.room, &it.hints.join(" "), &it.guesses.join(" ")]));
    journal.multi_parts.retain(|it| all(&[&it.name, &it.description]));
    journal.clues.retain(|it| all(&[&it.source, &it.room, &it.text]));
    journal.notes.retain(|it| all(&[&it.by, &it.words]));
    journal.alerts.retain(|it| wanted(it));
    journal.solved.retain(|it| wanted(it));
}

pub fn credit(here: Here, solve: &Solve) -> String {
    let how = if solve.way == Way::Skipped { "skipped by" } else { "by" };
    format!("{}, {how} {}", here.world.dungeon.puzzle_name(&solve.puzzle), solve.by())
}
