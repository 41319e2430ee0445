//! Keeping the time of events that are under way.

use std::collections::HashMap;
use std::time::Duration;

use super::enacting::enact;
use super::following::{catch_up, with_sheet};
use super::notices::{announce_finish, tell};
use crate::contest::views::Phase;
use crate::contest::{Scoresheet, Step, refereeing};
use crate::game::view::{Cue, Note, Tone};
use crate::rules::text::count;
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::time::unix_millis;
use crate::store::Write;

pub const TICK: Duration = Duration::from_millis(250);
/// The clock is stored this often, so a crash gives teams back no more than a second.
const TICKS_TO_A_SAVE: u64 = 4;
/// With this many minutes left, players are warned.
const WARNINGS: [u64; 5] = [1, 5, 10, 15, 30];

/// Takes the time for which the server was down off every clock that was running.
pub async fn reopen(hub: &Hub) -> SessionResult {
    for live in hub.contests.all() {
        if live.state().phase() == Phase::Running {
            let interrupted = |sheet: &Scoresheet| {
                let deeds = sheet.scores.iter().filter_map(|it| it.play?.last_moment());
                let since = deeds
                    .chain(sheet.contest.log.last().map(|it| it.at))
                    .fold(live.alive, u64::max);
                Ok(vec![Step::Interrupted { since }])
            };
            enact(hub, &live, None, interrupted).await?;
        }
    }
    Ok(())
}

/// It sleeps while no event is under way.
pub async fn keep_time(hub: &Hub) {
    // What each clock showed at the last tick.
    let mut shown = HashMap::new();
    for number in 0_u64.. {
        let mut under_way = hub.contests.all();
        under_way.retain(|it| {
            refereeing::during(&it.state(), refereeing::UNDER_WAY).is_ok()
                || shown.contains_key(&it.code)
        });
        if under_way.is_empty() {
            hub.contests.stirred.notified().await;
        }
        for live in under_way {
            let (contest, now) = (live.state(), unix_millis());
            let left = contest.clock.left(now);
            let earlier = shown.insert(live.code.clone(), left).unwrap_or(left);
            if let Some(minutes) = WARNINGS.into_iter().find(|it| {
                (left..earlier).contains(&(it * 60_000)) && it * 60_000 < contest.clock.limit
            }) {
                let warning = Note::default().tag(
                    Tone::Warning,
                    "TIME",
                    format!("{} left.", count(minutes, "minute")),
                );
                tell(hub, &contest, None, warning.cue(Cue::Alert));
            }
            // The store has logged why, and the next tick tries again.
            tick(hub, &live).await.ok();
            let is_over = live.state().phase() == Phase::Over;
            if is_over || number % TICKS_TO_A_SAVE == 0 {
                save(hub, &live, now).await;
            }
            shown.retain(|code, _| !is_over || *code != live.code);
        }
        tokio::time::sleep(TICK).await;
    }
}

async fn tick(hub: &Hub, live: &LiveContest) -> SessionResult {
    catch_up(hub, live, Duration::ZERO).await?;
    let finishers = std::mem::take(&mut live.reading.lock().await.finishers);
    for team in finishers {
        with_sheet(hub, live, Duration::MAX, |sheet| announce_finish(hub, sheet, team)).await?;
    }
    if refereeing::ending(&live.state(), unix_millis(), |team| live.is_finished(team)).is_some() {
        // A host may have acted meanwhile.
        let end = |sheet: &Scoresheet| {
            let is_finished = |team| sheet.has_finished(team);
            Ok(Vec::from_iter(
                refereeing::ending(sheet.contest, sheet.now, is_finished).map(Step::Ended),
            ))
        };
        enact(hub, live, None, end).await?;
    }
    Ok(())
}

/// Nobody has been told of these, so nobody waits for them.
async fn save(hub: &Hub, live: &LiveContest, now: u64) {
    let footprints = std::mem::take(&mut live.reading.lock().await.unsaved);
    let trail = (!footprints.is_empty()).then(|| Write::contest_trail(&live.code, &footprints));
    let alive = live.state().clock.is_running().then(|| Write::contest_alive(&live.code, now));
    let writes: Vec<_> = trail.into_iter().chain(alive).collect();
    if !writes.is_empty() {
        drop(hub.store().commit(writes));
    }
}
