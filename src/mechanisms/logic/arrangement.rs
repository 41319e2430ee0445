//! Put things in a row, by rules that allow one order.

use super::{Form, LogicMove, LogicState, LogicView};
use crate::mechanisms::flaws::Flaws;
use crate::mechanisms::shapes::{authored, is_default};
use crate::mechanisms::{Controls, Feedback, Instruction, Misread, MoveOutcome, Verb, names};
use crate::rules::spelling::spelled_enum;
use crate::rules::text::{capitalise, list};

authored! {
    /// Put things in a row.
    #[derive(Default)]
    pub struct Arrangement {
        /// The things in their right order, first to last: 2 to 8.
        pub order: Vec<String>,
        /// If there are any, they must allow that order and no other.
        #[serde(default, skip_serializing_if = "is_default")]
        pub rules: Vec<Rule>,
        /// Whether a wrong order is told how many things are in place.
        #[serde(default, skip_serializing_if = "is_default")]
        pub show_partial_feedback: bool,
    }

    /// Reads as "`item` is `relation` `other`", or "`item` is at `place`".
    pub struct Rule {
        pub item: String,
        pub is: Relation,
        /// For every relation but `at` and `notAt`.
        #[serde(default, skip_serializing_if = "is_default")]
        pub other: Option<String>,
        /// For `at` and `notAt`, from 1.
        #[serde(default, skip_serializing_if = "is_default")]
        pub place: Option<u32>,
        /// Your own wording. Default: a plain sentence.
        #[serde(default, skip_serializing_if = "is_default")]
        pub text: Option<String>,
        /// Not shown with the puzzle, because a clue elsewhere states it.
        #[serde(default, skip_serializing_if = "is_default")]
        pub hidden: bool,
    }
}

spelled_enum! {
    Relation, "a relation" {
        /// Anywhere earlier in the row.
        Before = "before",
        After = "after",
        JustBefore = "justBefore",
        JustAfter = "justAfter",
        NextTo = "nextTo",
        NotNextTo = "notNextTo",
        At = "at",
        NotAt = "notAt",
    }
}

pub const ARRANGE: Verb = Verb {
    name: "arrange",
    aliases: &["order"],
    arguments: "THING, THING, ...",
    help: "Puts things in an order.",
};

const USAGE: &str = "Type `arrange FIRST, SECOND, ...`, naming everything once.";

/// A rule with its things as indexes. `other` is a place when the relation takes one.
#[derive(Clone, Copy)]
struct Test {
    item: usize,
    is: Relation,
    other: usize,
}

impl Relation {
    fn takes_place(self) -> bool {
        matches!(self, Self::At | Self::NotAt)
    }
}

impl Test {
    /// Whether a row that begins with `placed` can still keep the rule.
    fn allows(self, placed: &[usize]) -> bool {
        let place = |item| placed.iter().position(|&other| other == item);
        let other = if self.is.takes_place() { Some(self.other) } else { place(self.other) };
        let Some((own, other)) = place(self.item).zip(other) else { return true };
        match self.is {
            Relation::Before => own < other,
            Relation::After => own > other,
            Relation::JustBefore => own + 1 == other,
            Relation::JustAfter => own == other + 1,
            Relation::NextTo => own.abs_diff(other) == 1,
            Relation::NotNextTo => own.abs_diff(other) != 1,
            Relation::At => own == other,
            Relation::NotAt => own != other,
        }
    }
}

/// Extends `placed` to a whole row that keeps every rule and is not the authored one.
fn find_rival(tests: &[Test], total: usize, placed: &mut Vec<usize>) -> bool {
    if placed.len() == total {
        return !placed.is_sorted();
    }
    for item in 0..total {
        if !placed.contains(&item) {
            placed.push(item);
            if tests.iter().all(|test| test.allows(placed)) && find_rival(tests, total, placed) {
                return true;
            }
            placed.pop();
        }
    }
    false
}

impl Rule {
    /// The rule in plain words, whatever its own `text` says.
    fn sentence(&self) -> String {
        const PLACES: [&str; 8] =
            ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
        let place = self.place.and_then(|place| PLACES.get((place as usize).checked_sub(1)?));
        let other = if self.is.takes_place() { place.copied() } else { self.other.as_deref() };
        let relation = match self.is {
            Relation::Before => "somewhere before ",
            Relation::After => "somewhere after ",
            Relation::JustBefore => "just before ",
            Relation::JustAfter => "just after ",
            Relation::NextTo => "next to ",
            Relation::NotNextTo => "not next to ",
            Relation::At => "",
            Relation::NotAt => "not ",
        };
        capitalise(&format!("{} is {relation}{}.", self.item, other.unwrap_or("?")))
    }
}

impl Arrangement {
    fn test(&self, rule: &Rule) -> Result<Test, String> {
        let index = |name: &str| {
            names::exact(name, &self.order).ok_or_else(|| {
                format!("names \"{name}\", which is not in order; use {}", list(&self.order, "or"))
            })
        };
        let total = self.order.len();
        let other = match (rule.is.takes_place(), rule.place, &rule.other) {
            (true, Some(place), _) if (1..=total).contains(&(place as usize)) => place as usize - 1,
            (true, ..) => return Err(format!("needs a `place` from 1 to {total}")),
            (false, _, Some(other)) => index(other)?,
            (false, ..) => return Err("needs `other`, the thing to compare with".to_owned()),
        };
        let test = Test { item: index(&rule.item)?, is: rule.is, other };
        if test.allows(&Vec::from_iter(0..total)) {
            Ok(test)
        } else {
            Err(format!("(\"{}\") is not true of order; correct one of them", rule.sentence()))
        }
    }

    pub(super) fn arrange(&self, state: &mut LogicState, row: &[usize]) -> MoveOutcome<Vec<usize>> {
        let in_place = row.iter().enumerate().filter(|(place, item)| place == *item).count();
        let elsewhere = row.len() - in_place;
        state.arranged = row.to_vec();
        let feedback = Feedback::Places { in_place, elsewhere };
        MoveOutcome::judged(elsewhere == 0, self.written(row), row.to_vec())
            .with_feedback(self.show_partial_feedback.then_some(feedback))
    }

    pub(super) fn written(&self, row: &[usize]) -> String {
        names::pick(&self.order, row).join(", ")
    }

    fn shown(&self) -> Vec<String> {
        names::fairly(&self.order, self.order.len())
    }
}

impl Form for Arrangement {
    fn check(&self, flaws: &mut Flaws) {
        let things = flaws.count("order", self.order.len(), 2..=8, "things");
        if !(flaws.count("rules", self.rules.len(), 0..=32, "rules") && things) {
            return;
        }
        names::check(flaws, "order", &self.order);
        let mut tests = Vec::new();
        for (number, rule) in (1..).zip(&self.rules) {
            match self.test(rule) {
                Ok(test) => tests.push(test),
                Err(fault) => flaws.add("rules", format!("rule {number} {fault}")),
            }
        }
        let mut rival = Vec::new();
        if flaws.0.is_empty()
            && !tests.is_empty()
            && find_rival(&tests, self.order.len(), &mut rival)
        {
            let rival = names::pick(&self.order, &rival).join(", ");
            flaws.add(
                "rules",
                format!("the rules also allow the order {rival}; add a rule that forbids it"),
            );
        }
    }

    fn read(&self, text: &str) -> Result<LogicMove, Misread> {
        let total = self.order.len();
        let whole =
            |row: &Vec<usize>| row.len() == total && (0..total).all(|item| row.contains(&item));
        let row = names::find_each(text, &[&self.order]).filter(whole).ok_or_else(|| {
            Misread::new(format!(
                "Name each of {} once. Type `arrange FIRST, SECOND, ...`.",
                list(&self.shown(), "and")
            ))
        })?;
        Ok(LogicMove::Arrange(row))
    }

    fn solution(&self, _: &LogicState) -> Vec<Instruction> {
        vec![ARRANGE.with(self.order.join(", "))]
    }

    fn view(&self, state: &LogicState) -> LogicView {
        let stated = self.rules.iter().filter(|rule| !rule.hidden);
        let untouched = state.arranged.is_empty();
        LogicView::Arrangement {
            items: if untouched { self.shown() } else { names::pick(&self.order, &state.arranged) },
            rules: stated
                .map(|rule| rule.text.clone().unwrap_or_else(|| rule.sentence()))
                .collect(),
        }
    }

    fn controls(&self) -> Controls {
        Controls { parts: self.shown(), ..Controls::new(USAGE) }
    }
}
