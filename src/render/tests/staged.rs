//! What an escape room adds: preformatted text, pictures and sounds, and the plain theme.

use std::collections::HashMap;

use super::samples::shown;
use super::{ASCII, READER, all_text};
use crate::game::view::{Note, View};
use crate::render::{Profile, overflows, text};
use crate::rules::character::Build;
use crate::scheduler::table::Table;
use crate::world::fixture;

const NARROW: Profile = Profile { width: Some(20), ..ASCII };

fn note(words: &str, profile: Profile) -> String {
    text(&Note::plain(words).into(), profile)
}

fn in_the_flat(lines: &[&str]) -> Vec<View> {
    let pack = include_str!("../../../web/tests/packs/flat/dungeon.json");
    let mut table = Table::new(fixture(pack), 1);
    table.join("Ada", Build::Warrior);
    lines.iter().flat_map(|line| shown(&mut table, "Ada", line)).collect()
}

#[test]
fn fenced_lines_keep_their_spacing_and_are_neither_wrapped_nor_marked_up() {
    let block = "  `look`   [PUZZLE x] and a very long tail\n\n  2";
    let shown = note(&format!("Chalked:\n```\n{block}\n```\nType `look`."), NARROW);
    assert_eq!(shown, format!("Chalked:\n{block}\nType \"look\".\n"));
    assert!(overflows(&shown, NARROW) && !overflows(&shown, ASCII));
}

#[test]
fn a_paragraph_is_preformatted_if_it_has_several_lines_and_columns() {
    let table = "Monday     the bins go out\nTuesday `x`";
    assert_eq!(
        note(&format!("Rota\n\n{table}\n\nEnd"), NARROW),
        format!("Rota\n\n{table}\n\nEnd\n")
    );
    assert_eq!(note("One line.  It is wrapped.", NARROW), "One line.  It is\nwrapped.\n");
    assert_eq!(note("Two lines  \nof `verse`", NARROW), "Two lines\nof \"verse\"\n");
    assert!(note("```\nAn open fence is only prose.", NARROW).ends_with("is\nonly prose.\n"));
}

#[test]
fn indented_or_double_spaced_prose_wraps_and_tables_and_drawings_do_not() {
    let cases = include_str!("../../../tests/cases/preformatted.json");
    let cases: HashMap<String, Vec<String>> = serde_json::from_str(cases).unwrap();
    for prose in &cases["prose"] {
        let line_by_line: String = prose.lines().map(|line| note(line, NARROW)).collect();
        assert_eq!(note(prose, NARROW), line_by_line);
    }
    for drawn in &cases["laidOut"] {
        assert_eq!(note(drawn, NARROW), format!("{drawn}\n"));
    }
}

#[test]
fn preformatted_text_is_still_cleaned() {
    assert_eq!(note("```\n a\u{1b}[31m  é\u{7}\r\n```", ASCII), " a  e\n");
}

#[test]
fn a_reader_hears_a_table_by_rows_and_a_grid_by_its_symbols() {
    let table = "```\n+------+---+\n| Mon  | 4 |\nTue   big cat\n# . #\n-- .-\n```";
    assert_eq!(note(table, READER), "Mon, 4\nTue, big cat\nhash dot hash\ndash dash dot dash\n");
}

#[test]
fn a_reader_is_spared_leaders_and_told_how_often_a_symbol_repeats() {
    for (drawn, heard) in [
        ("TEA ........ 12p\nCRUMPET .... 9p\nBUN.........4p", "TEA, 12p\nCRUMPET, 9p\nBUN, 4p"),
        ("[] [] [] [] [] [] [] [] []", "empty-box 9 times"),
        ("[ ][ ][ ][*][ ]", "empty-box 3 times, left-bracket star right-bracket empty-box"),
        ("-=-=-=-=-= SALE", "dash equals 5 times, SALE"),
        ("*  *  *  *  *", "star 5 times"),
        ("..X.\nXX......XX\nX . . . . . . X", "..X.\nXX......XX\nX, dot 6 times, X"),
        ("FIVE ..... 5", "FIVE dot dot dot dot dot 5"),
    ] {
        assert_eq!(note(&format!("```\n{drawn}\n```"), READER), format!("{heard}\n"));
    }
}

#[test]
fn a_reader_hears_only_the_words_of_a_banner() {
    let banner = Note::default().banner(Some("| [_] [_] |\n| LAST  BUS |\n'-(o)-(o)-'")).into();
    assert_eq!(text(&banner, READER), "LAST BUS\n");
}

#[test]
fn pictures_and_sounds_are_told_in_words_in_every_mode() {
    let views = in_the_flat(&["look", "x radio", "x keypad", "read photograph", "journal"]);
    let wanted = [
        "Picture: A narrow hall with a red door.\n",
        "Sound: One long pip.\n",
        "Picture: A sticker of a bus.\n",
    ];
    for profile in [ASCII, READER] {
        let shown = all_text(&views, profile);
        assert!(wanted.iter().all(|it| shown.contains(it)) && !shown.contains("/media"), "{shown}");
        assert_eq!(shown.matches("Picture: A woman beside a bus").count(), 2, "{shown}");
    }
}

#[test]
fn a_plain_ending_has_its_title_and_picture_and_says_if_it_was_late() {
    let mut views = in_the_flat(&["input 1985", "north"]);
    views.retain(|view| matches!(view, View::Ending(_)));
    let shown = all_text(&views, ASCII);
    assert!(shown.contains("Out in the rain\nAda is first down the steps.\nPicture: The hall"));
    assert!(shown.contains("Puzzles: 1 solved\nHints used: 0\n\nWho did what"), "{shown}");
    assert!(!shown.contains("clock") && !shown.contains("overtime"), "{shown}");
    let [View::Ending(ending)] = &mut views[..] else { panic!("{views:?}") };
    ending.overtime = true;
    assert!(all_text(&views, READER).contains(", ending in overtime\n"));
}
