//! Several commands on one line. A room does the first, and hands the rest back to the session.

use std::ops::Range;

use super::names::{Fit, best_fit};
use super::opening::Opening;
use super::parser::Parser;
use super::table::{Action, named};
use super::{candidates, command::command};
use crate::content::format::Direction;
use crate::game::event::Refusal;
use crate::mechanisms::{pattern, spiral};

/// Each always ends a command. Longer ones come before those that they hold.
const BREAKS: [&str; 9] =
    [";", "；", ", and then ", " and then ", ", then ", ". then ", " then ", ". ", "! "];
/// These also join names in a list, so they end a command only where another plainly begins.
const JOINS: [&str; 3] = [", and ", " and ", ", "];
/// How many places are tried, so that a long line stays cheap.
const MOST_CUTS: usize = 40;

/// The first command, and what follows it.
pub fn first<'l>(parser: &Parser, line: &'l str) -> (&'l str, Option<&'l str>) {
    let line = line.trim_start_matches([';', '；', ' ']);
    // A player cannot type a line break. The session puts one after an alias's text.
    let own = line.split('\n').next().unwrap_or(line);
    let cut = find_cut(parser, own).unwrap_or(own.len()..(own.len() + 1).min(line.len()));
    let rest = line[cut.end..].trim_start_matches([';', '；', ' ', '\n']);
    (line[..cut.start].trim_end(), (!rest.is_empty()).then_some(rest))
}

/// Whether it could be several things, or several commands.
pub fn has_separator(text: &str) -> bool {
    let is_at = |at: usize, mark: &str| {
        text.get(at..at + mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark))
    };
    let mut gaps = text.match_indices(|c: char| !c.is_ascii_alphanumeric());
    text.contains([',', '>', '&'])
        || gaps.any(|(at, _)| BREAKS.iter().chain(&JOINS).any(|mark| is_at(at, mark)))
}

fn find_cut(parser: &Parser, line: &str) -> Option<Range<usize>> {
    if !line.contains([' ', ';', '；']) || !has_separator(line) {
        return None;
    }
    let opening = Opening::of(line);
    let row = named(&opening.verb).map(|(command, _)| command);
    let has_words = !opening.rest.is_empty() && !opening.rest.starts_with(';');
    if has_words && row.is_some_and(|row| row.spec.takes_text()) {
        return None;
    }
    let mut cuts = cuts(parser, line, line.len() - opening.line.len());
    if row.is_some_and(|row| matches!(row.action, Action::Move(verb) if verb == pattern::PATTERN)) {
        cuts.retain(|cut| !is_a_cell(line, cut));
    }
    // A move may have lists of its own, so it takes all that it can read.
    let may_be_a_list = row.is_none_or(|row| match row.action {
        Action::Move(verb) => verb != spiral::TWIST,
        Action::Operate | Action::Ring => true,
        _ => false,
    });
    let reads = |end: usize| {
        let result = command(&mut parser.clone(), &Opening::of(&line[..end]));
        !matches!(result, Err(Refusal::Unclear(_)))
    };
    match may_be_a_list && has_words && !cuts.is_empty() {
        true if reads(line.len()) => None,
        true => cuts.iter().rfind(|cut| reads(cut.start)).or(cuts.first()).cloned(),
        false => cuts.first().cloned(),
    }
}

/// In a pattern a full stop is a cell, unless a command is spelled out after it.
fn is_a_cell(line: &str, cut: &Range<usize>) -> bool {
    let next = Opening::of(&line[cut.end..]).verb;
    &line[cut.clone()] == ". " && (next.len() < 2 || named(&next).is_none())
}

fn cuts(parser: &Parser, line: &str, from: usize) -> Vec<Range<usize>> {
    let lower = line.to_ascii_lowercase();
    let (names, mut cuts) = (names_within(parser, &lower), Vec::<Range<usize>>::new());
    for (at, _) in lower.char_indices().filter(|&(at, _)| at > from) {
        let is_passed = cuts.last().into_iter().chain(&names).any(|span| span.contains(&at));
        if is_passed || cuts.len() == MOST_CUTS {
            continue;
        }
        let span = |marks: &[&str]| {
            marks
                .iter()
                .find(|mark| lower[at..].starts_with(**mark))
                .map(|mark| at..at + mark.len())
        };
        let joined = || span(&JOINS).filter(|join| begins_a_command(parser, line, join));
        cuts.extend(span(&BREAKS).or_else(joined));
    }
    cuts
}

/// Where the line holds a name that has a separator in it, such as "St. Olaf's Door".
fn names_within(parser: &Parser, lower: &str) -> Vec<Range<usize>> {
    let (here, who) = (parser.here, parser.who);
    let things = candidates::everything(here, who, "");
    let all = [things, candidates::approaches(here, who, |_| true), candidates::seen_rooms(here)];
    let names =
        all.iter().flatten().flat_map(|it| [&it.name, &it.id]).filter(|it| has_separator(it));
    let span = |name: &String| {
        let name = name.to_ascii_lowercase();
        lower.find(&name).map(|at| at..at + name.len())
    };
    names.filter_map(span).collect()
}

fn begins_a_command(parser: &Parser, line: &str, join: &Range<usize>) -> bool {
    let (before, after) = (&line[..join.start], &line[join.end..]);
    let next = after.split([',', ';']).next().unwrap_or(after);
    let Opening { verb, rest, .. } = Opening::of(next);
    let is_known = named(&verb).is_some()
        || parser.here.tuning.other_commands.iter().any(|it| it.name == verb);
    let is_direction = |word: &str| word.parse::<Direction>().is_ok();
    let after_a_walk = before.rsplit(' ').next().is_some_and(is_direction);
    let stands_alone = after_a_walk || is_direction(&verb) || matches!(&*verb, "look" | "l" | "i");
    let things = || candidates::everything(parser.here, parser.who, next);
    is_known && (stands_alone || !rest.is_empty()) && best_fit(&things(), next) < Some(Fit::Words)
}
