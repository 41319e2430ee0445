//! The weekly dungeon. It is generated once and stored, so that nothing changes it in mid-week.

use super::workers::off_thread;
use super::{Edition, Library, Priority};
use crate::content::format::Biome;
use crate::content::par;
use crate::generator::{self, Recipe};
use crate::rules::Id;
use crate::rules::week::Week;
use crate::server::secrets;
use crate::store::{self, Content, Store};

/// Rooms and tier, which take turns. Each makes about an hour's play.
const SHAPES: [(u32, u32); 2] = [(20, 2), (18, 3)];

pub struct WeeklyDungeon {
    pub edition: Edition,
    /// Seconds.
    pub par: u32,
}

pub fn weekly_id(week: Week) -> Id {
    format!("weekly-{week}").to_lowercase()
}

pub fn is_weekly(dungeon: &str) -> bool {
    dungeon.starts_with("weekly-")
}

pub fn weekly_name(week: Week) -> String {
    format!("Weekly Dungeon, {week}")
}

pub fn weekly_biome(week: Week) -> Biome {
    Biome::ALL[week.0 as usize % Biome::ALL.len()]
}

/// The seed is never shown, and comes from this server's secret, so that nobody can generate the
/// dungeon elsewhere and read the answers.
fn recipe(week: Week, secret: &str) -> Recipe {
    let (rooms, tier) = SHAPES[week.0 as usize % SHAPES.len()];
    Recipe {
        seed: secrets::hex(&secrets::digest(&format!("{secret} {week}"))[..16]),
        rooms,
        tier,
        biome: Some(weekly_biome(week)),
        identity: Some((weekly_id(week), weekly_name(week))),
    }
}

impl Library {
    pub async fn weekly(&self, week: Week, store: &Store) -> Result<WeeklyDungeon, String> {
        let failed =
            |error: store::Error| format!("the weekly dungeon is not ready, because {error}");
        let (hash, par) = match store.weekly().dungeon(week).await.map_err(failed)? {
            Some(stored) => stored,
            None => {
                let secret = store.upkeep().secret(&secrets::token()).await.map_err(failed)?;
                let recipe = recipe(week, &secret);
                // Two who ask at once make the same bytes, so they need no lock.
                let Edition { world, content } =
                    off_thread(move || generator::generate(&recipe).map(Edition::from)).await?;
                let par = par(&world.dungeon);
                store.weekly().keep(week, &content, par).await.map_err(failed)?;
                (content.hash, par)
            }
        };
        let world = self.world(hash, Priority::Normal, store).await?;
        Ok(WeeklyDungeon { edition: Edition { world, content: Content::stored(hash) }, par })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_biome_and_shape_has_a_par_of_about_an_hour_and_hides_its_seed() {
        for week in (3000..3010).map(Week) {
            let recipe = recipe(week, "secret");
            let made = generator::generate(&recipe).unwrap();
            let minutes = par(&made.world.dungeon) / 60;
            assert!((45..=75).contains(&minutes), "{week} has a par of {minutes} minutes");
            assert!(!made.canonical.contains(&recipe.seed));
            assert_ne!(recipe.biome, Some(weekly_biome(week.previous())));
        }
    }
}
