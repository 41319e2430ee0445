//! The named parts of a mechanism: finding the one a player means, and listing them fairly.

use super::flaws::Flaws;
use crate::rules::spelling::squash;

const ARTICLES: &[&str] = &["the", "a", "an"];
const JOINERS: &[&str] =
    &["the", "a", "an", "and", "then", "with", "to", "is", "-", "->", ">", ":"];
const LIST_MARKS: [char; 3] = [',', ';', '='];
const LONGEST_NAME: usize = 40;

fn words(text: &str) -> Vec<String> {
    let split = text.split(|c: char| c.is_whitespace() || matches!(c, '-' | '_'));
    split.map(squash).filter(|word| !word.is_empty()).collect()
}

fn only(mut found: impl Iterator<Item = usize>) -> Option<usize> {
    found.next().filter(|_| found.next().is_none())
}

fn position(names: &[String], test: impl Fn(&str) -> bool) -> Option<usize> {
    only((0..names.len()).filter(|&index| test(&names[index])))
}

/// The name that `typed` spells in full, whatever its case and punctuation.
pub fn exact(typed: &str, names: &[String]) -> Option<usize> {
    let (lower, squashed) = (typed.trim().to_lowercase(), squash(typed));
    position(names, |name| name.trim().to_lowercase() == lower)
        .or_else(|| position(names, |name| !squashed.is_empty() && squash(name) == squashed))
        .or_else(|| position(names, |name| deunicode::deunicode(name).trim() == lower))
}

/// The one name of which `typed` is some words, or their beginnings.
fn shortened(typed: &str, names: &[String]) -> Option<usize> {
    let mut typed = words(typed);
    typed.retain(|word| !ARTICLES.contains(&word.as_str()));
    let covers = |name: &str, fits: fn(&str, &str) -> bool| {
        let name = words(name);
        !typed.is_empty() && typed.iter().all(|word| name.iter().any(|own| fits(own, word)))
    };
    position(names, |name| covers(name, |own, word| own == word)).or_else(|| {
        position(names, |name| covers(name, |own, word| word.len() > 1 && own.starts_with(word)))
    })
}

/// The one name that stands among other words, as "tin" does in "the tin bell".
fn contained(typed: &str, names: &[String]) -> Option<usize> {
    let typed = words(typed);
    let within = |outer: &[String], inner: &[String]| {
        !inner.is_empty() && outer.windows(inner.len()).any(|window| window == inner)
    };
    let found: Vec<_> = names
        .iter()
        .map(|name| words(name))
        .enumerate()
        .filter(|(_, name)| within(&typed, name))
        .collect();
    // "iron wheel" names that part, even if another is called "iron".
    let widest =
        found.iter().filter(|(_, name)| found.iter().all(|(_, other)| within(name, other)));
    only(widest.map(|(index, _)| *index))
}

/// The one name that `typed` can mean.
pub fn find(typed: &str, names: &[String]) -> Option<usize> {
    exact(typed, names).or_else(|| contained(typed, names)).or_else(|| shortened(typed, names))
}

/// Reads several names, with or without commas, taking each from the next of `lists` in turn.
pub fn find_each(typed: &str, lists: &[&[String]]) -> Option<Vec<usize>> {
    const MOST_WORDS: usize = 8;
    const MOST_NAMES: usize = 32;
    let mut found = Vec::new();
    for piece in typed.split(LIST_MARKS) {
        let piece: Vec<_> = piece.split_whitespace().collect();
        let mut rest = piece.as_slice();
        while let Some(first) = rest.first() {
            let names =
                lists.get(found.len() % lists.len().max(1)).filter(|_| found.len() < MOST_NAMES)?;
            let longest = |finder: fn(&str, &[String]) -> Option<usize>| {
                let mut lengths = (1..=rest.len().min(MOST_WORDS)).rev();
                lengths.find_map(|length| Some((finder(&rest[..length].join(" "), names)?, length)))
            };
            let whole = longest(exact);
            if whole.is_none() && JOINERS.contains(&first.to_lowercase().as_str()) {
                rest = &rest[1..];
                continue;
            }
            let (index, length) = whole.or_else(|| longest(shortened))?;
            found.push(index);
            rest = &rest[length..];
        }
    }
    Some(found)
}

/// An order in which to show `names`, as indexes. It is steady, and it shows the first
/// `answer` names neither in their own order nor in the reverse. Two have no other order, and
/// avoiding either would give the answer away, so theirs hangs on the names alone.
pub fn fair_order(names: &[String], answer: usize) -> Vec<usize> {
    let mut order: Vec<_> = (0..names.len()).collect();
    for salt in 0..64 {
        order.sort_by_key(|&index| scramble(&names[index], salt));
        let shown = order.iter().filter(|&&index| index < answer);
        if answer <= 2 || !(shown.clone().is_sorted() || shown.rev().is_sorted()) {
            break;
        }
    }
    order
}

/// `names` in their [`fair_order`].
pub fn fairly(names: &[String], answer: usize) -> Vec<String> {
    pick(names, &fair_order(names, answer))
}

pub fn pick(names: &[String], indexes: &[usize]) -> Vec<String> {
    indexes.iter().filter_map(|&index| names.get(index).cloned()).collect()
}

fn scramble(name: &str, salt: u64) -> u64 {
    name.bytes().fold(salt, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    })
}

/// Reports names that a player could not type, or could not tell apart.
pub fn check(flaws: &mut Flaws, field: &'static str, names: &[String]) {
    for (index, name) in names.iter().enumerate() {
        let same = |other: &String| other.trim().to_lowercase() == name.trim().to_lowercase();
        if name.trim().is_empty() {
            flaws.add(field, format!("{field} has an empty name; give it a word to type"));
        } else if name.chars().count() > LONGEST_NAME || name.split_whitespace().count() > 8 {
            flaws.add(field, format!("\"{name}\" is too long to type; use at most {LONGEST_NAME} characters and 8 words"));
        } else if name.contains(LIST_MARKS) || name.contains(|c: char| c == '`' || c.is_control()) {
            flaws.add(
                field,
                format!("{name:?} cannot be typed as a name; leave out , ; = ` and line breaks"),
            );
        } else if names[..index].iter().any(same) {
            flaws.add(field, format!("two names read as \"{name}\"; spell them differently"));
        }
    }
}

/// Splits `a +2`, `a+2`, `a down 2` or `ring 3 by 2 notches left` into a name and an amount.
pub fn turning(typed: &str) -> Option<(String, i32)> {
    const FORWARD: &[&str] = &["+", "up", "open", "right", "clockwise", "cw"];
    const BACK: &[&str] =
        &["-", "down", "close", "left", "back", "anticlockwise", "counterclockwise", "ccw"];
    let mut spaced = typed.to_lowercase().replace(['−', '–'], "-").replace(',', " ");
    let digits = spaced.trim_end().trim_end_matches(|c: char| c.is_ascii_digit()).len();
    if spaced[..digits].ends_with(['+', '-']) {
        spaced.insert(digits, ' ');
        spaced.insert(digits - 1, ' ');
    }
    let mut words: Vec<_> = spaced.split_whitespace().collect();
    let (mut sign, mut amount) = (None, None);
    while let [_, .., last] = words[..] {
        let number = last.parse::<i16>().ok().filter(|_| amount.is_none());
        // In `ring 2 left`, the number is the name's.
        let names_it = sign.is_some() && words.len() == 2 && matches!(words[0], "ring" | "valve");
        match last {
            "by" | "notch" | "notches" => {}
            _ if sign.is_none() && FORWARD.contains(&last) => sign = Some(1),
            _ if sign.is_none() && BACK.contains(&last) => sign = Some(-1),
            _ if number.is_some() && !names_it => amount = number,
            _ => break,
        }
        words.pop();
    }
    let amount = i32::from(amount.or(sign.map(|_| 1))?) * sign.unwrap_or(1);
    Some((words.join(" "), amount))
}
