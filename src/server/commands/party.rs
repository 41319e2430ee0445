//! Setting out for a new delve, and following.

use super::declare::commands;
use super::weekly;
use crate::game::Shown;
use crate::game::view::{Lasting, Note, Tone};
use crate::rules::names;
use crate::scheduler::Request;
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::library::Edition;
use crate::server::session::Session;
use crate::store::{DelveId, Write};

pub const PUT_OUT: &str = "You have been put out of that delve. Its leader can let you back.";

commands! {
    "follow", "[NAME]", Moving, Anyone => follow,
    "Goes with a friend from room to room, until you `unfollow`; or after someone who has left your \
     party to start a new delve.";
}

/// How many delves `follow` looks through for a leader.
const LONGEST_TRAIL: usize = 20;

pub async fn go_if_permitted(session: &mut Session, delve: DelveId) -> SessionResult {
    session.hub.contests.check_travel(&session.who.me, delve)?;
    let is_run = session.travels.permitted(Some(delve)).await?.ok_or(PUT_OUT)?.is_run;
    let writes = if is_run { weekly::admit(session, delve).await? } else { Vec::new() };
    session.travel(delve, writes).await?;
    pass_on_news(session).await;
    if is_run { weekly::greet(session).await } else { Ok(()) }
}

async fn follow(session: &mut Session, name: &str) -> SessionResult {
    let here = session.travels.record().await?.id;
    let sequels = session.hub.store().delves().sequels(here).await?;
    let found = sequels.iter().find(|(_, _, leader)| name.is_empty() || names::same(leader, name));
    match found {
        Some((_, _, leader)) if !is_present(&session.hub, here, leader).await => {
            let Some(delve) = trail(session, leader).await? else {
                let note =
                    Note::refusal(format!("{leader} has left the delve that they set out for."))
                        .how_to_type(format!("`join {leader}` asks to go where they are now."));
                return Err(note
                    .choice(format!("Ask to join {leader}"), format!("join {leader}"))
                    .into());
            };
            go_if_permitted(session, delve).await
        }
        Some((_, _, leader)) if name.is_empty() => {
            let note = Note::refusal(format!("{leader} has come back to this delve."));
            Err(note.choice(format!("Go to {leader}"), format!("regroup {leader}")).into())
        }
        _ => session.ask_room(Request::Line(format!("follow {name}"))),
    }
}

/// Where a leader who set out from here is now, if each delve on the way invites its party on.
async fn trail(session: &mut Session, leader: &str) -> SessionResult<Option<DelveId>> {
    let hub = session.hub.clone();
    let goal = hub.store().accounts().account(leader).await?.and_then(|it| it.delve);
    let here = session.travels.delve.unwrap_or_default();
    let led = |sequels: Vec<(DelveId, String, String)>| {
        sequels.into_iter().rev().filter(|it| it.2 == leader).map(|it| it.0).collect::<Vec<_>>()
    };
    let mut ahead = led(hub.store().delves().sequels(here).await?);
    for _ in 0..LONGEST_TRAIL {
        let Some(delve) = ahead.pop() else { break };
        if Some(delve) == goal {
            return Ok(goal);
        }
        if session.travels.permitted(Some(delve)).await?.is_some() {
            ahead.extend(led(hub.store().delves().sequels(delve).await?));
        }
    }
    Ok(None)
}

async fn is_present(hub: &Hub, delve: DelveId, name: &str) -> bool {
    hub.stage.survey(delve).await.present.iter().any(|who| who.name == name)
}

/// What a new delve is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Outing {
    Alone,
    Party,
    /// A party's, and its result may enter a table.
    Run,
}

/// Starts a delve that this player leads. Unless they go alone, the party they leave is asked along:
/// that of a private delve or of a complete one, and never the strangers in a running shared one.
pub async fn start(session: &mut Session, edition: &Edition, outing: Outing) -> SessionResult {
    start_with(session, edition, outing, |_| Vec::new()).await
}

/// As [`start`], with `more` in the commit that makes the delve.
pub async fn start_with(
    session: &mut Session,
    edition: &Edition,
    outing: Outing,
    more: impl FnOnce(DelveId) -> Vec<Write>,
) -> SessionResult {
    let with_party = outing != Outing::Alone;
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let old = session.travels.record().await.ok();
    let origin = old.filter(|old| with_party && (old.leader.is_some() || old.finished));
    let origin = origin.map(|old| old.id);
    let (delve, mut writes) = hub.library.begin(edition, Some(me.id));
    writes.extend(origin.map(|origin| Write::origin(delve, Some(origin))));
    if outing == Outing::Run {
        writes.push(Write::new_run(delve, me.id));
        writes.extend(Write::go(delve, me.id, &me.name));
    }
    writes.extend(more(delve));
    session.travel(delve, writes).await?;
    if let Some(origin) = origin
        && hub.store().powers().is_muted(origin, me.id).await == Ok(false)
    {
        invite_to_follow(&hub, origin, &me.name, &edition.world.dungeon.header.name).await;
    }
    if !with_party {
        return Ok(());
    }
    let words = "You lead this delve. `invite` gives you a code for friends.";
    session.show(Note::new(Tone::Hint, words).choice("Invite friends", "invite"))
}

fn offer(leader: &str, dungeon: &str) -> Note {
    Note::new(Tone::Hint, format!("{leader} has set out for {dungeon}."))
        .how_to_type(format!("Type `follow {leader}` to go too."))
        .choice(format!("Follow {leader}"), format!("follow {leader}"))
        .lasting(Lasting::Follow { leader: leader.into() })
}

async fn invite_to_follow(hub: &Hub, origin: DelveId, leader: &str, dungeon: &str) {
    let offer = Shown::new(offer(leader, dungeon));
    hub.stage.survey(origin).await.present.iter().for_each(|who| who.outbox.share(&offer));
}

/// Tells someone who has just come where the party has gone on to, unless they have been there
/// or its leader has come back.
pub async fn pass_on_news(session: &mut Session) {
    let (store, me) = (session.hub.store(), session.who.me.id);
    let here = session.travels.delve.unwrap_or_default();
    let sequels = store.delves().sequels(here).await.unwrap_or_default();
    if let Some((delve, dungeon, leader)) = sequels.first()
        && store.delves().is_member(*delve, me).await == Ok(false)
        && !is_present(&session.hub, here, leader).await
    {
        session.dialogue.show(offer(leader, dungeon));
    }
}
