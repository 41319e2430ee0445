//! What is within a player's reach, and how it stands.

use super::CROWD;
use super::naming::{Candidate, Target, words};
use super::scene::{Scene, Seat};
use super::state::{TrapState, World};
use crate::content::Puzzle;
use crate::content::format::{Direction, Exit, Hazard, Object, ObjectType, Passage, Room, Trap};
use crate::rules::Id;
use crate::rules::mechanism::Rules;

/// What keeps an exit shut.
pub enum Barrier<'a> {
    Puzzle(&'a Id),
    Object(&'a Object),
}

impl<'a> Scene<'a> {
    pub fn world(&self) -> &World {
        &self.ledger().world
    }

    pub fn is_solved(&self, puzzle: &str) -> bool {
        self.world().is_solved(self.dungeon, puzzle)
    }

    pub fn puzzles(&self) -> impl Iterator<Item = &'a Puzzle> + use<'a> {
        self.dungeon.puzzles_in(self.here)
    }

    pub fn unsolved(&self) -> Vec<&'a Puzzle> {
        self.puzzles().filter(|puzzle| !self.is_solved(&puzzle.def.id)).collect()
    }

    pub fn is_seen(&self, object: &Object) -> bool {
        !object.hidden || self.world().revealed.contains(&object.id)
    }

    /// The room's objects, hidden ones too.
    pub fn all_objects(&self) -> impl Iterator<Item = &'a Object> + use<'a> {
        let objects = &self.dungeon.objects;
        self.here.objects.iter().filter_map(|id| objects.get(id))
    }

    pub fn objects(&self) -> Vec<&'a Object> {
        self.all_objects().filter(|object| self.is_seen(object)).collect()
    }

    /// Who holds this object, wherever they are.
    pub fn holder(&self, object: &Id) -> Option<&str> {
        let holds = |holding: &Option<Id>| holding.as_ref() == Some(object);
        let here = self.live.players.values().find(|player| holds(&player.mind.holding));
        let away = || {
            self.live
                .shared
                .online()
                .find(|other| holds(&other.holding) && other.room != self.here.id)
        };
        here.map(|player| player.name()).or_else(|| away().map(|other| other.name.as_str()))
    }

    /// Open, pulled, pressed, wedged or held.
    pub fn is_on(&self, object: &Object) -> bool {
        self.world().worked.contains(&object.id)
            || object.r#type == ObjectType::Hold && self.holder(&object.id).is_some()
    }

    /// The exits of any room that the party knows of.
    pub fn exits_of(&self, room: &'a Room) -> Vec<(Direction, &'a Exit)> {
        let door = |exit: &Exit| exit.door.as_ref().and_then(|id| self.dungeon.objects.get(id));
        let known =
            room.exits.iter().filter(|(_, exit)| door(exit).is_none_or(|door| self.is_seen(door)));
        known.map(|(&direction, exit)| (direction, exit)).collect()
    }

    pub fn barrier(&self, room: &'a Room, direction: Direction) -> Option<Barrier<'a>> {
        let gate = self.dungeon.gates(room, direction).find(|gate| !self.is_solved(gate));
        let door =
            room.exits.get(&direction)?.door.as_ref().and_then(|id| self.dungeon.objects.get(id));
        gate.map(Barrier::Puzzle)
            .or_else(|| door.filter(|door| !self.is_on(door)).map(Barrier::Object))
    }

    /// Traps that could still spring, found or not.
    pub fn armed_traps(&self) -> Vec<&'a Trap> {
        let armed = |id: &&Id| {
            matches!(self.live.state.traps.get(*id), None | Some(TrapState::Found))
                && !self.world().disabled.contains(*id)
        };
        self.here.traps.iter().filter(armed).filter_map(|id| self.dungeon.traps.get(id)).collect()
    }

    pub fn is_found(&self, trap: &Trap) -> bool {
        trap.hidden == Some(false) || self.live.state.traps.contains_key(&trap.id)
    }

    pub fn hazards(&self) -> Vec<&'a Hazard> {
        let active = self.here.hazards.iter().filter(|id| !self.world().disabled.contains(*id));
        active.filter_map(|id| self.dungeon.hazards.get(id)).collect()
    }

    pub fn wardens(&self) -> Vec<u32> {
        self.live.shared.wardens_in(&self.here.id).map(|warden| warden.id).collect()
    }

    /// Where the side ways from this room lead.
    pub fn side_ways(&self) -> Vec<Id> {
        let own =
            |puzzle: &Id| self.here.puzzles.contains(puzzle) || self.here.npcs.contains(puzzle);
        self.world()
            .ways
            .iter()
            .filter(|(puzzle, _)| own(puzzle))
            .map(|(_, to)| to.clone())
            .collect()
    }

    /// Puzzles of other rooms that can be opened from this one.
    pub fn far_gates(&self) -> Vec<&'a Puzzle> {
        let open = self
            .world()
            .far_sides
            .iter()
            .filter(|(room, id)| *room == self.here.id && !self.is_solved(id));
        open.filter_map(|(_, id)| self.dungeon.puzzles.get(id)).collect()
    }

    /// How many of an item a player can use.
    pub fn stock(&self, seat: Seat, item: &Id) -> u32 {
        if self.world().keys.contains(item) {
            u32::MAX
        } else {
            self.member(seat).items.count(item)
        }
    }

    /// Without a `seat`, of items only the party pack counts.
    pub fn applies(&self, seat: Option<Seat>, passage: &Passage) -> bool {
        let holds = |id: &Id| {
            self.is_solved(id)
                || self.world().keys.contains(id)
                || seat.is_some_and(|seat| self.stock(seat, id) > 0)
                || self.ledger().journal.read.contains_key(id) && !self.is_workable(id)
                || self.dungeon.objects.get(id).is_some_and(|object| self.is_on(object))
        };
        passage.when.as_ref().is_none_or(holds) && !passage.until.as_ref().is_some_and(holds)
    }

    pub fn is_workable(&self, object: &str) -> bool {
        let kind = self.dungeon.objects.get(object).map(|object| object.r#type);
        kind.is_some_and(|kind| !matches!(kind, ObjectType::Scenery | ObjectType::Readable))
    }

    pub fn puzzle_candidates(
        &self,
        puzzles: impl IntoIterator<Item = &'a Puzzle>,
    ) -> Vec<Candidate> {
        let candidate = |puzzle: &Puzzle| {
            let def = &puzzle.def;
            let mut candidate =
                Candidate::new(Target::Puzzle(def.id.clone()), &def.name, &def.id, &def.keywords);
            let kind = if puzzle.keeper.is_some() { "keeper riddle" } else { "puzzle" };
            candidate.keywords.push(kind.to_owned());
            candidate
        };
        puzzles.into_iter().map(candidate).collect()
    }

    pub fn far_gate_candidates(&self) -> Vec<Candidate> {
        let candidate = |Puzzle { def, .. }: &Puzzle| {
            Candidate::new(Target::FarGate(def.id.clone()), &def.name, &def.id, &def.keywords)
        };
        self.far_gates().into_iter().map(candidate).collect()
    }

    pub fn object_candidates(&self, wanted: impl Fn(&Object) -> bool) -> Vec<Candidate> {
        let candidate =
            |o: &Object| Candidate::new(Target::Object(o.id.clone()), &o.name, &o.id, &o.keywords);
        self.objects().into_iter().filter(|object| wanted(object)).map(candidate).collect()
    }

    pub fn item_candidates<'i>(&self, items: impl IntoIterator<Item = &'i Id>) -> Vec<Candidate> {
        let known = items.into_iter().filter_map(|id| self.dungeon.items.get(id));
        known
            .map(|item| {
                Candidate::new(Target::Item(item.id.clone()), &item.name, &item.id, &item.keywords)
            })
            .collect()
    }

    pub fn floor_candidates(&self) -> Vec<Candidate> {
        self.item_candidates(self.live.state.floor.iter().map(|(id, _)| id))
    }

    /// What a player carries, and the party pack.
    pub fn carried_candidates(&self, seat: Seat) -> Vec<Candidate> {
        self.item_candidates(
            self.member(seat).items.iter().map(|(id, _)| id).chain(&self.world().keys),
        )
    }

    pub fn trap_candidates(&self) -> Vec<Candidate> {
        let candidate = |trap: &Trap| {
            let keywords = [trap.keywords.as_slice(), &["trap".to_owned()]].concat();
            Candidate::new(Target::Trap(trap.id.clone()), &trap.name, &trap.id, &keywords)
        };
        self.armed_traps().into_iter().filter(|trap| self.is_found(trap)).map(candidate).collect()
    }

    pub fn way_candidates(&self) -> Vec<Candidate> {
        let keywords = ["side way".to_owned()];
        let candidate = |to: Id| {
            let name = format!("Side Way to {}", self.dungeon.room_name(&to));
            Candidate::new(Target::Way(to), &name, "", &keywords)
        };
        self.side_ways().into_iter().map(candidate).collect()
    }

    /// The others here whose names begin like `text`, so that a crowd costs little.
    pub fn people_candidates(&self, seat: Seat, text: &str) -> Vec<Candidate> {
        let initial = |text: &str| words(text).first().and_then(|word| word.chars().next());
        let (wanted, few) = (initial(text), self.live.players.len() <= CROWD);
        let others = self.seats().filter(|&other| other != seat).map(|other| self.player(other));
        let likely =
            others.filter(|other| few || wanted.is_none() || initial(other.name()) == wanted);
        likely
            .map(|other| Candidate::new(Target::Person(other.id()), other.name(), "", &[]))
            .collect()
    }

    /// Everything that can be examined.
    pub fn all_candidates(&self, seat: Seat, text: &str) -> Vec<Candidate> {
        let mut all = self.puzzle_candidates(self.puzzles());
        for puzzle in self.puzzles() {
            let parts = puzzle.mechanism.iter().flat_map(|mechanism| mechanism.controls().parts);
            let name = std::slice::from_ref(&puzzle.def.name);
            all.extend(parts.map(|part| {
                Candidate::new(Target::Part(puzzle.def.id.clone(), part.clone()), &part, "", name)
            }));
            for whole in puzzle.wholes.iter().filter_map(|id| self.dungeon.multi_parts.get(id)) {
                all.push(Candidate::new(
                    Target::Whole(whole.id.clone()),
                    &whole.name,
                    &whole.id,
                    &whole.keywords,
                ));
            }
        }
        for key in self.here.details.keys() {
            let names = key.split(',').map(str::trim);
            all.extend(
                names.map(|name| Candidate::new(Target::Detail(key.clone()), name, "", &[])),
            );
        }
        for hazard in self.hazards() {
            all.push(Candidate::new(
                Target::Hazard(hazard.id.clone()),
                &hazard.name,
                &hazard.id,
                &hazard.keywords,
            ));
        }
        if !self.wardens().is_empty() {
            all.push(Candidate::new(Target::Warden, self.dungeon.warden_name(), "warden", &[]));
        }
        if self.trial_of(seat).is_some() {
            all.push(Candidate::new(Target::Trial, "Trial Board", "trial", &[]));
        }
        all.extend(self.far_gate_candidates());
        all.extend(self.object_candidates(|_| true));
        all.extend(self.floor_candidates());
        all.extend(self.carried_candidates(seat));
        all.extend(self.trap_candidates());
        all.extend(self.way_candidates());
        all.extend(self.people_candidates(seat, text));
        all
    }
}
