//! Pictures made of characters, which are shown whole or not at all.

use crate::render::page::{Page, columns};
use crate::render::style::Style;

#[derive(Default)]
struct Row {
    text: String,
    width: usize,
}

/// What is put in it must be inert already.
pub struct Drawing {
    rows: Vec<Row>,
    colour: bool,
    style: Style,
    /// The characters of a frame: three rows of left, middle and right corners, then the lines.
    frame: [&'static str; 11],
}

#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Middle,
    Bottom,
}

impl Drawing {
    pub fn new(page: &Page) -> Self {
        let frame = page.glyph(
            ["┌", "┬", "┐", "├", "┼", "┤", "└", "┴", "┘", "─", "│"],
            ["+", "+", "+", "+", "+", "+", "+", "+", "+", "-", "|"],
        );
        Self { rows: Vec::new(), colour: page.profile.colour, style: Style::Plain, frame }
    }

    pub fn row(&mut self) -> &mut Self {
        self.put(Style::Plain, "");
        self.rows.push(Row::default());
        self
    }

    pub fn put(&mut self, style: Style, text: &str) -> &mut Self {
        if let Some(row) = self.rows.last_mut() {
            if self.colour {
                std::mem::replace(&mut self.style, style).change(style, &mut row.text);
            }
            row.text.push_str(text);
            row.width += columns(text);
        }
        self
    }

    pub fn pad(&mut self, spaces: usize) -> &mut Self {
        self.put(Style::Plain, &" ".repeat(spaces))
    }

    /// `text` in the middle of `width` columns.
    pub fn centre(&mut self, style: Style, text: &str, width: usize) -> &mut Self {
        let spare = width.saturating_sub(columns(text));
        self.pad(spare.div_ceil(2)).put(style, text).pad(spare / 2)
    }

    /// A line of a frame, across `cells` cells that are each `inner` wide.
    pub fn rule(&mut self, edge: Edge, cells: usize, inner: usize) -> &mut Self {
        let corner = |side: usize| self.frame[edge as usize * 3 + side];
        let lines = vec![self.frame[9].repeat(inner); cells].join(corner(1));
        let rule = format!("{}{lines}{}", corner(0), corner(2));
        self.put(Style::Faint, &rule)
    }

    pub fn wall(&mut self) -> &mut Self {
        self.put(Style::Faint, self.frame[10])
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.width).max().unwrap_or(0)
    }

    pub fn framed(mut self, page: &Page) -> Self {
        self.put(Style::Plain, "");
        let (width, mut framed) = (self.width(), Self::new(page));
        framed.row().rule(Edge::Top, 1, width);
        for row in self.rows {
            framed.row().wall().put(Style::Plain, "");
            if let Some(last) = framed.rows.last_mut() {
                last.text += &row.text;
                last.width += row.width;
            }
            framed.pad(width - row.width).wall();
        }
        framed.row().rule(Edge::Bottom, 1, width);
        framed
    }

    /// Sets `other` to the right, if the page has room for both.
    pub fn add_beside(&mut self, page: &Page, mut other: Self) -> bool {
        let start = self.width() + 3;
        if start + other.width() > page.room() {
            return false;
        }
        self.put(Style::Plain, "");
        other.put(Style::Plain, "");
        self.rows.resize_with(self.rows.len().max(other.rows.len()), Row::default);
        for (row, added) in self.rows.iter_mut().zip(other.rows) {
            row.text += &" ".repeat(start - row.width);
            row.text += &added.text;
            row.width = start + added.width;
        }
        true
    }

    pub fn fits(&self, page: &Page) -> bool {
        self.width() <= page.room()
    }

    pub fn show(mut self, page: &mut Page) {
        self.put(Style::Plain, "");
        self.rows.iter().for_each(|row| page.drawn(&row.text));
    }
}

impl Page {
    /// A bar that is empty only at 0 and full only at `total`.
    pub fn bar(&mut self, style: Style, done: u32, total: u32) -> &mut Self {
        let length = if self.room() < 40 { 8 } else { 16 };
        let filled = match done {
            0 => 0,
            _ if done >= total => length,
            _ => (u64::from(done) * length as u64 / u64::from(total)).max(1) as usize,
        };
        let (full, empty) = self.glyph(("█", "░"), ("#", "."));
        self.piece(style, &full.repeat(filled)).piece(Style::Faint, &empty.repeat(length - filled))
    }

    pub fn stars(&self, lit: u32, of: u32) -> String {
        let (bright, dark) = self.glyph(('★', '☆'), ('*', '.'));
        (0..of).map(|star| if star < lit { bright } else { dark }).collect()
    }
}
