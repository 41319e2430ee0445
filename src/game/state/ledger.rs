//! A delve's facts, folded. Hearing an entry twice, or two rooms' entries in either order, gives
//! the same ledger; so a crash between two actors cannot leave half an effect.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::alert::Alert;
use super::change::Change;
use super::context::Now;
use super::diversions::{Diversions, Lure};
use super::fact::{Entry, Fact, Solve, Stamp, Way};
use super::happenings::{Happenings, Pull};
use super::journal::{Jotting, Journal};
use super::progress::Progress;
use super::rulings::{EventClock, Ruling, Rulings};
use crate::rules::character::CharacterId;
use crate::rules::{Id, Turn};
use crate::world::{Effect, Flag, InteractionId, Readable, Spawn, Trigger, World};

/// Each part is copied only when it changes, so a ledger is cheap to share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    heard: Arc<BTreeMap<Id, u64>>,
    pub visited: Arc<BTreeSet<Id>>,
    pub progress: Arc<Progress>,
    pub journal: Journal,
    pub alert: Arc<Alert>,
    pub diversions: Arc<Diversions>,
    pub happenings: Arc<Happenings>,
    pub rulings: Arc<Rulings>,
    #[serde(with = "super::snapshot::pairs")]
    switches: Arc<BTreeMap<SwitchId, (Stamp, bool)>>,
    /// The delve clock.
    pub minutes: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum SwitchId {
    Paused,
    Muted(CharacterId),
    Benched(CharacterId),
}

impl Ledger {
    /// Adds a new fact from `source`, and returns its entry and the row to write.
    pub fn record(&mut self, world: &World, source: &str, now: Now, fact: Fact) -> (Entry, Change) {
        let (source, seq) = (source.to_owned(), self.heard_from(source) + 1);
        let entry = Entry { source: source.clone(), seq, turn: now.turn, millis: now.millis, fact };
        self.hear(world, &entry);
        let row = Change::Fact { source, seq, entry: super::encode(&entry) };
        (entry, row)
    }

    pub(super) fn heard_from(&self, source: &str) -> u64 {
        self.heard.get(source).copied().unwrap_or(0)
    }

    /// Whether no entry has been heard by one of the two ledgers only.
    pub fn is_level_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.heard, &other.heard) || self.heard == other.heard
    }

    /// Whether one is an unchanged copy of the other. A ledger whose write then failed may be level
    /// with one that differs, but is never a copy of it.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.heard, &other.heard)
    }

    /// The same, of only what says which rooms are seen and which ways are open.
    pub fn has_the_same_ways(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.visited, &other.visited)
            && Arc::ptr_eq(&self.progress, &other.progress)
            && Arc::ptr_eq(&self.journal.read, &other.journal.read)
    }

    /// Folds in an entry. False if it was heard before.
    pub fn hear(&mut self, world: &World, entry: &Entry) -> bool {
        if entry.seq <= self.heard_from(&entry.source) {
            return false;
        }
        Arc::make_mut(&mut self.heard).insert(entry.source.clone(), entry.seq);
        let stamp = entry.stamp();
        match &entry.fact {
            Fact::Visited => {
                Arc::make_mut(&mut self.visited).insert(entry.source.clone());
                self.follow(world, world.find(&entry.source).map(Flag::Visited));
            }
            Fact::Solved(solve) => self.solve(world, stamp, solve),
            Fact::Bypassed { puzzle, room } => {
                let ids = world.find(puzzle).zip(world.find(room));
                self.achieve(world, ids.map(|(puzzle, room)| Flag::Bypassed(puzzle, room)));
            }
            Fact::Worked { object } => self.achieve(world, world.find(object).map(Flag::Worked)),
            Fact::Revealed { object } => {
                self.achieve(world, world.find(object).map(Flag::Revealed))
            }
            Fact::KeyFound { item } => self.achieve(world, world.find(item).map(Flag::Has)),
            Fact::Read { thing, copied } => {
                self.journal.note_reading(thing, stamp, *copied);
                let object = world.dungeon.objects.get(thing);
                if let Some(puzzle) = object.and_then(|object| object.split_clue_for.clone()) {
                    self.progress_mut().watchers.insert((puzzle, entry.source.clone()));
                }
                self.follow(world, world.reading(thing));
            }
            Fact::Hinted { puzzle, text } => self.journal.note_hint(puzzle, text),
            Fact::Guessed { puzzle, guess, feedback, by } => {
                self.journal.note_guess(puzzle, guess, feedback.clone(), *by);
            }
            Fact::Wrote { number, by, name, text } => {
                self.journal.write(Jotting {
                    number: *number,
                    by: *by,
                    name: name.clone(),
                    text: text.clone(),
                });
            }
            Fact::Erased { number, by } => self.journal.erase(*number, *by),
            Fact::Noise { rise, cause } => {
                Arc::make_mut(&mut self.alert).hear(stamp, Some((*rise, cause.clone())));
            }
            Fact::Calmed => Arc::make_mut(&mut self.alert).hear(stamp, None),
            Fact::Spent { minutes } => self.minutes = self.minutes.saturating_add(*minutes),
            Fact::Repelled { warden } => _ = self.progress_mut().repelled.insert(*warden),
            Fact::Routed { patrol } => {
                Arc::make_mut(&mut self.diversions).note_rout(patrol, entry.turn)
            }
            Fact::Lured { by, patrols } => {
                let lure = Lure { stamp, by: *by, patrols: patrols.clone() };
                Arc::make_mut(&mut self.diversions).note_lure(lure)
            }
            Fact::Paused { on } => self.switch(SwitchId::Paused, stamp, *on),
            Fact::Muted { who, on } => self.switch(SwitchId::Muted(*who), stamp, *on),
            Fact::Benched { who, on } => self.switch(SwitchId::Benched(*who), stamp, *on),
            Fact::Finished { by, seconds, ending, party } if self.progress.finished.is_none() => {
                let progress = self.progress_mut();
                progress.finished = Some((by.clone(), *seconds));
                (progress.finished_at, progress.ending) = (Some(entry.millis), *ending);
                progress.finishers.clone_from(party);
            }
            Fact::Finished { .. } => {}
            Fact::Did { interaction, by } => {
                self.happenings_mut().note_telling(interaction, stamp, by);
                self.achieve(world, world.find(interaction).map(Flag::Done));
            }
            Fact::Caused { interaction, by } => {
                self.happenings_mut().note_cause(interaction, stamp, by)
            }
            &Fact::Pulled { ref object, by, relaxed } => {
                self.happenings_mut().note_pull(object, Pull { stamp, by, relaxed })
            }
            Fact::TimerStarted { interaction: None } => {
                self.happenings_mut().clock = Some(entry.turn)
            }
            Fact::TimerStarted { interaction: Some(id) } => {
                _ = self.happenings_mut().timers.insert(id.clone(), entry.turn)
            }
            Fact::Ruled(ruling) => self.rule(world, ruling),
            Fact::TimeRanOut => self.happenings_mut().is_overtime = true,
            Fact::Entrusted { interaction, to } => {
                _ = self.happenings_mut().secrets.insert(interaction.clone(), to.clone())
            }
        }
        true
    }

    fn rule(&mut self, world: &World, ruling: &Ruling) {
        Arc::make_mut(&mut self.rulings).note(ruling);
        if let Ruling::Open { puzzle } = ruling
            && let Some(solved) = world.find(puzzle).map(Flag::Solved)
        {
            // Even if it is solved: the solve and the ruling may be heard in either order.
            self.progress_mut().granted.insert(puzzle.clone());
            self.follow(world, [solved]);
        }
    }

    fn progress_mut(&mut self) -> &mut Progress {
        Arc::make_mut(&mut self.progress)
    }

    fn happenings_mut(&mut self) -> &mut Happenings {
        Arc::make_mut(&mut self.happenings)
    }

    /// Whether the condition of a rule holds for good. With no rule, it does.
    pub fn allows(&self, world: &World, trigger: Trigger) -> bool {
        world.condition(trigger).holds(&|flag| self.is_set(world, flag))
    }

    /// Whether an interaction's `after` has come about, though its timer may still have to run.
    pub fn has_set_off(&self, world: &World, id: InteractionId) -> bool {
        let start = Trigger::StartTimer(Some(id));
        self.is_set(world, Flag::Done(id))
            || world.rule(start).is_some() && self.allows(world, start)
    }

    /// The turn on which the delve's clock began, if it has.
    pub fn clock_began(&self, world: &World) -> Option<Turn> {
        world.rule(Trigger::StartTimer(None)).map_or(Some(0), |_| self.happenings.clock)
    }

    /// Whether a flag is set for good. Only a room knows what its players hold and carry.
    pub fn is_set(&self, world: &World, flag: Flag) -> bool {
        let (progress, subject) = (&self.progress, world.written_thing(flag.subject()));
        match flag {
            Flag::Visited(_) => self.visited.contains(subject),
            Flag::Solved(_) => {
                progress.solved.contains_key(subject) || progress.granted.contains(subject)
            }
            Flag::Lit(_) => progress.lit.contains(subject),
            Flag::Done(_) => progress.done.contains(subject),
            Flag::UsedUp(_) => progress.used_up.contains(subject),
            Flag::Completed(_) => progress.completed.contains(subject),
            Flag::Revealed(_) => progress.revealed.contains(subject),
            Flag::Worked(_) => progress.worked.contains(subject),
            // Only the prover asks when a passage was read.
            Flag::Held(_) | Flag::Read(Readable::Passage(..)) => false,
            Flag::Has(_) => progress.keys.contains(subject),
            Flag::Read(Readable::Object(_) | Readable::Item(_)) => {
                self.journal.read.contains_key(subject)
            }
            Flag::Read(Readable::Description(thing)) => {
                world.rooms_of(thing).iter().any(|room| self.visited.contains(room))
            }
            Flag::Discovered(id) => {
                let approach = world.approach(id).1.solution_id.clone();
                progress.discovered.contains(&(subject.clone(), approach))
            }
            Flag::Bypassed(_, room) => {
                progress.far_sides.contains(&(world.written(room).clone(), subject.clone()))
            }
            Flag::SideWayOpen(_, room) => {
                progress.ways.contains(&(subject.clone(), world.written(room).clone()))
            }
        }
    }

    /// True if it was not set before.
    fn set(&mut self, world: &World, flag: Flag) -> bool {
        let (progress, subject) =
            (self.progress_mut(), world.written_thing(flag.subject()).clone());
        match flag {
            // These come with who, when or where, so no effect can stand in for a player's act.
            Flag::Visited(_) | Flag::Held(_) | Flag::Read(_) => false,
            Flag::Solved(_) => {
                world.dungeon.is_solved_by_effect(&subject) && progress.granted.insert(subject)
            }
            Flag::Lit(_) => progress.lit.insert(subject),
            Flag::Done(_) => progress.done.insert(subject),
            Flag::UsedUp(_) => progress.used_up.insert(subject),
            Flag::Completed(_) => progress.completed.insert(subject),
            Flag::Revealed(_) => progress.revealed.insert(subject),
            Flag::Worked(_) => progress.worked.insert(subject),
            Flag::Has(_) => world.dungeon.is_key(&subject) && progress.keys.insert(subject),
            Flag::Discovered(id) => {
                progress.discovered.insert((subject, world.approach(id).1.solution_id.clone()))
            }
            Flag::Bypassed(_, room) => {
                progress.far_sides.insert((world.written(room).clone(), subject))
            }
            Flag::SideWayOpen(_, room) => {
                progress.ways.insert((subject, world.written(room).clone()))
            }
        }
    }

    fn solve(&mut self, world: &World, stamp: Stamp, solve: &Arc<Solve>) {
        self.progress_mut().credit(stamp, solve);
        let Some(puzzle) = world.dungeon.puzzles.get(&solve.puzzle) else { return };
        let mut fresh = vec![Flag::Solved(world.id(puzzle))];
        if let Way::Approach(approach) = &solve.way
            && let Some(approach) = world.find_approach(puzzle, approach)
        {
            self.apply(world, world.effects(Trigger::Succeed(approach)), &mut fresh);
        }
        self.follow(world, fresh);
    }

    /// Sets a flag, with all that follows from it.
    fn achieve(&mut self, world: &World, flag: Option<Flag>) {
        let fresh = flag.filter(|&flag| self.set(world, flag));
        self.follow(world, fresh);
    }

    /// Fires the automatic rules that were waiting for these flags, and those that they set off.
    fn follow(&mut self, world: &World, fresh: impl IntoIterator<Item = Flag>) {
        let mut fresh = Vec::from_iter(fresh);
        while let Some(flag) = fresh.pop() {
            for rule in world.watching(flag) {
                if rule.condition.holds(&|flag| self.is_set(world, flag)) {
                    self.apply(world, &rule.effects, &mut fresh);
                }
            }
        }
    }

    /// Adds the flags that these effects newly set to `fresh`.
    fn apply(&mut self, world: &World, effects: &[Effect], fresh: &mut Vec<Flag>) {
        for effect in effects {
            match effect {
                Effect::Set(flag) => fresh.extend(self.set(world, *flag).then_some(*flag)),
                Effect::Pay(reward) => {
                    let items = world.items_paid(*reward).map(Flag::Has);
                    fresh.extend(items.filter(|&item| self.set(world, item)));
                }
                Effect::Spawn(Spawn { name, room, item, amount }) => {
                    let owed = self.progress_mut().spawns.entry(world.written(*room).clone());
                    let stack = (world.written(*item).clone(), *amount);
                    owed.or_default().insert(name.to_string(), stack);
                }
                Effect::DisableTrap(trap) => {
                    self.progress_mut().disabled.insert(world.written(*trap).clone());
                }
                Effect::DisableHazard(hazard) => {
                    self.progress_mut().disabled.insert(world.written(*hazard).clone());
                }
                // The room where it happens sees to these.
                Effect::Move(_) | Effect::Tell { .. } => {}
            }
        }
    }

    fn switch(&mut self, switch: SwitchId, stamp: Stamp, on: bool) {
        if self.switches.get(&switch).is_none_or(|(last, _)| *last < stamp) {
            Arc::make_mut(&mut self.switches).insert(switch, (stamp, on));
        }
    }

    fn is_on(&self, switch: SwitchId) -> bool {
        self.switches.get(&switch).is_some_and(|(_, on)| *on)
    }

    /// A wall-clock time later than every order and noise so far, so that a new one always
    /// follows them, even if the host's clock was put back.
    pub fn after_orders(&self, millis: u64) -> u64 {
        let orders = self.switches.values().map(|(stamp, _)| stamp.1);
        orders.chain(self.alert.latest_millis()).map(|past| past + 1).fold(millis, u64::max)
    }

    pub fn is_paused(&self) -> bool {
        self.is_on(SwitchId::Paused)
            || matches!(self.rulings.clock, Some(EventClock::Halted { .. }))
    }

    pub fn is_muted(&self, who: CharacterId) -> bool {
        self.is_on(SwitchId::Muted(who))
    }

    /// The latest guesses at a puzzle, leaving out the words of anyone who is muted.
    pub fn guesses(&self, puzzle: &str) -> Vec<String> {
        self.journal.guesses(puzzle, |by| self.is_muted(by))
    }

    pub fn is_benched(&self, who: CharacterId) -> bool {
        self.is_on(SwitchId::Benched(who))
    }
}
