//! Keeping up with what an event's teams do.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::contest::views::Phase;
use crate::contest::{Deed, Footprint, Moment, Play, Scoresheet, TeamId, sentence};
use crate::game::Milestone;
use crate::game::view::{Note, Tone};
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::library::Priority;
use crate::server::locks::locked;
use crate::server::time::unix_millis;
use crate::world::World;

pub async fn world<'a>(hub: &Hub, live: &'a LiveContest) -> SessionResult<&'a Arc<World>> {
    let parse = || hub.library.world(live.content, Priority::Normal, hub.store());
    Ok(live.world.get_or_try_init(parse).await?)
}

/// Has `read` look at how the event stands, as of no more than `staleness` ago.
pub async fn with_sheet<T>(
    hub: &Hub,
    live: &LiveContest,
    staleness: Duration,
    read: impl FnOnce(&Scoresheet) -> T,
) -> SessionResult<T> {
    let world = catch_up(hub, live, staleness).await?;
    let (contest, plays) = (live.state(), locked(&live.plays));
    Ok(read(&Scoresheet::new(&contest, world, &plays, unix_millis())))
}

pub async fn catch_up<'a>(
    hub: &Hub,
    live: &'a LiveContest,
    staleness: Duration,
) -> SessionResult<&'a World> {
    let (world, mut reading) = (world(hub, live).await?, live.reading.lock().await);
    let (phase, began) = (live.state().phase(), Instant::now());
    let is_fresh = reading.at.is_some_and(|at| at.elapsed() < staleness);
    if phase == Phase::Lobby || is_fresh || (phase == Phase::Over && reading.is_final) {
        return Ok(world);
    }
    let (stored, is_first) = (hub.store().contests(), reading.at.is_none());
    let trail = if is_first { stored.footprints(&live.code).await? } else { Vec::new() };
    let doings = stored.doings(&live.code, reading.cursor).await?;
    (reading.at, reading.cursor, reading.is_final) =
        (Some(began), doings.cursor, phase == Phase::Over);

    let (contest, mut plays) = (live.state(), locked(&live.plays));
    plays.resize_with(contest.teams.len(), Play::default);
    for (team, moment) in trail.into_iter().map(<(TeamId, Moment)>::from) {
        plays.get_mut(team).map(|play| play.note(moment));
    }
    let mut moments = [live.lookout.take(), doings.moments].concat();
    moments.sort_by_key(|(_, moment)| moment.at);
    let mut watchers = locked(&live.watchers);
    watchers.retain(|(host, _)| host.strong_count() > 0);
    for (delve, moment) in moments {
        let Some(team) = contest.team_in(delve) else { continue };
        // A host who visits is no part of the team's game.
        if matches!(&moment.deed, Deed::Moved { who, .. } | Deed::Said { who, .. } if !contest.names.contains_key(who))
        {
            continue;
        }
        for host in watchers.iter().filter(|it| it.1 == team).filter_map(|it| it.0.upgrade()) {
            if let Some((text, quote)) = sentence(&contest, world, &moment.deed) {
                host.outbox.show(
                    Note::default()
                        .tag(Tone::Plain, &contest.teams[team].name, text)
                        .quoting(quote),
                );
            }
        }
        if moment.deed == Deed::Reached(Milestone::Finished)
            && !is_first
            && !plays[team].is_finished()
        {
            reading.finishers.push(team);
        }
        if plays[team].note(moment.clone())
            && let Deed::Moved { who, room } = moment.deed
        {
            reading.unsaved.push(Footprint(team, moment.at, who, room));
        }
    }
    Ok(world)
}
