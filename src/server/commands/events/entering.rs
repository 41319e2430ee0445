//! What a player does in an event: joining, choosing a team, asking for help and leaving.

use std::sync::Arc;

use crate::contest::views::Phase;
use crate::contest::{Entrant, Scoresheet, Step, entering, refereeing as rules};
use crate::game::view::{Choice, Note, Tone};
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::guesses::Guesser;
use crate::server::refereeing::{enact, greeting, link};
use crate::server::session::Session;
use crate::server::time::unix_millis;

/// `typed` is a code, and perhaps a team.
pub async fn join(session: &mut Session, typed: &str) -> SessionResult {
    if typed.is_empty() {
        return Err(
            "Type `event join CODE`, or `event join CODE TEAM`. The host has the code.".into()
        );
    }
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let (named, own) = (hub.contests.named(typed), hub.contests.entered_by(me.id));
    if named.is_none() && own.is_some() {
        return Err("No event has that code. In your own, `event team NAME` chooses a team.".into());
    }
    hub.guesses.judge(&[Guesser::Address(me.address)], named.is_some())?;
    let (live, team) = named.ok_or("No event has that code. Ask its host for it again.")?;
    if own.is_some_and(|own| own.code != live.code) {
        return Err("You are in another event. `event leave` takes you out of it.".into());
    }
    enter(session, &live, team).await
}

pub async fn choose_team(session: &mut Session, team: &str) -> SessionResult {
    let live = own(session)?;
    match team {
        "" => Err("Type `event team NAME`, to join that team or to form it.".into()),
        _ => enter(session, &live, team).await,
    }
}

async fn enter(session: &mut Session, live: &LiveContest, team: &str) -> SessionResult {
    let me = &session.who.me;
    let decide = |sheet: &Scoresheet| {
        let is_playing = |team| !sheet.has_finished(team);
        entering::join(
            sheet.contest,
            Entrant { id: me.id, name: me.name.clone() },
            team,
            is_playing,
        )
    };
    let is_unchanged = enact(&session.hub, live, None, decide).await?.is_empty();
    match greeting(&live.state(), me.id, unix_millis()).filter(|_| is_unchanged) {
        Some(note) => session.show(note),
        None => Ok(()),
    }
}

fn own(session: &Session) -> SessionResult<Arc<LiveContest>> {
    let live = session.hub.contests.entered_by(session.who.me.id);
    Ok(live.ok_or("You are in no event that is still going. `event join CODE` joins one.")?)
}

pub async fn ask(session: &mut Session, text: &str) -> SessionResult {
    let (live, me) = (own(session)?, session.who.me.id);
    enact(&session.hub, &live, None, |sheet| rules::ask(sheet.contest, me, text, sheet.now))
        .await?;
    Ok(())
}

/// Once it has begun there is no way back, or a player could go and practise.
pub async fn leave(session: &mut Session, consent: &str) -> SessionResult {
    let (live, who) = (own(session)?, session.who.me.id);
    if live.state().team_of(who).is_some_and(|team| live.is_finished(team)) {
        return Err(
            "Your team has finished, so you keep your place in it, and may go where you like."
                .into(),
        );
    }
    let is_sure = consent.eq_ignore_ascii_case("now");
    if live.state().phase() != Phase::Lobby && !is_sure {
        let mut note = Note::refusal("The event has begun, so only its host could bring you back.")
            .how_to_type("Type `event leave now` to go all the same.");
        note.choices.push(Choice::new("Leave all the same", "event leave now"));
        return Err(note.into());
    }
    let leave = |sheet: &Scoresheet| {
        Ok(vec![Step::Left { who, barred: sheet.contest.clock.has_started() }])
    };
    enact(&session.hub, &live, None, leave).await?;
    Ok(())
}

/// What `invite` gives in an event, where a delve's own code would let nobody in.
pub fn invitation_to_team(session: &Session) -> Option<Note> {
    let contest = session.hub.contests.owning(session.travels.delve?)?.state();
    let (code, team) = (&contest.setup.code, contest.team_of(session.who.me.id));
    let words = match team {
        _ if contest.phase() == Phase::Over => return None,
        Some(team) => format!(
            "`event join {code} {}` brings a friend to your team.",
            contest.teams[team].name
        ),
        None => format!("`event join {code}` brings a friend to this event."),
    };
    let link =
        link(&session.hub, code).map_or(String::new(), |it| format!("The event's link: {it}"));
    Some(Note::plain(words).line(Tone::Plain, link))
}
