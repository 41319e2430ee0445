//! The map: one level drawn around the viewer, and a legend.

use std::ops::RangeInclusive;

use super::drawing::Drawing;
use crate::game::view::{MapExit, MapRoom, MapView};
use crate::render::page::Page;
use crate::render::style::Style;
use crate::render::words;
use crate::rules::text::count;

/// At most 99 rooms are drawn, so that two digits number them.
const MOST_COLUMNS: usize = 11;
const MOST_ROWS: usize = 9;
/// A room such as `[12]`, and the space for a passage.
const ROOM: usize = 4;
const PITCH: usize = ROOM + 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Passage {
    /// Up, down, or to a room that is not drawn next door.
    Distant,
    Unexplored,
    Open,
    Shut,
}

fn passage(map: &MapView, room: &MapRoom, exit: &MapExit) -> Passage {
    let [x, y, z] = exit.direction.offset();
    let next_door = |other: &MapRoom| {
        exit.to.as_ref() == Some(&other.id)
            && [other.x, other.y, other.z] == [room.x + x, room.y + y, room.z]
    };
    match exit.to {
        _ if z != 0 => Passage::Distant,
        Some(_) if !map.rooms.iter().any(|other| next_door(other)) => Passage::Distant,
        _ if exit.shut => Passage::Shut,
        Some(_) => Passage::Open,
        None => Passage::Unexplored,
    }
}

/// At most `most` of the places in `all`, with `here` as near the middle as may be.
fn window(all: impl Iterator<Item = i32> + Clone, here: i32, most: usize) -> RangeInclusive<i32> {
    let (low, high) = (all.clone().min().unwrap_or(here), all.max().unwrap_or(here));
    let span = most as i32 - 1;
    let start = (here - span / 2).min(high - span).max(low);
    start..=(start + span).min(high)
}

pub fn map(page: &mut Page, map: &MapView) {
    page.title(&format!("Map of {}", map.dungeon));
    let Some(here) = map.rooms.iter().find(|room| room.here).or(map.rooms.first()) else { return };
    let level = map.rooms.iter().filter(|room| room.z == here.z);
    let across = window(
        level.clone().map(|room| room.x),
        here.x,
        ((page.room() - 3) / PITCH).min(MOST_COLUMNS),
    );
    let down = window(level.map(|room| room.y), here.y, MOST_ROWS);
    let in_view =
        |room: &&MapRoom| room.z == here.z && across.contains(&room.x) && down.contains(&room.y);
    let (mut drawn, elsewhere): (Vec<_>, Vec<_>) =
        map.rooms.iter().map(AsRef::as_ref).partition(in_view);
    drawn.sort_by_key(|room| (room.y, room.x));

    let mut sheet = Sheet::new(across, down);
    for (number, room) in (1..).zip(&drawn) {
        sheet.room(page, map, room, number);
    }
    sheet.drawing(page).show(page);
    page.gap();
    for (number, room) in (1..).zip(&drawn) {
        page.indent(0, 5).piece(room_style(room), &label(map, room, number)).space(1);
        entry(page, map, room);
    }
    let (notable, quiet): (Vec<_>, Vec<_>) = elsewhere
        .into_iter()
        .partition(|room| room.warden || !room.people.is_empty() || !room.unsolved.is_empty());
    page.section("Off this map", notable, |page, room| entry(page, map, room));
    page.section("Patrols", &map.patrols, |page, patrol| {
        page.plain(&words::patrol(patrol)).end();
    });
    page.gap();
    if !quiet.is_empty() {
        page.say(&format!(
            "Not shown: {}, further off or on other levels.",
            count(quiet.len() as u32, "room")
        ));
    }
    let key = ["North is up", "[@@] you", "# shut", "? unexplored", "~ leads further off"];
    let of_patrols = ["{ } patrolled", "< > its warden"].into_iter();
    page.commas(
        key.into_iter().chain(of_patrols.filter(|_| !map.patrols.is_empty())),
        |page, key| {
            page.phrase(Style::Faint, key);
        },
    );
}

fn label(map: &MapView, room: &MapRoom, number: u32) -> String {
    let is_it = |stop: &Option<String>| stop.as_deref() == Some(&room.id);
    let (open, close) = match &map.patrols {
        all if all.iter().any(|patrol| is_it(&patrol.at)) => ('<', '>'),
        all if all.iter().flat_map(|patrol| &patrol.route).any(is_it) => ('{', '}'),
        _ => ('[', ']'),
    };
    if room.here { format!("{open}@@{close}") } else { format!("{open}{number:>2}{close}") }
}

fn room_style(room: &MapRoom) -> Style {
    match room {
        MapRoom { here: true, .. } => Style::Command,
        MapRoom { warden: true, .. } => Style::Bad,
        _ if !room.unsolved.is_empty() => Style::Puzzle,
        MapRoom { sanctuary: true, .. } => Style::Good,
        _ => Style::Plain,
    }
}

/// A room's name, what is there, and the exits that the drawing cannot show.
fn entry(page: &mut Page, map: &MapView, room: &MapRoom) {
    let mut notes = words::room_notes(room);
    notes.extend(words::ways_out(map, room, |exit| {
        passage(map, room, &room.exits[exit]) == Passage::Distant
    }));
    page.text(Style::Strong, &room.name);
    if !notes.is_empty() {
        page.plain(&format!(" - {}", notes.join("; ")));
    }
    page.end();
}

/// Characters by row and column, with a margin for the passages that leave the map.
struct Sheet {
    origin: (i32, i32),
    cells: Vec<Vec<(char, Style)>>,
}

impl Sheet {
    fn new(across: RangeInclusive<i32>, down: RangeInclusive<i32>) -> Self {
        let origin = (*across.start(), *down.start());
        let row = vec![(' ', Style::Plain); across.count() * PITCH + 3];
        Self { origin, cells: vec![row; down.count() * 2 + 1] }
    }

    fn room(&mut self, page: &Page, map: &MapView, room: &MapRoom, number: u32) {
        let (left, row) =
            (3 + (room.x - self.origin.0) * PITCH as i32, 1 + (room.y - self.origin.1) * 2);
        for (column, c) in (left..).zip(label(map, room, number).chars()) {
            self.put(column, row, c, room_style(room));
        }
        for exit in &room.exits {
            let [x, y, 0] = exit.direction.offset() else { continue };
            let column = left + [-2, 2, ROOM as i32 + 1][(x + 1) as usize];
            let line = match (x, y) {
                (_, 0) => page.glyph('─', '-'),
                (0, _) => page.glyph('│', '|'),
                _ if x == y => '\\',
                _ => '/',
            };
            let kind = passage(map, room, exit);
            let (mark, style) = match kind {
                Passage::Open => (line, Style::Plain),
                Passage::Shut => ('#', Style::Bad),
                Passage::Unexplored => ('?', Style::Warning),
                Passage::Distant => ('~', Style::Plain),
            };
            self.put(column, row + y, mark, style);
            if y == 0 {
                self.put(column - x, row, line, Style::Plain);
            }
            if y == 0 && kind == Passage::Open {
                self.put(column + x, row, line, Style::Plain);
            }
        }
    }

    fn put(&mut self, column: i32, row: i32, c: char, style: Style) {
        let row = self.cells.get_mut(row as usize);
        if let Some(cell) = row.and_then(|row| row.get_mut(column as usize)) {
            *cell = match (cell.0, c) {
                ('#', _) => return,
                ('/', '\\') | ('\\', '/') | ('X', '/' | '\\') => ('X', style),
                _ => (c, style),
            };
        }
    }

    fn drawing(&self, page: &Page) -> Drawing {
        let mut drawing = Drawing::new(page);
        let last = self.cells.len() - 1;
        for (index, row) in self.cells.iter().enumerate() {
            if (index == 0 || index == last) && row.iter().all(|(c, _)| *c == ' ') {
                continue;
            }
            drawing.row();
            for &(c, style) in row {
                drawing.put(style, c.encode_utf8(&mut [0; 4]));
            }
        }
        drawing
    }
}
