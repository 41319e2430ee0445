//! What the disk itself can do, in the folder where the servers keep their data.

use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection};

use crate::meter::{Latencies, Summary};

const SPAN: Duration = Duration::from_secs(5);

/// Writes one page and syncs it, over and over, as a write-ahead log does.
pub fn sync_latency() -> Summary {
    const PAGES: u64 = 1000;
    let file = tempfile::tempfile().unwrap();
    let (mut latencies, began) = (Latencies::default(), Instant::now());
    for page in (0..PAGES).cycle().take_while(|_| began.elapsed() < SPAN) {
        let start = Instant::now();
        file.write_all_at(&[page as u8; 4096], page * 4096).unwrap();
        file.sync_all().unwrap();
        latencies.record(start.elapsed());
    }
    let summary = Latencies::summary([latencies]);
    println!("  the disk, one page and a sync: {summary}");
    summary
}

/// Commits a second, when each changes one small row with the server's own durability.
pub async fn commits_per_second() -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let options = SqliteConnectOptions::new()
        .filename(folder.path().join("baseline.db"))
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full);
    let mut database = options.connect().await.unwrap();
    let table = "CREATE TABLE rooms (id INTEGER PRIMARY KEY, state TEXT)";
    sqlx::query(table).execute(&mut database).await.unwrap();

    let (mut commits, began) = (0_u32, Instant::now());
    while began.elapsed() < SPAN {
        let save = sqlx::query("INSERT OR REPLACE INTO rooms VALUES (?, ?)");
        let save = save.bind(commits % 250).bind(format!("{commits:200}"));
        save.execute(&mut database).await.unwrap();
        commits += 1;
    }
    let rate = f64::from(commits) / began.elapsed().as_secs_f64();
    database.close().await.unwrap();
    println!("  SQLite, one synced commit a move: {rate:.0}/s");
    rate
}
