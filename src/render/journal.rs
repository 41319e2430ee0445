//! The journal, with what is still unsolved first.

use super::lists::multi_part;
use super::page::Page;
use super::style::Style;
use crate::game::view::JournalView;
use crate::rules::text::{capitalise, count};

pub fn journal(page: &mut Page, journal: &JournalView) {
    page.title("Journal");
    let JournalView { open, multi_parts, clues, alerts, solved, notes, short, sought, plain } =
        journal;
    let is_empty =
        [open.len(), multi_parts.len(), clues.len(), alerts.len(), solved.len(), notes.len()]
            == [0; 6];
    match sought {
        Some(words) => {
            page.plain(if is_empty { "Nothing in it has " } else { "All that has " });
            page.quoted(Style::Plain, words).plain(".").end();
        }
        None if is_empty => {
            page.say(
                "Nothing yet. The clues, hints and puzzles that your party finds are kept here.",
            );
        }
        None => {}
    }
    page.section("Open puzzles", open, |page, puzzle| {
        page.text(Style::Puzzle, &puzzle.name).plain(&format!(", in {}.", puzzle.room));
        for hint in &puzzle.hints {
            page.indent(4, 4).plain("Hint: ").text(Style::Hint, hint);
        }
        for tried in &puzzle.guesses {
            page.indent(4, 4).plain("Tried: ").verbatim(Style::Plain, tried);
        }
    });
    multi_parts.iter().for_each(|known| multi_part(page, "", known));
    page.section("Notes", notes, |page, note| {
        page.plain(&format!("{}. {}: ", note.number, note.by)).quoted(Style::Plain, &note.words);
    });
    page.section("Clues", clues.iter().filter(|clue| clue.current || !short), |page, clue| {
        let source = if clue.source == clue.room || clue.room.is_empty() {
            clue.source.clone()
        } else {
            format!("{}, in {}", clue.source, clue.room)
        };
        page.plain(&capitalise(&source)).plain(": ").text(Style::Speech, &clue.text);
        page.media(&clue.media);
    });
    if *short {
        let scenes: Vec<_> = clues.iter().filter(|clue| clue.scene && !clue.current).collect();
        if !scenes.is_empty() {
            page.gap().label("Earlier scenes").commas(&scenes, |page, scene| {
                page.plain(&scene.source);
            });
            page.plain(". `journal TITLE` tells one again.");
        }
        let earlier =
            count(clues.iter().filter(|clue| !clue.current).count() as u64, "earlier clue");
        let solves = count(solved.len() as u64, "solve");
        let more = match plain {
            true => format!("{earlier} and {solves}"),
            false => format!("{earlier}, {solves} and why the alert rose"),
        };
        page.gap().say(&format!("`journal all` adds {more}. `journal WORD` searches."));
        return;
    }
    page.sentences("Why the alert rose", alerts);
    page.sentences("Solved", solved);
}
