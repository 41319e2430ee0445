//! How a Towers board is worked out.

use super::named;
use super::skyline::{Order, Skyline, heights};
use crate::mechanisms::Difficulty::{Easy, Hard, Normal};
use crate::mechanisms::deduction::{Clues, Finding, Sheet, Stroke, Technique};
use crate::mechanisms::grid::Part;
use crate::rules::text::list;

/// More orders than this are too many to hold in the head.
const FEW_ORDERS: usize = 4;
const MOST_ORDERS: usize = 8;

pub const ALL: &[Technique<Skyline>] = &[
    Technique {
        name: "Last height",
        sentence: "a cell with all heights but one ruled out has that one.",
        grade: Easy,
        find: last_height,
    },
    Technique {
        name: "Only place",
        sentence: "a height that fits only one cell of a line goes there.",
        grade: Easy,
        find: only_place,
    },
    Technique {
        name: "Line-up",
        sentence: "a tower that stands in the same place in every order that a line allows is certain.",
        grade: Normal,
        find: line_up,
    },
    Technique {
        name: "Narrowing",
        sentence: "a height that no order of a line gives to a cell is ruled out there, which helps the line across it.",
        grade: Hard,
        find: narrowing,
    },
];

fn last_height<'a>(skyline: &'a Skyline, sheet: &'a Sheet, cell: usize) -> Option<Finding<'a>> {
    let only = (sheet.entries[cell] == 0)
        .then(|| skyline.candidates(sheet, cell))
        .filter(|it| it.count_ones() == 1)?;
    let at = skyline.grid().cell(cell);
    Finding::of(Part::Cell(at), heights(only).map(|it| Stroke::Put(cell, it)), move || {
        let mut left = (1 << (skyline.side + 1)) - 2;
        let mut out = |kept: u8, last: &str| {
            let gone = left & !kept;
            left &= kept;
            (gone != 0).then(|| list(&named(gone), last))
        };
        let mut causes = Vec::from_iter(
            out(!skyline.taken(sheet, cell), "and")
                .map(|it| format!("its row and column have {it}")),
        );
        for (line, clue, allowed) in skyline.limits(cell) {
            let line = skyline.part(line).name().to_lowercase();
            let fault = if clue == 1 { "show more than" } else { "hide too many for" };
            causes.extend(
                out(allowed, "or")
                    .map(|it| format!("{it} would {fault} the clue {clue} of {line}")),
            );
        }
        causes.extend(out(only, "and").map(|it| format!("its marks leave out {it}")));
        format!("At {at}, {}.", causes.join("; "))
    })
}

fn only_place<'a>(skyline: &'a Skyline, sheet: &'a Sheet, line: usize) -> Option<Finding<'a>> {
    skyline.lines().contains(&line).then_some(())?;
    let gaps = skyline.cells(line).filter(|&it| sheet.entries[it] == 0);
    let gaps: Vec<_> = gaps.map(|cell| (cell, skyline.candidates(sheet, cell))).collect();
    let (once, twice) =
        gaps.iter().fold((0, 0), |(once, twice), (_, it)| (once | it, twice | once & it));
    let height = heights(once & !twice).last()?;
    let &(cell, _) = gaps.iter().find(|(_, it)| it & 1 << height != 0)?;
    Finding::of(skyline.part(line), [Stroke::Put(cell, height)], move || {
        let cause = |&(other, _): &Gap| {
            let why = match 1 << height {
                bit if skyline.taken(sheet, other) & bit != 0 => "in line with one",
                bit if skyline.allowed(other) & bit == 0 => "against a clue",
                _ => "not marked",
            };
            format!("{} ({why})", skyline.grid().cell(other))
        };
        let others: Vec<_> = gaps.iter().filter(|(it, _)| *it != cell).map(cause).collect();
        format!(
            "{} needs a {height}, and it cannot go at {}.",
            skyline.part(line).name(),
            list(&others, "or")
        )
    })
}

/// An empty cell, and its possible heights as bits.
type Gap = (usize, u8);

/// A line's orders, and for each of its empty cells the heights that they give it.
fn narrowed(
    skyline: &Skyline,
    sheet: &Sheet,
    line: usize,
    most: usize,
) -> Option<(Vec<Order>, Vec<Gap>)> {
    skyline.lines().contains(&line).then_some(())?;
    let gaps = || skyline.cells(line).enumerate().filter(|&(_, cell)| sheet.entries[cell] == 0);
    gaps().next()?;
    let orders = Some(skyline.orders(sheet, line)).filter(|it| (1..=most).contains(&it.len()))?;
    let left = gaps()
        .map(|(place, cell)| (cell, orders.iter().fold(0, |set, it| set | 1 << it[place])))
        .collect();
    Some((orders, left))
}

fn tell(skyline: &Skyline, line: usize, orders: &[Order]) -> String {
    let written = |order: &Order| {
        order[..skyline.side].iter().map(u8::to_string).collect::<Vec<_>>().join("-")
    };
    let orders = list(&orders.iter().map(written).collect::<Vec<_>>(), "or");
    format!(
        "With its clues and what its cells can hold, {} can only be {orders}.",
        skyline.part(line).name().to_lowercase()
    )
}

fn line_up<'a>(skyline: &'a Skyline, sheet: &'a Sheet, line: usize) -> Option<Finding<'a>> {
    let (orders, left) = narrowed(skyline, sheet, line, FEW_ORDERS)?;
    let certain = left.into_iter().filter(|(_, set)| set.count_ones() == 1);
    let strokes = certain.map(|(cell, set)| Stroke::Put(cell, set.trailing_zeros() as u8));
    Finding::of(skyline.part(line), strokes, move || tell(skyline, line, &orders))
}

fn narrowing<'a>(skyline: &'a Skyline, sheet: &'a Sheet, line: usize) -> Option<Finding<'a>> {
    let (orders, mut left) = narrowed(skyline, sheet, line, MOST_ORDERS)?;
    left.retain(|&(cell, set)| set != skyline.candidates(sheet, cell));
    let strokes = match left.iter().find(|(_, set)| set.count_ones() == 1) {
        Some(&(cell, set)) => vec![Stroke::Put(cell, set.trailing_zeros() as u8)],
        None => left.into_iter().map(|(cell, set)| Stroke::Mark(cell, set)).collect(),
    };
    Finding::of(skyline.part(line), strokes, move || tell(skyline, line, &orders))
}
