//! A bag for each kind of thing that a dungeon should not repeat until it must.

use std::collections::BTreeMap;

use super::ingredients::{
    Barrier, BiomeText, ControlText, INGREDIENTS, KeeperText, PuzzleForm, RiddleText, Shortcut,
};
use super::lore::{LORE, Person};
use super::shuffle_bag::ShuffleBag;
use crate::content::format::{Category, Hazard, Item, Object, Trap};

/// What shuts a vault.
#[derive(Clone, Copy, PartialEq)]
pub enum VaultGuard {
    Obstacle,
    Hold,
    Keeper,
    Secret,
}

impl VaultGuard {
    pub const ALL: &'static [Self] =
        &[Self::Obstacle, Self::Obstacle, Self::Hold, Self::Hold, Self::Keeper, Self::Secret];
}

pub struct Bags {
    pub motifs: ShuffleBag<String>,
    pub people: ShuffleBag<Person>,
    pub barriers: BTreeMap<Category, ShuffleBag<Barrier>>,
    pub controls: BTreeMap<PuzzleForm, ShuffleBag<ControlText>>,
    pub riddles: ShuffleBag<RiddleText>,
    pub keepers: ShuffleBag<KeeperText>,
    pub watchwords: ShuffleBag<String>,
    pub stopcocks: ShuffleBag<Object>,
    pub caches: ShuffleBag<String>,
    pub notes: ShuffleBag<Object>,
    pub chests: ShuffleBag<Object>,
    pub secrets: ShuffleBag<Object>,
    pub holds: ShuffleBag<Object>,
    pub shortcuts: ShuffleBag<Shortcut>,
    pub guards: ShuffleBag<VaultGuard>,
    pub traps: ShuffleBag<Trap>,
    pub hazards: ShuffleBag<Hazard>,
    pub relics: ShuffleBag<Item>,
}

impl Bags {
    pub fn new(biome_text: &'static BiomeText) -> Self {
        let props = &INGREDIENTS.props;
        Self {
            motifs: ShuffleBag::new(&LORE.motifs),
            people: ShuffleBag::new(&LORE.people),
            barriers: INGREDIENTS
                .barriers
                .iter()
                .map(|(&key, all)| (key, ShuffleBag::new(all)))
                .collect(),
            controls: INGREDIENTS
                .controls
                .iter()
                .map(|(&key, all)| (key, ShuffleBag::new(all)))
                .collect(),
            riddles: ShuffleBag::new(&INGREDIENTS.riddles),
            keepers: ShuffleBag::new(&biome_text.keepers),
            watchwords: ShuffleBag::new(&props.watchwords),
            stopcocks: ShuffleBag::new(&props.stopcocks),
            caches: ShuffleBag::new(&props.caches),
            notes: ShuffleBag::new(&props.notes),
            chests: ShuffleBag::new(&props.chests),
            secrets: ShuffleBag::new(&props.secrets),
            holds: ShuffleBag::new(&props.holds),
            shortcuts: ShuffleBag::new(&props.shortcuts),
            guards: ShuffleBag::new(VaultGuard::ALL),
            traps: ShuffleBag::new(&props.traps),
            hazards: ShuffleBag::new(&biome_text.hazards),
            relics: ShuffleBag::new(&biome_text.relics),
        }
    }
}
