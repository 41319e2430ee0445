//! The rules that choose words: changing descriptions, tips, and what is withdrawn.

use super::names::Names;
use crate::content::format::{Condition, Passage};
use crate::world::ids::Thing;
use crate::world::rule::{Rule, Sight, Trigger};

pub fn changes(names: &mut Names, owner: Thing, changes: &[Passage], rules: &mut Vec<Rule>) {
    for (index, change) in changes.iter().enumerate() {
        compile(names, Sight::Description(owner, index), change, rules);
    }
}

pub fn compile(names: &mut Names, sight: Sight, passage: &Passage, rules: &mut Vec<Rule>) {
    if let Some(when) = &passage.when {
        rules.extend(Rule::showing(sight, names.join(when, &mut Names::done)));
    }
    if let Some(until) = &passage.until {
        rules.push(Rule::new(Trigger::Withdraw(sight), names.join(until, &mut Names::done), []));
    }
}

/// The rule that takes a person or an interaction away for good, if it has an `until`.
pub fn until(names: &mut Names, sight: Sight, until: &Condition) -> Option<Rule> {
    (!until.is_empty()).then(|| Rule::new(Trigger::Withdraw(sight), names.for_good(until), []))
}
