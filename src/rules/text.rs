//! The one place where typed text is cleaned, and small helpers for English.

/// Removes escape sequences, control characters and direction overrides, and trims the rest.
pub fn clean(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\u{1b}' => match chars.next_if(|c| matches!(c, '[' | ']' | 'O')) {
                Some('[') => skip_control_sequence(&mut chars),
                Some(']') => skip_control_string(&mut chars),
                Some(_) => drop(chars.next_if(char::is_ascii_uppercase)),
                None => {}
            },
            '\u{9b}' => skip_control_sequence(&mut chars),
            '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => cleaned.push(' '),
            c if c.is_control() || is_invisible(c) => {}
            c => cleaned.push(c),
        }
    }
    let trimmed = cleaned.trim();
    if trimmed.len() == cleaned.len() { cleaned } else { trimmed.to_owned() }
}

/// Whether [`clean`] would keep this character as it is.
pub fn is_inert(c: char) -> bool {
    !c.is_control() && !is_invisible(c) && !matches!(c, '\u{2028}' | '\u{2029}')
}

type Chars<'a> = std::iter::Peekable<std::str::Chars<'a>>;

fn skip_control_sequence(chars: &mut Chars) {
    while chars.next_if(|c| ('!'..='?').contains(c)).is_some() {}
    chars.next_if(|c| ('@'..='~').contains(c));
}

fn skip_control_string(chars: &mut Chars) {
    if let Some('\u{1b}') = chars.find(|c| matches!(c, '\u{7}' | '\u{1b}' | '\u{9c}')) {
        chars.next_if_eq(&'\\');
    }
}

/// Joiners are kept: emoji and several scripts need them.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2066}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}')
}

/// "a", "a and b", "a, b and c", with `last` as the final joining word.
pub fn list<S: AsRef<str>>(items: &[S], last: &str) -> String {
    let mut joined = String::new();
    for (index, item) in items.iter().enumerate() {
        if index + 1 == items.len() && index > 0 {
            joined.extend([" ", last, " "]);
        } else if index > 0 {
            joined.push_str(", ");
        }
        joined.push_str(item.as_ref());
    }
    joined
}

/// "1 turn", "3 turns".
pub fn count(n: impl Into<u64>, noun: &str) -> String {
    let n = n.into();
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// "first" for 0, and "11th" for 10.
pub fn ordinal(place: usize) -> String {
    ORDINALS.get(place).map_or_else(|| format!("{}th", place + 1), |&word| word.to_owned())
}

/// 1 for "second" or "2nd".
pub fn place_of(word: &str) -> Option<usize> {
    let number =
        ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)?.parse().ok());
    ORDINALS.iter().position(|it| *it == word).or_else(|| usize::checked_sub(number?, 1))
}

/// "just now", "5 minutes ago", "2 days ago".
pub fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(length, _)| seconds >= *length);
    unit.map_or("just now".into(), |(length, unit)| {
        format!("{} ago", count(seconds / length, unit))
    })
}

pub fn capitalise(text: &str) -> String {
    let mut chars = text.chars();
    let mut capitalised = String::with_capacity(text.len());
    capitalised.extend(chars.next().into_iter().flat_map(char::to_uppercase));
    capitalised + chars.as_str()
}

/// "push" becomes "pushes", "try" becomes "tries".
pub fn third_person(verb: &str) -> String {
    match verb.strip_suffix('y') {
        _ if verb == "are" => "is".to_owned(),
        _ if verb == "have" => "has".to_owned(),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if verb.ends_with(['s', 'x', 'o']) || verb.ends_with("sh") || verb.ends_with("ch") => {
            format!("{verb}es")
        }
        _ => format!("{verb}s"),
    }
}

/// The first word, and the rest without the space between.
pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// "1 hour 5 minutes". Nothing at all is counted in `least`.
pub fn duration(seconds: u32, least: &str) -> String {
    let units = [(seconds / 3600, "hour"), (seconds / 60 % 60, "minute"), (seconds % 60, "second")];
    let parts: Vec<_> =
        units.into_iter().filter(|&(n, _)| n > 0).take(2).map(|(n, unit)| count(n, unit)).collect();
    if parts.is_empty() { count(0u32, least) } else { parts.join(" ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleaning_leaves_only_inert_text() {
        for (typed, kept) in [
            ("a\u{1b}[2Jb", "ab"),
            ("a\u{9b}31mb", "ab"),
            ("\u{1b}]8;;http://x\u{1b}\\link\u{1b}]8;;\u{7}", "link"),
            ("one\r\n[PUZZLE SOLVED]", "one  [PUZZLE SOLVED]"),
            ("\u{202e}evil\u{2066}\u{0}\u{7f}", "evil"),
            ("  café 世界 <b> ", "café 世界 <b>"),
        ] {
            assert_eq!(clean(typed), kept);
        }
    }

    #[test]
    fn english_helpers() {
        assert_eq!(list(&["a", "b", "c"], "or"), "a, b or c");
        assert_eq!(list(&["a"], "and"), "a");
        let verbs = ["try", "push", "say", "go", "tap"].map(third_person);
        assert_eq!(verbs, ["tries", "pushes", "says", "goes", "taps"]);
    }
}
