//! Sequences, arrangements and matchings: things to put in order or in pairs.

use super::super::deck::fill;
use super::deduction::{Deduction, Fact};
use super::{Control, Dice, Enigma, Kind, PuzzleDef, Tier, joined, of_kind, some_of};
use crate::rules::mechanism::logic::{Arrangement, Logic, Matching, Relation, Rule};
use crate::rules::mechanism::sequence::Sequence;

fn in_order(things: &[String], places: &[usize]) -> Vec<String> {
    let mut placed: Vec<_> = places.iter().zip(things).collect();
    placed.sort();
    placed.into_iter().map(|(_, thing)| thing.clone()).collect()
}

pub fn logic(form: Logic) -> PuzzleDef {
    PuzzleDef { logic_data: Some(form), ..of_kind(Kind::Logic) }
}

pub fn sequence(dice: &mut Dice, tier: &Tier, control: &Control) -> Enigma {
    let things = some_of(dice, &control.things, tier.things);
    let Deduction { answer, facts } = Deduction::order(dice, things.len());
    let order = in_order(&things, &answer);
    let noun = &control.noun;
    let the = |thing: usize| format!("{} {noun}", things[thing]);
    let say = |fact: &Fact| match *fact {
        Fact::Less(a, b) => format!("The {} comes at some point before the {}.", the(a), the(b)),
        Fact::Exceeds(a, b, _) => format!("The {} comes straight after the {}.", the(a), the(b)),
        Fact::Neighbours(a, b) => {
            format!("The {} comes just before or just after the {}.", the(a), the(b))
        }
        Fact::Apart(a, b) => {
            format!("At least one other comes between the {} and the {}.", the(a), the(b))
        }
        Fact::Not(a, 0) => format!("Never begin with the {}.", the(a)),
        Fact::Not(a, _) => format!("Never end with the {}.", the(a)),
        _ => unreachable!("an order has no other facts"),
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
    Enigma { data, clues: facts.iter().map(say).collect(), things, hints }
}

pub fn arrangement(dice: &mut Dice, tier: &Tier, control: &Control) -> Enigma {
    let things = some_of(dice, &control.things, tier.things);
    let Deduction { answer, facts } = Deduction::order(dice, things.len());
    let order = in_order(&things, &answer);
    let rules: Vec<_> = facts.iter().map(|fact| rule(fact, &things)).collect();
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
    Enigma { data, things, clues, hints }
}

fn rule(fact: &Fact, things: &[String]) -> Rule {
    let (item, is, other, place, wording) = match *fact {
        Fact::Less(a, b) => (a, Relation::Before, Some(b), None, "somewhere to the left of"),
        Fact::Exceeds(a, b, _) => {
            (a, Relation::JustAfter, Some(b), None, "directly to the right of")
        }
        Fact::Neighbours(a, b) => (a, Relation::NextTo, Some(b), None, "next to"),
        Fact::Apart(a, b) => (a, Relation::NotNextTo, Some(b), None, "not next to"),
        Fact::Not(a, 0) => (a, Relation::NotAt, None, Some(1), "not at"),
        Fact::Not(a, last) => (a, Relation::NotAt, None, Some(last as u32 + 1), "not at"),
        _ => unreachable!("an order has no other facts"),
    };
    let (item, other) = (things[item].clone(), other.map(|other| things[other].clone()));
    let end = if place == Some(1) { "far left" } else { "far right" };
    let text = format!("The {item} is {wording} the {}.", other.as_deref().unwrap_or(end));
    Rule { item, is, other, place, text: Some(text), hidden: true }
}

pub fn matching(dice: &mut Dice, tier: &Tier, control: &Control) -> Enigma {
    let things = some_of(dice, &control.things, tier.things);
    let partners = some_of(dice, &control.partners, tier.things);
    let Deduction { answer, facts } = Deduction::matching(dice, things.len());
    let say = |fact: &Fact| match *fact {
        Fact::Not(a, x) => format!("The {} does not go with {}.", things[a], partners[x]),
        Fact::Either(a, [x, y]) => {
            format!("The {} goes with either {} or {}.", things[a], partners[x], partners[y])
        }
        Fact::OneOf([a, b], x) => {
            format!("Either the {} or the {} goes with {}.", things[a], things[b], partners[x])
        }
        _ => unreachable!("a matching has no other facts"),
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
    let clues = facts.iter().map(say).collect();
    Enigma { data: logic(Logic::Matching(matching)), things, clues, hints }
}
