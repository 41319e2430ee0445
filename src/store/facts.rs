//! Reading a delve's facts a page at a time, so that memory stays bounded and other reads go between.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::value::values;
use super::{DelveId, Error, Store};
use crate::game::{FACTS_A_SNAPSHOT, Replay};
use crate::world::World;

/// What a snapshot lacks nearly always fits in one.
const PAGE: u64 = 2 * FACTS_A_SNAPSHOT;

/// Each source's facts after a given number, merged in the order they were committed. SQLite runs
/// an ordered recursion as a priority queue, so a page costs the same however many facts there are.
/// With a bare `LIMIT ?3`, it would prepare the statement again each time.
const UNHEARD: &str = "WITH RECURSIVE unheard (id, source, seq, entry) AS ( \
        SELECT next.id, next.source, next.seq, next.entry FROM json_each(?2) heard, facts next \
        WHERE next.id = (SELECT id FROM facts \
            WHERE delve = ?1 AND source = heard.key AND seq > heard.value ORDER BY seq LIMIT 1) \
    UNION ALL \
        SELECT next.id, next.source, next.seq, next.entry FROM unheard, facts next \
        WHERE next.id = (SELECT id FROM facts \
            WHERE delve = ?1 AND source = unheard.source AND seq > unheard.seq ORDER BY seq LIMIT 1) \
    ORDER BY 1 LIMIT ?3+0) \
    SELECT entry FROM unheard ORDER BY id";

/// Folds all of a delve's facts that `snapshot` lacks into it.
pub(super) async fn replay(
    store: &Store,
    delve: DelveId,
    world: &Arc<World>,
    snapshot: Option<String>,
) -> Result<Replay, Error> {
    let mut replay = match snapshot {
        Some(json) => off_the_workers(move || Ok(read_snapshot(delve, &json))).await?,
        None => Replay::default(),
    };
    loop {
        let page = page_of_facts(store, delve, replay.heard(&world.dungeon).collect()).await?;
        let (length, world) = (page.len() as u64, world.clone());
        if length > 0 {
            replay = off_the_workers(move || {
                for (json,) in page {
                    replay.hear(&world, &serde_json::from_str(&json)?);
                }
                Ok(replay)
            })
            .await?;
        }
        if length < PAGE {
            return Ok(replay);
        }
    }
}

async fn page_of_facts(
    store: &Store,
    delve: DelveId,
    heard: BTreeMap<&str, u64>,
) -> Result<Vec<(String,)>, Error> {
    store.all(UNHEARD, values![delve, serde_json::to_string(&heard)?, PAGE]).await
}

fn read_snapshot(delve: DelveId, json: &str) -> Replay {
    Replay::from_snapshot(json).unwrap_or_else(|error| {
        tracing::warn!(%delve, %error, "a snapshot is damaged, and will be made again");
        Replay::default()
    })
}

async fn off_the_workers(
    fold: impl FnOnce() -> Result<Replay, Error> + Send + 'static,
) -> Result<Replay, Error> {
    let folded = tokio::task::spawn_blocking(fold).await;
    folded.map_err(|error| Error::Data(format!("the facts cannot be folded: {error}")))?
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::game::{Change, Delve, DelveInput, DelveState, Now};
    use crate::store::Write;
    use crate::store::tests::{add_delve, open, outsider};
    use crate::world::gatehouse;

    /// Hints are kept in the order heard, so they show any fact that is lost, doubled or out of turn.
    fn hints(numbers: std::ops::Range<u64>) -> Vec<Change> {
        let world = gatehouse();
        let hint = |number: u64| {
            let source = world.dungeon.rooms[2 - number as usize % 3].id.clone();
            let (seq, fact) =
                (number / 3 + 1, json!({"puzzle": "gate", "text": number.to_string()}));
            let entry = json!({"source": source, "seq": seq, "turn": number, "millis": 0,
                "fact": {"Hinted": fact}});
            Change::Fact { source, seq, entry: entry.to_string() }
        };
        numbers.map(hint).collect()
    }

    /// What a coordinator writes on opening.
    fn opening(replay: Replay) -> Vec<Change> {
        let mut delve = Delve::new(
            gatehouse(),
            crate::scheduler::table::Table::new(gatehouse(), 0).tuning.clone(),
            DelveState::default(),
            replay,
        );
        delve.handle(DelveInput::Tick, Now::default()).changes
    }

    /// The snapshot of so many hints, made without the store.
    fn snapshot_of(count: u64) -> Vec<Change> {
        let (world, mut replay) = (gatehouse(), Replay::default());
        for change in hints(0..count) {
            let Change::Fact { entry, .. } = change else { unreachable!() };
            replay.hear(&world, &serde_json::from_str(&entry).unwrap());
        }
        let changes = opening(replay);
        assert!(matches!(changes[..], [Change::Snapshot { .. }]));
        changes
    }

    async fn save(store: &Store, delve: DelveId, changes: Vec<Change>) {
        let writes = changes.into_iter().map(|change| Write::change(delve, "cave", 0, change));
        store.commit(writes.collect::<Vec<_>>()).await.unwrap();
    }

    #[tokio::test]
    async fn only_the_facts_that_the_snapshot_lacks_are_read() {
        let folder = tempfile::tempdir().unwrap();
        let store = open(&folder).await.unwrap();
        let delve = add_delve(&store, "{}").await;
        // Rooms have committed more than the coordinator has heard.
        save(&store, delve, hints(0..1500)).await;
        save(&store, delve, snapshot_of(301)).await;
        outsider(&folder, "UPDATE facts SET entry = 'unreadable' WHERE id <= 301").await;
        let saved = store.play().saved_delve(delve, &gatehouse()).await.unwrap();
        assert_eq!((saved.turn, opening(saved.replay)), (1499, snapshot_of(1500)));
    }

    #[tokio::test]
    async fn a_snapshot_that_is_missing_damaged_or_of_another_version_is_made_again() {
        let folder = tempfile::tempdir().unwrap();
        let store = open(&folder).await.unwrap();
        let delve = add_delve(&store, "{}").await;
        save(&store, delve, hints(0..2 * PAGE)).await;
        let resume =
            async || opening(store.play().saved_delve(delve, &gatehouse()).await.unwrap().replay);
        for harm in [
            "DELETE FROM snapshots",
            "UPDATE snapshots SET ledger = '{'",
            "UPDATE snapshots SET version = 'other'",
        ] {
            outsider(&folder, harm).await;
            let written = resume().await;
            assert_eq!(written, snapshot_of(2 * PAGE), "{harm}");
            save(&store, delve, written).await;
            assert_eq!(resume().await, []);
        }
    }
}
