//! How well typed words fit the names of things.

use crate::game::event::NearMiss;
use crate::game::state::{Candidate, Question, Target};
use crate::rules::spelling::nearest;

/// How well typed words fit a candidate; greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Each begins one of its words.
    Abbreviated,
    /// Each is one of its words.
    Words,
    WholeName,
    Id,
}

const FILLERS: [&str; 14] = [
    "the", "a", "an", "my", "some", "this", "that", "at", "to", "with", "of", "on", "in", "through",
];

/// The lower-case ASCII words of a text, without articles unless that would leave none.
pub fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let all = || plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let telling: Vec<_> = all().filter(|word| !FILLERS.contains(word)).map(str::to_owned).collect();
    if telling.is_empty() { all().map(str::to_owned).collect() } else { telling }
}

/// Splits at the last whole `word`, in any case.
pub fn split_at_word<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let place = text.to_ascii_lowercase().rfind(&format!(" {word} "))?;
    Some((text[..place].trim(), text[place + word.len() + 2..].trim()))
}

/// What comes before the last whole `word`, or all of it.
pub fn before_word<'t>(text: &'t str, word: &str) -> &'t str {
    split_at_word(text, word).map_or(text, |(before, _)| before)
}

/// Whether two words differ at most as singular and plural.
pub fn same_word(a: &str, b: &str) -> bool {
    let plural_of = |long: &str, short: &str| {
        short.len() > 2 && matches!(long.strip_prefix(short), Some("s" | "es"))
    };
    a == b || plural_of(a, b) || plural_of(b, a)
}

pub fn is_pronoun(text: &str) -> bool {
    ["it", "them", "him", "her", "that", "this"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

fn vocabulary(candidate: &Candidate) -> Vec<String> {
    let texts = [&candidate.name, &candidate.id].into_iter().chain(&candidate.keywords);
    texts.flat_map(|text| words(text)).collect()
}

fn fit(candidate: &Candidate, text: &str, typed: &[String]) -> Option<Fit> {
    if typed.is_empty() && text != candidate.id {
        return None;
    }
    if !candidate.id.is_empty() && text.eq_ignore_ascii_case(&candidate.id) {
        return Some(Fit::Id);
    }
    let known = vocabulary(candidate);
    let each = |fits: &dyn Fn(&str, &str) -> bool| {
        typed.iter().all(|word| known.iter().any(|own| fits(word, own)))
    };
    if typed == words(&candidate.name) {
        Some(Fit::WholeName)
    } else if each(&same_word) {
        Some(Fit::Words)
    } else if each(&|word, own| same_word(word, own) || word.len() > 1 && own.starts_with(word)) {
        Some(Fit::Abbreviated)
    } else {
        None
    }
}

/// Of two that fit as well, whole things come before scenery, and scenery before parts.
fn weight(target: &Target) -> u8 {
    match target {
        Target::Part(..) => 0,
        Target::Detail(_) | Target::MultiPart(_) => 1,
        _ => 2,
    }
}

/// The candidates that fit best, and how well.
pub fn best(candidates: &[Candidate], text: &str) -> Option<(Fit, Vec<Candidate>)> {
    let (text, typed) = (text.trim(), words(text));
    let rank = |it: &Candidate| Some((fit(it, text, &typed)?, weight(&it.target)));
    let ranks: Vec<_> = candidates.iter().map(rank).collect();
    let top = ranks.iter().copied().max().flatten()?;
    let mut fitting: Vec<Candidate> = Vec::new();
    for (candidate, _) in candidates.iter().zip(ranks).filter(|(_, rank)| *rank == Some(top)) {
        if fitting.iter().all(|other| other.target != candidate.target) {
            fitting.push(candidate.clone());
        }
    }
    Some((top.0, fitting))
}

pub fn best_fit(candidates: &[Candidate], text: &str) -> Option<Fit> {
    best(candidates, text).map(|(fit, _)| fit)
}

/// What to offer for a name that fits nothing.
pub fn near_miss(candidates: &[Candidate], text: &str) -> Option<NearMiss> {
    if is_pronoun(text) {
        return Some(NearMiss::Pronoun);
    }
    let typed = words(text);
    let is_close = |candidate: &&Candidate| {
        let known = vocabulary(candidate);
        let known = || known.iter().map(String::as_str);
        typed.iter().any(|word| word.len() > 2 && nearest(word, known()).is_some())
    };
    candidates.iter().find(is_close).map(|candidate| NearMiss::Name(candidate.name.clone()))
}

/// The option that a line picks: by number, by place, or by a word of its name.
pub fn answer(question: &Question, line: &str) -> Option<Target> {
    const PLACES: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
    let mut typed = words(line);
    if typed.len() > 1 {
        typed.retain(|word| word != "one");
    }
    let line = typed.join(" ");
    let place = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    if let Some(place) = place.or_else(|| PLACES.iter().position(|word| *word == line)) {
        return question.options.get(place).map(|option| option.target.clone());
    }
    match best(&question.options, &line)?.1.as_slice() {
        [only] => Some(only.target.clone()),
        _ => None,
    }
}
