//! The rules of puzzles: what locks each, the ways at it, and what follows a solve.

use std::collections::HashMap;

use super::names::Names;
use super::rooms::Beyond;
use super::{clues, effects, passages};
use crate::content::Puzzle;
use crate::content::format::{Approach, ResultType, Visibility};
use crate::rules::Id;
use crate::world::condition::{Condition, Flag};
use crate::world::ids::{ApproachId, ItemId, MultiPartId, PuzzleId, RoomId, Thing};
use crate::world::rule::{Effect, Rule, Sight, Trigger};

pub fn compile(names: &mut Names, beyond: &Beyond, rules: &mut Vec<Rule>) {
    let mut earlier_parts: HashMap<&Id, Vec<&Id>> = HashMap::new();
    for ordered in names.dungeon.multi_parts.values().filter(|each| each.requires_order) {
        for pair in ordered.order().windows(2) {
            earlier_parts.entry(&pair[1]).or_default().push(&pair[0]);
        }
    }
    for (id, puzzle) in names.each::<PuzzleId>() {
        let (def, solved) = (&puzzle.def, Flag::Solved(id));
        let cause = format!("puzzle {}", def.id);
        let mut effects = effects::compile(names, &cause, puzzle.room.as_ref(), &def.effects());
        effects.extend(def.reward_id.as_ref().map(|reward| Effect::Pay(names.id(reward))));
        rules.extend(Rule::following(solved, effects));
        passages::changes(names, Thing::Puzzle(id), &def.changes, rules);
        if let Some(keeper) = &puzzle.keeper {
            rules.extend(passages::until(names, Sight::Keeper(id), &keeper.until));
        }

        let earlier = earlier_parts.remove(&def.id).unwrap_or_default();
        let prerequisites = def.prerequisite_puzzle_id.iter().chain(earlier);
        let ways = PuzzleRules {
            id,
            puzzle,
            prerequisites: Condition::all(prerequisites.map(|name| names.solved(name))),
            hold: def.held_by.as_ref().map_or(Condition::Always, |hold| names.on(hold)),
            beyond: beyond.get(&def.id).copied(),
        };
        ways.compile(names, rules);
    }
    multi_parts(names, rules);
}

fn multi_parts(names: &mut Names, rules: &mut Vec<Rule>) {
    for (id, multi_part) in names.each::<MultiPartId>() {
        let completed = Flag::Completed(id);
        let parts = multi_part.component_puzzle_ids.iter().map(|part| names.solved(part));
        rules.push(Rule::new(Trigger::Automatic, Condition::all(parts), [Effect::Set(completed)]));

        let last = multi_part.order().last().and_then(|part| names.dungeon.puzzles.get(part));
        let (cause, room) =
            (format!("whole {}", multi_part.id), last.and_then(|p| p.room.as_ref()));
        let mut effects = effects::compile(names, &cause, room, &multi_part.completion_effects);
        effects.extend(multi_part.reward_id.as_ref().map(|reward| Effect::Pay(names.id(reward))));
        rules.extend(Rule::following(completed, effects));
    }
}

/// Makes the rules for the ways at one puzzle.
struct PuzzleRules<'a> {
    id: PuzzleId,
    puzzle: &'a Puzzle,
    prerequisites: Condition,
    hold: Condition,
    /// Where the exit that it shuts leads.
    beyond: Option<RoomId>,
}

impl PuzzleRules<'_> {
    fn compile(&self, names: &mut Names, rules: &mut Vec<Rule>) {
        let solved = self.puzzle.mechanism.as_ref().map(|_| self.solved());
        rules.push(Rule::new(Trigger::Solve(self.id), self.unlocked(Condition::Always), solved));
        if !self.puzzle.def.clues.is_empty() {
            let clues = clues::compile(names, self.puzzle, rules);
            rules.push(Rule::new(Trigger::Deduce(self.id), clues, []));
        }
        for (id, approach) in self.approaches() {
            // A pack may be played although a material is undefined, so that too needs an id.
            for (material, _) in approach.materials() {
                names.id::<ItemId>(material);
            }
            self.discoveries(names, id, approach, rules);
            let known = match approach.visibility() {
                Visibility::Hidden => Flag::Discovered(id).into(),
                Visibility::Always | Visibility::Conditional | Visibility::Specialist => {
                    Condition::Always
                }
            };
            rules.extend(Rule::showing(Sight::Approach(id), known.clone()));
            let effects = self.success(names, id, approach, rules);
            rules.push(Rule::new(Trigger::Succeed(id), self.unlocked(known), effects));
        }
    }

    fn solved(&self) -> Effect {
        Effect::Set(Flag::Solved(self.id))
    }

    fn unlocked(&self, also: Condition) -> Condition {
        Condition::all([self.prerequisites.clone(), also, self.hold.clone()])
    }

    fn approaches(&self) -> impl Iterator<Item = (ApproachId, &Approach)> {
        ApproachId::each(self.id, self.puzzle)
    }

    /// What brings an approach to light. A search finds those that nothing else reveals.
    fn discoveries(
        &self,
        names: &mut Names,
        id: ApproachId,
        approach: &Approach,
        rules: &mut Vec<Rule>,
    ) {
        let (before, discovered) = (rules.len(), || [Effect::Set(Flag::Discovered(id))]);
        if let Some(object) = &approach.revealed_by {
            rules.push(Rule::new(Trigger::Automatic, names.read(object), discovered()));
        }
        let is_this = |named: &Option<Id>| named.as_ref() == Some(&approach.solution_id);
        let hints = self.puzzle.hints.iter().enumerate();
        let hints = hints.filter(|(_, hint)| is_this(&hint.reveals_solution));
        let fumbles = self.approaches().filter(|(_, other)| is_this(&other.fumble_reveals));
        for trigger in hints
            .map(|(number, _)| Trigger::Hint(self.id, number))
            .chain(fumbles.map(|(other, _)| Trigger::Fumble(other)))
        {
            rules.push(Rule::new(trigger, self.unlocked(Condition::Always), discovered()));
        }
        if rules.len() == before && approach.visibility() == Visibility::Hidden {
            rules.push(Rule::new(Trigger::FindApproach(id), Condition::Always, discovered()));
        }
    }

    /// What success does. It adds the rule for any way that this opens.
    fn success(
        &self,
        names: &mut Names,
        id: ApproachId,
        approach: &Approach,
        rules: &mut Vec<Rule>,
    ) -> Vec<Effect> {
        let leads_to = approach.leads_to.as_ref().map(|room| names.id(room));
        match self.puzzle.result_of(approach) {
            ResultType::Solve => vec![self.solved()],
            ResultType::RevealAlternate => {
                let Some(to) = leads_to else { return vec![self.solved()] };
                let open = Flag::SideWayOpen(self.id, to);
                rules.push(Rule::new(Trigger::TakeSideWay(id), open, [Effect::Move(to)]));
                vec![self.solved(), Effect::Set(open)]
            }
            ResultType::BypassPuzzle => {
                let Some(to) = leads_to.or(self.beyond) else { return vec![self.solved()] };
                let bypassed = Flag::Bypassed(self.id, to);
                rules.push(Rule::new(Trigger::OpenFarSide(self.id, to), bypassed, [self.solved()]));
                vec![Effect::Move(to), Effect::Set(bypassed)]
            }
            ResultType::RevealClue => Vec::new(),
            ResultType::ReduceDc => {
                let named = approach.target_solution_id.as_ref();
                let named = named.and_then(|name| ApproachId::named(self.id, self.puzzle, name));
                let primary = || self.approaches().map(|(other, _)| other).find(|&o| o != id);
                let eased = named.or_else(primary);
                Vec::from_iter(eased.map(|eased| Effect::Set(Flag::Discovered(eased))))
            }
        }
    }
}
