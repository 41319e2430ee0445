//! `event watch` and `event replay`: one team's game, as lines of text.

use std::sync::Arc;

use crate::contest::views::MomentKind;
use crate::contest::{find_team, on_the_clock};
use crate::game::view::{Note, Tone};
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::locks::locked;
use crate::server::refereeing::{Host, note_watching, replay_view};
use crate::server::session::Session;

const MOMENTS_SHOWN: usize = 100;

pub async fn watch(
    session: &mut Session,
    live: &LiveContest,
    host: &Host,
    team: &str,
) -> SessionResult {
    let (me, contest) = (Arc::downgrade(&session.who.me), live.state());
    let is_off = ["off", "stop"].iter().any(|it| team.eq_ignore_ascii_case(it));
    let team = if is_off { None } else { Some(find_team(&contest, team)?.0) };
    locked(&live.watchers).retain(|(host, _)| !host.ptr_eq(&me));
    let Some(team) = team else { return session.say("You are watching no team.") };
    note_watching(&session.hub, live, host, team).await?;
    locked(&live.watchers).push((me, team));
    let words = format!(
        "You are watching {}, unseen. `event watch off` stops it.",
        contest.teams[team].name
    );
    session
        .show(Note::plain(words).choice("Stop watching", format!("event watch {} off", live.code)))
}

pub async fn replay(
    session: &mut Session,
    live: &LiveContest,
    host: &Host,
    team: &str,
) -> SessionResult {
    let (team, _) = find_team(&live.state(), team)?;
    note_watching(&session.hub, live, host, team).await?;
    let mut view = replay_view(&session.hub, live, team).await?;
    view.moments
        .retain(|it| !matches!(it.kind, MomentKind::Came | MomentKind::Went | MomentKind::Said));
    let earlier = view.moments.len().saturating_sub(MOMENTS_SHOWN);
    let cut = if earlier > 0 {
        format!("The console's replay has {earlier} earlier moments.")
    } else {
        String::new()
    };
    let heading =
        Note::new(Tone::Heading, format!("The game of {}", view.team)).line(Tone::Hint, cut);
    session.show(view.moments.into_iter().skip(earlier).fold(heading, |note, it| {
        note.tag(Tone::Plain, on_the_clock((it.millis / 1000) as u32), it.text).quoting(it.quote)
    }))
}
