//! Murals in a terminal: in colour with half blocks, or else shaded with characters.

use super::drawing::Drawing;
use crate::mechanisms::Board;
use crate::mechanisms::spiral::ring_at;
use crate::render::page::Page;
use crate::render::style::Style;
use crate::rules::mural::{HEIGHT, Mural, WIDTH};

/// For each colour of the palette: three of sky, light, mountain, ground, ripple, and the figure's three.
const SHADES: [(&str, Style); 10] = [
    (" ", Style::Plain),
    (" ", Style::Plain),
    (" ", Style::Plain),
    ("*", Style::Command),
    (".", Style::Plain),
    (" ", Style::Plain),
    ("~", Style::Speech),
    ("#", Style::Strong),
    ("%", Style::Hint),
    ("o", Style::Warning),
];
const COVER: u8 = 236;

/// A board's mural, showing only where the board is solved.
pub fn uncovered(board: &Board) -> Option<Mural> {
    match board {
        Board::Arrow(view) => Some(view.mural.clone()),
        Board::Spiral(view) => Some(view.mural.behind(WIDTH, HEIGHT, |x, y| {
            view.rings.get(ring_at(view.rings.len(), x, y)).is_some_and(|ring| ring.fixed)
        })),
        Board::Jigsaw(view) => {
            let grid = view.grid();
            let locked = |x: usize, y: usize| {
                view.tiles.get(y * grid.width + x).is_some_and(|tile| tile.locked)
            };
            Some(view.mural.behind(grid.width, grid.height, locked))
        }
        _ => None,
    }
}

pub fn whole(page: &mut Page, mural: &Mural) {
    draw(page, mural, WIDTH.div_ceil(page.room() - 2)).show(page);
    page.line(Style::Speech, &mural.description);
}

/// A character stands for `shrink` cells across and twice as many down.
pub fn draw(page: &Page, mural: &Mural, shrink: usize) -> Drawing {
    let painted = page.profile.colour && page.profile.unicode;
    let palette: Vec<_> = mural.palette.iter().map(|colour| nearest_of_256(colour)).collect();
    let index = |x, y: usize| {
        char::from(mural.at(x, y.min(HEIGHT - 1))).to_digit(10).map(|digit| digit as usize)
    };
    let mut drawing = Drawing::new(page);
    for y in (0..HEIGHT).step_by(2 * shrink) {
        drawing.row();
        for x in (0..WIDTH).step_by(shrink) {
            let (upper, lower) = (index(x, y), index(x, y + shrink));
            let paint = |index: Option<usize>| {
                index.and_then(|index| palette.get(index).copied()).unwrap_or(COVER)
            };
            // Later colours are nearer the viewer.
            let (glyph, style) = match upper.max(lower) {
                _ if painted => ("▀", Style::Paint(paint(upper), paint(lower))),
                Some(nearest) => SHADES[nearest],
                None => (page.glyph("░", ":"), Style::Faint),
            };
            drawing.put(style, glyph);
        }
    }
    if painted { drawing } else { drawing.framed(page) }
}

/// The closest to `#rrggbb` of the terminal's colour cube and greys.
fn nearest_of_256(colour: &str) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let [_, wanted @ ..] =
        u32::from_str_radix(colour.trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
    let channels = |code: u8| match usize::from(code - 16) {
        cube @ ..216 => [cube / 36, cube / 6 % 6, cube % 6].map(|level| LEVELS[level]),
        _ => [8 + 10 * (code - 232); 3],
    };
    let distance = |&code: &u8| -> u32 {
        channels(code)
            .iter()
            .zip(wanted)
            .map(|(own, wanted)| u32::from(own.abs_diff(wanted)).pow(2))
            .sum()
    };
    (16..=255).min_by_key(distance).unwrap_or(COVER)
}
