//! What changed between two states of a panel, as a JSON Patch (RFC 6902) on its `state`.

use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;

use super::{
    ApproachView, Clue, CompanionView, ExitView, InventoryView, JournalPuzzle, JournalView,
    MapRoom, MapView, MultiPartView, NoteView, Panel, PanelName, PuzzleView, RoomView, StatusView,
    ThingView,
};

/// Past this many steps, the whole panel is about as short, and quicker to apply.
const MOST_STEPS: usize = 48;

#[derive(Clone, Debug, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Patch {
    pub panel: PanelName,
    pub ops: Vec<PatchStep>,
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "camelCase")]
pub enum PatchStep {
    Add {
        path: String,
        #[cfg_attr(test, ts(type = "unknown"))]
        value: Encoded,
    },
    Replace {
        path: String,
        #[cfg_attr(test, ts(type = "unknown"))]
        value: Encoded,
    },
    Remove {
        path: String,
    },
}

/// A value as JSON text, which goes into its frame as it is.
#[derive(Clone, Debug, Serialize)]
pub struct Encoded(Box<RawValue>);

impl PartialEq for Encoded {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

impl Hash for Encoded {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.get().hash(hasher);
    }
}

/// An entry of a list, and a later state of it.
#[derive(Debug)]
pub struct Replacement<T> {
    pub index: usize,
    pub old: Arc<T>,
    pub new: Arc<T>,
}

impl Patch {
    pub fn of_map(rooms: &[Replacement<MapRoom>]) -> Option<Self> {
        Self::replacing(PanelName::Map, vec![Segment::Field("rooms")], rooms)
    }

    pub fn of_party(rows: &[Replacement<CompanionView>]) -> Option<Self> {
        Self::replacing(PanelName::Party, Vec::new(), rows)
    }

    fn replacing<T: Patchable>(
        panel: PanelName,
        at: Vec<Segment>,
        entries: &[Replacement<T>],
    ) -> Option<Self> {
        let mut differ = Differ { at, steps: Vec::new() };
        for Replacement { index, old, new } in entries {
            differ.within(Segment::Index(*index), |it| new.compare(old, it));
        }
        (!differ.is_too_long()).then_some(Self { panel, ops: differ.steps })
    }

    /// `None` when the whole of `new` should be sent instead. With no `ops`, the two are equal.
    pub fn between(old: &Panel, new: &Panel) -> Option<Self> {
        let mut differ = Differ::default();
        match (old, new) {
            // Another room has little in common with the last.
            (Panel::Room(old), Panel::Room(new)) if old.id != new.id => return None,
            // Nor can a patch replace a field that was left out.
            (Panel::Room(old), Panel::Room(new))
                if (old.dark, &old.media) != (new.dark, &new.media) =>
            {
                return None;
            }

            (Panel::Room(old), Panel::Room(new)) => new.compare(old, &mut differ),
            (Panel::Puzzles(old), Panel::Puzzles(new)) => differ.list(old, new),
            (Panel::Status(old), Panel::Status(new)) => new.compare(old, &mut differ),
            (Panel::Party(old), Panel::Party(new)) => differ.list(old, new),
            (Panel::Map(old), Panel::Map(new)) => new.compare(old, &mut differ),
            (Panel::Inventory(old), Panel::Inventory(new)) => new.compare(old, &mut differ),
            (Panel::Journal(old), Panel::Journal(new)) => new.compare(old, &mut differ),
            _ => return None,
        }
        (!differ.is_too_long()).then(|| Self { panel: new.name(), ops: differ.steps })
    }
}

/// A step down into a panel. The path is spelled out only for what has changed.
enum Segment {
    Field(&'static str),
    Index(usize),
}

#[derive(Default)]
struct Differ {
    at: Vec<Segment>,
    steps: Vec<PatchStep>,
}

impl Differ {
    fn is_too_long(&self) -> bool {
        self.steps.len() > MOST_STEPS
    }

    fn within(&mut self, segment: Segment, work: impl FnOnce(&mut Self)) {
        if !self.is_too_long() {
            self.at.push(segment);
            work(self);
            self.at.pop();
        }
    }

    fn path(&self) -> String {
        let mut path = String::with_capacity(32);
        for segment in &self.at {
            path.push('/');
            match segment {
                Segment::Index(index) => _ = write!(path, "{index}"),
                Segment::Field(name) => {
                    let mut words = name.split('_');
                    path.extend(words.next());
                    path.extend(words.map(crate::rules::text::capitalise));
                }
            }
        }
        path
    }

    fn replace(&mut self, field: &'static str, value: Encoded) {
        let step = |it: &mut Self| it.steps.push(PatchStep::Replace { path: it.path(), value });
        self.within(Segment::Field(field), step);
    }

    fn value<T: PartialEq + Serialize>(&mut self, old: &T, new: &T) {
        if old != new {
            self.steps.push(PatchStep::Replace { path: self.path(), value: json(new) });
        }
    }

    /// Entries that are about the same thing are paired, in order. The rest are added or removed.
    fn list<T: Patchable>(&mut self, mut old: &[T], new: &[T]) {
        let remove = |it: &mut Self| it.steps.push(PatchStep::Remove { path: it.path() });
        for (index, entry) in new.iter().enumerate() {
            if old.first().is_some_and(|old| entry.is_same(old)) {
                old = &old[1..];
                continue;
            }
            self.within(Segment::Index(index), |it| {
                match old.iter().take(MOST_STEPS).position(|old| entry.is_about(old)) {
                    Some(gone) => {
                        (0..gone).for_each(|_| remove(it));
                        entry.compare(&old[gone], it);
                        old = &old[gone + 1..];
                    }
                    None => it.steps.push(PatchStep::Add { path: it.path(), value: json(entry) }),
                }
            });
        }
        old.iter().for_each(|_| self.within(Segment::Index(new.len()), remove));
    }
}

fn json(value: &impl Serialize) -> Encoded {
    Encoded(serde_json::value::to_raw_value(value).unwrap_or_default())
}

/// Something in a panel that can be patched by itself.
trait Patchable: PartialEq + Serialize + Sized {
    /// Whether, in a list, this is a later state of `old`.
    fn is_about(&self, old: &Self) -> bool {
        self == old
    }

    fn is_same(&self, old: &Self) -> bool {
        self == old
    }

    fn compare(&self, old: &Self, differ: &mut Differ) {
        differ.value(old, self);
    }
}

impl Patchable for String {}
impl Patchable for Clue {}
impl Patchable for MultiPartView {}

impl<T: Patchable> Patchable for Arc<T> {
    fn is_about(&self, old: &Self) -> bool {
        Arc::ptr_eq(self, old) || T::is_about(self, old)
    }

    fn is_same(&self, old: &Self) -> bool {
        Arc::ptr_eq(self, old) || self == old
    }

    fn compare(&self, old: &Self, differ: &mut Differ) {
        T::compare(self, old, differ);
    }
}

/// Patches a struct field by field. Those after the semicolon are lists, patched entry by entry.
/// A field that is left out does not compile.
macro_rules! by_field {
    ($($type:ident by $key:ident { $($field:ident),*; $($list:ident $(as $wire:literal)?),* })*) => {$(
        impl Patchable for $type {
            fn is_about(&self, old: &Self) -> bool {
                self.$key == old.$key
            }

            fn compare(&self, old: &Self, differ: &mut Differ) {
                let Self { $($field,)* $($list,)* } = self;
                $(if old.$field != *$field { differ.replace(stringify!($field), json($field)) })*
                $(differ.within(Segment::Field([$($wire,)? stringify!($list)][0]), |it| it.list(&old.$list, $list));)*
            }
        }
    )*};
}

by_field! {
    RoomView by id {
        id, number, name, dungeon, description, biome, sanctuary, crowd, tip, tap_tip, dungeon_id, brief,
        media, dark, plain; exits, things, people
    }
    ExitView by direction { direction, leads_to, number, shut_by, puzzle, warden; }
    ThingView by name { name, kind, quantity, state, unsolved, actions; }
    PuzzleView by id {
        id, name, description, keeper, category, biome, status, status_note, failure, recovers_in, difficulty, attempts,
        board, crew, usage, hints_left, actions, media, plain; guesses, hints, approaches, multi_parts as "wholes"
    }
    ApproachView by name {
        number, name, description, observation, archetype, attribute, dice, dc, base_dc, penalty,
        bonus, chance, progress, target, rolls_left, minutes, noise, loudness, risk, needs,
        specialist, result, unavailable, command, helpers, assists, persisting;
    }
    StatusView by name {
        name, build, hp, max_hp, legend, alert, band, clock, turn_seconds, paused, conditions, actions, peril, watching,
        plain, colour, countdown;
    }
    CompanionView by name { name, build, room, hp, max_hp, online, you, downed, afk, actions; }
    MapView by dungeon { dungeon, patrols, plain; rooms }
    MapRoom by id { id, name, x, y, z, biome, here, sanctuary, unsolved, people, warden, exits; }
    InventoryView by max_charges { coins, charges, max_charges, toolkit_broken, plain; carried, party_pack }
    JournalView by open { short, sought, plain; open, multi_parts as "wholes", clues, alerts, solved, notes }
    JournalPuzzle by name { name, room; hints, guesses }
    NoteView by number { number, by, words; }
}
