//! Sequences, arrangements and matchings: things to put in order or in pairs.

use super::deduction::{ClueStatement, Deduction};
use super::shared::{BareMechanism, joined, logic, of_kind, some_of};
use crate::content::format::PuzzleDef;
use crate::generator::ingredients::{ControlText, Tier};
use crate::generator::text::fill;
use crate::mechanisms::Kind;
use crate::mechanisms::logic::{Arrangement, Logic, Matching, Relation, Rule};
use crate::mechanisms::sequence::Sequence;
use crate::rules::dice::Dice;

fn in_order(things: &[String], places: &[usize]) -> Vec<String> {
    let mut placed: Vec<_> = places.iter().zip(things).collect();
    placed.sort();
    placed.into_iter().map(|(_, thing)| thing.clone()).collect()
}

pub fn sequence(dice: &mut Dice, tier: &Tier, control: &ControlText) -> BareMechanism {
    let things = some_of(dice, &control.things, tier.things);
    let Deduction { answer, statements } = Deduction::order(dice, things.len());
    let order = in_order(&things, &answer);
    let noun = &control.noun;
    let the = |thing: usize| format!("{} {noun}", things[thing]);
    let say = |statement: &ClueStatement| match *statement {
        ClueStatement::Less(a, b) => {
            format!("The {} comes at some point before the {}.", the(a), the(b))
        }
        ClueStatement::Exceeds(a, b, _) => {
            format!("The {} comes straight after the {}.", the(a), the(b))
        }
        ClueStatement::Neighbours(a, b) => {
            format!("The {} comes just before or just after the {}.", the(a), the(b))
        }
        ClueStatement::Apart(a, b) => {
            format!("At least one other comes between the {} and the {}.", the(a), the(b))
        }
        ClueStatement::Not(a, 0) => format!("Never begin with the {}.", the(a)),
        ClueStatement::Not(a, _) => format!("Never end with the {}.", the(a)),
        _ => unreachable!("an order has no other statements"),
    };
    let step = |thing: &String| (thing.clone(), fill(&control.step, &[("thing", thing)]));
    let hints = vec![
        format!("Each {noun} is used once. Read every note: only one order obeys them all."),
        format!("Cross out each {noun} that cannot come first. You are left with {}.", order[0]),
        format!("Type {}.", joined(order.iter().map(|step| format!("`activate {step}`")), ", ")),
    ];
    let sequence = Sequence {
        step_descriptions: things.iter().map(step).collect(),
        required_sequence: order,
        ..Sequence::default()
    };
    let data = PuzzleDef { sequence_data: Some(sequence), ..of_kind(Kind::Sequence) };
    BareMechanism { data, clues: statements.iter().map(say).collect(), things, hints }
}

pub fn arrangement(dice: &mut Dice, tier: &Tier, control: &ControlText) -> BareMechanism {
    let things = some_of(dice, &control.things, tier.things);
    let Deduction { answer, statements } = Deduction::order(dice, things.len());
    let order = in_order(&things, &answer);
    let rules: Vec<_> = statements.iter().map(|statement| rule(statement, &things)).collect();
    let clues = rules.iter().filter_map(|rule| rule.text.clone()).collect();
    let hints = vec![
        "Read every note: only one row obeys them all. Name the row from left to right.".to_owned(),
        format!(
            "Treat any that must be neighbours as one block, then settle the ends. \
             The {} is at the far left.",
            order[0]
        ),
        format!("Type `arrange {}`.", order.join(", ")),
    ];
    let data = logic(Logic::Arrangement(Arrangement { order, rules, show_partial_feedback: true }));
    BareMechanism { data, things, clues, hints }
}

fn rule(statement: &ClueStatement, things: &[String]) -> Rule {
    let (item, is, other, place, wording) = match *statement {
        ClueStatement::Less(a, b) => {
            (a, Relation::Before, Some(b), None, "somewhere to the left of")
        }
        ClueStatement::Exceeds(a, b, _) => {
            (a, Relation::JustAfter, Some(b), None, "directly to the right of")
        }
        ClueStatement::Neighbours(a, b) => (a, Relation::NextTo, Some(b), None, "next to"),
        ClueStatement::Apart(a, b) => (a, Relation::NotNextTo, Some(b), None, "not next to"),
        ClueStatement::Not(a, 0) => (a, Relation::NotAt, None, Some(1), "not at"),
        ClueStatement::Not(a, last) => (a, Relation::NotAt, None, Some(last as u32 + 1), "not at"),
        _ => unreachable!("an order has no other statements"),
    };
    let (item, other) = (things[item].clone(), other.map(|other| things[other].clone()));
    let end = if place == Some(1) { "far left" } else { "far right" };
    let text = format!("The {item} is {wording} the {}.", other.as_deref().unwrap_or(end));
    Rule { item, is, other, place, text: Some(text), hidden: true }
}

pub fn matching(dice: &mut Dice, tier: &Tier, control: &ControlText) -> BareMechanism {
    let things = some_of(dice, &control.things, tier.things);
    let partners = some_of(dice, &control.partners, tier.things);
    let Deduction { answer, statements } = Deduction::matching(dice, things.len());
    let say = |statement: &ClueStatement| match *statement {
        ClueStatement::Not(a, x) => format!("The {} does not go with {}.", things[a], partners[x]),
        ClueStatement::Either(a, [x, y]) => {
            format!("The {} goes with either {} or {}.", things[a], partners[x], partners[y])
        }
        ClueStatement::OneOf([a, b], x) => {
            format!("Either the {} or the {} goes with {}.", things[a], things[b], partners[x])
        }
        _ => unreachable!("a matching has no other statements"),
    };
    let pairs = || things.iter().cloned().zip(answer.iter().map(|&x| partners[x].clone()));
    let hints = vec![
        "Each has one partner, and no two share. Only one pairing obeys every note.".to_owned(),
        format!(
            "Draw a grid and cross out what each note forbids. The {} goes with {}.",
            things[0], partners[answer[0]]
        ),
        format!("Type `match {}`.", joined(pairs().map(|(a, x)| format!("{a} = {x}")), ", ")),
    ];
    let matching =
        Matching { pairs: pairs().collect(), show_partial_feedback: true, ..Matching::default() };
    let clues = statements.iter().map(say).collect();
    BareMechanism { data: logic(Logic::Matching(matching)), things, clues, hints }
}
