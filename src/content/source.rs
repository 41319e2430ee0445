//! The text of one file, and the places in it.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Snippet};

/// Byte offsets into a [`Source`].
pub type Span = Range<usize>;

/// The most bytes quoted on either side of a span's start, since a whole pack may be one line.
const QUOTED: usize = 200;

#[derive(Debug)]
pub struct Source {
    /// As messages name it.
    pub name: String,
    pub text: String,
    /// Of each line but the first.
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: &str, text: String) -> Self {
        let line_starts = text.match_indices('\n').map(|(offset, _)| offset + 1).collect();
        Self { name: name.to_owned(), text, line_starts }
    }

    /// Counted from 1.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The line on which `span` starts, with its part of the span marked.
    pub(super) fn quote(&self, span: &Span) -> Snippet<'static, Annotation<'static>> {
        let (before, after) = self.text.split_at(self.text.floor_char_boundary(span.start));
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(QUOTED))..];
        let before = before.rsplit('\n').next().unwrap_or_default();
        let mut lines = after[..after.floor_char_boundary(QUOTED)].lines();
        let rest = lines.next().unwrap_or_default();
        let (marked, rest) = rest.split_at(rest.floor_char_boundary(span.len()));
        // A lone bracket says little without the line after it.
        let next = lines.next().filter(|_| matches!(marked, "{" | "[")).unwrap_or_default();

        let [before, marked, rest, next] =
            [before, marked, rest, next].map(|part| part.replace(char::is_control, " "));
        let line_break = if next.is_empty() { "" } else { "\n" };
        Snippet::source(format!("{before}{marked}{rest}{line_break}{next}"))
            .line_start(self.line_at(span.start))
            .fold(false)
            .annotation(AnnotationKind::Primary.span(before.len()..before.len() + marked.len()))
    }
}
