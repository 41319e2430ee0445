//! A puzzle's approaches and hints.

use super::Checker;
use crate::content::Puzzle;
use crate::content::format::{Approach, Archetype, Hint, TOOLKIT_CHARGE};
use crate::content::report::{Place, Section};
use crate::rules::Id;
use crate::rules::odds::MAX_DC;
use crate::rules::text::list;

impl Checker<'_> {
    pub(super) fn approaches(&mut self, entry: &Place, puzzle: &Puzzle) {
        let solutions = &puzzle.def.solutions;
        let ids: Vec<_> = solutions.iter().map(|approach| approach.solution_id.clone()).collect();
        self.no_repeats(entry, "solutions", &ids);
        for (index, approach) in solutions.iter().enumerate() {
            let place = entry.nth("solutions", index);
            self.typeable(&place.field("solutionId"), &approach.solution_id);
            self.typeable(&place.field("name"), &approach.name);
            if approach.dc == 0
                && approach.archetype != Archetype::Destruction
                && !self.report.is_faulty(&place.field("archetype"))
            {
                let message = format!("give the successes needed, from 1 to {MAX_DC}");
                self.report.error(&place.field("dc"), message);
            }
            self.materials(&place, approach);
            self.refer_if(&place, "revealedBy", &approach.revealed_by, &[Section::Object]);
            self.refer_if(&place, "leadsTo", &approach.leads_to, &[Section::Room]);
            self.sibling(&place.field("fumbleReveals"), &approach.fumble_reveals, puzzle);
            self.sibling(&place.field("targetSolutionId"), &approach.target_solution_id, puzzle);
        }
    }

    /// An approach whose material is undefined is only one way fewer.
    fn materials(&mut self, place: &Place, approach: &Approach) {
        let required = approach.required_item.iter().map(|id| (place.field("requiredItem"), id));
        let costs = approach.resource_costs.keys().filter(|id| *id != TOOLKIT_CHARGE);
        let costs = costs.map(|id| (place.field("resourceCosts").field(id), id));
        for (place, id) in required.chain(costs) {
            if let Some(message) = self.dangling(id, &[Section::Item]) {
                self.report.warn(&place, format!("nobody can use this approach, as {message}"));
            }
        }
    }

    pub(super) fn hints(&mut self, owner: &Place, hints: &[Hint], puzzle: &Puzzle) {
        for (index, hint) in hints.iter().enumerate() {
            let place = owner.nth("hints", index);
            if hint.text.trim().is_empty() {
                self.report.error(&place.field("text"), "this is empty; write the hint");
            }
            self.sibling(&place.field("revealsSolution"), &hint.reveals_solution, puzzle);
        }
    }

    /// A reference to another approach of the same puzzle.
    fn sibling(&mut self, place: &Place, id: &Option<Id>, puzzle: &Puzzle) {
        if let Some(id) = id.as_ref().filter(|id| puzzle.approach(id).is_none()) {
            let known: Vec<_> = puzzle.def.solutions.iter().map(|a| &a.solution_id).collect();
            let advice = match known.is_empty() {
                true => "add it to `solutions`".to_owned(),
                false => format!("name {}", list(&known, "or")),
            };
            let message = format!("\"{}\" has no approach \"{id}\"; {advice}", puzzle.def.id);
            self.report.error(place, message);
        }
    }
}
