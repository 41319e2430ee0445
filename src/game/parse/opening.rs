//! A line's verb and the rest of it, however it was phrased. The server routes by this too.

use std::borrow::Cow;

use crate::rules::typing::{plain_form, tidy};
use crate::rules::vocabulary::{Meaning, PHRASES, Phrase};

const MOST_COURTESIES: usize = 3;

#[derive(Clone, Debug)]
pub struct Opening<'a> {
    /// In lower case.
    pub verb: Cow<'a, str>,
    pub rest: &'a str,
    /// The line from its verb on.
    pub line: &'a str,
    /// The whole line is one of the phrases.
    pub is_set_phrase: bool,
}

impl<'a> Opening<'a> {
    pub fn of(mut line: &'a str) -> Self {
        for _ in 0..MOST_COURTESIES {
            let plain = Self::as_typed(line);
            let phrases = PHRASES.get(&*plain.verb).into_iter().flatten();
            let mut fitting = phrases.filter_map(|it| Some((&it.meaning, after(it, plain.rest)?)));
            match fitting.next() {
                Some((Meaning::Line(meant), _)) => {
                    return Self { line, is_set_phrase: true, ..Self::as_typed(meant) };
                }
                Some((Meaning::Command(verb), rest)) => {
                    return Self { verb: verb.into(), rest, line, is_set_phrase: false };
                }
                Some((Meaning::Courtesy, rest)) => line = rest,
                None => return plain,
            }
        }
        Self::as_typed(line)
    }

    /// With no phrase looked for.
    pub fn as_typed(line: &'a str) -> Self {
        let mut chars = line.chars();
        let (sigil, marked) = (chars.next().map(plain_form), chars.as_str());
        let closed = |ends: &[char]| marked.strip_suffix(ends).unwrap_or(marked).trim();
        let (verb, rest) = match sigil {
            Some('\'') => ("say".into(), marked.trim()),
            Some('"') => ("say".into(), closed(&['"', '”'])),
            Some(':') => ("emote".into(), marked.trim()),
            Some('*') if marked.len() > 2 && marked.ends_with('*') => {
                ("emote".into(), closed(&['*']))
            }
            Some('/') if marked.starts_with(char::is_alphabetic) => word(marked),
            _ => word(line),
        };
        Self { verb, rest, line, is_set_phrase: false }
    }
}

/// The first word as it is looked up, and what follows it.
fn word(text: &str) -> (Cow<'_, str>, &str) {
    let end = text.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(text.len());
    let (word, rest) =
        (&text[..end], text[end..].trim_start_matches(|c: char| c.is_whitespace() && c != '\n'));
    if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return (word.into(), rest);
    }
    let plain = tidy(word.strip_suffix([':', '：']).unwrap_or(word)).to_lowercase();
    (plain.replace('\'', "").into(), rest)
}

/// What is left after a phrase's later words, if they fit and what is left suits its meaning.
fn after<'a>(phrase: &Phrase, mut rest: &'a str) -> Option<&'a str> {
    for wanted in &phrase.words[1..] {
        let (next, later) = word(rest);
        rest = (next == *wanted).then_some(later)?;
    }
    let is_all = without_courtesy(rest).is_empty() || rest.starts_with([';', '\n']);
    match phrase.meaning {
        Meaning::Line(_) => {
            (without_courtesy(rest).is_empty() || rest.chars().all(is_emoji)).then_some("")
        }
        Meaning::Command(_) | Meaning::Courtesy => (!is_all).then_some(rest),
    }
}

/// What follows a verb, with nothing that a keyboard or good manners added to it.
pub fn without_courtesy(text: &str) -> Cow<'_, str> {
    const CLOSINGS: [&str; 5] = ["please", "pls", "plz", "now", "again"];
    let text = tidy(if text.is_ascii() { text } else { without_emoji(text) });
    let (before, last) = text.rsplit_once(' ').unwrap_or(("", &text));
    let is_closing = CLOSINGS.iter().any(|word| word.eq_ignore_ascii_case(last));
    match is_closing {
        true => tidy(before).into_owned().into(),
        false => text,
    }
}

fn is_emoji(c: char) -> bool {
    matches!(c, ' ' | '\u{200d}' | '\u{2600}'..='\u{27bf}' | '\u{fe0f}' | '\u{1f300}'..='\u{1faff}')
}

/// Those at the end, unless they are all that there is.
fn without_emoji(text: &str) -> &str {
    Some(text.trim_end_matches(is_emoji)).filter(|it| !it.is_empty()).unwrap_or(text)
}
