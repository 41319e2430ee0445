//! The coordinator: it folds every room's facts, keeps the roster, and tells the whole delve of
//! what no single room can know.

use std::sync::Arc;

use super::state::{Companion, Entry, Fact, Shared, Solve, Way, encode, stored};
use super::view::{Band, Cue, Note, Tone};
use super::wardens::Patrol;
use super::{
    Audience, CROWD, Change, DelveInput, DelveOutcome, Leaving, Message, Now, Report, Shown,
};
use crate::content::Dungeon;
use crate::content::format::MultiPart;
use crate::rules::Turn;
use crate::rules::character::CharacterId;

stored! {
    /// What the coordinator owns that cannot be derived from facts.
    DelveState {
        /// The alert level as the party last saw it.
        alert: u32,
        patrol: Patrol,
    }
}

pub struct Delve {
    dungeon: Arc<Dungeon>,
    state: DelveState,
    shared: Shared,
    /// The turn of the last input.
    turn: Turn,
}

impl Delve {
    /// `facts` come in the order they were committed.
    pub fn new(dungeon: Arc<Dungeon>, state: DelveState, facts: Vec<Entry>) -> Self {
        let mut shared =
            Shared { wardens: Arc::new(state.patrol.wardens.clone()), ..Shared::default() };
        for entry in &facts {
            shared.ledger.hear(&dungeon, entry);
        }
        Self { dungeon, state, shared, turn: 0 }
    }

    pub fn shared(&self) -> &Shared {
        &self.shared
    }

    /// The turn on which it wants a tick.
    pub fn deadline(&self) -> Option<Turn> {
        let fall = self.shared.ledger.alert.next_fall(self.turn);
        if Band::of(self.state.alert) > Band::Calm { Some(self.turn + 1) } else { fall }
    }

    pub fn handle(&mut self, input: DelveInput, now: Now) -> DelveOutcome {
        let mut out = DelveOutcome::default();
        let mut changed = false;
        self.turn = now.turn;
        match input {
            DelveInput::Report(reports) => {
                for report in reports {
                    changed |= self.take(report, now, &mut out);
                }
            }
            DelveInput::Tick => {
                let dungeon = self.dungeon.clone();
                for whole in dungeon.multi_parts.values() {
                    self.complete(whole, now, &mut out);
                }
            }
        }
        self.keep_watch(now, &mut out);
        out.shared = (changed || !out.changes.is_empty()).then(|| self.shared.clone());
        out
    }

    /// Whether the report changed what is shared.
    fn take(&mut self, report: Report, now: Now, out: &mut DelveOutcome) -> bool {
        match report {
            Report::Fact(entry) => {
                let new = self.shared.ledger.hear(&self.dungeon, &entry);
                if let (true, Fact::Solved(solve)) = (new, &entry.fact) {
                    self.tell_progress(solve, now, out);
                }
                new
            }
            Report::Presence(companion) => self.seat(companion.id, Some(companion)),
            Report::Left { who, why } => {
                let held = why != Leaving::Quit && self.shared.party.len() <= CROWD;
                let away =
                    |known: &Companion| Companion { online: false, holding: None, ..known.clone() };
                self.seat(who, self.shared.companion(who).filter(|_| held).map(away))
            }
            Report::Relay(message) => {
                out.messages.push(message);
                false
            }
            Report::Nearby { rooms, view } => {
                let near = self.shared.online().filter(|companion| rooms.contains(&companion.room));
                let near: Vec<_> = near.map(|companion| companion.id).collect();
                out.messages.extend(
                    (!near.is_empty()).then_some(Message { to: Audience::These(near), view }),
                );
                false
            }
        }
    }

    fn seat(&mut self, who: CharacterId, companion: Option<Companion>) -> bool {
        if self.shared.companion(who) == companion.as_ref() {
            return false;
        }
        let party = Arc::make_mut(&mut self.shared.party);
        match (party.binary_search_by_key(&who, |known| known.id), companion) {
            (Ok(place), Some(companion)) => party[place] = Arc::new(companion),
            (Ok(place), None) => drop(party.remove(place)),
            (Err(place), Some(companion)) => party.insert(place, Arc::new(companion)),
            (Err(_), None) => {}
        }
        true
    }

    fn tell_progress(&mut self, solve: &Solve, now: Now, out: &mut DelveOutcome) {
        let dungeon = self.dungeon.clone();
        let Some(part) = dungeon.puzzles.get(&solve.puzzle) else { return };
        for whole in part.wholes.iter().filter_map(|id| dungeon.multi_parts.get(id)) {
            let (parts, solved) = (&whole.component_puzzle_ids, &self.shared.ledger.world.solved);
            let done = parts.iter().filter(|part| solved.contains_key(*part)).count();
            if !solved.contains_key(&whole.id) {
                let progress = format!("{}: {done}/{} parts solved.", whole.name, parts.len());
                tell_all(out, Note::new(Tone::Good, progress));
            }
            self.complete(whole, now, out);
        }
    }

    /// Only the coordinator records a whole as complete, so it happens once.
    fn complete(&mut self, whole: &MultiPart, now: Now, out: &mut DelveOutcome) {
        let world = &self.shared.ledger.world;
        if world.solved.contains_key(&whole.id) || !world.has_parts_of(whole) {
            return;
        }
        let parts = whole.component_puzzle_ids.iter().filter_map(|part| world.solved.get(part));
        let Some((_, last)) = parts.max_by(|a, b| a.0.cmp(&b.0)) else { return };
        let solve = Solve { puzzle: whole.id.clone(), way: Way::Mechanism, ..Solve::clone(last) };
        let fact = Fact::Solved(Arc::new(solve));
        out.changes.push(self.shared.ledger.record(&self.dungeon, "", now, fact).1);
        let note = Note::default()
            .tag(Tone::Good, "MULTI-PART PUZZLE COMPLETE", &whole.name)
            .line(Tone::Plain, whole.solved_message.clone().unwrap_or_default())
            .cue(Cue::PuzzleSolved);
        let effects = whole.completion_effects.iter();
        tell_all(
            out,
            effects.fold(note, |note, effect| note.line(Tone::Plain, &effect.description)),
        );
    }

    /// Follows the alert level, and moves the wardens.
    fn keep_watch(&mut self, now: Now, out: &mut DelveOutcome) {
        let level = self.shared.ledger.alert.level(now.turn);
        let (was, band) = (Band::of(self.state.alert), Band::of(level));
        if band != was {
            tell_all(out, band_news(self.dungeon.warden_name(), band, band > was, level));
        }
        let moved = self.state.patrol.advance(&self.dungeon, &self.shared, band, now.turn);
        if moved {
            self.shared.wardens = Arc::new(self.state.patrol.wardens.clone());
        }
        if moved || level != self.state.alert {
            (self.state.alert, self.shared.alert) = (level, level);
            out.changes.push(Change::Delve { state: encode(&self.state) });
        }
    }
}

fn tell_all(out: &mut DelveOutcome, note: Note) {
    out.messages.push(Message { to: Audience::All, view: Shown::new(note) });
}

fn band_news(warden: &str, band: Band, rising: bool, level: u32) -> Note {
    let news = match (band, rising) {
        (Band::Calm, _) => "The halls fall quiet, and nothing walks them.".to_owned(),
        (Band::Suspicious, true) => {
            format!("Somewhere the {warden} stirs, and walks toward the noise.")
        }
        (Band::Suspicious, false) => format!("The {warden} gives up the hunt, but still listens."),
        (Band::Alerted, true) => {
            format!("The {warden} is hunting you. No warden enters a sanctuary.")
        }
        (Band::Alerted, false) => "The alarm stops, though one warden still hunts.".to_owned(),
        (Band::Alarmed, _) => {
            "An alarm howls through every hall. More wardens are coming.".to_owned()
        }
    };
    let text = format!("The delve is now {} (alert {level} of 10). {news}", band.name());
    if rising {
        Note::new(Tone::Warning, text).cue(Cue::Alert)
    } else {
        Note::new(Tone::Good, text)
    }
}
