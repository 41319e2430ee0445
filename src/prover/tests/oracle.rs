//! Breaks small sound dungeons in seeded ways, and compares the prover with a search of every state.
//! The search shares no code with it.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::findings::{approach, lock};
use super::verdict;
use crate::content::format::Direction;
use crate::rules::dice::Dice;

const ROOMS: usize = 6;
const GOAL: usize = ROOMS - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    /// Its clue is the other room.
    Code,
    /// Its key lies in the other room.
    Door,
    /// Opened by a lever in the other room.
    Grille,
    /// Has a part in each room.
    Pair,
    Rubble,
    /// A fumble may close it.
    Fragile,
    /// Success takes the player through.
    Vent,
}

const SURE: [Kind; 6] =
    [Kind::Code, Kind::Door, Kind::Grille, Kind::Pair, Kind::Rubble, Kind::Vent];

#[derive(Clone, Debug)]
struct Lock {
    kind: Kind,
    home: usize,
    other: usize,
    after: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
struct Exit {
    from: usize,
    to: usize,
    lock: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    exits: Vec<Exit>,
    locks: Vec<Lock>,
}

/// A bit for each room visited, then two for each lock: one for each of its halves.
type State = u32;

fn bit(lock: usize, half: usize) -> State {
    1 << (ROOMS + 2 * lock + half)
}

impl Sketch {
    /// A tree of rooms, in which whatever a lock needs is in an earlier room.
    fn sound(dice: &mut Dice) -> Self {
        let mut sketch = Self::default();
        for to in 1..ROOMS {
            let from = dice.below(to).max(dice.below(to));
            let lock = (dice.below(4) > 0).then(|| {
                let kind = *dice.pick(&SURE).unwrap();
                sketch.locks.push(Lock { kind, home: from, other: dice.below(to), after: None });
                sketch.locks.len() - 1
            });
            let back = lock.filter(|_| dice.below(2) == 0);
            sketch.exits.extend([Exit { from, to, lock }, Exit { from: to, to: from, lock: back }]);
        }
        sketch
    }

    pub fn mutant(seed: u64) -> Self {
        let dice = &mut Dice::new(seed);
        let mut sketch = Self::sound(dice);
        (0..dice.between(1, 4)).for_each(|_| sketch.mutate(dice));
        sketch
    }

    fn mutate(&mut self, dice: &mut Dice) {
        let (exit, room) = (dice.below(self.exits.len()), dice.below(ROOMS));
        let locks = self.locks.len();
        let (lock, second) = (dice.below(locks), dice.below(locks));
        let second = self.locks.get(second).map(|other| (second, other.kind));
        match (dice.below(10), self.locks.get_mut(lock)) {
            (0, Some(lock)) => lock.other = room,
            (1, Some(lock)) => lock.home = room,
            (2, Some(lock)) => lock.kind = Kind::Fragile,
            (3, Some(lock)) => lock.after = second.map(|(index, _)| index),
            (4, Some(_)) => self.exits[exit].lock = Some(lock),
            (5, _) => self.exits[exit].to = room,
            (6 | 7, _) => self.exits.push(Exit { from: dice.below(ROOMS), to: room, lock: None }),
            _ => drop(self.exits.remove(exit)),
        }
    }

    fn is_puzzle(&self, lock: usize) -> bool {
        !matches!(self.locks[lock].kind, Kind::Door | Kind::Grille)
    }

    fn prerequisite(&self, lock: &Lock) -> Option<usize> {
        lock.after.filter(|&other| self.is_puzzle(other))
    }

    pub fn pack(&self) -> Value {
        let room = |n| json!({"id": format!("r{n}"), "name": "Room", "exits": {}, "puzzles": [], "objects": [], "items": []});
        let mut pack = json!({
            "dungeon": {"id": "s", "name": "S", "start": "r0", "goal": format!("r{GOAL}")},
            "rooms": (0..ROOMS).map(room).collect::<Value>(),
            "puzzles": [], "objects": [], "items": [], "multiPartPuzzles": [],
        });
        for exit in &self.exits {
            let exits = pack["rooms"][exit.from]["exits"].as_object_mut().unwrap();
            let mut written = json!({"to": format!("r{}", exit.to)});
            if let Some(lock) = exit.lock {
                written[if self.is_puzzle(lock) { "gate" } else { "door" }] =
                    json!(format!("a{lock}"));
            }
            exits.insert(Direction::ALL[exits.len()].to_string(), written);
        }
        self.locks
            .iter()
            .enumerate()
            .for_each(|(index, lock)| self.write_lock(&mut pack, index, lock));
        pack
    }

    fn write_lock(&self, pack: &mut Value, index: usize, it: &Lock) {
        let [a, b, c] = ["a", "b", "c"].map(|half| format!("{half}{index}"));
        let mut put = |list: &str, room: Option<usize>, mut entry: Value| {
            if list == "puzzles" && room.is_some() && entry["id"] != b {
                entry["prerequisiteId"] =
                    json!(self.prerequisite(it).map(|other| format!("a{other}")));
            }
            let listing = room.map(|room| pack["rooms"][room][list].as_array_mut().unwrap());
            listing.into_iter().for_each(|ids| ids.push(entry["id"].clone()));
            pack[list].as_array_mut().unwrap().push(entry);
        };
        let (home, other) = (Some(it.home), Some(it.other));
        let obstacle =
            |more| json!({"id": a, "name": "Heap", "solutions": [approach("Force", 1, more)]});
        match it.kind {
            Kind::Code => {
                let mut code = lock(&a);
                code["clues"] = json!([format!("r{}", it.other)]);
                put("puzzles", home, code);
            }
            Kind::Door => {
                put("objects", home, json!({"id": a, "name": "Door", "type": "Door", "key": b}));
                put("items", other, json!({"id": b, "name": "Key"}));
            }
            Kind::Grille => {
                let effects = json!([{"type": "OpenDoor", "targetId": a}]);
                put(
                    "objects",
                    home,
                    json!({"id": a, "name": "Grille", "type": "Door", "locked": true}),
                );
                put(
                    "objects",
                    other,
                    json!({"id": b, "name": "Lever", "type": "Lever", "effects": effects}),
                );
            }
            Kind::Pair => {
                put(
                    "multiPartPuzzles",
                    None,
                    json!({"id": a, "name": "Pair", "componentPuzzleIds": [b, c]}),
                );
                put("puzzles", other, lock(&b));
                put("puzzles", home, lock(&c));
            }
            Kind::Rubble => put("puzzles", home, obstacle(json!({}))),
            Kind::Fragile => {
                put("puzzles", home, obstacle(json!({"fumbleSeverity": "Catastrophic"})))
            }
            Kind::Vent => put("puzzles", home, obstacle(json!({"resultType": "BypassPuzzle"}))),
        }
    }

    fn is_open(&self, state: State, lock: usize) -> bool {
        let has = |half| state & bit(lock, half) != 0;
        match self.locks[lock].kind {
            Kind::Grille => has(1),
            Kind::Pair => has(0) && has(1),
            _ => has(0),
        }
    }

    /// Where one command can take a player.
    fn moves(&self, room: usize, state: State, lucky: bool) -> Vec<(usize, State)> {
        let open = |exit: &&Exit| {
            exit.from == room && exit.lock.is_none_or(|lock| self.is_open(state, lock))
        };
        let mut moves: Vec<_> = self.exits.iter().filter(open).map(|exit| (exit.to, 0)).collect();
        for (index, lock) in self.locks.iter().enumerate() {
            let (first, second) = (bit(index, 0), bit(index, 1));
            let unlocked = self.prerequisite(lock).is_none_or(|other| self.is_open(state, other));
            let ready = room == lock.home && unlocked && state & first == 0;
            let gated =
                self.exits.iter().find(|exit| exit.from == lock.home && exit.lock == Some(index));
            if room == lock.other && matches!(lock.kind, Kind::Door | Kind::Grille | Kind::Pair) {
                moves.push((room, second));
            }
            let solves = match (lock.kind, gated) {
                (Kind::Vent, Some(exit)) => {
                    moves.extend(ready.then_some((exit.to, second)));
                    room == exit.to && state & second != 0
                }
                (Kind::Door, _) => room == lock.home && state & second != 0,
                (Kind::Grille, _) => false,
                (Kind::Code, _) => ready && (lucky || state & 1 << lock.other != 0),
                (Kind::Fragile, _) => ready && lucky,
                _ => ready,
            };
            moves.extend(solves.then_some((room, first)));
        }
        moves.into_iter().map(|(to, gained)| (to, state | gained | 1 << to)).collect()
    }

    /// A party may have left someone in any room it has seen. Each must be able to finish alone.
    fn is_sound(&self) -> bool {
        let rooms = |state: State| (0..GOAL).filter(move |room| state & 1 << room != 0);
        let (mut states, mut pending) = (HashSet::from([1]), vec![1]);
        while let Some(state) = pending.pop() {
            let next = rooms(state).flat_map(|room| self.moves(room, state, true));
            pending.extend(
                next.filter(|&(to, next)| to != GOAL && states.insert(next)).map(|(_, next)| next),
            );
        }
        states.iter().all(|&state| rooms(state).all(|room| self.can_finish(room, state)))
    }

    fn can_finish(&self, room: usize, state: State) -> bool {
        let (mut seen, mut pending) = (HashSet::new(), vec![(room, state)]);
        while let Some((room, state)) = pending.pop() {
            if room == GOAL {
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
    for seed in 0..50 {
        let sketch = Sketch::sound(&mut Dice::new(seed));
        let report = verdict(&sketch.pack()).report;
        assert!(sketch.is_sound() && report.errors() == 0, "seed {seed}: {report}");
    }
}

/// Set `MUTANTS` for a longer run.
#[test]
fn the_prover_finds_just_the_breaks_that_matter() {
    let mutants = std::env::var("MUTANTS").map_or(600, |count| count.parse().unwrap());
    let (mut broken, mut traps) = (0, 0);
    for seed in 0..mutants {
        let sketch = Sketch::mutant(seed);
        let verdict = verdict(&sketch.pack());
        let (report, sound) = (verdict.report, sketch.is_sound());
        assert!(verdict.coverage.is_some(), "seed {seed} did not load: {report}");
        assert_eq!(report.errors() == 0, sound, "seed {seed}: {sketch:?}\n{report}");
        broken += u64::from(!sound);
        traps += u64::from(report.to_string().contains("one-way trap"));
    }
    println!("{mutants} mutants, {broken} broken, {traps} by a one-way trap");
    assert!(broken > mutants / 4 && broken < mutants * 3 / 4 && traps > mutants / 20);
}
