//! An answer as the words that count in it.

use unicode_normalization::UnicodeNormalization;

use super::Accents;
use crate::rules::typing::is_selector;

/// Makes an emoji of the digit before it.
const KEYCAP: char = '\u{20e3}';

/// Dropped from the front of an answer, so long as something is left.
const LEAD_INS: &[&str] = &[
    "is it",
    "it is",
    "its",
    "is the answer",
    "answer is",
    "could it be",
    "it must be",
    "i think",
    "i guess",
    "i say",
    "maybe",
    "perhaps",
    "are you",
    "you are",
    "youre",
    "i am",
    "are they",
    "they are",
    "she is",
    "he is",
    "is she",
    "is he",
    "her name is",
    "his name is",
    "name is",
    "called",
    "named",
    "that is",
    "thats",
    "the",
    "a",
    "an",
    "my",
    "your",
];

/// Lower case. Other scripts keep their own letters.
fn fold(text: &str, accents: Accents) -> Vec<char> {
    let mut folded = String::new();
    for c in text.replace('´', "'").nfkd().flat_map(char::to_lowercase) {
        match c {
            _ if is_selector(c) || c == KEYCAP => {}
            '\u{df}'..='\u{24f}' | '\u{300}'..='\u{36f}' if accents == Accents::Exact => {
                folded.push(c)
            }
            '♯' => folded.push('#'),
            '\u{300}'..='\u{36f}' | '\'' | '’' | '‘' | 'ʼ' | '`' => {}
            '&' => folded.push_str(" and "),
            '\u{2010}'..='\u{2015}' | '−' => folded.push('-'),
            '⁄' => folded.push('/'),
            'ς' => folded.push('σ'),
            '\u{df}'..='\u{24f}' if c.is_alphabetic() => {
                folded.extend(deunicode::deunicode_char(c))
            }
            _ => folded.push(c),
        }
    }
    match accents {
        Accents::Exact => folded.nfc().collect(),
        Accents::Ignored => folded.chars().collect(),
    }
}

/// Punctuation separates words, except where it is part of a number, or of a name such as C++.
pub fn words(text: &str, accents: Accents) -> Vec<String> {
    let chars = fold(text, accents);
    let digit = |index: usize| chars.get(index).is_some_and(char::is_ascii_digit);
    let mut spaced = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let before = index.checked_sub(1).map_or(' ', |previous| chars[previous]);
        let inside = before.is_ascii_digit() && digit(index + 1);
        let leads = !before.is_alphanumeric() && before != '.' && digit(index + 1);
        let ends_name = (before.is_alphabetic() || spaced.ends_with(['#', '+']))
            && chars.get(index + 1).is_none_or(|&next| c != '+' || !next.is_alphanumeric());
        match c {
            '#' | '+' | '♭' if ends_name => spaced.push(c),
            ',' if inside && digit(index + 2) && digit(index + 3) && !digit(index + 4) => {}
            '.' | '/' | ':' | '+' if inside => spaced.push(c),
            '.' if leads => spaced.push_str("0."),
            '-' if leads => spaced.push_str(" -"),
            _ if c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c) => {
                spaced.push(c)
            }
            _ => spaced.push(' '),
        }
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

pub fn without_padding(mut words: &[String]) -> Vec<String> {
    // In "a b c", the "a" is a letter.
    let spelled = words.iter().all(|word| word.chars().count() == 1);
    let lead_in = |words: &[String]| {
        LEAD_INS.iter().find_map(|phrase| {
            let length = phrase.split(' ').count();
            (words.len() > length && phrase.split(' ').eq(&words[..length])).then_some(length)
        })
    };
    while let Some(length) = lead_in(words).filter(|_| !spelled) {
        words = &words[length..];
    }
    let kept = |&(index, word): &(usize, &String)| {
        spelled || index + 1 == words.len() || !matches!(word.as_str(), "the" | "a" | "an")
    };
    words.iter().enumerate().filter(kept).map(|(_, word)| word.clone()).collect()
}

/// "hour glass" is "hourglass", but "1 5" is not "15".
pub fn run_together(words: &[String]) -> String {
    let mut joined = String::new();
    for word in words {
        if joined.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            joined.push(' ');
        }
        joined.push_str(word);
    }
    joined
}

/// An emoji, an arrow or a shape. A skin tone makes no other picture.
pub fn is_picture(c: char) -> bool {
    !matches!(c, '♭' | '♯' | '−' | '\u{1f3fb}'..='\u{1f3ff}')
        && !c.is_alphanumeric()
        && matches!(c, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}')
}

/// Run together, with a musical note spelled one way.
pub fn as_note(words: &[String]) -> String {
    let joined = run_together(words);
    match joined.split_at_checked(1) {
        Some((note @ ("a" | "b" | "c" | "d" | "e" | "f" | "g"), rest)) => {
            let respelled = [("sharp", "#"), ("flat", "b"), ("♭", "b")]
                .into_iter()
                .find_map(|(name, sign)| Some(format!("{note}{sign}{}", rest.strip_prefix(name)?)));
            respelled.unwrap_or(joined)
        }
        _ => joined,
    }
}
