//! A delve's facts, folded. Hearing an entry twice, or two rooms' entries in either order, gives
//! the same ledger; so a crash between two actors cannot leave half an effect.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::alert::Alert;
use super::fact::{Entry, Fact, Solve, Stamp, Way};
use super::journal::Journal;
use crate::content::Dungeon;
use crate::content::format::{Effect, EffectType, MultiPart, ResultType};
use crate::game::{Change, Now};
use crate::rules::Id;
use crate::rules::character::CharacterId;

/// Each part is copied only when it changes, so a ledger is cheap to share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    heard: Arc<BTreeMap<Id, u64>>,
    pub visited: Arc<BTreeSet<Id>>,
    pub world: Arc<World>,
    pub journal: Journal,
    pub alert: Arc<Alert>,
    switches: Arc<BTreeMap<Switch, (Stamp, bool)>>,
    /// The delve clock.
    pub minutes: u32,
}

/// Progress, which only ever grows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    pub solved: BTreeMap<Id, (Stamp, Arc<Solve>)>,
    pub worked: BTreeSet<Id>,
    pub revealed: BTreeSet<Id>,
    /// Traps and hazards.
    pub disabled: BTreeSet<Id>,
    /// The party pack.
    pub keys: BTreeSet<Id>,
    /// Items owed to each room's floor, by a name unique to their cause.
    pub spawns: BTreeMap<Id, BTreeMap<String, (Id, u32)>>,
    /// Side ways: a puzzle, and the room that its side way leads to.
    pub ways: BTreeSet<(Id, Id)>,
    /// A room, and a puzzle that can be opened from it.
    pub far_sides: BTreeSet<(Id, Id)>,
    /// A puzzle, and a room whose split clue follows it.
    pub watchers: BTreeSet<(Id, Id)>,
    pub repelled: BTreeSet<u32>,
    /// Who reached the goal, and after how many seconds.
    pub finished: Option<(String, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Switch {
    Paused,
    Muted(CharacterId),
    Benched(CharacterId),
}

impl Ledger {
    /// Adds a new fact from `source`, and returns its entry and the row to write.
    pub fn record(
        &mut self,
        dungeon: &Dungeon,
        source: &str,
        now: Now,
        fact: Fact,
    ) -> (Entry, Change) {
        let (source, seq) = (source.to_owned(), self.heard_from(source) + 1);
        let entry = Entry { source: source.clone(), seq, turn: now.turn, millis: now.millis, fact };
        self.hear(dungeon, &entry);
        let row = Change::Fact { source, seq, entry: super::encode(&entry) };
        (entry, row)
    }

    fn heard_from(&self, source: &str) -> u64 {
        self.heard.get(source).copied().unwrap_or(0)
    }

    /// Whether no entry has been heard by one of the two ledgers only.
    pub fn is_level_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.heard, &other.heard) || self.heard == other.heard
    }

    /// Folds in an entry. False if it was heard before.
    pub fn hear(&mut self, dungeon: &Dungeon, entry: &Entry) -> bool {
        if entry.seq <= self.heard_from(&entry.source) {
            return false;
        }
        Arc::make_mut(&mut self.heard).insert(entry.source.clone(), entry.seq);
        let stamp = entry.stamp();
        match &entry.fact {
            Fact::Visited => _ = Arc::make_mut(&mut self.visited).insert(entry.source.clone()),
            Fact::Solved(solve) => self.world_mut().solve(dungeon, stamp, solve),
            Fact::Bypassed { puzzle, room } => {
                self.world_mut().far_sides.insert((room.clone(), puzzle.clone()));
            }
            Fact::Worked { object } => self.world_mut().work(dungeon, vec![object.clone()]),
            Fact::Revealed { object } => _ = self.world_mut().revealed.insert(object.clone()),
            Fact::KeyFound { item } => _ = self.world_mut().keys.insert(item.clone()),
            Fact::Read { thing, copied } => {
                self.journal.note_reading(thing, stamp, *copied);
                if let Some(puzzle) =
                    dungeon.objects.get(thing).and_then(|o| o.split_clue_for.clone())
                {
                    self.world_mut().watchers.insert((puzzle, entry.source.clone()));
                }
            }
            Fact::Hinted { puzzle, text } => self.journal.note_hint(puzzle, text),
            Fact::Guessed { puzzle, guess, feedback } => {
                self.journal.note_guess(puzzle, guess, feedback.clone());
            }
            Fact::Noise { rise, cause } => {
                Arc::make_mut(&mut self.alert).hear(stamp, Some(*rise), cause.clone());
            }
            Fact::Calmed => Arc::make_mut(&mut self.alert).hear(stamp, None, String::new()),
            Fact::Spent { minutes } => self.minutes = self.minutes.saturating_add(*minutes),
            Fact::Repelled { warden } => _ = self.world_mut().repelled.insert(*warden),
            Fact::Paused { on } => self.switch(Switch::Paused, stamp, *on),
            Fact::Muted { who, on } => self.switch(Switch::Muted(*who), stamp, *on),
            Fact::Benched { who, on } => self.switch(Switch::Benched(*who), stamp, *on),
            Fact::Finished { by, seconds } => {
                self.world_mut().finished.get_or_insert((by.clone(), *seconds));
            }
        }
        true
    }

    fn world_mut(&mut self) -> &mut World {
        Arc::make_mut(&mut self.world)
    }

    fn switch(&mut self, switch: Switch, stamp: Stamp, on: bool) {
        if self.switches.get(&switch).is_none_or(|(last, _)| *last < stamp) {
            Arc::make_mut(&mut self.switches).insert(switch, (stamp, on));
        }
    }

    fn is_on(&self, switch: Switch) -> bool {
        self.switches.get(&switch).is_some_and(|(_, on)| *on)
    }

    /// A wall-clock time later than every order so far, so that a new order always overrules
    /// them, even if the host's clock was put back.
    pub fn after_orders(&self, millis: u64) -> u64 {
        self.switches.values().map(|(stamp, _)| stamp.1 + 1).fold(millis, u64::max)
    }

    pub fn is_paused(&self) -> bool {
        self.is_on(Switch::Paused)
    }

    pub fn is_muted(&self, who: CharacterId) -> bool {
        self.is_on(Switch::Muted(who))
    }

    pub fn is_benched(&self, who: CharacterId) -> bool {
        self.is_on(Switch::Benched(who))
    }
}

impl World {
    /// A puzzle, a keeper, or a multi-part puzzle by either of its ids.
    pub fn is_solved(&self, dungeon: &Dungeon, id: &str) -> bool {
        self.solved.contains_key(id) || dungeon.multi_part(id).is_some_and(|m| self.has_parts_of(m))
    }

    pub fn has_parts_of(&self, whole: &MultiPart) -> bool {
        whole.component_puzzle_ids.iter().all(|part| self.solved.contains_key(part))
    }

    pub fn solve_of(&self, id: &str) -> Option<&Solve> {
        self.solved.get(id).map(|(_, solve)| &**solve)
    }

    /// Solves, earliest first.
    pub fn history(&self) -> Vec<&Solve> {
        let mut solves: Vec<_> = self.solved.values().collect();
        solves.sort_by(|a, b| a.0.cmp(&b.0));
        solves.into_iter().map(|(_, solve)| &**solve).collect()
    }

    fn solve(&mut self, dungeon: &Dungeon, stamp: Stamp, solve: &Arc<Solve>) {
        let id = &solve.puzzle;
        // The near side and the far side can solve one puzzle at once; the earlier is credited.
        if self.solved.get(id).is_none_or(|(first, _)| stamp < *first) {
            self.solved.insert(id.clone(), (stamp, solve.clone()));
        }
        let Some(puzzle) = dungeon.puzzles.get(id) else { return };
        let room = puzzle.room.as_ref();
        self.pay_keys(dungeon, puzzle.def.reward_id.as_ref());
        let mut opened = self.cause(&format!("puzzle {id}"), room, &puzzle.effects());
        if let Way::Approach(approach) = &solve.way
            && let Some(approach) = puzzle.approach(approach)
            && puzzle.result_of(approach) == ResultType::RevealAlternate
            && let Some(to) = &approach.leads_to
        {
            self.ways.insert((id.clone(), to.clone()));
        }
        for whole in puzzle.wholes.iter().filter_map(|whole| dungeon.multi_parts.get(whole)) {
            if self.has_parts_of(whole) {
                let last = whole.order().last().and_then(|part| dungeon.puzzles.get(part));
                let room = last.and_then(|part| part.room.as_ref());
                self.pay_keys(dungeon, whole.reward_id.as_ref());
                opened.extend(self.cause(
                    &format!("whole {}", whole.id),
                    room,
                    &whole.completion_effects,
                ));
            }
        }
        self.work(dungeon, opened);
    }

    fn pay_keys(&mut self, dungeon: &Dungeon, reward: Option<&Id>) {
        let items = dungeon.reward(reward).into_iter().flat_map(|reward| &reward.items);
        self.keys.extend(items.map(|stack| stack.id.clone()).filter(|id| dungeon.is_key(id)));
    }

    /// Opens these objects, and whatever opening them opens.
    fn work(&mut self, dungeon: &Dungeon, mut objects: Vec<Id>) {
        while let Some(id) = objects.pop() {
            let Some(object) = dungeon.objects.get(&id) else { continue };
            if !self.worked.insert(id.clone()) {
                continue;
            }
            let room = dungeon.homes(&id).first();
            for (index, stack) in object.contents.iter().enumerate() {
                self.spawn(room, format!("contents {id} {index}"), &stack.id, stack.amount());
            }
            objects.extend(self.cause(&format!("object {id}"), room, &object.effects));
            self.revealed.insert(id);
        }
    }

    /// Applies effects, and returns the objects that they open.
    fn cause(&mut self, cause: &str, room: Option<&Id>, effects: &[Effect]) -> Vec<Id> {
        let mut opened = Vec::new();
        for (index, effect) in effects.iter().enumerate() {
            let target = effect.target_id.clone();
            match effect.r#type {
                EffectType::OpenDoor => opened.push(target),
                EffectType::RevealSecret => _ = self.revealed.insert(target),
                EffectType::DisableTrap | EffectType::DisableHazard => {
                    self.disabled.insert(target);
                }
                EffectType::SpawnItem => {
                    let (room, amount) = (effect.room_id.as_ref().or(room), effect.quantity);
                    self.spawn(room, format!("{cause} {index}"), &target, amount.unwrap_or(1));
                }
                EffectType::Message => {}
            }
        }
        opened
    }

    fn spawn(&mut self, room: Option<&Id>, name: String, item: &Id, amount: u32) {
        if let Some(room) = room {
            self.spawns.entry(room.clone()).or_default().insert(name, (item.clone(), amount));
        }
    }
}
