//! The table of which builds can count on solving which puzzles.

use std::fmt;

use super::builds::Builds;
use super::ways;
use crate::content::Puzzle;
use crate::rules::character::Build;
use crate::rules::odds::percent;
use crate::world::World;

/// Beyond this many, only rows with a "NO" are added.
const MOST_ROWS: usize = 100;

pub struct Coverage {
    rows: Vec<Vec<String>>,
    left_out: usize,
    finishers: Builds,
}

fn mark(sure: bool) -> &'static str {
    if sure { "yes" } else { "NO" }
}

impl Coverage {
    pub fn new(finishers: Builds) -> Self {
        Self { rows: Vec::new(), left_out: 0, finishers }
    }

    pub fn add(&mut self, world: &World, puzzle: &Puzzle, sure: Builds, optional: bool) {
        if self.rows.len() >= MOST_ROWS && (sure == Builds::ALL || optional) {
            self.left_out += 1;
            return;
        }
        let name = format!("{}{}", puzzle.def.id, if optional { " *" } else { "" });
        let kind = puzzle.mechanism.as_ref().map_or("-", |mechanism| mechanism.kind().name());
        let cell = |&build: &Build| {
            let mark = if optional && !sure.has(build) { "no" } else { mark(sure.has(build)) };
            let chance =
                ways::best_chance(world, puzzle, build).map(|best| format!(" {}%", percent(best)));
            format!("{mark}{}", chance.unwrap_or_default())
        };
        self.rows
            .push([name, kind.to_owned()].into_iter().chain(Build::ALL.iter().map(cell)).collect());
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |first: [&'static str; 2], cell: &dyn Fn(Build) -> &'static str| -> Vec<String> {
            first
                .into_iter()
                .chain(Build::ALL.iter().map(|&build| cell(build)))
                .map(str::to_owned)
                .collect()
        };
        let head = row(["Build coverage", "Mechanism"], &Build::name);
        let foot = row(["Always finishes", ""], &|build| mark(self.finishers.has(build)));
        let rows = || [&head].into_iter().chain(&self.rows).chain([&foot]);
        let width =
            |column: usize| rows().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..head.len()).map(width).collect();
        for row in rows() {
            let cells: Vec<_> =
                row.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
            writeln!(f, "{}", cells.join("  ").trim_end())?;
        }
        if self.left_out > 0 {
            writeln!(f, "...and {} more puzzles.", self.left_out)?;
        }
        writeln!(
            f,
            "yes: has a sure way, alone. %: best chance with dice and nothing else. *: optional."
        )
    }
}
