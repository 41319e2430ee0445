//! An author's tables and drawings: with their spacing kept, or read aloud.

use super::page::Page;
use super::style::Style;
use crate::mechanisms::punctuation::spoken;

/// A shorter row of dots or dashes may be Morse.
const SHORTEST_RULE: usize = 6;
/// Beside a long leader, a short one is no Morse.
const SHORTEST_LEADER: usize = 2;
const LEADERS: [&str; 7] = ["dot", "dash", "underscore", "equals", "tilde", "·", "…"];
/// The most symbols in a motif, and how often one must come to be counted instead of spelled out.
const LONGEST_MOTIF: usize = 5;
const FEWEST_REPEATS: usize = 4;
const BOX: &str = "empty-box";

pub fn write(page: &mut Page, style: Style, lines: &[&str]) {
    if !page.profile.reader {
        return lines.iter().for_each(|line| page.unwrapped(style, line));
    }
    let rows: Vec<_> = lines.iter().map(|line| cells(line)).collect();
    let has_leaders = rows.iter().flatten().any(|cell| leader(cell, SHORTEST_RULE).is_some());
    let shortest = if has_leaders { SHORTEST_LEADER } else { SHORTEST_RULE };
    for row in &rows {
        page.end();
        for (index, word) in aloud(row, shortest).split_whitespace().enumerate() {
            page.space(usize::from(index > 0)).piece(style, word);
        }
        page.end();
    }
}

/// A word, or the name of one symbol.
#[derive(PartialEq)]
struct Token {
    text: String,
    is_symbol: bool,
}

/// A row's columns, without their frame.
fn cells(line: &str) -> Vec<Vec<Token>> {
    let is_frame = |c: char| ('\u{2500}'..='\u{257f}').contains(&c);
    let has_words = line.contains(char::is_alphanumeric);
    let line = line.trim().replace("[ ]", "[]");
    if line.len() >= SHORTEST_RULE && line.chars().all(|c| "+-=_".contains(c)) {
        return Vec::new();
    }
    let cells = line.split(|c| is_frame(c) || (c == '|' && has_words));
    let cells = cells.flat_map(|it| it.split("  "));
    let cells = cells.map(|it| it.split_whitespace().flat_map(tokens).collect::<Vec<_>>());
    cells.filter(|it| !it.is_empty()).collect()
}

fn tokens(word: &str) -> Vec<Token> {
    let symbol = |text: &str| Token { text: text.to_owned(), is_symbol: true };
    if word.chars().all(|c| c.is_ascii_punctuation()) {
        spoken(word).replace("left-bracket right-bracket", BOX).split(' ').map(symbol).collect()
    } else if word.chars().all(|c| matches!(c, '·' | '…')) {
        word.chars().map(|c| symbol(&c.to_string())).collect()
    } else if let Some((label, rest)) = word.split_once(&".".repeat(SHORTEST_RULE))
        && is_label(label)
    {
        let dots = word.len() - label.len() - rest.trim_start_matches('.').len();
        let parts = [label, &word[label.len()..][..dots], &word[label.len() + dots..]];
        parts.into_iter().filter(|it| !it.is_empty()).flat_map(tokens).collect()
    } else {
        vec![Token { text: word.to_owned(), is_symbol: false }]
    }
}

/// "TEA" is one. The "XX" of a grid's row is not.
fn is_label(text: &str) -> bool {
    let mut letters = text.chars().filter(|c| c.is_alphanumeric());
    letters.next().is_some_and(|first| letters.any(|c| c != first))
}

fn repeats<T: PartialEq>(all: &[T], length: usize) -> usize {
    all.chunks_exact(length).take_while(|&it| it == &all[..length]).count()
}

/// What stands before and after the first run that only leads the eye from a label to its value.
fn leader(cell: &[Token], shortest: usize) -> Option<(&[Token], &[Token])> {
    (1..cell.len()).find_map(|at| {
        let (before, run) = cell.split_at(at);
        let (label, first) = (&before[at - 1], &run[0]);
        let may_lead = first.is_symbol && LEADERS.contains(&&*first.text);
        (may_lead && !label.is_symbol && is_label(&label.text)).then_some(())?;
        let (run, after) = run.split_at(repeats(run, 1));
        (run.len() >= shortest && !after.first()?.is_symbol).then_some((before, after))
    })
}

/// A row, with a pause between its columns.
fn aloud(mut row: &[Vec<Token>], shortest_leader: usize) -> String {
    let mut told = Vec::new();
    while let [cell, ..] = row {
        let (mut cell, times) = (&cell[..], repeats(row, 1));
        if times >= FEWEST_REPEATS && cell.iter().all(|it| it.is_symbol) {
            told.push(format!("{} {times} times", joined(cell)));
            row = &row[times..];
            continue;
        }
        while let Some((label, value)) = leader(cell, shortest_leader) {
            told.extend(phrases(label));
            cell = value;
        }
        told.extend(phrases(cell));
        row = &row[1..];
    }
    told.join(", ")
}

/// What repeats is said once, with its count, so that no clue is lost.
fn phrases(cell: &[Token]) -> Vec<String> {
    let (mut told, mut from, mut at) = (Vec::new(), 0, 0);
    while at < cell.len() {
        let Some((motif, times)) = motif(&cell[at..]) else {
            at += 1;
            continue;
        };
        told.extend([joined(&cell[from..at]), format!("{} {times} times", joined(motif))]);
        at += motif.len() * times;
        from = at;
    }
    told.push(joined(&cell[from..]));
    told.retain(|it| !it.is_empty());
    told
}

/// The symbols that these begin with over and over, and how often.
fn motif(tokens: &[Token]) -> Option<(&[Token], usize)> {
    (1..=LONGEST_MOTIF).find_map(|length| {
        let motif = tokens.get(..length).filter(|it| it.iter().all(|it| it.is_symbol))?;
        let fewest = match motif {
            [only] if only.text == BOX => 2,
            [_] => SHORTEST_RULE,
            _ => FEWEST_REPEATS,
        };
        Some((motif, repeats(tokens, length))).filter(|&(_, times)| times >= fewest)
    })
}

fn joined(tokens: &[Token]) -> String {
    tokens.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" ")
}
