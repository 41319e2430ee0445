//! Combinations, lamp patterns and ciphers.

use super::deduction::{ClueStatement, Deduction};
use super::shared::{BareMechanism, in_words, joined, logic, of_kind, some_of};
use crate::content::format::PuzzleDef;
use crate::generator::ingredients::{ControlText, INGREDIENTS, Tier};
use crate::mechanisms::Kind;
use crate::mechanisms::combination::Combination;
use crate::mechanisms::logic::{Cipher, Logic};
use crate::mechanisms::pattern::Pattern;
use crate::rules::dice::Dice;

/// A dark cell and a lit one.
const LAMPS: [&str; 2] = [".", "X"];

pub fn combination(dice: &mut Dice, tier: &Tier, control: &ControlText) -> BareMechanism {
    let things = some_of(dice, &control.things, tier.dials);
    let Deduction { answer, statements } = Deduction::code(dice, things.len(), tier.digits);
    let say = |statement: &ClueStatement| match *statement {
        ClueStatement::Sum(ref all, sum) => match all[..] {
            [a, b] => format!("The {} and the {} add up to {sum}.", things[a], things[b]),
            _ => format!("All {} add up to {sum}.", in_words(all.len())),
        },
        ClueStatement::Exceeds(a, b, by) => {
            format!("The {} is {by} more than the {}.", things[a], things[b])
        }
        ClueStatement::Product(a, b, n) => {
            format!("The {} times the {} makes {n}.", things[a], things[b])
        }
        ClueStatement::Times(a, b, 2) => format!("The {} is twice the {}.", things[a], things[b]),
        ClueStatement::Times(a, b, n) => {
            format!("The {} is {n} times the {}.", things[a], things[b])
        }
        ClueStatement::Odd(a, odd) => {
            format!("The {} is {}.", things[a], if odd { "odd" } else { "even" })
        }
        _ => unreachable!("a code has no other statements"),
    };
    let (solution, digits) = (joined(&answer, ""), tier.digits);
    let hints = vec![
        format!(
            "Each name in the notes stands for a digit from 1 to {digits}. \
             Enter them in the order {}.",
            things.join(", ")
        ),
        format!(
            "List the pairs that fit one note, and try each against the rest. The {} is {}.",
            things[0], answer[0]
        ),
        format!("Type `input {solution}`."),
    ];
    let combination = Combination {
        solution,
        valid_characters: joined(1..=digits, ""),
        show_partial_feedback: true,
        separator: Some("-".to_owned()),
        ..Combination::default()
    };
    let data = PuzzleDef { combination_data: Some(combination), ..of_kind(Kind::Combination) };
    BareMechanism { data, clues: statements.iter().map(say).collect(), things, hints }
}

pub fn pattern(dice: &mut Dice, tier: &Tier, control: &ControlText) -> BareMechanism {
    let ([width, height], noun) = (tier.grid, &control.noun);
    let Deduction { answer, statements } = Deduction::lamps(dice, tier.grid);
    let (mut counts, mut known) = (Vec::new(), Vec::new());
    for statement in statements {
        match statement {
            ClueStatement::Sum(_, lit) => counts.push(lit),
            ClueStatement::Not(cell, value) => known.push(format!(
                "The {noun} in row {}, column {} is {}.",
                cell / width + 1,
                cell % width + 1,
                if value == 0 { "lit" } else { "dark" }
            )),
            _ => unreachable!("lamps have no other statements"),
        }
    }
    let (across, down) = counts.split_at(height);
    let mut clues = vec![
        format!("Lit {noun}s in each row, from the top: {}.", joined(across, ", ")),
        format!("Lit {noun}s in each column, from the left: {}.", joined(down, ", ")),
    ];
    clues.extend(known);
    let rows = answer.chunks(width).map(|row| joined(row.iter().map(|&lit| LAMPS[lit]), ""));
    let rows: Vec<_> = rows.collect();
    let hints = vec![
        format!("Draw a grid {width} wide and {height} high, with the counts along its edges."),
        format!(
            "Mark any {noun} you are told about, then any line whose count leaves no choice, \
             and go round again. The top row is \"{}\".",
            rows[0]
        ),
        format!("Type `pattern {}`.", rows.join(" ")),
    ];
    let pattern = Pattern {
        target_pattern: rows.concat(),
        grid_width: width as u32,
        grid_height: height as u32,
        elements: LAMPS.map(str::to_owned).to_vec(),
        show_target_pattern: false,
        ..Pattern::default()
    };
    let data = PuzzleDef { pattern_data: Some(pattern), ..of_kind(Kind::Pattern) };
    BareMechanism { data, things: Vec::new(), clues, hints }
}

/// The clues give the kind of alphabet and one word written in it, which fixes the rest.
pub fn cipher(dice: &mut Dice, tier: &Tier, watchword: &str) -> BareMechanism {
    let shift = dice.between(1, tier.shift) as u8;
    let written = |letter: u8| {
        let place = letter.to_ascii_uppercase() - b'A';
        char::from(b'A' + (if tier.mirrored { 25 - place } else { place } + shift) % 26)
    };
    let maker = some_of(dice, &INGREDIENTS.props.makers, 1).concat().to_uppercase();
    let signature: String = maker.bytes().map(written).collect();
    let mut cipher = Cipher { plaintext: watchword.to_owned(), ..Cipher::default() };
    let (kind, method) = if tier.mirrored {
        cipher.alphabet = Some((b'A'..=b'Z').map(written).collect());
        let [a, b, c] = [b'A', b'B', b'C'].map(written);
        (
            "Its alphabet is ours run backwards, in a ring, starting from some other letter.",
            format!("A is written {a}, B is written {b}, C is written {c}, and so on backwards."),
        )
    } else {
        cipher.shift = shift.into();
        (
            "Its alphabet is ours slid along, every letter by the same amount, with A following Z.",
            format!("Step each letter back by {shift}: {} stands for A.", written(b'A')),
        )
    };
    let clues =
        vec![kind.to_owned(), format!("Its maker, {maker}, signed it in cipher as {signature}.")];
    let hints = vec![
        "Write the maker's name above the signature, and compare them letter by letter.".to_owned(),
        method,
        format!("Type `answer {watchword}`."),
    ];
    BareMechanism { data: logic(Logic::Cipher(cipher)), things: Vec::new(), clues, hints }
}
