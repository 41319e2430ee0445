//! The generator: a recipe in, a whole dungeon out, the same bytes on any machine.
//!
//! `layout` draws the map as a chain of zones. The other stages add to one `Draft`: `rooms`, then
//! `zone`, which decides what each puzzle guards and calls on `puzzle`, `furnish` and `supplies`,
//! then `last_deed`. `curriculum` chooses the puzzles, whose workings come from `insight` or
//! from `routine`. All chance comes from one [`Dice`], and nothing depends on a hash map's order or
//! on a float.

mod approaches;
mod bags;
mod clues;
mod curriculum;
mod draft;
mod furnish;
mod ingredients;
mod insight;
mod last_deed;
mod layout;
mod lore;
mod puzzle;
mod rooms;
mod routine;
mod shuffle_bag;
mod site;
mod supplies;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod zone;

use std::ops::RangeInclusive;

use crate::content::Loaded;
use crate::content::format::{Biome, Pack};
use crate::rules::dice::{Dice, seed_of};
use crate::rules::text::clean;
use crate::world::Compiled;
use draft::Draft;
use ingredients::INGREDIENTS;
use layout::FloorPlan;

pub const ROOMS: RangeInclusive<u32> = 5..=10_000;
const LONGEST_SEED: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub seed: String,
    pub rooms: u32,
    pub tier: u32,
    /// `None` lets the seed choose.
    pub biome: Option<Biome>,
    /// In place of the id and name made from the seed, which must stay secret for the daily dungeon.
    pub identity: Option<(String, String)>,
}

pub fn tiers() -> usize {
    INGREDIENTS.balance.tiers.len()
}

/// The error says which part of the recipe is out of range.
pub fn generate(recipe: &Recipe) -> Result<Compiled, String> {
    generate_pack(recipe).map(|pack| Loaded::new(pack).into())
}

/// The dungeon as an author would have written it.
pub fn generate_pack(recipe: &Recipe) -> Result<Pack, String> {
    recipe.validate()?;
    let biome = recipe.biome.unwrap_or_else(|| {
        Biome::ALL[Dice::new(seed_of(&["biome", &recipe.seed])).below(Biome::ALL.len())]
    });
    let shape = format!("{} {} {biome}", recipe.rooms, recipe.tier);
    let mut dice = Dice::new(seed_of(&["dungeon", &recipe.seed, &shape]));
    let word = typeable_word(&mut dice);
    let plan = layout::plan(&mut dice, recipe.rooms as usize);
    let draft = Draft::new(dice, recipe.tier, biome);
    let mut pack = build(draft, &plan, word);
    let header = &mut pack.dungeon;
    if let Some(identity) = recipe.identity.clone() {
        (header.id, header.name) = identity;
    } else {
        let seed = clean(&recipe.seed);
        header.description += &format!(" Its seed is \"{seed}\".");
        let ending = header.ending.get_or_insert_default();
        *ending += &format!("\n\nThis dungeon grew from the seed \"{seed}\".");
    }
    Ok(pack)
}

fn build(mut draft: Draft, plan: &FloorPlan, id: String) -> Pack {
    supplies::reserve_supplies(&mut draft);
    rooms::add_rooms(&mut draft, &plan.rooms);
    for &way in &plan.ways {
        rooms::add_doorway(&mut draft, way);
    }
    zone::fill_zones(&mut draft, &plan.zones);
    last_deed::add(&mut draft, plan.homeward);
    supplies::list_supplies(&mut draft);
    Pack { dungeon: rooms::header(&draft, id), ..draft.pack }
}

impl Recipe {
    fn validate(&self) -> Result<(), String> {
        let tiers = tiers();
        if self.seed.trim().is_empty() {
            Err("The seed is empty. Give any word or phrase, such as ember.".to_owned())
        } else if self.seed.chars().count() > LONGEST_SEED {
            Err(format!("The seed is too long. Use at most {LONGEST_SEED} characters."))
        } else if !ROOMS.contains(&self.rooms) {
            let (least, most) = ROOMS.into_inner();
            Err(format!("The number of rooms must be from {least} to {most}, not {}.", self.rooms))
        } else if !(1..=tiers).contains(&(self.tier as usize)) {
            Err(format!("The tier must be from 1 (easiest) to {tiers}, not {}.", self.tier))
        } else {
            Ok(())
        }
    }
}

/// One of some 300 million pronounceable words. Legend is paid once for each dungeon id, so two
/// recipes should not share one.
fn typeable_word(dice: &mut Dice) -> String {
    let letters: [&[u8]; 2] = [b"bdjlmnrstv", b"aeiou"];
    letters.iter().cycle().take(10).map(|set| char::from(set[dice.below(set.len())])).collect()
}
