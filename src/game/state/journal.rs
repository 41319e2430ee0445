//! What the party has read, been told and tried.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fact::Stamp;
use crate::rules::Id;
use crate::rules::character::CharacterId;

/// Older guesses at one puzzle are forgotten.
const GUESSES_KEPT: usize = 200;
const GUESSES_SHOWN: usize = 10;
/// In characters.
pub const LONGEST_NOTE: usize = 300;
pub const NOTES_EACH: usize = 40;
pub const NOTES_IN_ALL: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    pub read: Arc<BTreeMap<Id, ClueRead>>,
    hints: Arc<BTreeMap<Id, Vec<String>>>,
    guesses: Arc<BTreeMap<Id, Arc<VecDeque<Arc<Guess>>>>>,
    /// By number, then by writer.
    pub notes: Arc<Vec<Arc<Jotting>>>,
    /// The highest number that a note has had.
    pub last_note: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Jotting {
    pub number: u32,
    pub by: CharacterId,
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClueRead {
    /// The first reading, whose source is its room.
    pub stamp: Stamp,
    pub copied: bool,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    text: String,
    pub feedback: Option<String>,
    by: Option<CharacterId>,
}

impl Journal {
    pub(super) fn note_reading(&mut self, thing: &Id, stamp: Stamp, copied: bool) {
        let first = ClueRead { stamp: stamp.clone(), copied };
        let reading = Arc::make_mut(&mut self.read).entry(thing.clone()).or_insert(first);
        reading.copied |= copied;
        reading.stamp = stamp.min(reading.stamp.clone());
    }

    pub(super) fn note_hint(&mut self, puzzle: &Id, text: &str) {
        Arc::make_mut(&mut self.hints).entry(puzzle.clone()).or_default().push(text.to_owned());
    }

    pub(super) fn note_guess(
        &mut self,
        puzzle: &Id,
        text: &str,
        feedback: Option<String>,
        by: Option<CharacterId>,
    ) {
        let guesses = Arc::make_mut(&mut self.guesses).entry(puzzle.clone()).or_default();
        let guesses = Arc::make_mut(guesses);
        if guesses.len() == GUESSES_KEPT {
            guesses.pop_front();
        }
        guesses.push_back(Arc::new(Guess { text: text.to_owned(), feedback, by }));
    }

    pub(super) fn write(&mut self, note: Jotting) {
        self.last_note = self.last_note.max(note.number);
        let place = self.notes.partition_point(|it| (it.number, it.by) < (note.number, note.by));
        Arc::make_mut(&mut self.notes).insert(place, Arc::new(note));
    }

    pub(super) fn erase(&mut self, number: u32, by: CharacterId) {
        Arc::make_mut(&mut self.notes).retain(|it| (it.number, it.by) != (number, by));
    }

    pub fn hints(&self, puzzle: &str) -> &[String] {
        self.hints.get(puzzle).map_or(&[], Vec::as_slice)
    }

    pub fn hints_used(&self) -> u32 {
        self.hints.values().map(Vec::len).sum::<usize>() as u32
    }

    pub fn tried(&self, puzzle: &str, text: &str) -> Option<&Guess> {
        self.guesses.get(puzzle)?.iter().map(Arc::as_ref).find(|guess| guess.text == text)
    }

    /// The latest guesses, each with its feedback.
    pub(super) fn guesses(
        &self,
        puzzle: &str,
        is_muted: impl Fn(CharacterId) -> bool,
    ) -> Vec<String> {
        let Some(guesses) = self.guesses.get(puzzle) else { return Vec::new() };
        let describe = |guess: &Arc<Guess>| match &guess.feedback {
            Some(feedback) => format!("{} ({feedback})", guess.text),
            None => guess.text.clone(),
        };
        let heard = guesses.iter().filter(|guess| !guess.by.is_some_and(&is_muted));
        let mut latest: Vec<_> = heard.rev().take(GUESSES_SHOWN).map(describe).collect();
        latest.reverse();
        latest
    }
}
