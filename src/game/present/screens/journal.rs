//! What the party knows.

use std::collections::HashMap;

use super::puzzle::multi_part;
use crate::content::Puzzle;
use crate::game::event::Pages;
use crate::game::parse::{same_word, words};
use crate::game::present::reasons;
use crate::game::query::Here;
use crate::game::state::{ClueRead, Jotting, Solve, Way};
use crate::game::view::{Clue, JournalPuzzle, JournalView, NoteView};
use crate::rules::Id;

const ALERTS_SHOWN: usize = 6;
/// Of the clues that no puzzle names as its own, this many of the latest are current.
const LATEST_CLUES: usize = 4;
/// A journal with no more clues and solves than this is shown whole.
const SHORT_ALREADY: usize = 10;
const TOO_FINE: &str = "Too fine to recall. Someone must stand there and read it out, or copy it.";

/// Unsolved puzzles in rooms that the party has seen.
pub fn open_puzzles(here: Here<'_>) -> impl Iterator<Item = &Puzzle> {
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
        notes: ledger
            .journal
            .notes
            .iter()
            .filter(|it| !ledger.is_muted(it.by))
            .map(|it| note(it))
            .collect(),
        short: false,
        sought: None,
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

pub fn credit(here: Here, Solve { puzzle, name, way, .. }: &Solve) -> String {
    let how = if *way == Way::Skipped { "skipped by" } else { "by" };
    format!("{}, {how} {name}", here.world.dungeon.puzzle_name(puzzle))
}

/// In the order they were read.
fn clues(here: Here) -> Vec<Clue> {
    let dungeon = &here.world.dungeon;
    let mut read: Vec<_> = here.ledger().journal.read.iter().collect();
    read.sort_by_key(|(_, reading)| &reading.stamp);
    let mut is_needed = HashMap::<&Id, bool>::new();
    let split = read
        .iter()
        .filter_map(|(id, _)| Some((*id, dungeon.objects.get(*id)?.split_clue_for.as_ref()?)));
    let named =
        dungeon.puzzles.values().flat_map(|it| it.def.clues.iter().map(|clue| (clue, &it.def.id)));
    for (clue, puzzle) in named.chain(split) {
        *is_needed.entry(clue).or_default() |= !here.progress().is_solved(dungeon, puzzle);
    }
    let latest = read.len().saturating_sub(LATEST_CLUES);
    let clue = |(place, (id, reading)): (usize, (&Id, &ClueRead))| {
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
            current: is_needed.get(id).copied().unwrap_or(place >= latest),
            handle: id.clone(),
        })
    };
    read.iter().copied().enumerate().filter_map(clue).collect()
}
