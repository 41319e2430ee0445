//! Moving delves to an edited version of their pack, for an author who is playing it alone.

mod carry;

use std::time::{Duration, Instant};

use super::hub::Hub;
use super::library::{OpenedPack, Priority};
use crate::prover::Playable;
use crate::store::{self, Write};
use carry::Edit;

/// How long the actors have to stop, once their only player has gone.
const PATIENCE: Duration = Duration::from_secs(10);

/// Offers `pack`, from `path`, in place of the dungeon `old_id`, and carries that one's delves
/// over. Returns what could not be kept. Nobody may be logged in.
pub async fn revise(
    hub: &Hub,
    old_id: &str,
    path: &str,
    pack: Playable,
) -> Result<Vec<String>, String> {
    let give_up = Instant::now() + PATIENCE;
    while hub.stage.delves() > 0 {
        if Instant::now() > give_up {
            return Err("the delve is still running".into());
        }
        tokio::time::sleep(Duration::from_millis(2)).await;
    }
    let (store, failed) = (hub.store(), |error: store::Error| error.to_string());
    let (old, pack) = (hub.library.edition(old_id, store).await?, OpenedPack::new(path, pack));
    let (hash, old_hash) = (pack.edition.content.hash, old.content.hash);
    hub.library.offer(pack, store).await?;
    let new = hub.library.world(hash, Priority::Normal, store).await?;
    let (header, mut edit) = (&new.dungeon.header, Edit::new(&old.world.dungeon, &new.dungeon));
    let mut writes = Vec::new();
    for delve in store.revisions().delves_with(old_hash).await.map_err(failed)? {
        let rows = store.revisions().rows(delve).await.map_err(failed)?;
        let changes = edit.carry(rows).map_err(|error| error.to_string())?;
        writes.extend(Write::revise(delve, header, hash));
        writes.extend(
            changes.into_iter().map(|(turn, it)| Write::change(delve, &header.id, turn, it)),
        );
    }
    writes.push(Write::free_content(old_hash));
    store.commit(writes).await.map_err(failed)?;
    Ok(edit.losses.into_iter().collect())
}
