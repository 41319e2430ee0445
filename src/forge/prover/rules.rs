//! What the game allows, written as rules. Walkthroughs replayed through the game keep the two in step.

use super::graph::{Builds, Deed, Fact, Graph, Rule};
use super::ways;
use crate::content::Puzzle;
use crate::content::format::{Approach, Effect, EffectType, Object, ObjectType, Room, Visibility};
use crate::rules::Id;

/// A rule before its facts are numbered.
#[derive(Clone)]
struct Draft<'a> {
    room: Option<&'a str>,
    needs: Vec<Fact<'a>>,
    also: Option<Fact<'a>>,
    sure: Builds,
    deed: Deed<'a>,
}

impl<'a> Draft<'a> {
    fn at(room: &'a str, deed: Deed<'a>) -> Self {
        Self { room: Some(room), needs: Vec::new(), also: None, sure: Builds::ALL, deed }
    }

    fn after(causes: impl IntoIterator<Item = Fact<'a>>) -> Self {
        Self { room: None, ..Self::at("", Deed::Follows) }.needing(causes)
    }

    fn needing(mut self, more: impl IntoIterator<Item = Fact<'a>>) -> Self {
        self.needs.extend(more);
        self
    }

    fn sure_for(self, sure: Builds) -> Self {
        Self { sure, ..self }
    }
}

fn seen(object: &Object) -> Option<Fact<'_>> {
    object.hidden.then_some(Fact::Seen(&object.id))
}

impl<'a> Graph<'a> {
    pub(super) fn add_rules(&mut self) {
        let dungeon = self.dungeon;
        dungeon.rooms.values().for_each(|room| self.add_room(room));
        dungeon.objects.values().for_each(|object| self.add_object(object));
        dungeon.puzzles.values().for_each(|puzzle| self.add_puzzle(puzzle));
        for whole in dungeon.multi_parts.values() {
            let solved = Fact::Solved(&whole.id);
            let parts = whole.component_puzzle_ids.iter().map(|id| Fact::Solved(id));
            self.add(solved, Draft::after(parts));
            let last = whole.order().last().and_then(|part| dungeon.puzzles.get(part));
            self.add_effects(
                solved,
                last.and_then(|part| part.room.as_ref()),
                &whole.completion_effects,
            );
            self.add_reward(solved, whole.reward_id.as_ref());
        }
        for item in dungeon.items.keys().filter(|item| dungeon.is_key(item)) {
            self.add(
                Fact::Read(item),
                Draft { deed: Deed::Read(item), ..Draft::after([Fact::Has(item)]) },
            );
        }
    }

    fn add(&mut self, gives: Fact<'a>, draft: Draft<'a>) {
        let room = draft.room.map(|room| self.intern(Fact::At(room)));
        let mut needs: Vec<_> = draft.needs.iter().map(|&fact| self.intern(fact)).collect();
        needs.retain(|&fact| Some(fact) != room);
        let (gives, also) = (self.intern(gives), draft.also.map(|fact| self.intern(fact)));
        self.push(Rule { room, needs, gives, also, sure: draft.sure, deed: draft.deed });
    }

    /// Adds a rule that may also need an object to be on: for good, or while a friend holds it.
    fn add_if_on(&mut self, gives: Fact<'a>, draft: Draft<'a>, object: Option<&'a Id>) {
        let hold = object.and_then(|id| self.dungeon.objects.get(id));
        if let Some(hold) = hold.filter(|object| object.r#type == ObjectType::Hold) {
            self.add(gives, draft.clone().needing([Fact::Held(&hold.id)]).sure_for(Builds::NONE));
        }
        self.add(gives, draft.needing(object.map(|id| Fact::Worked(id))));
    }

    fn solved(&self, id: &'a str) -> Fact<'a> {
        Fact::Solved(self.dungeon.multi_part(id).map_or(id, |whole| &whole.id))
    }

    fn add_room(&mut self, room: &'a Room) {
        for (&direction, exit) in &room.exits {
            let gates = self.dungeon.gates(room, direction).map(|id| self.solved(id));
            let walk = Draft::at(&room.id, Deed::Walk(direction)).needing(gates);
            self.add_if_on(Fact::At(&exit.to), walk, exit.door.as_ref());
        }
        for stack in &room.items {
            self.add(Fact::Has(&stack.id), Draft::at(&room.id, Deed::Take(&stack.id)));
        }
    }

    fn add_object(&mut self, object: &'a Object) {
        let (id, homes) = (object.id.as_str(), self.dungeon.homes(&object.id));
        let by_hand = !object.r#type.is_inert() && (!object.locked || object.key.is_some());
        let key = object.key.as_deref().map(Fact::Has);
        for room in homes {
            let beside = |deed| Draft::at(room, deed).needing(seen(object));
            if object.hidden && object.search_dc.is_some() {
                self.add(Fact::Seen(id), Draft::at(room, Deed::Find(object)));
            }
            self.add(Fact::Read(id), beside(Deed::Read(id)));
            if by_hand {
                self.add(Fact::Worked(id), beside(Deed::Work(object)).needing(key));
            }
            if by_hand && object.r#type == ObjectType::Hold {
                self.add(Fact::Held(id), beside(Deed::Follows).needing(key).sure_for(Builds::NONE));
            }
        }
        for stack in &object.contents {
            self.add_spawn(Fact::Worked(id), homes.first(), &stack.id);
        }
        self.add_effects(Fact::Worked(id), homes.first(), &object.effects);
    }

    fn add_spawn(&mut self, cause: Fact<'a>, room: Option<&'a Id>, item: &'a str) {
        if let Some(room) = room {
            self.add(Fact::Has(item), Draft::at(room, Deed::Take(item)).needing([cause]));
        }
    }

    fn add_effects(&mut self, cause: Fact<'a>, room: Option<&'a Id>, effects: &'a [Effect]) {
        for effect in effects {
            let target = effect.target_id.as_str();
            match effect.r#type {
                EffectType::OpenDoor => self.add_opening(cause, target),
                EffectType::RevealSecret => self.add(Fact::Seen(target), Draft::after([cause])),
                EffectType::SpawnItem => {
                    self.add_spawn(cause, effect.room_id.as_ref().or(room), target)
                }
                EffectType::DisableTrap | EffectType::DisableHazard | EffectType::Message => {}
            }
        }
    }

    fn add_opening(&mut self, cause: Fact<'a>, object: &'a str) {
        self.add(Fact::Worked(object), Draft::after([cause]));
        self.add(Fact::Seen(object), Draft::after([cause]));
    }

    fn add_reward(&mut self, cause: Fact<'a>, id: Option<&Id>) {
        let Some(reward) = self.dungeon.reward(id) else { return };
        for stack in &reward.items {
            self.add(Fact::Has(&stack.id), Draft::after([cause]));
        }
        let table = reward.loot_table_id.as_ref().and_then(|id| self.dungeon.loot_tables.get(id));
        let loot =
            table.iter().flat_map(|table| &table.entries).filter(|loot| loot.weight != Some(0));
        for item in loot.filter_map(|loot| loot.item_id.as_ref()) {
            self.add(Fact::Has(item), Draft::after([cause]).sure_for(Builds::NONE));
        }
    }

    fn add_puzzle(&mut self, puzzle: &'a Puzzle) {
        let (def, solved) = (&puzzle.def, Fact::Solved(&puzzle.def.id));
        self.intern(solved);
        self.add_effects(solved, puzzle.room.as_ref(), &def.completion_effects);
        def.affected_object_ids.iter().for_each(|object| self.add_opening(solved, object));
        self.add_reward(solved, def.reward_id.as_ref());
        let Some(room) = &puzzle.room else { return };
        let unlocked = Draft::at(room, Deed::Think(puzzle));
        let unlocked = unlocked.needing(puzzle.after.iter().map(|id| self.solved(id)));
        if puzzle.mechanism.is_some() {
            let clues = def.clues.iter().map(|id| self.clue(id));
            self.add_if_on(solved, unlocked.clone().needing(clues), def.held_by.as_ref());
            if !def.clues.is_empty() {
                // A lucky guess needs no clue.
                self.add_if_on(
                    solved,
                    unlocked.clone().sure_for(Builds::NONE),
                    def.held_by.as_ref(),
                );
            }
        }
        for approach in def.solutions.iter().filter(|approach| ways::solves(puzzle, approach)) {
            let mut tried =
                unlocked.clone().sure_for(ways::sure_for(self.dungeon, puzzle, approach));
            tried = tried.needing(approach.materials().map(|(item, _)| Fact::Has(item)));
            if approach.visibility() == Visibility::Hidden {
                self.add_reveals(puzzle, approach, &unlocked);
                tried = tried.needing([Fact::Shown(&def.id, &approach.solution_id)]);
            }
            self.add_approach(puzzle, approach, tried);
        }
    }

    /// What it takes to have learnt a clue.
    pub(super) fn clue(&self, id: &'a str) -> Fact<'a> {
        let dungeon = self.dungeon;
        let stands = dungeon.puzzles.get(id).and_then(|puzzle| puzzle.room.as_ref());
        match stands.or(dungeon.homes(id).first()) {
            _ if dungeon.rooms.contains_key(id) => Fact::At(id),
            _ if dungeon.items.contains_key(id) || dungeon.objects.contains_key(id) => {
                Fact::Read(id)
            }
            Some(room) => Fact::At(room),
            None => Fact::Solved(id),
        }
    }

    fn add_reveals(&mut self, puzzle: &'a Puzzle, approach: &'a Approach, unlocked: &Draft<'a>) {
        let shown = Fact::Shown(&puzzle.def.id, &approach.solution_id);
        let by = |deed| Draft { deed, ..unlocked.clone() };
        if let Some(object) = &approach.revealed_by {
            self.add(shown, Draft::after([Fact::Read(object)]));
        }
        let (deed, sure) = if ways::is_hinted(puzzle, approach) {
            (Deed::Ask(puzzle, approach), Builds::ALL)
        } else if puzzle.only_search_reveals(approach) {
            (Deed::Search, Builds::ALL)
        } else if ways::is_stumbled_upon(puzzle, approach) {
            (Deed::Follows, Builds::NONE)
        } else {
            return;
        };
        self.add_if_on(shown, by(deed).sure_for(sure), puzzle.def.held_by.as_ref());
    }

    fn add_approach(&mut self, puzzle: &'a Puzzle, approach: &'a Approach, tried: Draft<'a>) {
        let (solved, hold) = (Fact::Solved(&puzzle.def.id), puzzle.def.held_by.as_ref());
        if let Some(far) = ways::slips_to(self.dungeon, puzzle, approach) {
            let slipped = Fact::Slipped(&puzzle.def.id, far);
            self.add(solved, Draft::at(far, Deed::Unbar(puzzle)).needing([slipped]));
            let slip = Draft { deed: Deed::Slip(puzzle, approach), also: Some(slipped), ..tried };
            return self.add_if_on(Fact::At(far), slip, hold);
        }
        if let (Some(far), Some(room)) = (ways::side_way(puzzle, approach), tried.room) {
            let deed = Deed::SideWay(puzzle, approach);
            // Solved in another way, the puzzle never opens this one.
            let mut solving =
                puzzle.def.solutions.iter().filter(|other| ways::solves(puzzle, other));
            let always = solving.all(|other| ways::side_way(puzzle, other) == Some(far));
            let way = match always && puzzle.mechanism.is_none() {
                true => Draft::at(room, deed),
                false => Draft { deed, sure: Builds::NONE, ..tried.clone() },
            };
            self.add(Fact::At(far), way.needing([solved]));
        }
        self.add_if_on(solved, Draft { deed: Deed::Roll(puzzle, approach), ..tried }, hold);
    }
}
