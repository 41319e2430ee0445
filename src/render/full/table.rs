//! Tables, whose last column wraps. On a narrow page each row becomes a paragraph.

use crate::game::view::{LadderView, Listing};
use crate::render::lists;
use crate::render::page::Page;
use crate::render::style::Style;
use crate::render::{Profile, words};

/// The last column is given at least this much, if it needs it.
const LAST_COLUMN: usize = 24;

pub fn listing(page: &mut Page, listing: &Listing) {
    if !listing.title.is_empty() {
        page.title(&listing.title);
    }
    table(page, &listing.columns, &listing.rows);
    page.gap().say(listing.footer.as_deref().unwrap_or_default());
}

pub fn ladder(page: &mut Page, ladder: &LadderView) {
    page.title(&words::ladder_title(ladder));
    let rows = ladder.levels.iter().map(|level| {
        let stars = page.stars(level.stars, 3);
        vec![
            level.level.to_string(),
            level.name.clone(),
            level.kind.to_string(),
            stars,
            words::open_at(level),
        ]
    });
    let rows: Vec<_> = rows.collect();
    table(page, &["Level", "Name", "Board", "Stars", "Open"].map(String::from), &rows);
    lists::tracks(page.gap().say(&ladder.usage), &ladder.tracks);
}

fn table(page: &mut Page, heading: &[String], rows: &[Vec<String>]) {
    let Some(starts) = column_starts(page, heading, rows) else {
        return rows.iter().for_each(|row| paragraph(page, heading, row));
    };
    let heading = Some((Style::Strong, heading)).filter(|_| !rows.is_empty());
    for (style, row) in heading.into_iter().chain(rows.iter().map(|row| (Style::Plain, &row[..]))) {
        for (cell, &start) in row.iter().zip(&starts) {
            page.space(start.saturating_sub(page.column())).hang(start).text(style, cell);
        }
        page.end();
    }
}

/// Where each column begins, if they all fit.
fn column_starts(page: &Page, heading: &[String], rows: &[Vec<String>]) -> Option<Vec<usize>> {
    let mut scratch = Page::new(Profile { width: None, ..page.profile });
    let mut widths = Vec::new();
    for row in rows.iter().map(Vec::as_slice).chain([heading]) {
        widths.resize(widths.len().max(row.len()), 0);
        // A row's last cell may run on under the columns that it lacks.
        for (index, cell) in row.iter().enumerate() {
            let width = scratch.end().plain(cell).column();
            widths[index] = widths[index].max(if index + 1 == row.len() {
                width.min(LAST_COLUMN)
            } else {
                width
            });
        }
    }
    let mut end = 0;
    let starts = widths.iter().map(|width| {
        end += width + 2;
        end - width - 2
    });
    let starts = starts.collect();
    (page.profile.width.is_none() || end <= page.room() + 2).then_some(starts)
}

fn paragraph(page: &mut Page, heading: &[String], row: &[String]) {
    let Some((first, rest)) = row.split_first() else { return };
    page.indent(0, 2).text(Style::Strong, first);
    page.plain(if rest.iter().all(String::is_empty) || first.is_empty() { "" } else { " - " });
    page.plain(&words::cells(heading, row).join("; ")).end();
}
