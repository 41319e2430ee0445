//! What every session shares. None of it is game state, which only the actors on the stage hold.

use std::sync::{Arc, Mutex};

use tokio::sync::{Notify, watch};

use super::command_index::CommandIndex;
use super::contests::Contests;
use super::guards::Guards;
use super::guesses::Guesses;
use super::library::Library;
use super::metrics::Metrics;
use super::online::Online;
use super::options::Options;
use super::passwords::Passwords;
use super::scribe::Scribe;
use super::stage::Stage;
use super::time::Uptime;
use crate::store::Store;

pub struct Hub {
    pub options: Options,
    pub commands: CommandIndex,
    pub stage: Arc<Stage>,
    pub library: Library,
    pub contests: Contests,
    pub online: Online,
    pub guards: Guards,
    pub guesses: Arc<Guesses>,
    pub passwords: Passwords,
    /// Until someone has used it.
    pub host_code: Mutex<Option<String>>,
    pub character_deleted: Notify,
    pub stopping: watch::Sender<bool>,
    /// Unix time.
    pub started: u64,
    pub uptime: Uptime,
}

impl Hub {
    pub fn store(&self) -> &Store {
        &self.stage.services.store
    }

    pub fn scribe(&self) -> &Scribe {
        &self.stage.services.scribe
    }

    pub fn metrics(&self) -> &Metrics {
        &self.stage.services.metrics
    }
}
