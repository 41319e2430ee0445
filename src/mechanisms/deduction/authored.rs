//! Checking a board that an author has drawn.

use super::clues::Clues;
use super::solver;
use super::work::read_drawing;
use crate::mechanisms::Difficulty;
use crate::mechanisms::flaws::Flaws;
use crate::rules::dice::Dice;

/// A set of cells is a bit for each.
const LONGEST_SIDE: usize = 8;

/// Authors may space their rows out, and use either case.
pub fn tidy(rows: &[String]) -> Vec<String> {
    rows.iter().map(|row| row.split_whitespace().collect::<String>().to_uppercase()).collect()
}

pub fn check<C: Clues>(flaws: &mut Flaws, rows: &[String]) {
    let width = rows[0].chars().count();
    let is_high = flaws.count("rows", rows.len(), 2..=LONGEST_SIDE, "rows");
    if !(flaws.count("rows", width, 2..=LONGEST_SIDE, "cells in a row") && is_high) {
        return;
    }
    let uneven = rows.iter().map(|row| row.chars().count()).zip(1..).find(|(it, _)| *it != width);
    let fault = match uneven {
        Some((length, number)) => Some(format!(
            "row {number} is {length} long, but row 1 is {width}; make them the same length"
        )),
        None => read_drawing::<C>(rows).map_or_else(Some, |clues| fault(&clues)),
    };
    fault.into_iter().for_each(|message| flaws.add("rows", message));
}

fn fault<C: Clues>(clues: &C) -> Option<String> {
    let [tighten, loosen] = C::MENDINGS;
    if clues.is_won(&clues.start(&mut Dice::new(0))) {
        return Some(
            "the board is solved before anyone touches it; leave something to work out".into(),
        );
    }
    if solver::finishes(clues, Difficulty::Hard) {
        return None;
    }
    Some(match clues.solutions(&solver::worked(clues, Difficulty::Hard)).as_deref() {
        Some([]) => format!("the board has no solution; {loosen}"),
        Some([first, second, ..]) => format!(
            "the board has several solutions, such as \"{}\" and \"{}\"; {tighten} where those differ",
            first.join(" / "),
            second.join(" / ")
        ),
        Some([_]) => {
            format!(
                "the board has one solution, but it cannot be reached without a guess; {tighten}"
            )
        }
        None => format!("the board cannot be worked out without guessing; {tighten}"),
    })
}
