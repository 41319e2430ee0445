//! How well typed words fit the names of things.

use std::cell::OnceCell;

use crate::game::event::NearMiss;
use crate::game::state::{Candidate, Question, Target};
use crate::rules::names;
use crate::rules::spelling::nearest;
use crate::rules::text::place_of;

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
    let mut all = every_word(text);
    if !all.iter().all(|word| is_filler(word)) {
        all.retain(|word| !is_filler(word));
    }
    all
}

/// The same, with its articles.
pub fn every_word(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode_with_tofu_cow(text, " ");
    let spelled = |word: &str| {
        let mut word = word.to_ascii_lowercase();
        word.retain(|c| c != '\'');
        word
    };
    let all = plain.split(|c: char| !c.is_ascii_alphanumeric() && c != '\'');
    all.map(spelled).filter(|word| !word.is_empty()).collect()
}

pub fn is_filler(word: &str) -> bool {
    FILLERS.contains(&word)
}

/// Splits at the last whole `word`, in any case.
pub fn split_at_word<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let is_it = |run: &[u8]| matches!(run, [b' ', it @ .., b' '] if it.eq_ignore_ascii_case(word.as_bytes()));
    let place = text.as_bytes().windows(word.len() + 2).rposition(is_it)?;
    Some((text[..place].trim(), text[place + word.len() + 2..].trim()))
}

/// Splits at the first of these words that it has.
pub fn split_at_any<'t>(text: &'t str, words: &[&str]) -> Option<(&'t str, &'t str)> {
    words.iter().find_map(|word| split_at_word(text, word))
}

/// The entries of "rope, lamp and hat", or of "first tin then lead".
pub fn list_of(text: &str) -> Vec<&str> {
    const JOINERS: [&str; 8] = ["and", "then", "&", "->", ">", "next", "finally", "lastly"];
    let mut entries = Vec::new();
    for piece in text.split([',', ';']) {
        let (mut start, mut at) = (0, 0);
        for word in piece.split(' ') {
            if JOINERS.iter().any(|it| it.eq_ignore_ascii_case(word)) {
                entries.push(piece[start..at].trim());
                start = at + word.len();
            }
            at += word.len() + 1;
        }
        entries.push(piece[start..].trim());
    }
    entries.retain(|entry| !entry.is_empty());
    entries
}

/// "key" for "the key up", and "door" for "down the door".
pub fn without_particles(text: &str) -> &str {
    const PARTICLES: [&str; 12] = [
        "up", "down", "open", "out", "away", "back", "over", "into", "thru", "past", "apart", "one",
    ];
    let is_particle = |word: &str| PARTICLES.iter().any(|it| it.eq_ignore_ascii_case(word));
    let text = text.rsplit_once(' ').filter(|(_, last)| is_particle(last)).map_or(text, |it| it.0);
    text.split_once(' ').filter(|(first, _)| is_particle(first)).map_or(text, |it| it.1)
}

/// "second lever", "2.lever", "lever 2" or "last lever", among those that the name fits.
pub fn by_place(candidates: &[Candidate], text: &str) -> Option<Candidate> {
    candidates.first()?;
    let mut typed = words(text);
    let numbered = |word: &String| word.parse::<usize>().ok()?.checked_sub(1);
    let (first, last) = (typed.first()?, typed.last()?);
    let dotted = numbered(first).filter(|_| text.starts_with(&format!("{first}.")));
    let leading = place_of(first).or(dotted).or((first == "last").then_some(usize::MAX));
    let place = leading.or_else(|| numbered(last))?;
    typed.remove(if leading.is_some() { 0 } else { typed.len() - 1 });
    let fit = |it: &Candidate| {
        Some((fit(it, "", &typed).filter(|_| !typed.is_empty())?, weight(&it.target)))
    };
    let top = candidates.iter().filter_map(fit).max()?;
    let mut fitting: Vec<_> = candidates.iter().filter(|it| fit(it) == Some(top)).collect();
    fitting.dedup_by(|a, b| a.target == b.target);
    let is_counted = fitting.len() > 1 || leading.is_some();
    let found = if place == usize::MAX { fitting.last() } else { fitting.get(place) };
    found.filter(|_| is_counted).copied().cloned()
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

/// Those that fit it, besides its name's.
fn other_words(candidate: &Candidate) -> Vec<String> {
    std::iter::once(&candidate.id).chain(&candidate.keywords).flat_map(|text| words(text)).collect()
}

fn fit(candidate: &Candidate, text: &str, typed: &[String]) -> Option<Fit> {
    if typed.is_empty() && text != candidate.id {
        return None;
    }
    if !candidate.id.is_empty() && text.eq_ignore_ascii_case(&candidate.id) {
        return Some(Fit::Id);
    }
    // Two names in another script may be romanised alike.
    if !text.is_ascii() && names::same(text, &candidate.name) {
        return Some(Fit::Id);
    }
    let (name, known) = (words(&candidate.name), OnceCell::new());
    let each = |fits: &dyn Fn(&str, &str) -> bool| {
        let others = || known.get_or_init(|| other_words(candidate));
        typed.iter().all(|word| {
            name.iter().any(|own| fits(word, own)) || others().iter().any(|own| fits(word, own))
        })
    };
    // "oat cake" is the Oatcake.
    if typed == name || typed.len() > 1 && name.last() == Some(&typed.concat()) {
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

/// A thing's own name counts for more than another's keyword. An approach's does not, since its
/// keywords are its puzzle's name.
fn is_called(candidate: &Candidate, typed: &[String]) -> bool {
    let name = words(&candidate.name);
    !matches!(candidate.target, Target::Puzzle(_) | Target::Object(_) | Target::Item(_))
        || typed.iter().all(|word| name.iter().any(|own| same_word(word, own)))
}

/// The candidates that fit best, and how well.
pub fn best(candidates: &[Candidate], text: &str) -> Option<(Fit, Vec<Candidate>)> {
    candidates.first()?;
    let (text, typed) = (text.trim(), words(text));
    let rank =
        |it: &Candidate| Some((fit(it, text, &typed)?, weight(&it.target), is_called(it, &typed)));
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
        let known = [words(&candidate.name), other_words(candidate)].concat();
        let known = || known.iter().map(String::as_str);
        typed.iter().any(|word| word.len() > 2 && nearest(word, known()).is_some())
    };
    candidates.iter().find(is_close).map(|candidate| NearMiss::Name(candidate.name.clone()))
}

/// The option that a line picks: by number, by place, or by a word of its name.
pub fn answer(question: &Question, line: &str) -> Option<Target> {
    if let Some(named) = by_place(&question.options, line) {
        return Some(named.target);
    }
    if let Some((Fit::Id, only)) = best(&question.options, line).filter(|_| !line.is_ascii()) {
        return Some(only.first()?.target.clone());
    }
    let mut typed = words(line);
    if typed.len() > 1 {
        typed.retain(|word| word != "one");
    }
    let line = typed.join(" ");
    let place = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    if let Some(place) = place.or_else(|| place_of(&line)) {
        return question.options.get(place).map(|option| option.target.clone());
    }
    match best(&question.options, &line)?.1.as_slice() {
        [only] => Some(only.target.clone()),
        _ => None,
    }
}
