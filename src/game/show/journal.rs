//! What the party knows and has done: the journal, the recap and the ending.

use crate::content::Puzzle;
use crate::game::act::solving::went_round;
use crate::game::scene::{Scene, Seat};
use crate::game::state::{Reading, Solve, Way};
use crate::game::view::{
    Band, Choice, Clue, Credit, EndingView, JournalPuzzle, JournalView, Note, Tone,
};
use crate::rules::Id;
use crate::rules::text::{count, list};

const ALERTS_SHOWN: usize = 6;

impl<'a> Scene<'a> {
    /// Unsolved puzzles in rooms that the party has seen.
    fn open_puzzles(&self) -> Vec<&'a Puzzle> {
        let dungeon = self.dungeon;
        let rooms = self.ledger().visited.iter().filter_map(|id| dungeon.rooms.get(id));
        rooms
            .flat_map(|room| dungeon.puzzles_in(room))
            .filter(|puzzle| !self.is_solved(&puzzle.def.id))
            .collect()
    }

    pub fn journal_view(&self) -> JournalView {
        let (journal, open) = (&self.ledger().journal, self.open_puzzles());
        let entry = |puzzle: &&Puzzle| JournalPuzzle {
            name: puzzle.def.name.clone(),
            room: self.dungeon.room_name(puzzle.room.as_deref().unwrap_or_default()).to_owned(),
            hints: journal.hints(&puzzle.def.id).to_vec(),
            guesses: journal.guesses(&puzzle.def.id),
        };
        let seen = |part: &Id| {
            self.dungeon
                .puzzles
                .get(part)
                .and_then(|part| part.room.as_ref())
                .is_some_and(|room| self.ledger().visited.contains(room))
        };
        let wholes = self.dungeon.multi_parts.values().filter(|whole| {
            !self.is_solved(&whole.id) && whole.component_puzzle_ids.iter().any(seen)
        });
        let cause = |(room, rise, cause): (&Id, u32, &str)| {
            format!("{cause}, in {} (+{rise}).", self.dungeon.room_name(room))
        };
        let mut alerts: Vec<_> =
            self.ledger().alert.causes().rev().take(ALERTS_SHOWN).map(cause).collect();
        alerts.reverse();
        let credit = |solve: &Solve| {
            format!("{}, by {}", self.dungeon.puzzle_name(&solve.puzzle), solve.name)
        };
        JournalView {
            open: open.iter().map(entry).collect(),
            wholes: wholes.map(|whole| self.whole_view(whole)).collect(),
            clues: self.clues(),
            alerts,
            solved: self.world().history().into_iter().map(credit).collect(),
        }
    }

    /// In the order they were read.
    fn clues(&self) -> Vec<Clue> {
        let mut read: Vec<_> = self.ledger().journal.read.iter().collect();
        read.sort_by(|a, b| a.1.stamp.cmp(&b.1.stamp));
        let clue = |(id, reading): (&Id, &Reading)| {
            let object =
                self.dungeon.objects.get(id).map(|object| {
                    (&object.name, object.text.as_ref().unwrap_or(&object.description))
                });
            let (name, text) = object.or_else(|| {
                self.dungeon.items.get(id).and_then(|item| Some((&item.name, item.text.as_ref()?)))
            })?;
            let text = if reading.copied {
                text
            } else {
                "Too fine to recall. Someone must stand there and read it out, or copy it."
            };
            Some(Clue {
                source: name.clone(),
                room: self.dungeon.room_name(&reading.stamp.2).to_owned(),
                text: text.to_owned(),
            })
        };
        read.into_iter().filter_map(clue).collect()
    }

    /// A few lines for someone who has just come in. It leaves out the name of their own room,
    /// which scripts wait for as the end of logging in.
    pub fn recap_note(&self, seat: Seat) -> Note {
        let solved = self.world().history();
        let rooms = count(self.ledger().visited.len() as u64, "room");
        let mut note = Note::plain(format!(
            "So far the party has seen {rooms} and solved {}.",
            count(solved.len() as u64, "puzzle")
        ));
        if let Some(last) = solved.last() {
            note = note.line(
                Tone::Plain,
                format!(
                    "The latest was {}, by {}.",
                    self.dungeon.puzzle_name(&last.puzzle),
                    last.name
                ),
            );
        }
        let open: Vec<_> =
            self.open_puzzles().into_iter().take(4).map(|puzzle| &puzzle.def.name).collect();
        if !open.is_empty() {
            note = note.line(
                Tone::Plain,
                format!("Still open: {}. The `journal` has the clues.", list(&open, "and")),
            );
        }
        let band = Band::of(self.ledger().alert.level(self.now.turn));
        if band > Band::Calm {
            note = note.line(Tone::Warning, format!("The delve is {}.", band.name()));
        }
        if self.ledger().is_paused() {
            note = note.line(Tone::Warning, "The delve is paused.");
        }
        if let Some(friend) = self.party_elsewhere(seat) {
            note = note
                .line(Tone::Hint, format!("Type `regroup` to go straight to {}.", friend.name))
                .choice("Go to the party", "regroup");
        }
        note
    }

    pub fn ending_view(&self) -> Option<Box<EndingView>> {
        let (finisher, seconds) = self.world().finished.clone()?;
        let header = &self.dungeon.header;
        let credit = |solve: &Solve| {
            let how = match solve.way {
                Way::Skipped => "skipped",
                _ if went_round(self.dungeon, solve) => "gone round",
                _ => "solved",
            };
            Some(Credit {
                puzzle: self.dungeon.puzzles.get(&solve.puzzle)?.def.name.clone(),
                by: solve.name.clone(),
                how: how.to_owned(),
            })
        };
        let credits: Vec<_> = self.world().history().into_iter().filter_map(credit).collect();
        let tally = |how: &str| credits.iter().filter(|credit| credit.how == how).count() as u32;
        let mut offers: Vec<_> =
            header.offers.iter().map(|offer| Choice::new(&offer.text, &offer.command)).collect();
        if offers.is_empty() {
            offers = vec![
                Choice::new("Choose another dungeon.", "dungeons"),
                Choice::new("Try today's dungeon.", "daily"),
            ];
        }
        Some(Box::new(EndingView {
            dungeon: header.name.clone(),
            story: header.ending.clone(),
            finisher,
            seconds,
            clock: self.ledger().minutes,
            peak_alert: self.ledger().alert.peak(),
            hints_used: self.ledger().journal.hints_used(),
            solved: tally("solved"),
            gone_round: tally("gone round"),
            credits,
            offers,
        }))
    }
}
