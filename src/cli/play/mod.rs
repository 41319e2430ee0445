//! `runehold play`: one player at this terminal, on a private server with no ports.

mod keyboard;
mod terminal;
mod watcher;

use std::io::{self, IsTerminal};
use std::net::Ipv4Addr;
use std::process::ExitCode;

use super::signals::Signals;
use super::{Outcome, block_on, print};
use crate::rules::character::Build;
use crate::server::parting::Parting;
use crate::server::{Options, Server};
use terminal::{SharedActions, Terminal};
use watcher::Watcher;

#[derive(clap::Args)]
pub struct Play {
    /// A pack's folder, file or zip, or the id of a built-in dungeon
    #[arg(default_value = "tutorial")]
    pack: String,

    /// The build to play as
    #[arg(long, value_name = "B", default_value = "warrior")]
    build: Build,

    /// Fix the dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Take up each edit to the pack as it is saved, and keep your place
    #[arg(long)]
    watch: bool,
}

impl Play {
    pub fn run(self) -> Outcome {
        let folder = tempfile::Builder::new().prefix("runehold-").tempdir().map_err(|error| {
            format!("cannot make a temporary folder: {error}; set TMPDIR to one that you can write")
        })?;
        let mut options = Options { data: folder.path().into(), ..Options::default() };
        options.game.dungeon.clone_from(&self.pack);
        options.game.seed = self.seed;
        options.backups.every_hours = 0.0;
        // A script cannot be expected to sit out a wait.
        options.limits.rate_limits = io::stdin().is_terminal();
        let watcher = self.watch.then(|| Watcher::new(&self.pack)).transpose()?;
        block_on(async {
            let mut signals = Signals::listen()?;
            let server = Server::start(options).await?.server;
            let outcome = tokio::select! {
                outcome = self.play(&server, watcher) => outcome,
                () = signals.stop_requested() => Ok(ExitCode::SUCCESS),
            };
            server.shutdown().await;
            outcome
        })
    }

    /// One session for each version of the pack.
    async fn play(&self, server: &Server, watcher: Option<Watcher>) -> Outcome {
        let actions = SharedActions::new(keyboard::listen(watcher));
        let mut id = server.home().to_owned();
        loop {
            let permit = server.admit(Ipv4Addr::LOCALHOST.into()).map_err(Parting::words)?;
            let terminal = Terminal::new(format!("guest Delver {}", self.build), actions.clone());
            server.attend(Box::new(terminal), permit).await;
            let Some((pack, warnings)) = actions.take_revision() else {
                return Ok(ExitCode::SUCCESS);
            };
            let old_id = std::mem::replace(&mut id, pack.world.dungeon.header.id.clone());
            let losses = server.revise(&old_id, &self.pack, pack).await;
            let losses = losses.map_err(|cause| format!("cannot take up the edit: {cause}"))?;
            let news = [warnings, vec!["Your edit is in play.".into()], losses].concat();
            print(&format!("{}\n", news.join("\n")));
        }
    }
}
