//! Small sound dungeons, seeded ways to break them, and their packs.

use serde_json::{Value, json};

use super::findings::{approach, lock};
use crate::content::format::Direction;
use crate::rules::dice::Dice;

pub const ROOMS: usize = 6;
pub const GOAL: usize = ROOMS - 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Its clue is the other room.
    Code,
    /// Its key lies in the other room.
    Door,
    /// Opened by a lever in the other room.
    Grille,
    /// Has a part in each room.
    Pair,
    Rubble,
    /// Success takes the player through.
    Vent,
    /// Open while someone holds a winch in the other room, or once that is wedged.
    Portcullis,
    /// A door that a search finds.
    Panel,
    /// A door that a lever in the other room reveals.
    Bookcase,
    /// Opened by using an item from the other room on it.
    Hinge,
    /// The same, which uses the item up.
    Slot,
    /// A lever in each room, worked together.
    Levers,
    /// Everyone standing in the other room.
    Muster,
    /// Opens some time after the other room is seen.
    Fuse,
    /// Two of its own room, the other and the one after that must have been seen.
    Tour,
    /// A puzzle that only a password in the other room solves.
    Spell,
    /// A fumble may close it.
    Fragile,
    /// Forcing it also opens a side way to the other room. So does nothing else.
    Chute,
    /// The same, but it can also be thought through, which opens no side way.
    Trapdoor,
}

use Kind::*;
const SURE: [Kind; 16] = [
    Code, Door, Grille, Pair, Rubble, Vent, Portcullis, Panel, Bookcase, Hinge, Slot, Levers,
    Muster, Fuse, Tour, Spell,
];

#[derive(Clone, Debug)]
pub struct Lock {
    pub kind: Kind,
    pub home: usize,
    pub other: usize,
    after: Option<usize>,
    /// The lock whose item it takes in place of its own.
    borrows: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub from: usize,
    pub to: usize,
    pub lock: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Sketch {
    pub exits: Vec<Exit>,
    pub locks: Vec<Lock>,
    /// A dark room, and where its lamp lies.
    pub dark: Option<(usize, usize)>,
    /// The room of a second ending.
    pub ending: Option<usize>,
}

impl Kind {
    pub fn has_item(self) -> bool {
        matches!(self, Door | Hinge | Slot)
    }

    fn is_puzzle(self) -> bool {
        matches!(self, Code | Pair | Rubble | Vent | Fragile | Chute | Trapdoor)
    }

    fn is_door(self) -> bool {
        matches!(self, Door | Grille | Portcullis | Panel | Bookcase)
    }
}

impl Sketch {
    /// A tree of rooms, in which whatever a lock needs is in an earlier room.
    pub fn sound(dice: &mut Dice) -> Self {
        let mut sketch = Self::default();
        for to in 1..ROOMS {
            let from = dice.below(to).max(dice.below(to));
            let lock = (dice.below(4) > 0).then(|| {
                let (kind, other) = (*dice.pick(&SURE).unwrap(), dice.below(to));
                sketch.locks.push(Lock { kind, home: from, other, after: None, borrows: None });
                sketch.locks.len() - 1
            });
            let is_held = lock.is_some_and(|lock| sketch.locks[lock].kind == Portcullis);
            let back = lock.filter(|_| dice.below(2) == 0 && !is_held);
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
        let (lock, second) = (dice.below(locks), Some(dice.below(locks)).filter(|_| locks > 0));
        match (dice.below(14), self.locks.get_mut(lock)) {
            (0, Some(lock)) => lock.other = room,
            (1, Some(lock)) => lock.home = room,
            (2, Some(lock)) => lock.kind = Fragile,
            (3, Some(lock)) => lock.after = second,
            (4, Some(_)) => self.exits[exit].lock = Some(lock),
            (5, _) => self.exits[exit].to = room,
            (6 | 7, _) => self.exits.push(Exit { from: dice.below(ROOMS), to: room, lock: None }),
            (8, Some(lock)) => {
                (lock.kind, lock.other) = (*dice.pick(&[Chute, Trapdoor]).unwrap(), room)
            }
            (9, _) => self.dark = Some((room, dice.below(ROOMS))),
            (10, _) => self.ending = Some(room).filter(|room| (1..GOAL).contains(room)),
            (11, Some(lock)) => {
                (lock.kind, lock.borrows) = (*dice.pick(&[Hinge, Slot]).unwrap(), second);
                second.into_iter().for_each(|lender| self.locks[lender].kind = Slot);
            }
            _ => drop(self.exits.remove(exit)),
        }
    }

    pub fn prerequisite(&self, lock: &Lock) -> Option<usize> {
        lock.after.filter(|&other| lock.kind.is_puzzle() && self.locks[other].kind.is_puzzle())
    }

    /// The lock whose item this one takes.
    pub fn item_for(&self, lock: usize) -> usize {
        self.locks[lock].borrows.filter(|&it| self.locks[it].kind.has_item()).unwrap_or(lock)
    }

    /// The rooms of a tour.
    pub fn sights(lock: &Lock) -> [usize; 3] {
        [lock.home, lock.other, (lock.other + 1) % ROOMS]
    }

    pub fn pack(&self) -> Value {
        let room = |n| {
            json!({"id": format!("r{n}"), "name": format!("Room {n}"), "description": "Bare.", "exits": {},
                "puzzles": [], "objects": [], "items": []})
        };
        let endings: Vec<_> =
            self.ending.iter().map(|n| json!({"room": format!("r{n}"), "text": "Over."})).collect();
        let mut pack = json!({
            "dungeon": {"id": "s", "name": "S", "start": "r0", "goal": format!("r{GOAL}"), "endings": endings},
            "rooms": (0..ROOMS).map(room).collect::<Value>(),
            "puzzles": [], "objects": [], "items": [], "multiPartPuzzles": [], "interactions": [],
        });
        for exit in &self.exits {
            let exits = pack["rooms"][exit.from]["exits"].as_object_mut().unwrap();
            let mut written = json!({"to": format!("r{}", exit.to)});
            if let Some((index, lock)) = exit.lock.map(|index| (index, &self.locks[index])) {
                written[if lock.kind.is_door() { "door" } else { "gate" }] = match lock.kind {
                    Tour => {
                        json!({"atLeast": 2, "of": Self::sights(lock).map(|n| format!("r{n}"))})
                    }
                    _ => json!(format!("a{index}")),
                };
            }
            exits.insert(Direction::ALL[exits.len()].to_string(), written);
        }
        if let Some((dark, lamp)) = self.dark {
            pack["rooms"][dark]["dark"] = true.into();
            put(
                &mut pack,
                "items",
                Some(lamp),
                json!({"id": "lamp", "name": "Lamp", "light": true}),
            );
        }
        (0..self.locks.len()).for_each(|index| self.write_lock(&mut pack, index));
        pack
    }

    fn write_lock(&self, pack: &mut Value, index: usize) {
        let it = &self.locks[index];
        let [a, b, c] = ["a", "b", "c"].map(|half| format!("{half}{index}"));
        let mut put = |list: &str, room: Option<usize>, mut entry: Value| {
            if list == "puzzles" && entry["id"] != b {
                entry["prerequisiteId"] =
                    json!(self.prerequisite(it).map(|other| format!("a{other}")));
            }
            put(pack, list, room, entry);
        };
        let (home, other, far) = (Some(it.home), Some(it.other), format!("r{}", it.other));
        let obstacle =
            |more| json!({"id": a, "name": "Heap", "solutions": [approach("Force", 1, more)]});
        let side_way = || obstacle(json!({"resultType": "RevealAlternate", "leadsTo": far}));
        let lever = |id: &str, effect: &str| {
            let effects = (!effect.is_empty()).then(|| json!([{"type": effect, "targetId": a}]));
            json!({"id": id, "name": "Lever", "type": "Lever", "effects": effects})
        };
        let item = format!("b{}", self.item_for(index));
        if it.kind.has_item() {
            put("items", other, json!({"id": b, "name": "Key", "key": true}));
        }
        match it.kind {
            Code => {
                let mut code = lock(&a);
                code["clues"] = json!([far]);
                put("puzzles", home, code);
            }
            Door => {
                put("objects", home, json!({"id": a, "name": "Door", "type": "Door", "key": item}))
            }
            Grille => {
                put(
                    "objects",
                    home,
                    json!({"id": a, "name": "Grille", "type": "Door", "locked": true}),
                );
                put("objects", other, lever(&b, "OpenDoor"));
            }
            Pair => {
                put(
                    "multiPartPuzzles",
                    None,
                    json!({"id": a, "name": "Pair", "componentPuzzleIds": [b, c]}),
                );
                put("puzzles", other, lock(&b));
                put("puzzles", home, lock(&c));
            }
            Rubble => put("puzzles", home, obstacle(json!({}))),
            Fragile => put("puzzles", home, obstacle(json!({"fumbleSeverity": "Catastrophic"}))),
            Vent => put("puzzles", home, obstacle(json!({"resultType": "BypassPuzzle"}))),
            Chute => put("puzzles", home, side_way()),
            Trapdoor => {
                let mut both = side_way();
                both["combinationData"] = json!({"solution": "12"});
                put("puzzles", home, both);
            }
            Portcullis => put("objects", other, json!({"id": a, "name": "Winch", "type": "Hold"})),
            Panel => put(
                "objects",
                home,
                json!({"id": a, "name": "Panel", "type": "Door", "hidden": true, "searchDC": 0}),
            ),
            Bookcase => {
                put(
                    "objects",
                    home,
                    json!({"id": a, "name": "Bookcase", "type": "Door", "hidden": true}),
                );
                put("objects", other, lever(&b, "RevealSecret"));
            }
            Hinge | Slot => {
                let effects =
                    (it.kind == Slot).then(|| json!([{"type": "TakeItem", "targetId": item}]));
                put("objects", home, json!({"id": c, "name": "Slot"}));
                let on = json!({"verb": "use", "item": item, "target": c});
                put(
                    "interactions",
                    None,
                    json!({"id": a, "on": on, "effects": effects.unwrap_or(json!([{"type": "Message"}]))}),
                );
            }
            Levers => {
                put("objects", other, lever(&b, ""));
                put("objects", home, lever(&c, ""));
                put("interactions", None, json!({"id": a, "on": {"together": [b, c]}}));
            }
            Muster => put("interactions", None, json!({"id": a, "on": {"everyoneIn": far}})),
            Fuse => put(
                "interactions",
                None,
                json!({"id": a, "on": {"after": far, "afterSeconds": 20}}),
            ),
            Tour => {}
            Spell => {
                put("puzzles", home, json!({"id": a, "name": "Ward"}));
                let (on, effects) = (
                    json!({"verb": "say", "phrase": b, "room": far}),
                    json!([{"type": "SolvePuzzle", "targetId": a}]),
                );
                put("interactions", None, json!({"id": b, "on": on, "effects": effects}));
            }
        }
    }
}

fn put(pack: &mut Value, list: &str, room: Option<usize>, entry: Value) {
    let listing = room.map(|room| pack["rooms"][room][list].as_array_mut().unwrap());
    listing.into_iter().for_each(|ids| ids.push(entry["id"].clone()));
    pack[list].as_array_mut().unwrap().push(entry);
}
