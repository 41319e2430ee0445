//! Which lines of an author's text keep their spacing. `web/public/js/ui/spaced.js` finds the same ones.

const STOPS: [char; 5] = ['.', '!', '?', ':', '…'];
const CLOSERS: [char; 6] = ['"', '\'', '”', '’', ')', '`'];

pub enum Part<'a> {
    Prose(&'a str),
    Preformatted(&'a [&'a str]),
}

/// A fence that is never closed is prose.
pub fn parts<'a>(mut lines: &'a [&'a str]) -> Vec<Part<'a>> {
    let is_fence = |line: &&str| line.trim() == "```";
    let mut parts = Vec::new();
    while let [first, rest @ ..] = lines {
        if is_fence(first)
            && let Some(end) = rest.iter().position(is_fence)
        {
            parts.push(Part::Preformatted(&rest[..end]));
            lines = &rest[end + 1..];
            continue;
        }
        let length = lines.iter().take_while(|it| !it.trim().is_empty() && !is_fence(it)).count();
        let (paragraph, rest) = lines.split_at(length.max(1));
        if length > 1 && is_laid_out(paragraph) {
            parts.push(Part::Preformatted(paragraph));
        } else {
            parts.extend(paragraph.iter().map(|line| Part::Prose(line)));
        }
        lines = rest;
    }
    parts
}

/// Prose may be indented too, and may have two spaces between its sentences.
fn is_laid_out(paragraph: &[&str]) -> bool {
    let any = |test: fn(&str) -> bool| paragraph.iter().any(|line| test(line));
    any(has_columns) || any(|line| line.starts_with("  ")) && !any(has_phrase)
}

fn has_columns(line: &str) -> bool {
    let line = line.trim();
    line.contains("   ") || !line.rsplit("  ").skip(1).all(ends_sentence)
}

fn ends_sentence(text: &str) -> bool {
    let words = text.trim_end_matches(|c| STOPS.contains(&c) || CLOSERS.contains(&c));
    words.ends_with(char::is_alphanumeric) && text[words.len()..].contains(STOPS)
}

/// Two words in a row, of two letters or more.
fn has_phrase(line: &str) -> bool {
    let is_join = |it: &[char]| it[2] == ' ' && [0, 1, 3, 4].iter().all(|&n| it[n].is_alphabetic());
    Vec::from_iter(line.chars()).windows(5).any(is_join)
}
