//! What the way forward does not need: treasure, shortcuts, traps, hazards and supplies.

use std::collections::BTreeSet;

use super::layout::{Errand, Ward, Way};
use super::library::{Form, LIBRARY};
use super::mason::{Mason, one};
use super::puzzle::Site;
use super::ward::{effect, passage};
use crate::content::format::{
    Approach, EffectType, Hazard, Item, Object, ObjectType, Reward, Stack, Trap,
};
use crate::rules::Id;

/// What every sanctuary holds.
const COMFORTS: [&str; 3] = ["salve", "spares", "matting"];

/// What shuts a vault.
#[derive(Clone, Copy, PartialEq)]
pub enum Guard {
    Obstacle,
    Hold,
    Keeper,
    Secret,
}

impl Guard {
    pub const ALL: &'static [Self] =
        &[Self::Obstacle, Self::Obstacle, Self::Hold, Self::Hold, Self::Keeper, Self::Secret];
}

impl Mason {
    pub fn furnish(&mut self, ward: &Ward) {
        if let Some(way) = ward.vault {
            self.vault(way);
        }
        if let Some(way) = ward.shortcut {
            self.shortcut(way);
        }
        for &hall in &ward.halls {
            if self.dice.below(2) == 0 { self.hazard(hall) } else { self.cache(hall) }
        }
        for errand in &ward.errands {
            match *errand {
                Errand::Wing(way) if self.has_no_puzzle(way.to) => self.cache(way.to),
                Errand::Deep(way) if self.dice.roll(6) <= self.stars => {
                    self.trap(way.from, Trap { direction: Some(way.direction), ..Trap::default() });
                }
                _ => {}
            }
        }
        self.deliver_materials(&ward.open);
    }

    fn has_no_puzzle(&self, room: usize) -> bool {
        let room = &self.pack.rooms[room];
        room.puzzles.is_empty() && room.npcs.is_empty()
    }

    /// An obstacle with loot behind it.
    fn cache(&mut self, room: usize) {
        let beyond = self.decks.caches.draw(&mut self.dice).clone();
        let items = self.dice.pick(&COMFORTS).map(|id| one(id)).into_iter().collect();
        let mut site = Site::before(room, beyond);
        site.reward = Some(self.purse(items));
        self.puzzle(Form::Obstacle, site);
    }

    fn purse(&mut self, items: Vec<Stack>) -> Id {
        self.reward(Reward { items, currency: Some(self.tier.coins), ..Reward::default() })
    }

    fn vault(&mut self, way: Way) {
        self.guard(way);
        let relic = self.decks.relics.draw(&mut self.dice);
        let (id, name) = self.christen(&relic.name);
        let chest = self.chest(way.to, vec![one(&id), one("salve")]);
        self.pack.items.push(Item { id, name, ..relic.clone() });
        if self.pack.traps.len() <= self.pack.hazards.len() {
            self.trap(way.to, Trap { object_id: Some(chest), ..Trap::default() });
        } else {
            self.hazard(way.to);
        }
    }

    fn guard(&mut self, way: Way) {
        // The last vault is held shut if none has been, so that two players have that to do.
        let unheld = || self.pack.objects.iter().all(|object| object.r#type != ObjectType::Hold);
        let due = !self.pack.multi_part_puzzles.is_empty() && unheld();
        let guard = *self.decks.guards.best(&mut self.dice, |guard| due && *guard == Guard::Hold);
        let (deck, r#type) = match guard {
            Guard::Hold => (&mut self.decks.holds, ObjectType::Hold),
            Guard::Secret => (&mut self.decks.secrets, ObjectType::Door),
            Guard::Obstacle | Guard::Keeper => {
                let mut site = Site::across(way);
                site.reward = Some(self.purse(Vec::new()));
                let made = match guard {
                    Guard::Keeper => self.keeper(site),
                    _ => self.puzzle(Form::Obstacle, site),
                };
                self.exit(way).gate = Some(made.id);
                return;
            }
        };
        let blank = deck.fitting(&mut self.dice, |o| self.plots[way.from].has_room_for(&o.name));
        let mut door = Object { r#type, ..self.facing(blank, way) };
        if r#type == ObjectType::Door {
            (door.hidden, door.search_dc) = (true, Some(self.tier.check - 2));
            self.pack.rooms[way.from].description +=
                " A thin draught comes from a wall with no door in it, which may repay a search.";
        }
        self.exit(way).door = Some(self.install(way.from, door));
    }

    fn facing(&self, blank: &Object, way: Way) -> Object {
        let description = self.flavour(&blank.description, &[("beyond", &passage(way))]);
        Object { description, ..blank.clone() }
    }

    pub fn chest(&mut self, room: usize, contents: Vec<Stack>) -> Id {
        let plot = &self.plots[room];
        let blank = self.decks.chests.fitting(&mut self.dice, |o| plot.has_room_for(&o.name));
        self.install(room, Object { r#type: ObjectType::Container, contents, ..blank.clone() })
    }

    /// Shut from both ends until someone reaches the lever on the far side.
    fn shortcut(&mut self, way: Way) {
        let (far, near) = (&self.plots[way.from], &self.plots[way.to]);
        let blank = self.decks.shortcuts.fitting(&mut self.dice, |pair| {
            near.has_room_for(&pair.door.name)
                && [&pair.door, &pair.lever].iter().all(|part| far.has_room_for(&part.name))
        });
        let mut door = Object { r#type: ObjectType::Door, locked: true, ..blank.door.clone() };
        door.description += &format!(" It is worked from the {}.", self.room_name(way.from));
        let door = self.install(way.from, door);
        self.plots[way.to].claim(&blank.door.name);
        self.pack.rooms[way.to].objects.push(door.clone());
        let back = Way { from: way.to, to: way.from, direction: way.direction.opposite() };
        for end in [way, back] {
            self.exit(end).door = Some(door.clone());
        }
        let [far, near] = [way.from, way.to].map(|room| self.room_name(room));
        let told = format!("A shortcut opens between the {far} and the {near}.");
        let effects = effect(EffectType::OpenDoor, door, told);
        let lever = Object { r#type: ObjectType::Lever, effects, ..self.facing(&blank.lever, way) };
        self.install(way.from, lever);
    }

    /// `trigger` says what springs it.
    fn trap(&mut self, room: usize, trigger: Trap) {
        let plot = &self.plots[room];
        let blank = self.decks.traps.fitting(&mut self.dice, |t| plot.has_room_for(&t.name));
        let check = Some(self.tier.check);
        let trap = Trap {
            id: self.id(&blank.name),
            direction: trigger.direction,
            object_id: trigger.object_id,
            search_dc: check,
            disarm_dc: check,
            save_dc: check,
            damage: Some(self.tier.damage),
            ..blank.clone()
        };
        self.plots[room].claim(&trap.name);
        self.pack.rooms[room].traps.push(trap.id.clone());
        self.pack.traps.push(trap);
    }

    /// Hazards stay out of rooms with puzzles, where they would punish thinking.
    fn hazard(&mut self, room: usize) {
        let plot = &self.plots[room];
        let blank = self.decks.hazards.fitting(&mut self.dice, |h| plot.has_room_for(&h.name));
        let id = self.id(&blank.name);
        let (save_dc, damage) = (Some(self.tier.check), Some(self.tier.damage));
        self.pack.hazards.push(Hazard { id: id.clone(), save_dc, damage, ..blank.clone() });
        self.plots[room].claim(&blank.name);
        self.pack.rooms[room].hazards.push(id.clone());
        let told = format!("The {} dies away.", blank.name.to_lowercase());
        let effects = effect(EffectType::DisableHazard, id, told);
        self.install(room, Object { effects, ..LIBRARY.props.stopcock.clone() });
    }

    /// Keeps the supplies' ids from being given to anything else.
    pub fn reserve_supplies(&mut self) {
        for item in &LIBRARY.props.supplies {
            self.id(&item.id);
        }
    }

    pub fn stock_sanctuaries(&mut self) {
        for room in 0..self.pack.rooms.len() {
            if self.pack.rooms[room].sanctuary {
                let comforts = LIBRARY.props.supplies.iter().filter(|i| COMFORTS.contains(&&*i.id));
                comforts.for_each(|item| self.lay_down(room, item));
            }
        }
    }

    /// Leaves one of each material that the ward's approaches use. Tools wait at the start.
    fn deliver_materials(&mut self, open: &[usize]) {
        let wanted = std::mem::take(&mut self.wanted);
        for item in LIBRARY.props.supplies.iter().filter(|item| wanted.contains(&item.id)) {
            let fits = |room: &usize| self.plots[*room].has_room_for(&item.name);
            let rooms = if item.tool { &[0] } else { open };
            let rooms: Vec<_> = rooms.iter().copied().filter(fits).collect();
            if let Some(&room) = self.dice.pick(&rooms) {
                self.lay_down(room, item);
            }
        }
    }

    fn lay_down(&mut self, room: usize, item: &Item) {
        self.plots[room].claim(&item.name);
        self.pack.rooms[room].items.push(one(&item.id));
    }

    /// Defines the supplies that the dungeon uses.
    pub fn list_supplies(&mut self) {
        let approaches = self.pack.puzzles.iter().flat_map(|puzzle| &puzzle.solutions);
        let materials = approaches.flat_map(Approach::materials).map(|(id, _)| id.as_str());
        let used: BTreeSet<_> = materials.chain(COMFORTS).collect();
        let supplies = LIBRARY.props.supplies.iter().filter(|item| used.contains(&*item.id));
        self.pack.items.extend(supplies.cloned());
    }
}
