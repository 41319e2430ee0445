//! The connections that read. All are opened at the start, so reads go on when descriptors run out.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use sqlx::sqlite::SqliteRow;
use sqlx::{ConnectOptions, Connection, SqliteConnection};
use tokio::sync::Mutex;

use super::write::{self, Value};
use super::{Error, folder};

/// Not a pool, which would follow each read with a second trip to the connection's thread.
pub(super) struct Readers {
    connections: [Mutex<Option<SqliteConnection>>; 2],
    turn: AtomicUsize,
}

impl Readers {
    pub async fn open(path: &Path) -> sqlx::Result<Self> {
        let open = async || -> sqlx::Result<_> {
            let mut connection = folder::reading(path).connect().await?;
            // The first read opens the log.
            sqlx::query("SELECT 1 FROM settings").fetch_all(&mut connection).await?;
            Ok(Mutex::new(Some(connection)))
        };
        Ok(Self { connections: [open().await?, open().await?], turn: AtomicUsize::new(0) })
    }

    pub async fn rows(&self, sql: &'static str, values: &[Value]) -> Result<Vec<SqliteRow>, Error> {
        let mut taken = match self.connections.iter().find_map(|one| one.try_lock().ok()) {
            Some(free) => free,
            None => {
                let turn = self.turn.fetch_add(1, Ordering::Relaxed);
                self.connections[turn % self.connections.len()].lock().await
            }
        };
        let connection = taken.as_mut().ok_or(Error::Closed)?;
        Ok(write::bind(sqlx::query(sql), values).fetch_all(connection).await?)
    }

    pub async fn close(&self) {
        for place in &self.connections {
            if let Some(connection) = place.lock().await.take() {
                connection.close().await.ok();
            }
        }
    }
}
