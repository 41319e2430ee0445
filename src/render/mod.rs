//! Views to text: drawn for a terminal, or in sentences for a screen reader.

mod crews;
mod full;
mod journal;
mod lists;
mod markup;
mod media;
mod note;
mod page;
mod postcard;
mod preformatted;
mod reader;
mod style;
#[cfg(test)]
mod tests;
mod words;

use page::Page;

use crate::game::view::{BoardUpdate, Status, View, WatchNews, WatchView};

/// Everything about a client that changes its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Profile {
    /// Columns, from 20 up. `None` leaves wrapping to the client.
    pub width: Option<u16>,
    pub colour: bool,
    /// Without it, every byte is ASCII.
    pub unicode: bool,
    /// Sentences and lists only.
    pub reader: bool,
}

impl Profile {
    /// The `text` of a WebSocket frame.
    pub const PLAIN: Self = Self { width: None, colour: false, unicode: true, reader: false };
}

/// The view as lines that each end in `\n`. Empty when there is nothing to read.
pub fn text(view: &View, profile: Profile) -> String {
    let mut page = Page::new(profile);
    match view {
        View::Note(note) => note::note(&mut page, note),
        View::Chat(chat) => note::chat(&mut page, chat),
        View::Journal(journal) => journal::journal(&mut page, journal),
        View::Inventory(inventory) => lists::inventory(&mut page, inventory),
        View::Score(score) => lists::score(&mut page, score),
        View::Ending(ending) => lists::ending(&mut page, ending),
        View::Postcard(card) => postcard::postcard(&mut page, card),
        View::Room(room) => by_mode(&mut page, &**room, full::room, reader::room),
        View::Puzzle(puzzle) => by_mode(&mut page, &**puzzle, full::puzzle, reader::puzzle),
        View::Menu(puzzle) => by_mode(&mut page, &**puzzle, full::menu, reader::menu),
        View::Station(puzzle) => crews::station(&mut page, puzzle),
        View::Board(update) => by_mode(&mut page, &**update, full::after_move, reader::after_move),
        View::Roll(roll) => by_mode(&mut page, &**roll, full::roll, reader::roll),
        View::Watch(watch) => watched(&mut page, watch),
        View::Map(map) => by_mode(&mut page, map, full::map, reader::map),
        View::Ladder(ladder) => by_mode(&mut page, ladder, full::ladder, reader::ladder),
        View::Listing(listing) => by_mode(&mut page, &**listing, full::listing, reader::listing),
        View::Panel { .. } | View::Patch(_) => {}
    }
    page.finish()
}

/// Whether rendered text has a line that the terminal itself will break, as preformatted text may.
pub fn overflows(text: &str, profile: Profile) -> bool {
    let width = profile.width.map_or(usize::MAX, usize::from);
    let is_wide = |line| page::columns(&Page::new(profile).inert(line)) > width;
    text.lines().any(|line| line.len() > width && is_wide(line))
}

fn watched(page: &mut Page, WatchView { friend, room, puzzle, news }: &WatchView) {
    let puzzle = puzzle.as_ref().filter(|it| it.status != Status::Solved);
    match (news, puzzle) {
        (WatchNews::Begun, None) => {
            _ = page.say(&format!("{friend} is in {room}, with nothing to solve."))
        }
        (WatchNews::Begun, Some(puzzle)) => {
            page.say(&format!("{friend} is in {room}, at:"));
            by_mode(page, puzzle, full::puzzle, reader::puzzle);
        }
        (WatchNews::Moved, Some(puzzle)) => {
            let update = puzzle.board.clone().map(|board| BoardUpdate::new(&puzzle.id, board, &[]));
            update.iter().for_each(|it| by_mode(page, &**it, full::after_move, reader::after_move));
        }
        (WatchNews::Moved | WatchNews::Quiet, _) => {}
    }
}

fn by_mode<T>(page: &mut Page, view: &T, drawn: fn(&mut Page, &T), spoken: fn(&mut Page, &T)) {
    if page.profile.reader { spoken(page, view) } else { drawn(page, view) }
}
