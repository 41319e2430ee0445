//! Reading the cells of a line, each with its words: `a1 3, b2 4`, `a1 b1 2 3` or `3 at a1`.

use crate::mechanisms::Misread;
use crate::mechanisms::grid::Grid;

const MOST_CELLS: usize = 64;
const FILLERS: [&str; 14] = [
    "and", "at", "to", "the", "on", "in", "with", "then", "as", "cell", "tile", "lamp", "tower",
    "mine",
];

/// A cell's index, and what is to be done there.
pub type Order = (usize, Vec<String>);

pub fn read(grid: Grid, text: &str, usage: &str) -> Result<Vec<Order>, Misread> {
    let text = text.to_lowercase();
    let tokens =
        text.split([' ', ',', '=', ':']).filter(|it| !it.is_empty() && !FILLERS.contains(it));
    let (mut tokens, mut orders, mut leading) =
        (tokens.peekable(), Vec::<Order>::new(), Vec::new());
    while let Some(token) = tokens.next() {
        let is_letter = token.len() == 1 && ("a".."i").contains(&token);
        let row = tokens.next_if(|next| is_letter && next.parse::<u8>().is_ok());
        let name = format!("{token}{}", row.unwrap_or_default());
        if let Some(line) = range(grid, &name, usage) {
            orders.extend(line?.into_iter().map(|it| (it, Vec::new())));
        } else if name.contains(char::is_alphabetic) && name.contains(char::is_numeric) {
            orders.extend(
                grid.read(&name, usage)?.into_iter().map(|it| (grid.index(it), Vec::new())),
            );
        } else if name != "a" {
            orders.last_mut().map_or(&mut leading, |(_, words)| words).push(name);
        }
    }
    if orders.is_empty() {
        grid.read("", usage)?;
    }
    if orders.len() > MOST_CELLS {
        return Err(Misread::new(format!("Name at most {MOST_CELLS} cells in a line.")));
    }
    if !leading.is_empty() && orders.iter().any(|(_, words)| !words.is_empty()) {
        return Err(Misread::new(format!(
            "Name each cell first, and then what goes there. {usage}"
        )));
    }
    // Cells with no words share those of the next.
    for (_, words) in orders.iter_mut().rev() {
        if words.is_empty() {
            words.clone_from(&leading);
        }
        leading.clone_from(words);
    }
    Ok(orders)
}

/// `a5-a7`: the cells from one to another, along a row or a column.
fn range(grid: Grid, token: &str, usage: &str) -> Option<Result<Vec<usize>, Misread>> {
    let (from, to) = token.split_once(['-', '–']).or(token.split_once(".."))?;
    let (&[from], &[to]) = (&grid.read(from, usage).ok()?[..], &grid.read(to, usage).ok()?[..])
    else {
        return None;
    };
    let step = if from.row == to.row { 1 } else { grid.width };
    let (first, last) = (grid.index(from), grid.index(to));
    let mut cells: Vec<_> = (first.min(last)..=first.max(last)).step_by(step).collect();
    cells.sort_by_key(|cell| cell.abs_diff(first));
    let is_straight = from.row == to.row || from.column == to.column;
    Some(
        is_straight
            .then_some(cells)
            .ok_or_else(|| Misread::new("A range runs along one row or column, as in `a1-a3`.")),
    )
}
