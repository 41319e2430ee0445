//! Compares the prover with a search of every state of a sketch. The search shares no code with it.

use std::collections::HashSet;

use super::sketch::Kind::*;
use super::sketch::{Exit, GOAL, ROOMS, Sketch};
use super::verdict;
use crate::rules::dice::Dice;

/// A bit for each room visited, one for the lamp, then two for each lock: one for each of its halves.
type State = u32;

const LAMP: State = 1 << ROOMS;

fn bit(lock: usize, half: usize) -> State {
    1 << (ROOMS + 1 + 2 * lock + half)
}

struct Search<'a>(&'a Sketch);

impl Search<'_> {
    fn is_end(&self, room: usize) -> bool {
        room == GOAL || Some(room) == self.0.ending
    }

    fn has_light(&self, room: usize, state: State) -> bool {
        self.0.dark.is_none_or(|(dark, _)| dark != room || state & LAMP != 0)
    }

    /// Those in which someone may have been left.
    fn rooms(&self, state: State) -> impl Iterator<Item = usize> {
        (0..ROOMS).filter(move |&room| state & 1 << room != 0 && !self.is_end(room))
    }

    fn is_open(&self, state: State, index: usize) -> bool {
        let (lock, has) = (&self.0.locks[index], |half| state & bit(index, half) != 0);
        match lock.kind {
            Grille => has(1),
            Pair => has(0) && has(1),
            Tour => Sketch::sights(lock).iter().filter(|&room| state & 1 << room != 0).count() >= 2,
            _ => has(0),
        }
    }

    /// With luck, a friend may be holding it.
    fn is_passable(&self, exit: &Exit, state: State, lucky: bool) -> bool {
        exit.lock.is_none_or(|index| {
            let lock = &self.0.locks[index];
            let is_held =
                lock.kind == Portcullis && self.rooms(state).any(|room| room == lock.other);
            self.is_open(state, index) || lucky && is_held && self.has_light(lock.other, state)
        })
    }

    /// The locks that take the same item as this one.
    fn sharers(&self, index: usize) -> impl Iterator<Item = usize> {
        let locks = (0..self.0.locks.len()).filter(|&it| self.0.locks[it].kind.has_item());
        locks.filter(move |&it| it != index && self.0.item_for(it) == self.0.item_for(index))
    }

    fn is_used_up(&self, state: State, index: usize) -> bool {
        self.sharers(index).any(|it| self.0.locks[it].kind == Slot && self.is_open(state, it))
    }

    /// Where one command can take a player.
    fn moves(&self, room: usize, state: State, lucky: bool) -> Vec<(usize, State)> {
        let sketch = self.0;
        let exits = sketch
            .exits
            .iter()
            .filter(|exit| exit.from == room && self.is_passable(exit, state, lucky));
        let mut moves: Vec<_> = exits.map(|exit| (exit.to, 0)).collect();
        let sees = self.has_light(room, state);
        moves.extend(
            (sees && sketch.dark.is_some_and(|(_, lamp)| lamp == room)).then_some((room, LAMP)),
        );
        for (index, lock) in sketch.locks.iter().enumerate() {
            let (first, second) = (bit(index, 0), bit(index, 1));
            let (at_home, at_other) = (sees && room == lock.home, sees && room == lock.other);
            let unlocked = sketch.prerequisite(lock).is_none_or(|other| self.is_open(state, other));
            let ready = at_home && unlocked && state & first == 0;
            let has_item =
                state & bit(sketch.item_for(index), 1) != 0 && !self.is_used_up(state, index);
            let gated =
                sketch.exits.iter().find(|exit| exit.from == lock.home && exit.lock == Some(index));
            if at_other
                && matches!(
                    lock.kind,
                    Code | Door | Grille | Pair | Bookcase | Hinge | Slot | Levers
                )
            {
                moves.push((room, second));
            }
            let solves = match (lock.kind, gated) {
                (Vent, Some(exit)) => {
                    moves.extend(ready.then_some((exit.to, second)));
                    room == exit.to && state & second != 0
                }
                (Chute | Trapdoor, _) => {
                    moves.extend(
                        (ready && (lucky || lock.kind == Chute)).then_some((room, first | second)),
                    );
                    moves.extend(
                        (room == lock.home && state & second != 0).then_some((lock.other, 0)),
                    );
                    ready && lock.kind == Trapdoor
                }
                (Levers, _) => {
                    moves.extend(at_home.then_some((room, Self::pulled(index))));
                    [lock.home, lock.other].contains(&room)
                        && state & second != 0
                        && state & Self::pulled(index) != 0
                }
                (Door | Hinge | Slot, _) => at_home && has_item,
                (Bookcase, _) => at_home && state & second != 0,
                (Grille | Tour, _) => false,
                (Portcullis, _) => at_other,
                (Muster | Spell, _) => room == lock.other,
                (Fuse, _) => state & 1 << lock.other != 0,
                (Code, _) => {
                    ready && (lucky || state & second != 0 || self.has_read(state, lock.other))
                }
                (Fragile, _) => ready && lucky,
                (Pair | Rubble | Vent | Panel, _) => ready,
            };
            moves.extend(solves.then_some((room, first)));
        }
        moves.into_iter().map(|(to, gained)| (to, state | gained | 1 << to)).collect()
    }

    /// The nearer of a lock's two levers.
    fn pulled(lock: usize) -> State {
        1 << (24 + lock)
    }

    /// Nobody can enter a lit room and miss its description.
    fn has_read(&self, state: State, room: usize) -> bool {
        state & 1 << room != 0 && self.0.dark.is_none_or(|(dark, _)| dark != room)
    }

    /// Every state of a party that may have left someone in any room it has seen, and whether any
    /// of them leads to the goal.
    fn states(&self, lucky: bool) -> (HashSet<State>, bool) {
        let (mut states, mut pending, mut has_goal) = (HashSet::from([1]), vec![1], false);
        while let Some(state) = pending.pop() {
            for (to, next) in self.rooms(state).flat_map(|room| self.moves(room, state, lucky)) {
                has_goal |= to == GOAL;
                pending.extend((!self.is_end(to) && states.insert(next)).then_some(next));
            }
        }
        (states, has_goal)
    }

    /// Each player must be able to finish alone, and no item may be gone while it is still wanted.
    fn is_sound(&self) -> bool {
        let is_robbed = |state, index: usize| {
            self.0.locks[index].kind.has_item()
                && !self.is_open(state, index)
                && self.is_used_up(state, index)
        };
        let is_safe = |&state: &State| {
            !(0..self.0.locks.len()).any(|index| is_robbed(state, index))
                && self.rooms(state).all(|room| self.can_finish(room, state))
        };
        self.states(false).1 && self.states(true).0.iter().all(is_safe)
    }

    fn can_finish(&self, room: usize, state: State) -> bool {
        let (mut seen, mut pending) = (HashSet::new(), vec![(room, state)]);
        while let Some((room, state)) = pending.pop() {
            if self.is_end(room) {
                return true;
            }
            pending.extend(
                self.moves(room, state, false).into_iter().filter(|&next| seen.insert(next)),
            );
        }
        false
    }
}

#[test]
fn sound_sketches_are_proved() {
    for seed in 0..100 {
        let sketch = Sketch::sound(&mut Dice::new(seed));
        let report = verdict(&sketch.pack()).report;
        assert!(
            Search(&sketch).is_sound() && report.errors() == 0,
            "seed {seed}: {sketch:?}\n{report}"
        );
    }
}

/// Set `MUTANTS` for a longer run.
#[test]
fn the_prover_finds_just_the_breaks_that_matter() {
    let mutants = std::env::var("MUTANTS").map_or(1000, |count| count.parse().unwrap());
    let (mut broken, mut found, mut wrong) =
        (0, [("one-way trap", 0), ("uses up", 0), ("in the dark", 0)], Vec::new());
    for seed in 0..mutants {
        let sketch = Sketch::mutant(seed);
        let verdict = verdict(&sketch.pack());
        let (report, sound) = (verdict.report, Search(&sketch).is_sound());
        assert!(verdict.coverage.is_some(), "seed {seed} did not load: {report}");
        if (report.errors() == 0) != sound {
            wrong.push(format!("seed {seed}, sound: {sound}: {sketch:?}\n{report}"));
        }
        broken += u64::from(!sound);
        found
            .iter_mut()
            .for_each(|(words, count)| *count += u64::from(report.to_string().contains(*words)));
    }
    println!("{mutants} mutants, {broken} broken, among them {found:?}");
    assert!(
        wrong.is_empty(),
        "{} disagree:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(8)].join("\n")
    );
    assert!(broken > mutants / 4 && broken < mutants * 3 / 4);
    assert!(found.iter().all(|(_, count)| *count > mutants / 100));
}
