//! Getting a party into one delve: invitations, setting out for a new one, and following.

use super::common::require;
use super::declare::commands;
use crate::game::Shown;
use crate::game::view::{Lasting, Note, Tone};
use crate::rules::spelling::squash;
use crate::server::command_index::Permission;
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::library::Edition;
use crate::server::link::Signal;
use crate::server::secrets;
use crate::server::session::{Session, invited_to};
use crate::store::{DelveId, Write};

commands! {
    "invite", "[revoke]", Delves, Anyone => invite,
    "Gives the code and the link that bring friends to this delve. `invite revoke`, from a leader \
     or a host, cancels them; those who have come already may stay.";
    "join", "CODE", Delves, Anyone => join,
    "Goes to the delve that an invitation is for. Your place in this one is kept. \
     It also works before logging in.";
    "follow", "[NAME]", Delves, Anyone => follow,
    "Goes after someone who has left your party to start a new delve.";
}

async fn invite(session: &mut Session, arguments: &str) -> SessionResult {
    let (hub, mut record) = (session.hub.clone(), session.travels.record().await?);
    if arguments.eq_ignore_ascii_case("revoke") {
        require(session, Permission::Leader).await?;
        if hub.store().delves().is_inviting(record.id).await? {
            let used = session.used("invite revoke", None);
            hub.store().commit([Write::revoke_invitation(record.id), used]).await?;
        }
        return session.say("The invitation is cancelled. `invite` makes a new one.");
    }
    if record.code.is_none() {
        hub.store().commit([Write::invitation(record.id, &secrets::code(8))]).await?;
        record = session.travels.record().await?;
    }
    let code = record.code.ok_or("The invitation has just been cancelled.")?;
    let url = hub.options.web_address().map(|it| it.url);
    let link =
        url.map_or(String::new(), |url| format!("Or send them this link: {url}/?join={code}"));
    // The command opens its line, so that no width of screen splits it.
    let words = format!("`join {code}` brings a friend to this delve.");
    session.show(Note::plain(words).for_typing().line(Tone::Plain, link).for_typing())?;
    session.dialogue.signal(&Signal::Invitation { code });
    Ok(())
}

async fn join(session: &mut Session, typed: &str) -> SessionResult {
    if squash(typed).is_empty() {
        return Err(session.usage("join"));
    }
    let delve = invited_to(&session.hub, session.who.me.address, typed).await?;
    go_if_permitted(session, delve).await
}

/// Goes where an invitation given before logging in leads. False if that is no other delve.
pub async fn accept_invitation(session: &mut Session) -> bool {
    let Some(code) = session.dialogue.invitation.take() else { return false };
    let gone = match invited_to(&session.hub, session.who.me.address, &code).await {
        Ok(delve) if session.travels.delve == Some(delve) => return false,
        Ok(delve) => go_if_permitted(session, delve).await,
        Err(denial) => Err(denial),
    };
    session.consent.after(&format!("join {code}"), false);
    gone.map_err(|denial| session.dialogue.show(denial.0.lasting(Lasting::Diverted))).is_ok()
}

async fn go_if_permitted(session: &mut Session, delve: DelveId) -> SessionResult {
    let denial = "You have been put out of that delve. Its leader can let you back.";
    session.travels.permitted(Some(delve)).await?.ok_or(denial)?;
    session.travel(delve, Vec::new()).await?;
    pass_on_news(session).await;
    Ok(())
}

async fn follow(session: &mut Session, name: &str) -> SessionResult {
    let (here, name) = (session.travels.record().await?.id, squash(name));
    let sequels = session.hub.store().delves().sequels(here).await?;
    let found = sequels.iter().find(|(_, _, leader)| name.is_empty() || squash(leader) == name);
    let denial = "There is nobody to follow to a new delve. Within this one, use `regroup`.";
    let (delve, _, leader) = found.ok_or(denial)?;
    if is_present(&session.hub, here, leader).await {
        let note = Note::refusal(format!("{leader} has come back to this delve."));
        return Err(note.choice(format!("Go to {leader}"), format!("regroup {leader}")).into());
    }
    go_if_permitted(session, *delve).await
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
