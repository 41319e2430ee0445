//! The one writer. It commits whatever has queued up since its last commit, in one transaction.
//!
//! It has a thread of its own, so that a commit never waits behind thousands of sessions.

use std::fs::File;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use sqlx::{Connection, Executor, SqliteConnection};
use tokio::sync::{mpsc, oneshot, watch};

use super::Error;
use super::write::{self, Write};

const JOBS_A_COMMIT: usize = 4096;
/// How often a writer that cannot write tries again by itself.
const PROBE_EVERY: Duration = Duration::from_millis(500);
/// Another program's brief lock is waited out; once one has lasted, players are not kept waiting.
pub(super) const PATIENT: &str = "PRAGMA busy_timeout = 2000";
const IMPATIENT: &str = "PRAGMA busy_timeout = 20";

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
    jobs: mpsc::UnboundedSender<Option<Job>>,
    /// Its sender goes last of all, which is how `close` knows the end.
    health: watch::Receiver<Result<(), Error>>,
    meters: Meters,
}

impl Writer {
    /// `lock` is held until the connection has closed.
    pub fn start(connection: SqliteConnection, lock: File) -> std::io::Result<Self> {
        let (jobs, queue) = mpsc::unbounded_channel();
        let (report, health) = watch::channel(Ok(()));
        let meters = Meters {
            saved: Counter::default(),
            failed: Counter::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 14)),
        };
        let desk = Desk { connection, health: report.clone(), meters: meters.clone() };
        std::thread::Builder::new().name("writer".into()).spawn(move || {
            match tokio::runtime::Builder::new_current_thread().enable_time().build() {
                Ok(runtime) => runtime.block_on(desk.run(queue)),
                Err(error) => tracing::error!(%error, "the writer cannot start"),
            }
            drop((lock, report));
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

struct Desk {
    connection: SqliteConnection,
    health: watch::Sender<Result<(), Error>>,
    meters: Meters,
}

impl Desk {
    async fn run(mut self, mut queue: mpsc::UnboundedReceiver<Option<Job>>) {
        let mut batch = Vec::new();
        loop {
            let failing = self.health.borrow().is_err();
            tokio::select! {
                taken = queue.recv_many(&mut batch, JOBS_A_COMMIT) => if taken == 0 {
                    break;
                },
                () = tokio::time::sleep(PROBE_EVERY), if failing => {
                    self.commit(&[&Write::probe()]).await.ok();
                }
            }
            if batch.iter().any(Option::is_none) {
                queue.close();
            }
            self.work(batch.drain(..).flatten().collect()).await;
        }
        if let Err(error) = self.connection.close().await {
            tracing::warn!(%error, "the database did not close cleanly");
        }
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
        if result.is_ok() { &self.meters.saved } else { &self.meters.failed }.inc();
        if let Some(lane) = job.lane.filter(|_| result.is_err()) {
            lane.broken.store(true, Ordering::Relaxed);
        }
        job.done.send(result).ok();
    }

    async fn commit(&mut self, writes: &[&Write]) -> Result<(), Error> {
        let began = Instant::now();
        let result = self.transact(writes).await.map_err(Error::from);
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

    async fn transact(&mut self, writes: &[&Write]) -> sqlx::Result<()> {
        sqlx::query("BEGIN IMMEDIATE").execute(&mut self.connection).await?;
        write::apply(&mut self.connection, writes).await?;
        sqlx::query("COMMIT").execute(&mut self.connection).await.map(drop)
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
        self.connection.execute(if health.is_ok() { PATIENT } else { IMPATIENT }).await.ok();
    }
}

impl Job {
    fn is_doomed(&self) -> bool {
        self.lane.as_ref().is_some_and(|lane| lane.broken.load(Ordering::Relaxed))
    }
}
