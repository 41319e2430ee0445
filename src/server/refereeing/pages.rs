//! What the board and the console may read and do.

use std::sync::Arc;
use std::time::Duration;

use qrcode::QrCode;

use super::enacting::{Host, enact};
use super::following::{catch_up, with_sheet};
use super::keeper::TICK;
use super::notices::{link, qr_code};
use super::orders::obey;
use crate::contest::views::{BoardView, ConsoleView, Phase, ReplayView, Reply};
use crate::contest::{self, Step, TeamId, export};
use crate::game::view::Note;
use crate::rules::text::{clean, first_word};
use crate::server::contests::LiveContest;
use crate::server::denial::{Denial, SessionResult};
use crate::server::hub::Hub;
use crate::server::locks::locked;
use crate::server::secrets;
use crate::server::time::unix_millis;

/// One host's watching of one team is logged once in this long.
const WATCH_MILLIS: u64 = 600_000;

#[derive(Debug)]
pub enum PageError {
    NotFound,
    NotAHost,
    Unavailable(String),
}

impl From<Denial> for PageError {
    fn from(denial: Denial) -> Self {
        Self::Unavailable(lines(denial.0).join(" "))
    }
}

fn lines(note: Note) -> Vec<String> {
    let lines = note.lines.into_iter();
    lines
        .map(|it| it.quote.map_or(it.text.clone(), |quote| format!("{} \"{quote}\"", it.text)))
        .collect()
}

fn with_board(hub: &Hub, key: &str) -> Result<Arc<LiveContest>, PageError> {
    let key = key.to_uppercase();
    hub.contests.find(|it| secrets::same(&key, &it.setup.board_key)).ok_or(PageError::NotFound)
}

pub async fn board(hub: &Hub, key: &str) -> Result<BoardView, PageError> {
    let live = with_board(hub, key)?;
    Ok(with_sheet(hub, &live, TICK, |sheet| sheet.board(link(hub, &live.code))).await?)
}

pub fn board_qr_code(hub: &Hub, key: &str) -> Result<QrCode, PageError> {
    qr_code(hub, &with_board(hub, key)?.code).ok_or(PageError::NotFound)
}

pub async fn console_view(
    hub: &Hub,
    live: &LiveContest,
    staleness: Duration,
) -> SessionResult<ConsoleView> {
    let is_online = |name: &str| hub.online.find(name).is_some();
    with_sheet(hub, live, staleness, |sheet| {
        contest::console(sheet, link(hub, &live.code), &is_online)
    })
    .await
}

pub async fn replay_view(hub: &Hub, live: &LiveContest, team: TeamId) -> SessionResult<ReplayView> {
    let world = catch_up(hub, live, Duration::ZERO).await?;
    let play = locked(&live.plays).get(team).cloned().unwrap_or_default();
    Ok(contest::replay(&live.state(), world, team, &play, unix_millis()))
}

pub async fn note_watching(
    hub: &Hub,
    live: &LiveContest,
    host: &Host,
    team: TeamId,
) -> SessionResult {
    let (contest, step, now) = (live.state(), Step::Watched { team }, unix_millis());
    let mut recent = contest.log.iter().rev().take_while(|it| now < it.at + WATCH_MILLIS);
    if contest.phase() != Phase::Over
        && !recent.any(|it| it.step == step && it.host.as_ref() == Some(&host.name))
    {
        enact(hub, live, Some((host, "watch")), |_| Ok(vec![step])).await?;
    }
    Ok(())
}

/// One request's right to one event.
pub struct Console {
    hub: Arc<Hub>,
    live: Arc<LiveContest>,
    host: Host,
}

impl Console {
    /// The key's owner must be a host now.
    pub(in crate::server) async fn open(hub: &Arc<Hub>, key: &str) -> Result<Self, PageError> {
        let digest = secrets::hex(&secrets::digest(&key.to_uppercase()));
        let owner = |live: Arc<LiveContest>| {
            Some((live.state().keys.iter().find(|it| it.0 == digest)?.1, live))
        };
        let (id, live) =
            hub.contests.all().into_iter().find_map(owner).ok_or(PageError::NotAHost)?;
        let name = hub.store().accounts().host_name(id).await.map_err(Denial::from)?;
        Ok(Self {
            hub: hub.clone(),
            live,
            host: Host { id, name: name.ok_or(PageError::NotAHost)? },
        })
    }

    pub async fn view(&self) -> Result<ConsoleView, PageError> {
        Ok(console_view(&self.hub, &self.live, TICK / 2).await?)
    }

    pub async fn replay(self, number: usize) -> Result<ReplayView, PageError> {
        let team = number.checked_sub(1).filter(|&it| it < self.live.state().teams.len());
        let team = team.ok_or(PageError::NotFound)?;
        uncancelled(async move {
            note_watching(&self.hub, &self.live, &self.host, team).await?;
            Ok(replay_view(&self.hub, &self.live, team).await?)
        })
        .await
    }

    pub async fn file(&self, name: &str) -> Result<Vec<u8>, PageError> {
        let file =
            with_sheet(&self.hub, &self.live, Duration::ZERO, |sheet| export::file(sheet, name));
        file.await?.ok_or(PageError::NotFound)
    }

    /// `line` is what would follow `event` in the game.
    pub async fn obey(self, line: &str) -> Result<Reply, PageError> {
        let line = clean(line);
        uncancelled(async move {
            let (verb, rest) = first_word(&line);
            let outcome = obey(&self.hub, &self.live, &self.host, &verb.to_lowercase(), rest).await;
            Ok(match outcome {
                Ok(note) => Reply { done: true, lines: lines(note) },
                Err(denial) => Reply { done: false, lines: lines(denial.0) },
            })
        })
        .await
    }
}

/// A browser may hang up between a commit and its telling.
async fn uncancelled<T: Send + 'static>(
    work: impl Future<Output = Result<T, PageError>> + Send + 'static,
) -> Result<T, PageError> {
    let fault = "That failed, because of a fault that has been logged.";
    tokio::spawn(work).await.map_err(|_| PageError::Unavailable(fault.into()))?
}
