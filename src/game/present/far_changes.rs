//! When someone moves elsewhere in the delve, every viewer's map and party change alike. Each
//! viewer's copy then has the entries swapped, and all get one patch, so nothing is drawn for them.

use std::sync::{Arc, PoisonError};

use super::screens::{map, party};
use crate::game::query::Here;
use crate::game::state::{DrawnParty, DrawnPatches};
use crate::game::view::{
    CompanionView, MapRoom, Panel, PanelName, Patch, Replacement, SentPanel, Shown, View,
};

/// A row's place in the party differs with the viewer's own, so one change makes a few patches.
const PATCHES_KEPT: usize = 8;

/// The delve's shared drawings, as they were when a room's viewers were last brought up to date.
pub struct Drawings {
    map: Arc<[Arc<MapRoom>]>,
    party: Arc<DrawnParty>,
}

/// Old and new states of entries.
type Swaps<'a, T> = Vec<(&'a Arc<T>, &'a Arc<T>)>;

/// Each is `None` if its panel has changed in some other way.
pub struct FarChanges<'a> {
    map: Option<Swaps<'a, MapRoom>>,
    party: Option<Swaps<'a, CompanionView>>,
}

pub enum Update {
    Unchanged,
    Patched(Arc<Shown>),
    Redraw,
}

impl Drawings {
    pub fn of(here: Here) -> Self {
        Self { map: map::drawn(here), party: party::drawn(here) }
    }

    pub fn since<'a>(&'a self, last: &'a Self, here: Here) -> FarChanges<'a> {
        let map = differing(
            &last.map,
            &self.map,
            |it| it,
            |old, new| (&old.id, old.x, old.y, old.z) == (&new.id, new.x, new.y, new.z),
        );
        let party = differing(
            &last.party.rows,
            &self.party.rows,
            |it| &it.from_afar,
            |old, new| old.companion.id == new.companion.id && new.companion.room != here.room.id,
        );
        FarChanges { map, party: party.filter(|_| last.party.spare == self.party.spare) }
    }
}

fn differing<'a, Entry, T>(
    old: &'a [Entry],
    new: &'a [Entry],
    drawing: impl Fn(&Entry) -> &Arc<T>,
    can_swap: impl Fn(&Entry, &Entry) -> bool,
) -> Option<Swaps<'a, T>> {
    let pairs = (old.len() == new.len()).then(|| old.iter().zip(new))?;
    pairs
        .filter(|(old, new)| !Arc::ptr_eq(drawing(old), drawing(new)))
        .map(|(old, new)| can_swap(old, new).then(|| (drawing(old), drawing(new))))
        .collect()
}

impl FarChanges<'_> {
    /// Brings what a viewer was sent up to date, unless the answer is to redraw it.
    pub fn apply(&self, here: Here, name: PanelName, sent: &mut SentPanel) -> Update {
        let drawn = &here.shared().drawn;
        let patch = match (name, &self.map, &self.party, sent) {
            (_, _, _, SentPanel::Nothing) => None,
            (PanelName::Map, Some(swaps), ..) if swaps.is_empty() => return Update::Unchanged,
            (PanelName::Party, _, Some(swaps), _) if swaps.is_empty() => return Update::Unchanged,
            (PanelName::Map, Some(swaps), _, SentPanel::Copy(copy)) => match Arc::make_mut(copy) {
                Panel::Map(map) => swap(&mut map.rooms, swaps, &drawn.map_patches, Patch::of_map),
                _ => None,
            },
            (PanelName::Party, _, Some(swaps), SentPanel::Copy(copy)) => {
                match Arc::make_mut(copy) {
                    Panel::Party(rows) => swap(rows, swaps, &drawn.party_patches, Patch::of_party),
                    _ => None,
                }
            }
            _ => None,
        };
        patch.map_or(Update::Redraw, Update::Patched)
    }
}

/// `None`, with nothing changed, if the viewer has a drawing of their own for one of the entries.
fn swap<T>(
    copy: &mut [Arc<T>],
    swaps: &Swaps<T>,
    patches: &DrawnPatches<T>,
    make: fn(&[Replacement<T>]) -> Option<Patch>,
) -> Option<Arc<Shown>> {
    let place = |&(old, new): &(&Arc<T>, &Arc<T>)| {
        let index = copy.iter().position(|entry| Arc::ptr_eq(entry, old))?;
        Some(Replacement { index, old: old.clone(), new: new.clone() })
    };
    let wanted: Vec<_> = swaps.iter().map(place).collect::<Option<_>>()?;
    let identity = |it: &Replacement<T>| (it.index, Arc::as_ptr(&it.old), Arc::as_ptr(&it.new));
    let mut patches = patches.lock().unwrap_or_else(PoisonError::into_inner);
    let made =
        patches.iter().position(|(it, _)| it.iter().map(identity).eq(wanted.iter().map(identity)));
    if made.is_none() {
        let patch = make(&wanted).filter(|patch| !patch.ops.is_empty())?;
        patches.truncate(PATCHES_KEPT - 1);
        patches.insert(0, (wanted, Shown::new(View::Patch(patch))));
    }
    let (replacements, patch) = &patches[made.unwrap_or(0)];
    replacements.iter().for_each(|it| copy[it.index] = it.new.clone());
    Some(patch.clone())
}
