//! The deduction boards in a terminal, and solved from nothing but what a screen reader is told.

use regex_lite::Regex;
use serde_json::json;

use super::samples::{at_door, shown};
use super::{READER, all_text, check};
use crate::mechanisms::Kind;
use crate::mechanisms::grid::Grid;
use crate::mechanisms::tests::brute_force;
use crate::render::Profile;
use crate::scheduler::table::Table;

const KINDS: [Kind; 4] = [Kind::Circuit, Kind::Minefield, Kind::Towers, Kind::Lamps];

struct Heard(String);

impl Heard {
    fn at(table: &mut Table) -> Self {
        Self(all_text(&shown(table, "Ada", "examine door"), READER))
    }

    fn find(&self, pattern: &str) -> Option<&str> {
        Some(Regex::new(pattern).unwrap().captures(&self.0)?.get(1)?.as_str())
    }

    fn grid(&self) -> Grid {
        let number = |pattern| self.find(pattern).unwrap().parse().unwrap();
        Grid::new(number(r"(\d) columns by"), number(r"by (\d) rows"))
    }

    /// A character for each cell, from what its row says of it.
    fn drawing(&self, character: impl Fn(&str) -> char) -> Vec<String> {
        let grid = self.grid();
        grid.drawn(|it| {
            character(
                self.find(&format!(r"Row \d:.* {} ([\w -]+)", grid.cell(it))).unwrap_or_default(),
            )
        })
    }
}

fn digit_in(words: &str) -> Option<char> {
    words.chars().find(char::is_ascii_digit)
}

/// The lines that follow from what has been heard.
fn moves(kind: Kind, heard: &Heard) -> Vec<String> {
    let grid = heard.grid();
    let each = |found: &[u8], line: &dyn Fn(String, u8) -> Option<String>| {
        grid.cells().zip(found).filter_map(|(cell, &it)| line(cell.to_string(), it)).collect()
    };
    match kind {
        Kind::Circuit => {
            let shapes = heard.drawing(|words| match words.matches('-').count() {
                0 => 'O',
                1 if words.starts_with("north-south") || words.starts_with("east-west") => 'I',
                1 => 'L',
                _ => 'T',
            });
            let ways = |wires: u8| {
                String::from_iter(
                    "nesw".chars().zip(0..).filter(|it| wires >> it.1 & 1 == 1).map(|it| it.0),
                )
            };
            each(&brute_force::circuit(&shapes)[0], &|cell, wires| {
                Some(format!("turn {cell} {}", ways(wires)))
            })
        }
        Kind::Lamps => {
            let walls = heard.drawing(|words| {
                digit_in(words).unwrap_or(if words.is_empty() { '.' } else { '#' })
            });
            each(&brute_force::lamps(&walls)[0], &|cell, lamp| {
                (lamp == 1).then(|| format!("light {cell}"))
            })
        }
        Kind::Towers => {
            let clue = |line: String, end| {
                heard.find(&format!(r"{line}[:.].*{end} clue: (\d)")).unwrap_or(".")
            };
            let across = |end| {
                format!(
                    ".{}.",
                    ('a'..)
                        .take(grid.width)
                        .map(|it| clue(format!("Column {it}"), end))
                        .collect::<String>()
                )
            };
            let given = heard.drawing(|words| digit_in(words).unwrap_or('.'));
            let rows = given.iter().zip(1..).map(|(row, nth)| {
                ["Left", "Right"].map(|end| clue(format!("Row {nth}"), end)).join(row)
            });
            let rows: Vec<_> =
                [across("Top")].into_iter().chain(rows).chain([across("Bottom")]).collect();
            each(&brute_force::towers(&rows)[0], &|cell, height| {
                Some(format!("put {height} at {cell}"))
            })
        }
        _ => {
            let counts = heard.drawing(|words| {
                digit_in(words).unwrap_or(if words == "plate" { 'P' } else { '.' })
            });
            let (layouts, cells) = (brute_force::mines(&counts), counts.concat().into_bytes());
            let is_count = |&cell: &usize| cells[cell].is_ascii_digit();
            let is_next = |cell: &usize| {
                !is_count(cell)
                    && brute_force::touching((grid.width, grid.height), *cell).iter().any(is_count)
            };
            let safe = (0..cells.len())
                .filter(is_next)
                .filter(|&cell| layouts.iter().all(|it| it[cell] == 0));
            safe.map(|it| format!("step {}", grid.cell(it))).collect()
        }
    }
}

#[test]
fn each_board_is_solved_from_its_spoken_text_alone() {
    for (kind, difficulty) in KINDS.into_iter().flat_map(|kind| [(kind, "easy"), (kind, "hard")]) {
        let (mut table, _) = at_door(kind, json!({"difficulty": difficulty}));
        for _ in 0..if kind == Kind::Minefield { 40 } else { 1 } {
            if !table.is_solved("door") {
                for line in moves(kind, &Heard::at(&mut table)) {
                    assert!(
                        !all_text(&shown(&mut table, "Ada", &line), READER).contains("goes off")
                    );
                }
            }
        }
        assert!(table.is_solved("door"), "{kind} {difficulty}: {}", Heard::at(&mut table).0);
    }
}

#[test]
fn each_hard_board_is_drawn_in_forty_columns_and_can_be_asked_about() {
    let narrow = Profile { width: Some(40), ..Profile::PLAIN };
    let mut told = String::new();
    for kind in KINDS {
        let (mut table, solution) = at_door(kind, json!({"difficulty": "hard"}));
        solution[..3].iter().for_each(|line| _ = table.play("Ada", line));
        let asked = ["hint", "hint", "hint", "around b2", "what is left?"];
        let replies = asked.map(|line| shown(&mut table, "Ada", line));
        for profile in [narrow, Profile { unicode: false, ..narrow }] {
            replies[0].iter().for_each(|view| check(view, profile));
            told += &all_text(&replies[0], profile);
        }
        told += &all_text(&replies[1..].concat(), READER);
    }
    insta::assert_snapshot!(told);
}
