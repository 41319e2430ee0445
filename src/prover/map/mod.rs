//! Draws a dungeon's rooms and locks as SVG. A lock and all that helps to open it share a number.

mod layout;
mod locks;

use indexmap::IndexMap;

use crate::content::Dungeon;
use crate::content::format::{Direction, Room};
use crate::world::World;
use layout::MapCell;
pub use layout::cells;
use locks::{Label, Locks};

const BOX_WIDTH: f64 = 200.0;
const GAP: f64 = 64.0;
const HEADING: f64 = 76.0;
const LINE: f64 = 19.0;
const MOST_LINES: usize = 8;
const LOCK_COLOURS: [&str; 7] =
    ["#b3261e", "#1a5fb4", "#1b6e3c", "#8a3ffc", "#9a5b00", "#00707a", "#b0237a"];

const STYLE: &str = "text{font:12px sans-serif;fill:#222}.title{font-size:22px}.name{font-size:14px}\
    .title,.name,.lock{font-weight:bold}.faint{fill:#595959;font-size:11px}\
    .lock{fill:#fff;font-size:10px;text-anchor:middle}path{fill:none;stroke:#444;stroke-width:2}\
    .far{stroke:#999;stroke-width:1.5;stroke-dasharray:6 5}";

const LEGEND: &str = "A number on an exit is a lock; the same number in a room marks what opens it. \
    An arrow is one-way. A dashed line is a stair or a longer way.";

type Point = (f64, f64);

struct LockMap<'a> {
    dungeon: &'a Dungeon,
    locks: Locks<'a>,
    cells: IndexMap<usize, MapCell>,
    box_height: f64,
}

pub fn map(world: &World) -> String {
    let dungeon = &world.dungeon;
    let cells = layout::cells(dungeon);
    let locks = Locks::of(world, cells.keys().map(|&room| &dungeon.rooms[room]));
    let mut drawing = LockMap { dungeon, locks, cells, box_height: 0.0 };
    let rooms = 0..dungeon.rooms.len();
    let labels: Vec<_> = rooms.clone().map(|room| drawing.labels(room)).collect();
    drawing.box_height = 46.0 + LINE * labels.iter().map(Vec::len).max().unwrap_or(0) as f64;
    let (lines, badges): (String, String) =
        rooms.clone().flat_map(|room| drawing.exits(room)).unzip();
    let boxes: String = rooms.clone().map(|room| drawing.room(room, &labels[room])).collect();
    let (right, bottom) = rooms
        .map(|room| drawing.centre(room))
        .fold((0.0, 0.0), |(x, y), centre| (centre.0.max(x), centre.1.max(y)));
    let width = (right + (BOX_WIDTH + GAP) / 2.0).max(900.0);
    let height = (bottom + (drawing.box_height + GAP) / 2.0).max(HEADING);
    let (name, margin) = (escape(&dungeon.header.name), GAP / 2.0);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">
<title>{name}</title><style>{STYLE}</style>
<marker id="tip" viewBox="0 0 10 10" refX="10" refY="5" markerWidth="12" markerHeight="12" markerUnits="userSpaceOnUse" orient="auto"><polygon points="0,0 10,5 0,10" fill="#444"/></marker>
<rect width="100%" height="100%" fill="#fff"/>
<text class="title" x="{margin}" y="40">{name}</text><text x="{margin}" y="64">{LEGEND}</text>
{lines}{boxes}{badges}</svg>
"##
    )
}

fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A line of text, cut to fit, with the whole of it as a tooltip.
fn text(class: &str, (x, y): Point, words: &str, most: usize) -> String {
    let cut = words.chars().count() > most;
    let shown: String = words.chars().take(most - usize::from(cut)).collect();
    let rest = if cut { format!("…<title>{}</title>", escape(words)) } else { String::new() };
    format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}{rest}</text>\n", escape(&shown))
}

fn badge((x, y): Point, lock: usize, name: &str) -> String {
    let (colour, name) = (LOCK_COLOURS[lock % LOCK_COLOURS.len()], escape(name));
    let width = 10.0 + 6.0 * f64::from(lock.ilog10() + 1);
    let (left, top, base) = (x - width / 2.0, y - 8.0, y + 3.5);
    format!(
        "<g><title>{name}</title><rect x=\"{left:.1}\" y=\"{top:.1}\" width=\"{width}\" height=\"16\" rx=\"8\" \
         fill=\"{colour}\"/><text class=\"lock\" x=\"{x:.1}\" y=\"{base:.1}\">{lock}</text></g>\n"
    )
}

/// A far way is bowed, so that it is not taken for an exit of the rooms that it passes.
fn stroke((x, y): Point, (end_x, end_y): Point, near: bool) -> String {
    if near {
        return format!("d=\"M{x:.1} {y:.1}L{end_x:.1} {end_y:.1}\"");
    }
    let (dx, dy) = (end_x - x, end_y - y);
    let bow = (BOX_WIDTH * 1.2 / dx.hypot(dy)).min(0.4);
    let (via_x, via_y) = (x + dx / 2.0 + dy * bow, y + dy / 2.0 - dx * bow);
    format!("class=\"far\" d=\"M{x:.1} {y:.1}Q{via_x:.1} {via_y:.1} {end_x:.1} {end_y:.1}\"")
}

impl<'a> LockMap<'a> {
    fn centre(&self, room: usize) -> Point {
        let [column, row] = self.cells[&room].map(|index| f64::from(index) + 0.5);
        (column * (BOX_WIDTH + GAP), HEADING + row * (self.box_height + GAP))
    }

    fn ways(&self, room: &'a Room) -> impl Iterator<Item = (Direction, usize)> {
        room.exits
            .iter()
            .filter_map(|(&way, exit)| Some((way, self.dungeon.rooms.get_index_of(&exit.to)?)))
    }

    /// Whether the room beyond is drawn just where the exit points.
    fn adjoins(&self, from: usize, way: Direction, to: usize) -> bool {
        let ([x, y], [east, south, up]) = (self.cells[&from], way.offset());
        up == 0 && self.cells[&to] == [x + east, y + south]
    }

    fn labels(&self, index: usize) -> Vec<Label> {
        let room = &self.dungeon.rooms[index];
        let mut labels = self.locks.labels(room);
        labels.extend(self.ways(room).filter(|&(way, to)| !self.adjoins(index, way, to)).map(
            |(way, to)| Label {
                lock: self.locks.on(room, way).first().map(|(lock, _)| *lock),
                text: format!("{way} to {}", self.dungeon.rooms[to].name),
            },
        ));
        if labels.len() > MOST_LINES {
            let more = labels.split_off(MOST_LINES - 1).len();
            labels.push(Label { lock: None, text: format!("and {more} more") });
        }
        labels
    }

    fn room(&self, index: usize, labels: &[Label]) -> String {
        let (dungeon, room, (x, y)) =
            (self.dungeon, &self.dungeon.rooms[index], self.centre(index));
        let (left, top, height) = (x - BOX_WIDTH / 2.0, y - self.box_height / 2.0, self.box_height);
        let (fill, role) = match room.id.as_str() {
            id if id == dungeon.header.start => ("#d8f0d8", "start, "),
            id if id == dungeon.header.goal => ("#ffe9a8", "goal, "),
            _ if dungeon.ends_in(&room.id) => ("#ffe9a8", "ending, "),
            _ if room.sanctuary => ("#dcebfa", "sanctuary, "),
            _ => ("#f5f3ee", ""),
        };
        let mut svg = format!(
            "<rect x=\"{left}\" y=\"{top}\" width=\"{BOX_WIDTH}\" height=\"{height}\" rx=\"8\" fill=\"{fill}\" stroke=\"#444\"/>\n"
        );
        svg += &text("name", (left + 10.0, top + 20.0), &room.name, 22);
        svg += &text("faint", (left + 10.0, top + 35.0), &format!("{role}{}", room.id), 30);
        for (line, label) in labels.iter().enumerate() {
            let y = top + 50.0 + LINE * line as f64;
            svg.extend(label.lock.map(|lock| badge((left + 19.0, y), lock, &label.text)));
            svg += &text("", (left + 34.0, y + 4.0), &label.text, 25);
        }
        svg
    }

    /// Where the line from one room's centre to another's leaves its box.
    fn rim(&self, from: usize, to: usize) -> Point {
        let ((x, y), far) = (self.centre(from), self.centre(to));
        let (dx, dy) = (far.0 - x, far.1 - y);
        let part = (BOX_WIDTH / 2.0 / dx.abs()).min(self.box_height / 2.0 / dy.abs());
        (x + dx * part, y + dy * part)
    }

    /// The line and the badges of each exit.
    fn exits(&self, from: usize) -> impl Iterator<Item = (String, String)> {
        let room = &self.dungeon.rooms[from];
        self.ways(room).filter(move |&(_, to)| to != from).map(move |(way, to)| {
            let (start, end) = (self.rim(from, to), self.rim(to, from));
            let one_way = self.ways(&self.dungeon.rooms[to]).all(|(_, back)| back != from);
            let tip = if one_way { " marker-end=\"url(#tip)\"" } else { "" };
            let near = self.adjoins(from, way, to);
            let line = format!("<path {}{tip}/>\n", stroke(start, end, near));
            let (x, y) = (start.0 + (end.0 - start.0) * 0.25, start.1 + (end.1 - start.1) * 0.25);
            let badges = self.locks.on(room, way).into_iter().zip(0..).filter(|_| near).map(
                |((lock, name), nth)| {
                    let aside = 18.0 * f64::from(nth);
                    badge(
                        if start.0 == end.0 { (x + aside, y) } else { (x, y + aside) },
                        lock,
                        name,
                    )
                },
            );
            // Dashes drawn from both ends would fill each other's gaps.
            (if near || one_way || from < to { line } else { String::new() }, badges.collect())
        })
    }
}
