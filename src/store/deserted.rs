//! Deleting delves that nobody can enter, with the dungeons that only they used.

use super::value::{Blob, values};
use super::{Error, Store, Write};

/// Delves deleted in one commit, so that players' writes are not held up.
const STEP: usize = 10;

/// No leader is left, newcomers are not sent there, and nobody who is allowed in is a member or on
/// their way. A result keeps its delve for as long as `daily yesterday` can show it.
macro_rules! deserted {
    ($statement:literal) => {
        concat!(
            $statement,
            " NOT EXISTS (SELECT 1 FROM characters WHERE id = delves.leader) \
             AND id NOT IN (SELECT delve FROM shared_delves) \
             AND id NOT IN (SELECT delve FROM contest_delves) \
             AND NOT EXISTS (SELECT 1 FROM members m WHERE m.delve = delves.id \
                AND m.character NOT IN (SELECT character FROM barred WHERE delve = m.delve)) \
             AND NOT EXISTS (SELECT 1 FROM characters c WHERE c.delve = delves.id \
                AND c.id NOT IN (SELECT character FROM barred WHERE delve = c.delve)) \
             AND NOT EXISTS (SELECT 1 FROM results \
                WHERE delve = delves.id AND finished > unixepoch() - 2 * 86400)"
        )
    };
}

/// Returns how many it found.
pub async fn free_deserted(store: &Store) -> Result<usize, Error> {
    let find = deserted!("SELECT id, content FROM delves WHERE");
    // Someone may have come in by invitation since it was found.
    let delve = deserted!("DELETE FROM delves WHERE id = ? AND");
    let free = |(id, hash): &(Blob<16>, Blob<32>)| {
        let id = Blob(id.0).id();
        [Write::statement(delve, values![id]), Write::free_content(hash.0)]
    };
    let found = store.all(find, values![]).await?;
    for some in found.chunks(STEP) {
        store.commit(some.iter().flat_map(free).collect::<Vec<_>>()).await?;
    }
    Ok(found.len())
}
