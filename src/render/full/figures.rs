//! Patterns, spirals and jigsaws, each at the roomiest spacing that fits the page.

use super::drawing::{Drawing, Edge};
use crate::mechanisms::grid::column_letter;
use crate::mechanisms::jigsaw::{JigsawView, TileView};
use crate::mechanisms::pattern::{PatternView, in_ascii};
use crate::mechanisms::spiral::{NO_MARK, SpiralView};
use crate::render::page::{Page, columns};
use crate::render::style::Style;

fn roomiest(page: &Page, spacings: &[usize], draw: impl Fn(usize) -> Drawing) -> Option<Drawing> {
    spacings.iter().map(|&spacing| draw(spacing)).find(|drawing| drawing.fits(page))
}

fn letters(
    drawing: &mut Drawing,
    style: Style,
    letters: impl Iterator<Item = char>,
    inner: usize,
    between: usize,
) {
    for letter in letters {
        drawing.pad(between).centre(style, &letter.to_string(), inner);
    }
}

pub fn pattern(
    page: &Page,
    view: &PatternView,
    caption: &str,
    cells: &[String],
) -> Option<Drawing> {
    let spellings = page.glyph(view.elements.clone(), in_ascii(&view.elements));
    let spell = |cell: &String| {
        let index = view.elements.iter().position(|element| element == cell);
        page.inert(index.and_then(|index| spellings.get(index)).map_or("", String::as_str))
    };
    let cells: Vec<_> = cells.iter().map(spell).collect();
    let widest = cells.iter().map(|cell| columns(cell)).max().unwrap_or(0).max(1);
    let width = view.grid().width;
    roomiest(page, &[widest + 2, widest], |inner| {
        let mut drawing = Drawing::new(page);
        if !caption.is_empty() {
            drawing.row().put(Style::Strong, caption);
        }
        for (index, row) in cells.chunks(width).enumerate() {
            drawing.row().rule(if index == 0 { Edge::Top } else { Edge::Middle }, width, inner);
            drawing.row().wall();
            for cell in row {
                drawing.centre(Style::Strong, cell, inner).wall();
            }
        }
        drawing.row().rule(Edge::Bottom, width, inner);
        drawing
    })
}

/// The rings unrolled: for each place where two meet, the two rows of marks that must match.
pub fn spiral(page: &Page, view: &SpiralView) -> Option<Drawing> {
    roomiest(page, &[3, 2, 1], |pitch| {
        let roomy = pitch == 3;
        let mut drawing = Drawing::new(page);
        drawing.row().put(Style::Faint, if roomy { "notch        " } else { "      " });
        for notch in 1..=view.notches {
            drawing
                .put(Style::Faint, &format!("{:>pitch$}", if roomy { notch } else { notch % 10 }));
        }
        let mut group_start = 1;
        for (number, pair) in (1..).zip(view.rings.windows(2)) {
            if pair[1].fused && view.rings.get(number + 1).is_some_and(|next| next.fused) {
                continue;
            }
            if group_start > 1 || (number > 1 && !pair[1].fused) {
                drawing.row();
            }
            if pair[1].fused {
                let link = if group_start == number { "and" } else { "to" };
                let state = if pair[1].fixed { "fixed" } else { "fused" };
                drawing.row().put(
                    Style::Hint,
                    &format!("rings {group_start} {link} {} {state}", number + 1),
                );
                continue;
            }
            group_start = number + 1;
            for (number, side, short, marks) in [
                (number, "inner", "in ", &pair[0].inner),
                (number + 1, "outer", "out", &pair[1].outer),
            ] {
                let label = if roomy {
                    format!("ring {number} {side} ")
                } else {
                    format!("{number} {short} ")
                };
                drawing.row().put(Style::Plain, &label);
                for mark in marks.chars() {
                    let (style, glyph) = match mark {
                        NO_MARK => (Style::Faint, page.glyph('·', '.')),
                        'O' => (Style::Command, mark),
                        'X' => (Style::Title, mark),
                        _ => (Style::Puzzle, mark),
                    };
                    drawing.put(style, &format!("{glyph:>pitch$}"));
                }
            }
        }
        drawing
    })
}

pub fn jigsaw(page: &Page, view: &JigsawView) -> Option<Drawing> {
    const MARGIN: usize = 4;
    let width = view.grid().width;
    let frame = &view.frame;
    let style = |tile: &TileView| if tile.locked { Style::Hint } else { Style::Strong };
    roomiest(page, &[if width > 4 { 5 } else { 7 }, 5, 3], |inner| {
        let mut drawing = Drawing::new(page);
        letters(drawing.row().pad(MARGIN), Style::Plain, (0..width).map(column_letter), inner, 1);
        letters(drawing.row().pad(MARGIN), Style::Command, frame.top.chars(), inner, 1);
        let sides = frame.left.chars().zip(frame.right.chars());
        for (row, (tiles, (left, right))) in view.tiles.chunks(width).zip(sides).enumerate() {
            let across = |drawing: &mut Drawing, edge: fn(&TileView) -> char| {
                drawing.row().pad(MARGIN).wall();
                for tile in tiles {
                    drawing.centre(style(tile), &edge(tile).to_string(), inner).wall();
                }
            };
            drawing.row().pad(MARGIN).rule(
                if row == 0 { Edge::Top } else { Edge::Middle },
                width,
                inner,
            );
            across(&mut drawing, |tile| tile.top);
            drawing
                .row()
                .put(Style::Plain, &format!("{} ", row + 1))
                .put(Style::Command, &format!("{left} "))
                .wall();
            for tile in tiles {
                let middle = if tile.locked { page.glyph('■', '#') } else { ' ' };
                let gap = inner.min(5) - 2;
                drawing
                    .centre(
                        style(tile),
                        &format!("{}{middle:^gap$}{}", tile.left, tile.right),
                        inner,
                    )
                    .wall();
            }
            drawing.put(Style::Command, &format!(" {right}"));
            across(&mut drawing, |tile| tile.bottom);
        }
        drawing.row().pad(MARGIN).rule(Edge::Bottom, width, inner);
        letters(drawing.row().pad(MARGIN), Style::Command, frame.bottom.chars(), inner, 1);
        drawing
    })
}
