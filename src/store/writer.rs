//! The one writer. It commits whatever has queued up since its last commit, in one transaction.
//!
//! It has a thread of its own, so that a commit never waits behind thousands of sessions, and is
//! never cancelled: sqlx might apply it all the same.

use std::fs::File;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use sqlx::{AssertSqlSafe, Connection, Executor, SqliteConnection};
use tokio::sync::{oneshot, watch};

use super::Error;
use super::checkpoint::Checkpointer;
use super::write::{self, Write};

const JOBS_A_COMMIT: usize = 4096;
/// After a commit of this many jobs, the next waits its turn. A quiet server never waits, and a
/// busy one spends less of its time on syncs.
const BUSY_JOBS: usize = 4;
const BUSY_PERIOD: Duration = Duration::from_millis(4);
/// How often a writer that cannot write tries again by itself.
const PROBE_EVERY: Duration = Duration::from_millis(500);
/// Another program's brief lock is waited out; once one has lasted, players are not kept waiting.
pub(super) const PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_WHEN_FAILING: Duration = Duration::from_millis(20);

/// One actor's run of writes, each of which builds on the one before.
#[derive(Clone, Default)]
pub struct Lane {
    broken: Arc<AtomicBool>,
}

/// Resolves when its writes are on disk, or have failed.
pub struct Receipt(oneshot::Receiver<Result<(), Error>>);

impl Receipt {
    /// The result, if it has come. It is given once.
    pub fn check(&mut self) -> Option<Result<(), Error>> {
        match self.0.try_recv() {
            Ok(result) => Some(result),
            Err(oneshot::error::TryRecvError::Empty) => None,
            Err(oneshot::error::TryRecvError::Closed) => Some(Err(Error::Closed)),
        }
    }
}

impl Future for Receipt {
    type Output = Result<(), Error>;

    fn poll(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Self::Output> {
        Pin::new(&mut self.0).poll(context).map(|result| result.unwrap_or(Err(Error::Closed)))
    }
}

#[derive(Clone)]
pub struct Meters {
    /// Sets of writes that were committed.
    pub saved: Counter,
    pub failed: Counter,
    pub commit_seconds: Histogram,
}

struct Job {
    lane: Option<Lane>,
    writes: Vec<Write>,
    done: oneshot::Sender<Result<(), Error>>,
}

pub(super) struct Writer {
    /// `None` asks it to stop. Sessions and actors wait for their writes, which bounds the queue.
    jobs: mpsc::Sender<Option<Job>>,
    /// Its sender goes last of all, which is how `close` knows the end.
    health: watch::Receiver<Result<(), Error>>,
    meters: Meters,
}

impl Writer {
    /// `lock` is held until the connection has closed.
    pub fn start(
        connection: SqliteConnection,
        checkpointer: Checkpointer,
        lock: File,
    ) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let (report, health) = watch::channel(Ok(()));
        let meters = Meters {
            saved: Counter::default(),
            failed: Counter::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 14)),
        };
        let committer =
            Committer { checkpointer, connection, health: report.clone(), meters: meters.clone() };
        let runtime = tokio::runtime::Handle::current();
        std::thread::Builder::new().name("writer".into()).spawn(move || {
            runtime.block_on(committer.run(&queue));
            drop((queue, lock, report));
        })?;
        Ok(Self { jobs, health, meters })
    }

    pub fn submit(&self, lane: Option<Lane>, writes: Vec<Write>) -> Receipt {
        let (done, receipt) = oneshot::channel();
        self.jobs.send(Some(Job { lane, writes, done })).ok();
        Receipt(receipt)
    }

    pub fn health(&self) -> Result<(), Error> {
        self.health.borrow().clone()
    }

    pub fn meters(&self) -> &Meters {
        &self.meters
    }

    pub async fn close(&self) {
        self.jobs.send(None).ok();
        let mut health = self.health.clone();
        while health.changed().await.is_ok() {}
    }
}

/// The writer's thread. Nothing else runs there, so it may block.
struct Committer {
    checkpointer: Checkpointer,
    connection: SqliteConnection,
    health: watch::Sender<Result<(), Error>>,
    meters: Meters,
}

impl Committer {
    async fn run(mut self, queue: &mpsc::Receiver<Option<Job>>) {
        loop {
            let failing = self.health.borrow().is_err();
            match queue.recv_timeout(if failing { PROBE_EVERY } else { Duration::MAX }) {
                Ok(first) => {
                    let waiting = queue.try_iter().take(JOBS_A_COMMIT);
                    let batch: Vec<_> = std::iter::once(first).chain(waiting).collect();
                    let is_last = batch.iter().any(Option::is_none);
                    let (began, is_busy) = (Instant::now(), batch.len() >= BUSY_JOBS);
                    self.work(batch.into_iter().flatten().collect()).await;
                    if is_last {
                        break;
                    }
                    self.checkpointer.after_commit(&mut self.connection).await;
                    if is_busy {
                        std::thread::sleep(BUSY_PERIOD.saturating_sub(began.elapsed()));
                    }
                }
                Err(RecvTimeoutError::Timeout) => drop(self.commit(&[&Write::probe()]).await),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        // The last connection to close empties the log, so it must be one that can write.
        self.checkpointer.stop();
        self.connection.close().await.ok();
    }

    async fn work(&mut self, mut jobs: Vec<Job>) {
        for job in jobs.extract_if(.., |job| job.is_doomed()) {
            self.finish(job, Err(Error::Earlier));
        }
        if jobs.is_empty() {
            return;
        }
        let writes: Vec<_> = jobs.iter().flat_map(|job| &job.writes).collect();
        match self.commit(&writes).await {
            Err(error) if !error.is_general() && jobs.len() > 1 => self.one_by_one(jobs).await,
            result => jobs.into_iter().for_each(|job| self.finish(job, result.clone())),
        }
    }

    /// Finds the job that spoiled a batch, and saves the others.
    async fn one_by_one(&mut self, jobs: Vec<Job>) {
        for job in jobs {
            let result = match job.is_doomed() {
                true => Err(Error::Earlier),
                false => self.commit(&job.writes.iter().collect::<Vec<_>>()).await,
            };
            self.finish(job, result);
        }
    }

    fn finish(&self, job: Job, result: Result<(), Error>) {
        if let Err(Error::Data(error)) = &result {
            tracing::error!(%error, "a write was refused");
        }
        if result.is_ok() {
            job.writes.iter().for_each(Write::log_power);
        }
        if result.is_ok() { &self.meters.saved } else { &self.meters.failed }.inc();
        if let Some(lane) = job.lane.filter(|_| result.is_err()) {
            lane.broken.store(true, Ordering::Relaxed);
        }
        job.done.send(result).ok();
    }

    async fn commit(&mut self, writes: &[&Write]) -> Result<(), Error> {
        let began = Instant::now();
        let result = self.transact(writes).await;
        match &result {
            Ok(()) => self.meters.commit_seconds.observe(began.elapsed().as_secs_f64()),
            // After some faults SQLite has rolled back already, and refuses this.
            Err(_) => drop(self.connection.execute("ROLLBACK").await),
        }
        if result.as_ref().err().is_none_or(Error::is_general) {
            self.report(&result).await;
        }
        result
    }

    async fn transact(&mut self, writes: &[&Write]) -> Result<(), Error> {
        // One statement is a transaction by itself, and a quiet server's moves are mostly that.
        if writes.len() == 1 {
            return write::apply(&mut self.connection, writes).await;
        }
        sqlx::query("BEGIN IMMEDIATE").execute(&mut self.connection).await?;
        write::apply(&mut self.connection, writes).await?;
        sqlx::query("COMMIT").execute(&mut self.connection).await?;
        Ok(())
    }

    async fn report(&mut self, health: &Result<(), Error>) {
        if *self.health.borrow() == *health {
            return;
        }
        match health {
            Ok(()) => tracing::info!("saving works again"),
            Err(error) => tracing::error!(%error, "nothing can be saved until this is put right"),
        }
        self.health.send_replace(health.clone()).ok();
        let patience = if health.is_ok() { PATIENCE } else { PATIENCE_WHEN_FAILING };
        let setting = format!("PRAGMA busy_timeout = {}", patience.as_millis());
        self.connection.execute(AssertSqlSafe(setting)).await.ok();
    }
}

impl Job {
    fn is_doomed(&self) -> bool {
        self.lane.as_ref().is_some_and(|lane| lane.broken.load(Ordering::Relaxed))
    }
}
