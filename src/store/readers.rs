//! The connections that read. All are opened at the start, so reads go on when descriptors run out.
//!
//! They are driven from a thread of their own. In a pool, each would pass from one session to the
//! next only as fast as those got their turn, and on a busy server logins would starve.

use std::path::Path;

use futures_util::future::join_all;
use sqlx::sqlite::SqliteRow;
use sqlx::{ConnectOptions, Connection, SqliteConnection};
use tokio::sync::{Mutex, mpsc, oneshot};

use super::value::{self, Value};
use super::{Error, Readable, folder};

const CONNECTIONS: usize = 2;

struct Read {
    sql: &'static str,
    values: Vec<Value>,
    answer: oneshot::Sender<sqlx::Result<Vec<SqliteRow>>>,
}

/// `None` stops one connection. Whoever reads waits for the answer, which bounds the queue.
pub(super) struct Readers(mpsc::UnboundedSender<Option<Read>>);

type Queue = Mutex<mpsc::UnboundedReceiver<Option<Read>>>;

impl Readers {
    pub async fn open(path: &Path) -> sqlx::Result<Self> {
        let mut connections = Vec::new();
        for _ in 0..CONNECTIONS {
            let mut connection = folder::reading(path).connect().await?;
            // The first read opens the log.
            sqlx::query("SELECT 1 FROM settings").fetch_all(&mut connection).await?;
            connections.push(connection);
        }
        let (reads, queue) = mpsc::unbounded_channel();
        let runtime = tokio::runtime::Handle::current();
        std::thread::Builder::new().name("readers".into()).spawn(move || {
            let queue = Mutex::new(queue);
            runtime.block_on(join_all(connections.into_iter().map(|one| answer(one, &queue))));
        })?;
        Ok(Self(reads))
    }

    pub async fn rows(
        &self,
        sql: &'static str,
        values: Vec<Value>,
    ) -> Result<Vec<SqliteRow>, Error> {
        let (answer, rows) = oneshot::channel();
        self.0.send(Some(Read { sql, values, answer })).ok();
        Ok(rows.await.map_err(|_| Error::Closed)??)
    }

    pub(super) async fn all<T: Readable>(
        &self,
        sql: &'static str,
        values: Vec<Value>,
    ) -> Result<Vec<T>, Error> {
        Ok(self.rows(sql, values).await?.iter().map(T::from_row).collect::<Result<_, _>>()?)
    }

    pub async fn close(&self) {
        for _ in 0..CONNECTIONS {
            self.0.send(None).ok();
        }
        self.0.closed().await;
    }
}

async fn answer(mut connection: SqliteConnection, queue: &Queue) {
    let next = async || queue.lock().await.recv().await.flatten();
    while let Some(Read { sql, values, answer }) = next().await {
        answer.send(value::bind(sqlx::query(sql), &values).fetch_all(&mut connection).await).ok();
    }
    connection.close().await.ok();
}
