//! The general grid in a terminal, at the roomiest layout that fits the page.

use std::borrow::Cow;

use super::drawing::{Drawing, Edge};
use crate::mechanisms::grid::{Cell, Face, FaceState, GridView, Side, column_letter};
use crate::render::page::{Page, columns};
use crate::render::style::Style;

const TINTS: [Style; 4] = [Style::Title, Style::Good, Style::Command, Style::Puzzle];
/// The columns that a pair of brackets takes.
const BRACKETS: usize = 2;

#[derive(Clone, Copy)]
struct Layout {
    /// Columns in a cell beyond its widest text.
    spare: usize,
    framed: bool,
    /// Whether pencil marks stand in their cells, or in a list below.
    marks_inside: bool,
}

const LAYOUTS: [Layout; 5] = [
    Layout { spare: BRACKETS, framed: true, marks_inside: true },
    Layout { spare: BRACKETS, framed: true, marks_inside: false },
    Layout { spare: BRACKETS, framed: false, marks_inside: false },
    Layout { spare: 1, framed: false, marks_inside: false },
    Layout { spare: 0, framed: false, marks_inside: false },
];

/// What stands round a face, so that its state shows without colour.
fn brackets(face: &Face) -> Option<(char, char)> {
    match face.state {
        FaceState::Plain | FaceState::Empty if face.is_pointed_at => Some(('?', '?')),
        FaceState::Plain => None,
        FaceState::Empty => (!face.marks.is_empty()).then_some(('{', '}')),
        FaceState::Fixed => Some(('[', ']')),
        FaceState::Lit => Some(('*', '*')),
        FaceState::Broken => Some(('!', '!')),
        FaceState::Current => Some(('>', '<')),
    }
}

fn style(face: &Face) -> Style {
    match (face.state, face.tint) {
        (FaceState::Empty, _) => Style::Faint,
        (FaceState::Broken, _) => Style::Bad,
        (FaceState::Lit, _) => Style::Good,
        (FaceState::Current, _) => Style::Command,
        (_, Some(tint)) => TINTS[usize::from(tint) % TINTS.len()],
        (FaceState::Fixed, None) => Style::Plain,
        (FaceState::Plain, None) => Style::Strong,
    }
}

fn all_faces(view: &GridView) -> impl Iterator<Item = &Face> {
    view.faces.iter().chain(view.clues.iter().map(|clue| &clue.face))
}

/// A grid and the lines that explain it. Other things may be set beside the drawing.
pub struct DrawnGrid {
    pub drawing: Drawing,
    legend: Vec<String>,
    /// The pencil marks that the drawing has no room for.
    marks: Vec<String>,
}

impl DrawnGrid {
    /// `None` if the page is too narrow for it.
    pub fn new(page: &Page, view: &GridView, bounced: &[String]) -> Option<Self> {
        let bracketed = all_faces(view).any(|face| brackets(face).is_some());
        // Brackets may not be squeezed out, and without them a bare grid has no use for their room.
        let suits = |layout: &Layout| layout.framed || (layout.spare == BRACKETS) == bracketed;
        let painters =
            LAYOUTS.into_iter().filter(suits).map(|layout| Painter { page, view, layout });
        let (painter, drawing) = painters
            .map(|painter| (painter, painter.draw(bounced)))
            .find(|(_, drawing)| drawing.fits(page))?;
        Some(Self { drawing, legend: legend(view), marks: painter.marks_left_out() })
    }

    pub fn show(self, page: &mut Page) {
        self.drawing.show(page);
        for (label, items) in [("Key", self.legend), ("Marks", self.marks)] {
            if !items.is_empty() {
                page.label(label).commas(&items, |page, item| {
                    page.phrase(Style::Plain, item);
                });
                page.end();
            }
        }
    }
}

/// The brackets in use, and what each means.
fn legend(view: &GridView) -> Vec<String> {
    let entry = |face: &Face| {
        let (open, close) = brackets(face)?;
        let (order, meaning) = match open {
            '?' => (u8::MAX, "look here"),
            _ => (face.state as u8, face.state.name().unwrap_or("marked")),
        };
        Some((order, format!("{open}x{close} {meaning}")))
    };
    let entries: std::collections::BTreeMap<_, _> = all_faces(view).filter_map(entry).collect();
    entries.into_values().collect()
}

#[derive(Clone, Copy)]
struct Painter<'a> {
    page: &'a Page,
    view: &'a GridView,
    layout: Layout,
}

impl Painter<'_> {
    fn holds_marks(self, face: &Face) -> bool {
        self.layout.marks_inside && face.state == FaceState::Empty && !face.marks.is_empty()
    }

    fn text(self, face: &Face) -> Cow<'_, str> {
        if self.holds_marks(face) {
            self.page.inert(&face.marks.concat()).into_owned().into()
        } else {
            self.page.inert(self.page.glyph(&face.text, &face.ascii))
        }
    }

    fn marks_left_out(self) -> Vec<String> {
        let listed = |cell| {
            let face = self.view.face(cell);
            let left_out = !face.marks.is_empty() && !self.holds_marks(face);
            left_out.then(|| format!("{cell} {{{}}}", face.marks.join(" ")))
        };
        self.view.grid().cells().filter_map(listed).collect()
    }

    fn put(self, drawing: &mut Drawing, face: Option<&Face>, width: usize) {
        let Some(face) = face else {
            drawing.pad(width);
            return;
        };
        match (self.text(face), brackets(face)) {
            (text, Some((open, close))) => {
                drawing.centre(style(face), &format!("{open}{text}{close}"), width)
            }
            (text, None) => drawing.centre(style(face), &text, width),
        };
    }

    /// The columns that the widest clue on a side needs; 0 if it has none.
    fn clue_width(self, side: Side) -> usize {
        let clues = self.view.clues.iter().filter(|clue| clue.side == side);
        clues.map(|clue| columns(&self.text(&clue.face)) + self.layout.spare).max().unwrap_or(0)
    }

    fn draw(self, bounced: &[String]) -> Drawing {
        let (view, Layout { spare, framed, .. }) = (self.view, self.layout);
        let grid = view.grid();
        let widest = view.faces.iter().map(|face| columns(&self.text(face))).max().unwrap_or(0);
        let [top, right, bottom, left] =
            [Side::Top, Side::Right, Side::Bottom, Side::Left].map(|side| self.clue_width(side));
        let pitch = (widest.max(1) + spare).max(top).max(bottom);
        // A cell with one spare column begins with it, which parts it from the row's number.
        let gap = usize::from(spare != 1);
        let margin = 2 + gap + left;
        let first_cell = margin + usize::from(framed);
        let clues_across = |drawing: &mut Drawing, side, width| {
            if width > 0 {
                drawing.row().pad(first_cell);
                (0..grid.width).for_each(|line| self.put(drawing, view.clue(side, line), pitch));
            }
        };
        let rule = |drawing: &mut Drawing, edge| {
            if framed {
                drawing.row().pad(margin).rule(edge, 1, grid.width * pitch);
            }
        };
        let wall = |drawing: &mut Drawing| {
            if framed {
                drawing.wall();
            }
        };

        let mut drawing = Drawing::new(self.page);
        drawing.row().pad(first_cell);
        for column in 0..grid.width {
            drawing.centre(Style::Plain, &column_letter(column).to_string(), pitch);
        }
        clues_across(&mut drawing, Side::Top, top);
        rule(&mut drawing, Edge::Top);
        for row in 0..grid.height {
            drawing.row().put(Style::Plain, &format!("{:>2}", row + 1)).pad(gap);
            self.put(&mut drawing, view.clue(Side::Left, row), left);
            wall(&mut drawing);
            for cell in (0..grid.width).map(|column| Cell { column, row }) {
                let face = view.face(cell);
                if framed && face.state != FaceState::Empty && bounced.contains(&cell.to_string()) {
                    drawing.centre(Style::Bad, &format!("({})", self.text(face)), pitch);
                } else {
                    self.put(&mut drawing, Some(face), pitch);
                }
            }
            wall(&mut drawing);
            if right > 0 {
                self.put(&mut drawing, view.clue(Side::Right, row), right);
            }
        }
        rule(&mut drawing, Edge::Bottom);
        clues_across(&mut drawing, Side::Bottom, bottom);
        drawing
    }
}
