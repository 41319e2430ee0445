//! Tricks whose answer is a code: signs that stand for digits or letters, and twists on what is read.

use super::drawn::{Answer, DIGITS, Drawn, LETTERS};
use crate::generator::clues::joined;
use crate::generator::curriculum::Insight;
use crate::generator::lore::{InsightKind, Label, Trick};
use crate::rules::dice::Dice;
use crate::rules::text::list;

/// How far slipped dials may be out. `Trick::takes` leaves room for it.
const MOST_SLIP: u32 = 2;

/// What must be set, when this is what was read.
pub fn twisted(trick: Trick, slip: u32, reading: &str) -> String {
    let each = |change: &dyn Fn(u32) -> u32| {
        joined(reading.chars().filter_map(|it| it.to_digit(10)).map(change), "")
    };
    match trick {
        Trick::UpsideDown => each(&|digit| if matches!(digit, 6 | 9) { 15 - digit } else { digit })
            .chars()
            .rev()
            .collect(),
        Trick::Backwards => reading.chars().rev().collect(),
        Trick::Slipped => each(&|digit| digit + slip),
        Trick::Shortfall => each(&|digit| 10 - digit),
        _ => reading.to_owned(),
    }
}

/// Different digits, which each of the tricks changes in a way of its own.
fn reading(
    dice: &mut Dice,
    mut digits: Vec<char>,
    length: usize,
    tricks: &[Trick],
    unlike: &str,
) -> String {
    loop {
        dice.shuffle(&mut digits);
        let reading: String = digits.iter().take(length).collect();
        let is_plain = |&trick: &Trick| {
            let set = twisted(trick, 1, &reading);
            trick.is_twist()
                && (set == reading
                    || trick != Trick::Backwards && set == twisted(Trick::Backwards, 0, &reading))
        };
        if reading != unlike && !tricks.iter().any(is_plain) {
            return reading;
        }
    }
}

/// For any insight whose answer is digits.
pub fn digits(dice: &mut Dice, insight: &Insight, length: usize) -> Drawn {
    let Insight { kind, scene, ref twists, .. } = *insight;
    let twists: Vec<_> =
        [kind].into_iter().filter(|it| it.trick.is_twist()).chain(twists.iter().copied()).collect();
    let tricks: Vec<_> = twists.iter().map(|it| it.trick).collect();
    let read = reading(dice, kind.digits(scene, &insight.twists), length, &tricks, "");
    let drawn = match kind.trick {
        Trick::Signs => signs(dice, insight, &read, DIGITS),
        Trick::FalseZero => false_zero(dice, insight, &read),
        _ => Drawn::code(&read, DIGITS)
            .with("reading", &read)
            .with("digits", joined(read.chars(), ", then ")),
    };
    twists.into_iter().fold(drawn, |drawn, twist| lay_over(dice, drawn, twist))
}

fn lay_over(dice: &mut Dice, mut drawn: Drawn, twist: &'static InsightKind) -> Drawn {
    let (Answer::Code { code, .. }, slip) = (&mut drawn.answer, dice.between(1, MOST_SLIP)) else {
        return drawn;
    };
    let read = std::mem::replace(code, twisted(twist.trick, slip, code));
    // With a shorter example, adding its difference would be as good a rule as changing each digit.
    let digits = twist.trick.takes().chars().skip(1).collect();
    let sample = reading(dice, digits, read.len(), &[twist.trick], &read);
    drawn.near_misses.push((read, &twist.reply));
    drawn
        .with("sample_set", twisted(twist.trick, slip, &sample))
        .with("sample", sample)
        .with("slip", slip.to_string())
}

/// A word, or with none to choose from, a run of whatever the scene has signs for.
pub fn letters(dice: &mut Dice, insight: &Insight, length: usize) -> Drawn {
    let mut words: Vec<_> = insight.kind.words.iter().collect();
    dice.shuffle(&mut words);
    if let Some(word) = words.into_iter().min_by_key(|word| word.len().abs_diff(length + 1).max(1))
    {
        return signs(dice, insight, word, LETTERS);
    }
    let symbols: String = insight.scene.signs.keys().collect();
    let mut run: Vec<_> = symbols.chars().cycle().take(length + 2).collect();
    dice.shuffle(&mut run);
    signs(dice, insight, &String::from_iter(run), &symbols)
}

pub fn labels(dice: &mut Dice, insight: &Insight, count: usize) -> Vec<&'static Label> {
    let mut labels: Vec<_> = insight.scene.labels.iter().collect();
    dice.shuffle(&mut labels);
    labels.truncate(count);
    labels
}

fn label_names(labels: &[&Label]) -> String {
    list(&labels.iter().map(|it| &it.name).collect::<Vec<_>>(), "and")
}

fn signs(dice: &mut Dice, insight: &Insight, code: &str, symbols: &str) -> Drawn {
    let (table, labels) = (&insight.scene.signs, labels(dice, insight, code.len()));
    let signs: Vec<String> =
        code.chars().filter_map(|symbol| dice.pick(&table[&symbol]).cloned()).collect();
    let first = labels.first().map_or(&signs[0], |label| &label.name).trim_matches('\'');
    let mut drawn = Drawn::code(code, symbols)
        .showing(&signs, format!("The first, \"{first}\", gives {}", &code[..1]))
        .with("labels", label_names(&labels));
    // Examples of the rule, each for a different symbol, and none of them part of the question.
    let spare = |(symbol, all): (&char, &Vec<String>)| {
        Some((*symbol, all.iter().find(|it| !signs.contains(it))?.clone()))
    };
    let mut examples: Vec<_> = table.iter().filter_map(spare).collect();
    dice.shuffle(&mut examples);
    let slots = [("example", "example_is"), ("other", "other_is"), ("third", "third_is")];
    for ((sign_slot, symbol_slot), (symbol, sign)) in slots.into_iter().zip(examples) {
        drawn = drawn.with(sign_slot, sign).with(symbol_slot, symbol);
    }
    drawn.each =
        signs.into_iter().enumerate().map(|(nth, sign)| (sign, labels.get(nth).copied())).collect();
    drawn
}

fn false_zero(dice: &mut Dice, insight: &Insight, code: &str) -> Drawn {
    let (zero, labels) = (dice.between(2, 3), labels(dice, insight, code.len()));
    let shown: Vec<_> = code.chars().filter_map(|digit| Some(digit.to_digit(10)? + zero)).collect();
    let mut pairs: Vec<_> =
        labels.iter().zip(&shown).map(|(label, shown)| format!("{} {shown}", label.name)).collect();
    dice.shuffle(&mut pairs);
    let mut drawn = Drawn::code(code, DIGITS)
        .with("working", format!("So {} is really {}", labels[0].name, &code[..1]))
        .with("labels", label_names(&labels))
        .with("pairs", pairs.join(", "))
        .with("zero", zero.to_string())
        .with("next", (zero + 1).to_string());
    drawn.near_misses.push((joined(shown, ""), &insight.scene.reply));
    drawn
}
