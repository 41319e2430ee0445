//! What it takes to have learnt a puzzle's clues.

use super::names::Names;
use crate::content::clues::{self, ClueText, TextPart};
use crate::content::{Puzzle, Section};
use crate::world::condition::{Condition, Flag};
use crate::world::ids::{Readable, Thing};
use crate::world::rule::{Effect, Rule, Trigger};

pub fn compile(names: &mut Names, puzzle: &Puzzle, rules: &mut Vec<Rule>) -> Condition {
    names.join(&puzzle.def.clues, &mut |names, id| {
        match clues::locate(names.dungeon, puzzle, id).first() {
            Some(text) => learnt(names, text, rules),
            None => names.solved(id),
        }
        .into()
    })
}

/// It adds the rule for reading any text that has none of its own.
fn learnt(names: &mut Names, text: &ClueText, rules: &mut Vec<Rule>) -> Flag {
    let id = &text.owner;
    let (owner, in_reach) = match text.section {
        Section::Interaction => return Flag::Done(names.id(id)),
        Section::Room => (Thing::Room(names.id(id)), Condition::Always),
        Section::Item => (Thing::Item(names.id(id)), Flag::Has(names.id(id)).into()),
        Section::Object => (Thing::Object(names.id(id)), names.seen(id)),
        Section::Trap => (Thing::Trap(names.id(id)), Condition::Always),
        Section::Hazard => (Thing::Hazard(names.id(id)), Condition::Always),
        _ => (Thing::Puzzle(names.id(id)), Condition::Always),
    };
    let (readable, shown) = match (text.part, owner) {
        (TextPart::Passage(nth), _) => {
            let when = text.descriptions(names.dungeon).1[nth].when.as_ref();
            let shown = when.map_or(Condition::Always, |when| names.condition(when));
            (Readable::Passage(owner, nth as u16), Condition::all([in_reach, shown]))
        }
        (_, Thing::Item(_) | Thing::Object(_)) => return names.read(id),
        _ => (Readable::Description(owner), in_reach),
    };
    rules.push(Rule::new(Trigger::Examine(readable), shown, [Effect::Set(Flag::Read(readable))]));
    Flag::Read(readable)
}
