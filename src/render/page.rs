//! The text being built for one client. Everything passes through here, to be cleaned,
//! transliterated, coloured and wrapped.

use std::borrow::Cow;
use std::iter::repeat_n;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::Profile;
use super::style::Style;
use crate::rules::text::{clean, is_inert};

const NARROWEST: usize = 20;
/// The width that drawings and rules assume when the client does its own wrapping.
const USUAL_WIDTH: usize = 80;

pub struct Page {
    pub profile: Profile,
    out: String,
    width: usize,
    column: usize,
    /// Where this paragraph's later lines begin.
    hang: usize,
    /// Spaces owed before the next piece.
    spaces: usize,
    /// Whether a blank line is owed before the next piece.
    gap: bool,
    style: Style,
    last_space: Option<Space>,
}

/// Where the line can still be broken.
struct Space {
    bytes: Range<usize>,
    column_after: usize,
    style: Style,
}

fn char_columns(c: char) -> usize {
    // The emoji selector widens the character before it.
    if c == '\u{fe0f}' { 1 } else { c.width().unwrap_or(0) }
}

pub fn is_printable(byte: u8) -> bool {
    matches!(byte, b' '..=b'~')
}

/// The most columns that a terminal gives this text.
pub fn columns(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(char_columns).sum() }
}

impl Page {
    pub fn new(profile: Profile) -> Self {
        Self {
            profile: Profile { colour: profile.colour && !profile.reader, ..profile },
            out: String::with_capacity(512),
            width: profile.width.map_or(usize::MAX, |width| usize::from(width).max(NARROWEST)),
            column: 0,
            hang: 0,
            spaces: 0,
            gap: false,
            style: Style::Plain,
            last_space: None,
        }
    }

    pub fn finish(mut self) -> String {
        self.end();
        self.out
    }

    /// The columns that a drawing may take.
    pub fn room(&self) -> usize {
        if self.profile.width.is_some() { self.width } else { USUAL_WIDTH }
    }

    pub fn column(&self) -> usize {
        self.column + self.spaces
    }

    pub fn columns_left(&self) -> usize {
        self.width.saturating_sub(self.column())
    }

    pub fn at_word_start(&self) -> bool {
        self.column == 0 || self.spaces > 0
    }

    pub fn glyph<T>(&self, unicode: T, ascii: T) -> T {
        if self.profile.unicode { unicode } else { ascii }
    }

    /// `text` with no control characters, and in ASCII if the client needs it.
    pub fn inert<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if text.bytes().all(is_printable) || self.profile.unicode && text.chars().all(is_inert) {
            return Cow::Borrowed(text);
        }
        // The brackets keep the cleaner from trimming.
        let cleaned = clean(&format!("({text})"));
        let cleaned = cleaned.strip_prefix('(').unwrap_or(&cleaned);
        let cleaned = cleaned.strip_suffix(')').unwrap_or(cleaned);
        if self.profile.unicode {
            return Cow::Owned(cleaned.to_owned());
        }
        let mut plain = deunicode::deunicode_with_tofu(cleaned, "?");
        plain.retain(|c| !c.is_control());
        Cow::Owned(plain)
    }

    /// Starts a line at `first`, whose continuations start at `hang`. A listener gains nothing
    /// from either.
    pub fn indent(&mut self, first: usize, hang: usize) -> &mut Self {
        self.end();
        if self.profile.reader {
            return self;
        }
        self.spaces = first;
        self.hang(hang)
    }

    pub fn hang(&mut self, hang: usize) -> &mut Self {
        self.hang = hang.min(self.width - NARROWEST / 2);
        self
    }

    pub fn space(&mut self, spaces: usize) -> &mut Self {
        self.spaces += spaces;
        self
    }

    /// Ends the line, if one is begun.
    pub fn end(&mut self) -> &mut Self {
        if self.column > 0 {
            self.set_style(Style::Plain);
            self.out.push('\n');
        }
        (self.column, self.spaces, self.hang, self.last_space) = (0, 0, 0, None);
        self
    }

    /// A blank line, if anything comes both before and after it.
    pub fn gap(&mut self) -> &mut Self {
        self.end();
        self.gap = !self.out.is_empty() && !self.profile.reader;
        self
    }

    /// A line break inside a paragraph.
    pub fn break_line(&mut self) {
        let hang = self.hang;
        if self.column == 0 {
            self.gap();
        }
        self.end().hang(hang).space(hang);
    }

    /// Whether this many columns fit on a line of their own.
    pub fn holds(&self, columns: usize) -> bool {
        columns <= self.width - self.hang
    }

    /// Text that is broken only if it is longer than a line.
    pub fn piece(&mut self, style: Style, text: &str) -> &mut Self {
        let text = self.inert(text);
        let width = columns(&text);
        if text.is_empty() || (width == 0 && self.column == 0) {
            return self;
        }
        self.make_room(width);
        if self.column + width <= self.width {
            self.write(style, &text, width);
            return self;
        }
        for c in text.chars() {
            if self.column + char_columns(c) > self.width {
                self.break_line();
                self.make_room(0);
            }
            self.write(style, c.encode_utf8(&mut [0; 4]), char_columns(c));
        }
        self
    }

    /// `[tag]`, whole even if the line is too short for it: triggers depend on that.
    pub fn tag(&mut self, style: Style, tag: &str) -> &mut Self {
        let tag = ["[", &self.inert(tag), "]"].concat();
        self.make_room(columns(&tag));
        self.write(style, &tag, columns(&tag));
        self
    }

    /// A whole line that is already styled and known to fit.
    pub fn drawn(&mut self, line: &str) {
        self.end().make_room(0);
        self.out.push_str(line.trim_end());
        self.out.push('\n');
    }

    /// A line to itself, from the margin, however long it is. The paragraph goes on after it.
    pub fn unwrapped(&mut self, style: Style, line: &str) {
        let (hang, line) = (self.hang, self.inert(line));
        self.end().make_room(0);
        self.write(style, line.trim_end(), 0);
        self.set_style(Style::Plain);
        self.out.push('\n');
        self.hang(hang).space(hang);
    }

    /// Pays the spaces owed, and wraps at the last of them if `width` more would not fit.
    fn make_room(&mut self, width: usize) {
        if std::mem::take(&mut self.gap) {
            self.out.push('\n');
        }
        let mut spaces = std::mem::take(&mut self.spaces);
        if self.column == 0 {
            spaces = spaces.min(self.width - NARROWEST / 2);
        } else if spaces > 0 {
            let bytes = self.out.len()..self.out.len() + spaces;
            self.last_space =
                Some(Space { bytes, column_after: self.column + spaces, style: self.style });
        }
        self.out.extend(repeat_n(' ', spaces));
        self.column += spaces;
        if self.column + width > self.width
            && let Some(space) = self.last_space.take()
        {
            self.wrap_at(space);
        }
    }

    fn wrap_at(&mut self, space: Space) {
        // Part of a word that would not fit on the next line either stays where it is.
        let column = self.column - space.column_after + self.hang;
        if column > self.width {
            return;
        }
        self.column = column;
        if space.style == Style::Plain && self.hang == 0 {
            return self.out.replace_range(space.bytes, "\n");
        }
        let mut joint = String::new();
        space.style.change(Style::Plain, &mut joint);
        joint.push('\n');
        joint.extend(repeat_n(' ', self.hang));
        Style::Plain.change(space.style, &mut joint);
        self.out.replace_range(space.bytes, &joint);
    }

    fn write(&mut self, style: Style, text: &str, width: usize) {
        self.set_style(style);
        self.out.push_str(text);
        self.column += width;
    }

    fn set_style(&mut self, style: Style) {
        if self.profile.colour {
            std::mem::replace(&mut self.style, style).change(style, &mut self.out);
        }
    }
}
