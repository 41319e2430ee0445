//! What the disk itself can do, in the folder where the servers keep their data.

use std::os::unix::fs::FileExt;
use std::time::{Duration, Instant};

use crate::meter::Latencies;

const SPAN: Duration = Duration::from_secs(2);

/// Writes one page and syncs it, over and over, as a write-ahead log does.
pub fn sync_latency() {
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
}
