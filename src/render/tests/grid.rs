//! The general grid, through a mechanism that no renderer, command table or script knows of.

use std::path::Path;

use serde_json::json;

use super::samples::{at_door, shown};
use super::{READER, all_text, check};
use crate::game::view::View;
use crate::mechanisms::grid::{Cell, EdgeClue, Face, FaceState, Grid, GridView, Side};
use crate::mechanisms::{Board, Kind};
use crate::render::Profile;
use crate::scheduler::table::Table;

const NARROW: Profile = Profile { width: Some(40), ..Profile::PLAIN };
const NARROW_ASCII: Profile = Profile { unicode: false, ..NARROW };

/// Uses each tool and button, and breaks a rule and mends it.
const EXERCISE: [&str; 8] = [
    "jot a2 1",
    "jot a2 3",
    "chalk b1 1",
    "swap b1 a3",
    "chalk b1 3",
    "chalk c1 3",
    "chalk c1 0",
    "chalk clear",
];

fn sums(difficulty: &str) -> (Table, Vec<String>) {
    at_door(Kind::Sums, json!({"difficulty": difficulty}))
}

fn transcript(profile: Profile) -> String {
    let (mut table, solution) = sums("easy");
    let asked =
        ["examine door", "row 1", "column a", "cell a2", "cell d1", "scrawl a1 2", "jot b1 9"];
    let mut told = String::new();
    let mut play = |line: &str, kept: bool| {
        let views = shown(&mut table, "Ada", line);
        views.iter().for_each(|view| check(view, profile));
        if kept {
            told += &format!("> {line}\n{}\n", all_text(&views, profile));
        }
    };
    EXERCISE[..5].iter().for_each(|line| play(line, false));
    [EXERCISE[5]].iter().chain(&asked).for_each(|line| play(line, true));
    play("chalk clear", false);
    solution.iter().for_each(|line| play(line, Some(line) == solution.last()));
    assert!(table.is_solved("door"));
    told
}

#[test]
fn a_new_grid_is_played_in_unicode() {
    insta::assert_snapshot!(transcript(NARROW));
}

#[test]
fn a_new_grid_is_played_in_ascii() {
    insta::assert_snapshot!(transcript(NARROW_ASCII));
}

#[test]
fn a_new_grid_is_played_with_a_screen_reader() {
    insta::assert_snapshot!(transcript(READER));
}

#[test]
fn a_new_grid_outlasts_a_restart_and_lists_its_verbs() {
    let (mut table, _) = sums("normal");
    shown(&mut table, "Ada", "chalk b1 2");
    table.restart();
    let told = all_text(&shown(&mut table, "Ada", "cell b1"), READER);
    assert!(told.starts_with("Cell b1: 2."), "{told}");
    let chalk = crate::game::commands().find(|spec| spec.name == "chalk").unwrap();
    assert_eq!((chalk.aliases, chalk.arguments), (&["scrawl"][..], "CELL DIGIT"));
}

#[test]
fn a_narrowing_terminal_loses_the_frame_and_then_the_drawing_but_never_a_state() {
    let (mut table, _) = sums("easy");
    let mut update =
        shown(&mut table, "Ada", "chalk b1 1").into_iter().find_map(|view| match view {
            View::Board(update) => Some(update),
            _ => None,
        });
    let face_at = |Cell { column, row }| match (column, row) {
        (0, 0) => Face { state: FaceState::Current, ..Face::new("@", "token") },
        (1, 0) => Face { marks: vec!["1".into(), "2".into()], ..Face::empty("empty") },
        (2, 1) => Face { marks: vec!["3".into()], ..Face::new("7", "7") },
        _ => Face::empty("empty"),
    };
    let clue = |side| EdgeClue { side, line: 1, face: Face::new("4", "4 in sight") };
    update.as_mut().unwrap().board = Board::Grid(GridView {
        clues: [Side::Top, Side::Right, Side::Bottom, Side::Left].map(clue).into(),
        ..GridView::new(Kind::Sums, "Odds and ends", Grid::new(6, 2), face_at)
    });
    let views = [View::Board(update.unwrap())];
    let at = |width| all_text(&views, Profile { width: Some(width), ..NARROW_ASCII });
    insta::assert_snapshot!([40, 32, 28, 20].map(at).join("\n"));
}

/// The browser tests cannot run a mechanism that exists only here, so they replay its frames.
#[test]
fn the_frames_for_the_browser_are_current() {
    let (mut table, solution) = sums("easy");
    let lines = ["examine door"].into_iter().chain(EXERCISE);
    let turn = |command| {
        let mut frames = shown(&mut table, "Ada", command);
        frames.retain(|view| matches!(view, View::Puzzle(_) | View::Board(_)));
        format!("{}\n", json!({"command": command, "frames": frames}))
    };
    let wanted: String = lines.chain(solution.iter().map(String::as_str)).map(turn).collect();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/tests/frames/sums.jsonl");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(stored == wanted, "{} is stale; run this test with UPDATE=1", path.display());
}
