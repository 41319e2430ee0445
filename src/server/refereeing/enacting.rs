//! The one way in which an event changes: decide, commit, and only then tell.

use std::sync::Arc;
use std::time::Duration;

use uuid::Uuid;

use super::following::{with_sheet, world};
use super::notices::{announce, tagged};
use crate::contest::entering::Decision;
use crate::contest::views::Phase;
use crate::contest::{Contest, Record, Scoresheet, Step};
use crate::game::Leaving;
use crate::game::view::Tone;
use crate::rules::character::CharacterId;
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::time::unix_millis;
use crate::store::{Content, Write};

/// Someone whose right to run events has been checked.
#[derive(Clone)]
pub struct Host {
    pub id: CharacterId,
    pub name: String,
}

/// `by` is a host, and the word for the record of powers. It must not be cancelled.
pub async fn enact(
    hub: &Hub,
    live: &LiveContest,
    by: Option<(&Host, &str)>,
    decide: impl FnOnce(&Scoresheet) -> Decision,
) -> SessionResult<Vec<Record>> {
    let mut commits = live.commits.lock().await;
    let steps = with_sheet(hub, live, Duration::ZERO, decide).await??;
    if steps.is_empty() {
        return Ok(Vec::new());
    }
    let (header, before, at) =
        (&world(hub, live).await?.dungeon.header, live.state(), unix_millis());
    let record = |step| Record { at, host: by.map(|(host, _)| host.name.clone()), step };
    let (mut after, mut records) =
        (Contest::clone(&before), Vec::from_iter(steps.into_iter().map(record)));
    records.iter().for_each(|it| after.apply(it.clone()));
    let mut writes = Vec::new();
    for team in 0..after.teams.len() {
        let homeless =
            Some(&after.teams[team]).filter(|it| after.clock.has_started() && it.delve.is_none());
        let Some(&captain) = homeless.and_then(|it| it.members.first()) else { continue };
        let delve = Uuid::now_v7();
        writes.extend(Write::new_delve(
            delve,
            header,
            &Content::stored(live.content),
            Some(captain),
        ));
        writes.push(Write::contest_delve(&live.code, delve));
        let housed = record(Step::Housed { team, delve });
        after.apply(housed.clone());
        records.push(housed);
    }
    writes.push(Write::contest_log(&live.code, *commits, &records));
    writes.extend(by.map(|(host, power)| {
        Write::audit(&host.name, None, &format!("event {power}"), Some(&live.code))
    }));
    hub.store().commit(writes).await?;

    *commits += 1;
    let after = Arc::new(after);
    live.set_state(after.clone());
    hub.contests.stirred.notify_one();
    for (id, team) in after.teams() {
        let known = before.teams.get(id).map_or(0, |it| it.rulings.len());
        if let Some(delve) = team.delve.filter(|_| team.rulings.len() > known) {
            hub.stage.hand_down(delve, team.rulings.clone());
        }
    }
    // At the start, each is told their team as they arrive.
    if !records.iter().any(|it| it.step == Step::Started) {
        let tell = |sheet: &Scoresheet| records.iter().for_each(|it| announce(hub, sheet, it));
        with_sheet(hub, live, Duration::MAX, tell).await.ok();
    }
    reseat(hub, &before, &after, &records);
    Ok(records)
}

/// Puts out of their delve any who now belong elsewhere. Their sessions find where.
fn reseat(hub: &Hub, before: &Contest, after: &Contest, records: &[Record]) {
    let named = records.iter().filter_map(|it| match it.step {
        Step::Joined(ref entrant) => Some(entrant.id),
        Step::Left { who, .. } | Step::Placed { who, .. } => Some(who),
        _ => None,
    });
    let mut moved: Vec<_> =
        named.chain(after.entrants().filter(|_| before.phase() != after.phase())).collect();
    moved.sort_unstable();
    moved.dedup();
    for player in moved.into_iter().filter_map(|who| hub.online.find(after.name_of(who))) {
        let Some(delve) = player.delve().map(|it| it.id) else { continue };
        let why = match hub.contests.place_of(player.id) {
            Some(place) if place == delve => continue,
            None if hub.contests.admits(delve, &player) => continue,
            None => "You are no longer in the event.",
            Some(place) if place == after.setup.lobby => "You go to the lobby.",
            Some(_) if delve == after.setup.lobby => "The event begins!",
            Some(_) => "You go to your team.",
        };
        // At the start the whole lobby leaves, and nobody needs to hear of each.
        let is_start = before.phase() == Phase::Lobby && after.phase() != Phase::Lobby;
        let how =
            if is_start && delve == after.setup.lobby { Leaving::Quietly } else { Leaving::Quit };
        drop(player.expel((delve, how), tagged(Tone::Heading, why)));
    }
}
