//! A puzzle, the menu of its approaches, and a roll.

use super::boards;
use crate::game::view::{ApproachView, PuzzleView, RollView};
use crate::render::page::{Page, columns};
use crate::render::style::Style;
use crate::render::{lists, words};
use crate::rules::odds::{RollResult, SUCCESS_FACE};

pub fn puzzle(page: &mut Page, puzzle: &PuzzleView) {
    page.title(&puzzle.name).say(&puzzle.description).media(&puzzle.media).gap();
    let (style, status) = words::status(puzzle.status);
    page.label("Status").phrase(style, status);
    if !puzzle.plain {
        let stars = page.stars(puzzle.difficulty, 5);
        page.space(3).piece(Style::Strong, "Difficulty: ").piece(Style::Warning, &stars);
    }
    if let Some((label, kind)) = words::kind(puzzle) {
        page.space(3).piece(Style::Strong, label).plain(kind);
    }
    lists::standing(page, puzzle);
    if let Some(board) = &puzzle.board {
        boards::progress(page, board);
        boards::board(page.gap(), board);
    }
    lists::findings(page, puzzle);
}

pub fn menu(page: &mut Page, puzzle: &PuzzleView) {
    page.title(&puzzle.name).say(puzzle.status_note.as_deref().unwrap_or_default());
    let names = puzzle.approaches.iter().map(|approach| columns(&page.inert(&approach.name)));
    // The odds stand in a column, where there is room for one.
    let odds = Some(names.max().unwrap_or(0) + 7).filter(|column| column + 24 <= page.room());
    for each in &puzzle.approaches {
        approach(page, each, odds);
    }
    page.gap().say(puzzle.usage.as_deref().unwrap_or_default());
    if !puzzle.approaches.is_empty() {
        page.say(words::MENU_USAGE);
    }
}

fn approach(page: &mut Page, approach: &ApproachView, odds_column: Option<usize>) {
    page.indent(0, 4).piece(Style::Command, &format!("{:>2}.", approach.number)).space(1);
    page.text(Style::Strong, &approach.name);
    page.space(odds_column.map_or(0, |column| column.saturating_sub(page.column())).max(1));
    let attribute = approach.attribute.name();
    page.plain(attribute).space(odds_column.map_or(1, |_| 11usize.saturating_sub(attribute.len())));
    let odds = match approach.chance {
        60.. => Style::Good,
        25.. => Style::Warning,
        _ => Style::Bad,
    };
    page.plain(&format!("DC {}  ", approach.dc)).piece(odds, &format!("{}%", approach.chance));
    page.indent(4, 4);
    for (index, (style, term)) in words::terms(approach).iter().enumerate() {
        if index > 0 {
            page.piece(Style::Faint, page.glyph(" ·", " |")).space(1);
        }
        page.phrase(*style, term);
    }
    if let Some(reason) = &approach.unavailable {
        page.indent(4, 4).text(Style::Bad, "Not now: ").plain(reason);
    }
}

pub fn roll(page: &mut Page, roll: &RollView) {
    page.say(&format!("{}:", words::roller(roll))).indent(2, 2);
    for &face in &roll.faces {
        let (style, mark) = match face {
            SUCCESS_FACE.. => (Style::Good, page.glyph("✓", "*")),
            1 if roll.result == RollResult::Fumble => (Style::Bad, "!"),
            _ => (Style::Plain, ""),
        };
        page.piece(style, &format!("[{face}{mark}]")).space(1);
    }
    page.space(1).phrase(Style::Strong, &words::successes(roll)).space(1);
    page.phrase(Style::Faint, &format!("({SUCCESS_FACE} or more)")).indent(2, 2);
    if roll.result != RollResult::Fumble {
        page.bar(Style::Good, roll.progress, roll.target).space(1);
    }
    let (style, tally) = words::tally(roll);
    page.text(style, &tally);
}
