//! What only the coordinator may decide: the roster, multi-part puzzles, and the wardens' watch.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::schedule::{Absences, Agenda};
use super::wardens::Hunt;
use crate::game::event::DelveEvent;
use crate::game::query::company::RECONNECTING_TURNS;
use crate::game::state::{
    CROWD, Change, Companion, Entry, FACTS_A_SNAPSHOT, Fact, Leaving, Now, Replay, Ruling, Shared,
    Solve, Tuning, Way, encode, stored,
};
use crate::game::view::Band;
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::{MultiPartId, World};

/// A held seat stays on the party's list for this long. The member's place is kept regardless.
const HELD_TURNS: Turn = 50;

stored! {
    /// What the coordinator owns that cannot be derived from facts.
    DelveState {
        /// The alert level as the party last saw it.
        alert: u32,
        #[serde(rename = "patrol")]
        hunt: Hunt,
/// The minutes that were left when the party was last warned.
warned: Option<u32>,
    }
}

pub struct LiveDelve {
    state: DelveState,
    shared: Shared,
    /// The time of the input in hand, or of the last.
    now: Now,
    /// How many facts the stored snapshot lacks.
    since_snapshot: u64,
    /// The turn on which each held seat lapses. There are at most a crowd's worth.
    held: BTreeMap<CharacterId, Turn>,
    absences: Absences,
    /// The turn of the next thing on its agenda.
    appointment: Option<Turn>,
    decided: Decided,
    events: Vec<DelveEvent>,
}

/// What one input came to.
#[derive(Default)]
pub struct Decided {
    pub rows: Vec<Change>,
    /// Whether the rooms' copies are now out of date.
    pub is_news: bool,
}

impl LiveDelve {
    pub fn new(state: DelveState, Replay { ledger, since_snapshot, .. }: Replay) -> Self {
        let wardens = Arc::new(state.hunt.wardens.clone());
        let shared = Shared { ledger, wardens, alert: state.alert, ..Shared::default() };
        let (now, held, absences, appointment, decided, events) = Default::default();
        Self { state, shared, now, since_snapshot, held, absences, appointment, decided, events }
    }

    pub fn shared(&self) -> &Shared {
        &self.shared
    }

    pub fn deadline(&self) -> Option<Turn> {
        let watch = match Band::of(self.state.alert) {
            Band::Calm => self.shared.ledger.alert.next_fall(self.now.turn),
            Band::Suspicious | Band::Alerted | Band::Alarmed => Some(self.now.turn + 1),
        };
        watch.into_iter().chain(self.appointment).chain(self.held.values().copied()).min()
    }

    pub fn begin(&mut self, now: Now) {
        self.now = now;
    }

    /// What has happened since this was last asked.
    pub fn take_events(&mut self) -> Vec<DelveEvent> {
        std::mem::take(&mut self.events)
    }

    pub fn hear(&mut self, world: &World, entry: &Entry) {
        if !self.shared.ledger.hear(world, entry) {
            return;
        }
        self.note_fact();
        let Fact::Solved(solve) = &entry.fact else { return };
        let multi_parts =
            world.dungeon.puzzles.get(&solve.puzzle).into_iter().flat_map(|it| &it.multi_parts);
        for multi_part in multi_parts.filter_map(|id| world.find::<MultiPartId>(id)) {
            let (parts, solved) =
                (&world[multi_part].component_puzzle_ids, &self.shared.ledger.progress.solved);
            if !solved.contains_key(world.written(multi_part)) {
                let done = parts.iter().filter(|part| solved.contains_key(*part)).count();
                self.events.push(DelveEvent::PartSolved { multi_part, done });
            }
            self.complete(world, multi_part);
        }
    }

    /// Records those of an event's rulings that it has yet to.
    pub fn obey(&mut self, world: &World, rulings: &[Ruling]) {
        for ruling in rulings.iter().skip(self.shared.ledger.rulings.count) {
            let fact = Fact::Ruled(ruling.clone());
            self.decided
                .rows
                .push(self.shared.ledger.record(world, Entry::COORDINATOR, self.now, fact).1);
            self.note_fact();
        }
    }

    fn note_fact(&mut self) {
        self.since_snapshot += 1;
        self.decided.is_news = true;
    }

    /// Finishes what a crash interrupted.
    pub fn complete_all(&mut self, world: &World) {
        let progress = self.shared.ledger.progress.clone();
        progress
            .completed
            .iter()
            .filter_map(|id| world.find(id))
            .for_each(|id| self.complete(world, id));
    }

    /// Only the coordinator records a multi-part puzzle as complete, so it happens once.
    fn complete(&mut self, world: &World, id: MultiPartId) {
        let (multi_part, progress) = (&world[id], &self.shared.ledger.progress);
        if progress.solved.contains_key(&multi_part.id)
            || !progress.completed.contains(&multi_part.id)
        {
            return;
        }
        let parts =
            multi_part.component_puzzle_ids.iter().filter_map(|part| progress.solved.get(part));
        let Some((stamp, last)) = parts.max_by_key(|(stamp, _)| stamp) else { return };
        // In the same millisecond, the journal would put it before its last part.
        let now = Now { millis: self.now.millis.max(stamp.1 + 1), ..self.now };
        let solve =
            Solve { puzzle: multi_part.id.clone(), way: Way::Mechanism, ..Solve::clone(last) };
        let fact = Fact::Solved(Arc::new(solve));
        self.decided.rows.push(self.shared.ledger.record(world, Entry::COORDINATOR, now, fact).1);
        self.note_fact();
        self.events.push(DelveEvent::Completed(id));
    }

    pub fn leave(&mut self, who: CharacterId, why: Leaving) {
        if why == Leaving::Quit
            && self.shared.ledger.happenings.secrets.values().any(|it| it.id == who)
        {
            self.absences.insert(who, self.now.turn);
        }
        // Anyone who was in a room has been seen to go.
        let unseen = self.shared.companion(who).filter(|it| !it.online && why == Leaving::Quit);
        self.events.extend(unseen.map(|it| DelveEvent::SeatGivenUp(it.name.clone())));
        let is_held = why != Leaving::Quit && self.shared.party.len() <= CROWD;
        let soon = self.now.turn + RECONNECTING_TURNS;
        let away = |known: &Companion| Companion {
            online: false,
            holding: None,
            counts_until: known.counts_until.min(soon),
            watching: None,
            ..known.clone()
        };
        self.enlist(who, self.shared.companion(who).filter(|_| is_held).map(away));
    }

    /// Puts someone on the roster as they now are, or takes them off it.
    pub fn enlist(&mut self, who: CharacterId, companion: Option<Companion>) {
        match &companion {
            Some(Companion { online: false, .. }) => {
                self.held.insert(who, self.now.turn + HELD_TURNS)
            }
            _ => self.held.remove(&who),
        };
        if self.shared.companion(who) == companion.as_ref() {
            return;
        }
        let holds = |it: Option<&Companion>| it.is_some_and(|it| it.holding.is_some());
        let is_about_a_hold = holds(self.shared.companion(who)) || holds(companion.as_ref());
        let watches = |it: Option<&Companion>| it.is_some_and(|it| it.watching.is_some());
        let is_about_a_watch = watches(self.shared.companion(who)) || watches(companion.as_ref());
        let party = Arc::make_mut(&mut self.shared.party);
        match (party.binary_search_by_key(&who, |known| known.id), companion) {
            (Ok(place), Some(companion)) => party[place] = Arc::new(companion),
            (Ok(place), None) => drop(party.remove(place)),
            (Err(place), Some(companion)) => party.insert(place, Arc::new(companion)),
            (Err(_), None) => {}
        }
        if is_about_a_hold {
            self.shared.holders =
                Arc::new(party.iter().filter(|it| holds(Some(it))).cloned().collect());
        }
        if is_about_a_watch {
            self.shared.watchers =
                Arc::new(party.iter().filter(|it| watches(Some(it))).cloned().collect());
        }
        self.decided.is_news = true;
    }

    /// Does what the time calls for, and ends the input.
    pub fn finish(&mut self, world: &World, tuning: &Tuning) -> Decided {
        while let Some((&who, _)) = self.held.iter().find(|(_, lapses)| **lapses <= self.now.turn) {
            self.enlist(who, None);
        }
        self.keep_watch(world);
        self.keep_appointments(world, tuning);
        if self.since_snapshot >= FACTS_A_SNAPSHOT {
            self.since_snapshot = 0;
            self.decided.rows.push(Change::Snapshot { ledger: encode(&self.shared.ledger) });
        }
        std::mem::take(&mut self.decided)
    }

    fn keep_appointments(&mut self, world: &World, tuning: &Tuning) {
        loop {
            let agenda = Agenda { world, tuning, shared: &self.shared, turn: self.now.turn };
            let next = agenda.next(self.state.warned, &mut self.absences);
            self.appointment = next.as_ref().map(|it| it.turn);
            let Some(due) = next.filter(|it| it.turn <= self.now.turn) else { return };
            if let Some(fact) = due.fact {
                self.decided
                    .rows
                    .push(self.shared.ledger.record(world, Entry::COORDINATOR, self.now, fact).1);
                self.note_fact();
            }
            if let Some(DelveEvent::TimeLeft { minutes }) = due.event {
                self.state.warned = Some(minutes);
                self.decided.rows.push(Change::Delve { state: encode(&self.state) });
            }
            self.events.extend(due.event);
        }
    }

    /// Follows the alert level, and moves the wardens.
    fn keep_watch(&mut self, world: &World) {
        let level = self.shared.ledger.alert.level(self.now.turn);
        let (from, band) = (Band::of(self.state.alert), Band::of(level));
        let is_over = self.shared.is_finished();
        if band != from && !is_over {
            let lure = self.shared.ledger.diversions.lure_on(self.now.turn);
            let lurer = lure.and_then(|it| self.shared.companion(it.by)).map(|it| it.name.clone());
            self.events.push(DelveEvent::BandChanged { from, level, lurer });
        }
        let band = if is_over { Band::Calm } else { band };
        let moved = self.state.hunt.advance(&world.dungeon, &self.shared, band, self.now.turn);
        if moved {
            self.shared.wardens = Arc::new(self.state.hunt.wardens.clone());
        }
        if moved || level != self.state.alert {
            (self.state.alert, self.shared.alert) = (level, level);
            self.decided.rows.push(Change::Delve { state: encode(&self.state) });
            self.decided.is_news = true;
        }
    }
}
