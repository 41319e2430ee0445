//! Views for a screen reader: sentences and lists, the most useful thing first, and nothing drawn.

mod boards;

pub use boards::{after_move, board, grid, pattern, readings};

use indexmap::IndexMap;

use super::page::Page;
use super::style::Style;
use super::words::sentence;
use super::{lists, words};
use crate::game::view::{
    ExitView, LadderView, Listing, MapRoom, MapView, PuzzleView, RollView, RoomView, ThingKind,
    ThingView,
};
use crate::rules::text::{capitalise, count, list};

/// A map tells of this many rooms, and of any others where something needs attention.
const NEAREST_ROOMS: usize = 12;

pub fn room(page: &mut Page, room: &RoomView) {
    page.say(&room.name).say(if room.brief { "" } else { &room.description });
    if !room.brief {
        page.media(&room.media);
    }
    if room.sanctuary {
        page.say("This is a sanctuary.");
    }
    let of =
        |wanted: fn(ThingKind) -> bool| room.things.iter().filter(move |thing| wanted(thing.kind));
    things(page, "Danger", of(|kind| kind == ThingKind::Danger), 0);
    things(page, "Here", of(|kind| !matches!(kind, ThingKind::Danger | ThingKind::Detail)), 0);
    things(page, "With you", room.people.iter().map(AsRef::as_ref), room.crowd);
    page.label("Exits").plain(if room.exits.is_empty() { "none." } else { "" });
    for (left, way) in (0..room.exits.len()).rev().zip(&room.exits) {
        exit(page, way);
        page.plain(if left == 0 { "." } else { "; " });
    }
    page.say(room.tip.as_deref().unwrap_or_default());
}

fn things<'a>(
    page: &mut Page,
    label: &str,
    things: impl Iterator<Item = &'a ThingView>,
    more: u32,
) {
    let mut things = things.peekable();
    if things.peek().is_some() {
        page.label(label).commas(things, |page, thing| words::thing(page, Style::Plain, thing));
        if more > 0 {
            page.plain(&format!(" and {more} more"));
        }
        page.plain(".");
    }
}

fn exit(page: &mut Page, exit: &ExitView) {
    page.plain(exit.direction.name());
    if let Some(room) = &exit.leads_to {
        page.plain(" to ").plain(room);
    }
    if let Some(name) = &exit.shut_by {
        page.plain(", shut by ").plain(name).plain(if exit.puzzle {
            ", an unsolved puzzle"
        } else {
            ""
        });
    }
    if exit.warden {
        page.plain(", where a warden is");
    }
}

pub fn puzzle(page: &mut Page, puzzle: &PuzzleView) {
    page.title(&puzzle.name).say(&puzzle.description).media(&puzzle.media);
    let kind =
        words::kind(puzzle).map(|(label, kind)| format!(" {label}{kind}.")).unwrap_or_default();
    let (_, status) = words::status(puzzle.status);
    let difficulty = format!(" Difficulty: {} of 5.", puzzle.difficulty);
    page.say(&format!("Status: {status}.{}{kind}", if puzzle.plain { "" } else { &difficulty }));
    lists::standing(page, puzzle);
    if let Some(shown) = &puzzle.board {
        boards::progress(page, shown);
        board(page, shown);
    }
    lists::findings(page, puzzle);
}

pub fn menu(page: &mut Page, puzzle: &PuzzleView) {
    page.title(&puzzle.name).say(puzzle.status_note.as_deref().unwrap_or_default());
    for approach in &puzzle.approaches {
        let (number, name, attribute) = (approach.number, &approach.name, approach.attribute);
        page.plain(&format!(
            "{number}. {name}, {attribute}, DC {}, {}%.",
            approach.dc, approach.chance
        ));
        let terms = words::terms(approach).into_iter().map(|(_, term)| term);
        for term in
            terms.chain(approach.unavailable.iter().map(|reason| format!("Not now: {reason}")))
        {
            page.space(1).plain(&sentence(&term));
        }
        page.end();
    }
    page.say(puzzle.usage.as_deref().unwrap_or_default());
    if !puzzle.approaches.is_empty() {
        page.say(words::MENU_USAGE);
    }
}

pub fn roll(page: &mut Page, roll: &RollView) {
    let faces: Vec<_> = roll.faces.iter().map(u32::to_string).collect();
    page.say(&format!("{}: {}.", words::roller(roll), list(&faces, "and")));
    page.say(&format!("{}. {}", words::successes(roll), words::tally(roll).1));
}

/// The rooms in the order of how many exits away they are.
fn by_walking<'a>(map: &'a MapView, here: &'a MapRoom) -> Vec<&'a MapRoom> {
    let mut unreached: IndexMap<_, _> = map.rooms.iter().map(|room| (&room.id, &**room)).collect();
    let mut rooms = Vec::from_iter(unreached.shift_remove(&here.id));
    let mut next = 0;
    while let Some(&room) = rooms.get(next) {
        rooms
            .extend(room.exits.iter().filter_map(|exit| unreached.shift_remove(exit.to.as_ref()?)));
        next += 1;
    }
    rooms.extend(unreached.into_values());
    rooms
}

pub fn map(page: &mut Page, map: &MapView) {
    page.title(&format!("Map of {}, nearest rooms first", map.dungeon));
    let Some(here) = map.rooms.iter().find(|room| room.here) else { return };
    for patrol in &map.patrols {
        page.say(&words::patrol(patrol));
    }
    let notable =
        |room: &MapRoom| room.warden || !room.people.is_empty() || !room.unsolved.is_empty();
    let mut untold = 0u32;
    for (index, room) in by_walking(map, here).into_iter().enumerate() {
        if index >= NEAREST_ROOMS && !notable(room) {
            untold += 1;
            continue;
        }
        let mut told = vec![format!("{}{}", if room.here { "You are in " } else { "" }, room.name)];
        told.extend(words::room_notes(room));
        if !room.exits.is_empty() {
            told.push(format!("Exits: {}", words::ways_out(map, room, |_| true).join(", ")));
        }
        let told: Vec<_> = told.iter().map(|text| sentence(&capitalise(text))).collect();
        page.say(&told.join(" "));
    }
    if untold > 0 {
        page.say(&format!("Further off: {}.", count(untold, "more room")));
    }
}

pub fn ladder(page: &mut Page, ladder: &LadderView) {
    page.title(&words::ladder_title(ladder));
    for level in &ladder.levels {
        let open = if level.open.is_empty() {
            "Locked".to_owned()
        } else {
            format!("Open at {}", words::open_at(level))
        };
        let stars = count(level.stars, "star");
        page.say(&format!(
            "Level {}, {}: {}, {stars}. {open}.",
            level.level, level.name, level.kind
        ));
    }
    lists::tracks(page.say(&ladder.usage), &ladder.tracks);
}

pub fn listing(page: &mut Page, listing: &Listing) {
    page.title(&listing.title);
    for row in &listing.rows {
        let cells = row.iter().take(1).cloned().chain(words::cells(&listing.columns, row));
        let told: Vec<_> = cells.map(|cell| sentence(&cell)).collect();
        page.say(told.join(" ").trim());
    }
    page.say(listing.footer.as_deref().unwrap_or_default());
}
