//! Names as they stand in a sentence or a command, and phrases that many sentences share.

use crate::content::Dungeon;
use crate::content::format::Direction;
use crate::game::event::{Foe, Pile};
use crate::game::present::screens::room;
use crate::game::query::{Here, company, dangers, things, ways};
use crate::game::state::Target;
use crate::game::view::{Attempts, Note, Tone};
use crate::rules::Turn;
use crate::rules::grammar::is_plural;
use crate::rules::text::{capitalise, count, first_word, list, ordinal, third_person};
use crate::world::{ItemId, ObjectId, PuzzleId, Thing, TrapId};

pub const FIGHT_OR_FLEE: &str = "You can `hide`, `attack` it, or leave.";
pub const KEEP_STILL: &str = "Keep still, and it will ignore you: you can read, talk and work a mechanism. To leave unseen, `hide` first.";
pub const NO_HINTS_ON_BOARDS: &str =
    "Such boards have no hints: all that you need is on the board.";

macro_rules! targets {
    ($($id:ident: $variant:ident),*) => {$(
        impl From<$id> for Target {
            fn from(id: $id) -> Self {
                Self::$variant(id)
            }
        }
    )*};
}

targets!(PuzzleId: Puzzle, ObjectId: Object, ItemId: Item, TrapId: Trap);

impl From<Foe> for Target {
    fn from(foe: Foe) -> Self {
        match foe {
            Foe::Warden(_) | Foe::Patrol(_) => Self::Warden,
            Foe::Keeper(keeper) => Self::Puzzle(keeper),
        }
    }
}

/// "the Sluice Gate".
pub fn the(here: Here, thing: impl Into<Target>) -> String {
    here.world.dungeon.the(&things::label(here, &thing.into()).0)
}

/// "The Sluice Gate", to begin a sentence.
pub fn subject(here: Here, thing: impl Into<Target>) -> String {
    capitalise(&the(here, thing))
}

/// "The Sluice Gate is", or "The Batteries are": `verb` is given as it would follow "they".
pub fn clause(here: Here, thing: impl Into<Target>, verb: &str) -> String {
    let target = thing.into();
    let verb = if is_many(here, &target) { verb.to_owned() } else { third_person(verb) };
    format!("{} {verb}", subject(here, target))
}

/// Stands for any warden that the alert has brought, where only the kind matters.
pub const HUNTER: Foe = Foe::Warden(0);

/// A warden that the alert has brought, as it is told from those on patrol.
pub fn the_hunter(dungeon: &Dungeon) -> String {
    let name = dungeon.the(dungeon.warden_name());
    if dungeon.patrols.is_empty() {
        return name;
    }
    let (first, rest) = first_word(&name);
    let has_article = matches!(&*first.to_lowercase(), "the" | "a" | "an");
    format!("the roused {}", if has_article { rest } else { &name })
}

pub fn the_foe(here: Here, foe: Foe) -> String {
    match foe {
        Foe::Warden(_) => the_hunter(&here.world.dungeon),
        _ => the(here, foe),
    }
}

/// As [`clause`].
pub fn foe_clause(here: Here, foe: Foe, verb: &str) -> String {
    let verb = if is_many(here, &foe.into()) { verb.to_owned() } else { third_person(verb) };
    format!("{} {verb}", capitalise(&the_foe(here, foe)))
}

/// The name of whoever has drawn a warden off.
pub fn lurer(here: Here<'_>, foe: Foe) -> Option<&str> {
    company::name_of(here, dangers::lured_by(here, foe)?)
}

/// "it" or "them".
pub fn pronoun(here: Here, thing: impl Into<Target>) -> &'static str {
    if is_many(here, &thing.into()) { "them" } else { "it" }
}

fn is_many(here: Here, target: &Target) -> bool {
    let (name, proper) = (things::label(here, target).0, &here.world.dungeon.header.proper_names);
    is_plural(&name) && !proper.iter().any(|it| *it == name)
}

/// What to type for it.
pub fn handle(here: Here, thing: impl Into<Target>) -> String {
    let target = thing.into();
    let (name, id) = things::label(here, &target);
    match things::place_among_namesakes(here, &target) {
        Some(place) => format!("{} {}", ordinal(place), typeable(&name, id)),
        None => typeable(&name, id),
    }
}

/// A name as it is typed, or `fallback` if it cannot be.
pub fn typeable(name: &str, fallback: &str) -> String {
    let can_be = name.chars().any(char::is_alphanumeric) && !name.contains('`');
    if can_be { name.to_lowercase() } else { fallback.to_owned() }
}

/// "Copper Wire x2".
pub fn pile(here: Here, (item, amount): Pile) -> String {
    let name = here.world.name(Thing::Item(item));
    if amount == 1 { name.to_owned() } else { format!("{name} x{amount}") }
}

/// "the Rope and Copper Wire x2".
pub fn the_piles(here: Here, piles: &[Pile]) -> String {
    let name = |&(item, amount): &Pile| match amount {
        1 => the(here, item),
        _ => pile(here, (item, amount)),
    };
    list(&piles.iter().map(name).collect::<Vec<_>>(), "and")
}

/// "`north` or `up`".
pub fn commands(commands: impl IntoIterator<Item = impl std::fmt::Display>, last: &str) -> String {
    list(&commands.into_iter().map(|it| format!("`{it}`")).collect::<Vec<_>>(), last)
}

fn seconds(here: Here, turns: Turn) -> u32 {
    (turns as f64 * here.tuning.turn_seconds).ceil() as u32
}

pub fn seconds_until(here: Here, turn: Turn) -> u32 {
    seconds(here, turn.saturating_sub(here.now.turn))
}

/// "5 turns (30 seconds)".
pub fn turns(here: Here, turns: Turn) -> String {
    format!("{} ({})", count(turns, "turn"), count(seconds(here, turns), "second"))
}

/// "to the north", or "above".
pub fn beyond(way: Direction) -> String {
    match way {
        Direction::Up => "above".to_owned(),
        Direction::Down => "below".to_owned(),
        way => format!("to the {way}"),
    }
}

pub fn exits(here: Here) -> String {
    let (mut open, mut told) = (Vec::new(), Vec::new());
    for (way, to) in ways::exits(here, here.id) {
        match room::exit(here, way, to).shut_by {
            Some(barrier) => told.push(format!("The way {way} is shut by {barrier}.")),
            None => open.push(way),
        }
    }
    if !open.is_empty() {
        told.insert(0, format!("You can go {}.", commands(open, "or")));
    }
    if told.is_empty() { "You see no exit.".to_owned() } else { told.join(" ") }
}

pub fn with_attempts(note: Note, attempts: Option<Attempts>) -> Note {
    attempts.into_iter().fold(note, |note, Attempts { left, most }| {
        note.tag(Tone::Warning, format!("Attempts: {left}/{most} remaining"), "")
    })
}

/// An author's text that may be absent. A note leaves out an empty line.
pub fn authored(text: &Option<String>) -> &str {
    text.as_deref().unwrap_or_default()
}
