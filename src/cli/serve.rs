//! `runehold serve`.

use std::io::IsTerminal;
use std::process::ExitCode;

use super::banner::Banner;
use super::settings::{Flags, Settings};
use super::signals::{Signalled, Signals};
use super::{Outcome, block_on, logging, print};
use crate::net::BoundPorts;
use crate::server::Server;

/// Descriptors kept back from players, for the database, backups, listeners and refusals.
const SPARE_DESCRIPTORS: u64 = 64;

pub fn run(flags: &Flags) -> Outcome {
    let settings = flags.settings()?;
    let _logging = logging::start(settings.log);
    block_on(serve(settings))
}

async fn serve(settings: Settings) -> Outcome {
    let mut signals = Signals::listen()?;
    let mut options = settings.for_server();
    let wanted = options.limits.max_connections;
    let allowed = connections_allowed(wanted);
    options.limits.max_connections = allowed;

    // Ports come first, so that a busy one leaves no data folder behind.
    let ports = BoundPorts::bind(settings.for_net()?)?;
    let banner = Banner::new(&ports, options.access.web_url.clone());
    options.own_url = Some(banner.web_url());
    let started = Server::start(options).await?;
    let server = started.server;

    let (telnet, web) = (ports.telnet_address, ports.web_address);
    tokio::spawn(ports.serve(server.clone()));
    print(&banner.text(started.host_code.as_deref(), std::io::stdout().is_terminal()));
    let data = settings.data.display();
    tracing::info!(version = env!("CARGO_PKG_VERSION"), %telnet, %web, %data, "serving");
    for notice in started.notices {
        tracing::warn!("{notice}");
    }
    if allowed < wanted {
        tracing::info!(
            "the limit on open files allows {allowed} connections; raise `ulimit -n` for more"
        );
    }
    if settings.network.public && telnet.ip().is_loopback() && web.ip().is_loopback() {
        tracing::warn!(
            "--public does nothing while both addresses name loopback; give ports alone"
        );
    }

    while let Signalled::Reload = signals.next().await {
        reload(&server).await;
    }
    stop(&server, &mut signals).await
}

/// Raises the descriptor limit as far as `wanted` needs and the system lets it.
fn connections_allowed(wanted: usize) -> usize {
    // Twice over, since browsers fetch the page on connections of their own.
    let needed = (wanted as u64).saturating_mul(2).saturating_add(SPARE_DESCRIPTORS);
    let Ok(limit) = rlimit::increase_nofile_limit(needed) else { return wanted };
    let for_players = limit - SPARE_DESCRIPTORS.min(limit / 2);
    wanted.min(usize::try_from(for_players).unwrap_or(usize::MAX))
}

async fn reload(server: &Server) {
    match server.reload().await {
        Ok(news) => {
            news.refusals.iter().for_each(|refusal| tracing::error!("{refusal}"));
            tracing::info!(
                "reloaded the packs. {}",
                [news.changes, news.remarks].concat().join(" ")
            );
        }
        Err(faults) => tracing::error!("the reload was refused, and nothing changed:\n{faults}"),
    }
}

async fn stop(server: &Server, signals: &mut Signals) -> Outcome {
    tracing::info!("stopping");
    tokio::select! {
        () = server.shutdown() => {
            tracing::info!("stopped");
            Ok(ExitCode::SUCCESS)
        }
        () = signals.stop_requested() => {
            Err("stopped at once on a second signal; all that players were told is saved".into())
        }
    }
}
