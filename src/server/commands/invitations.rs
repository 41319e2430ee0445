//! Getting friends into one delve: by a code, or by name when both agree.

use std::sync::Arc;

use super::common::require;
use super::declare::commands;
use super::events;
use super::party::{PUT_OUT, go_if_permitted};
use super::social::check_heard;
use crate::game::view::{Lasting, Note, Tone};
use crate::rules::character::CharacterId;
use crate::rules::spelling::squash;
use crate::server::command_index::Permission;
use crate::server::denial::SessionResult;
use crate::server::link::Signal;
use crate::server::online::OnlinePlayer;
use crate::server::outbox::RoomNews;
use crate::server::session::credentials::check_name;
use crate::server::session::{Session, invited_to};
use crate::server::{secrets, tidings};
use crate::store::{Account, Between, DelveId, Overture, OvertureKind, Write};

commands! {
    "invite", "[NAME | revoke]", Delves, Anyone => invite,
    "Gives the code and the link that bring friends to this delve. With a name, it asks someone who \
     is online, or lets them in if they have asked. `invite revoke`, from a leader or a host, cancels \
     every invitation; those who have come already may stay.";
    "join", "CODE | NAME", Delves, Anyone => join,
    "Goes to the delve that an invitation is for, and keeps your place in this one. A code also works \
     before logging in. With the name of someone in a party that you have not been invited to, it asks them.";
}

/// An answer later than this must not whisk someone away from whatever they have begun since.
const REQUEST_SECONDS: u64 = 300;
/// Nobody is asked the same by one person twice within this long.
const ASKING_PAUSE_SECONDS: u64 = 60;

async fn invite(session: &mut Session, arguments: &str) -> SessionResult {
    let hub = session.hub.clone();
    if let Some(invitation) = events::invitation_to_team(session) {
        return session.show(invitation);
    }
    if arguments.eq_ignore_ascii_case("revoke") {
        return revoke(session).await;
    }
    if let Some(other) = hub.online.find(arguments) {
        return invite_by_name(session, &other).await;
    }
    if !arguments.is_empty() {
        let who = match hub.store().accounts().account(arguments).await? {
            Some(other) if invite_absent(session, &other).await? => return Ok(()),
            Some(other) => format!("{} is not online", other.name),
            None => "Nobody of that name is online".into(),
        };
        session.say(format!("{who}, so here is what to send them."))?;
    }
    let code = code(session).await?;
    let url = hub.options.web_address().map(|it| it.url);
    let link =
        url.map_or(String::new(), |url| format!("Or send them this link: {url}/?join={code}"));
    // The command opens its line, so that no width of screen splits it.
    let words = format!("`join {code}` brings a friend to this delve.");
    session.show(Note::plain(words).for_typing().line(Tone::Plain, link).for_typing())?;
    session.dialogue.signal(&Signal::Invitation { code });
    Ok(())
}

async fn revoke(session: &mut Session) -> SessionResult {
    require(session, Permission::Leader).await?;
    let (hub, delve) = (session.hub.clone(), session.travels.record().await?.id);
    let invited = hub.store().overtures().invited_to(delve).await?;
    if !invited.is_empty() || hub.store().delves().is_inviting(delve).await? {
        let used = session.used("invite revoke", None);
        let mut writes = vec![Write::revoke_invitation(delve), used];
        writes.extend(Write::cancel_invitations(delve));
        hub.store().commit(writes).await?;
    }
    for name in invited {
        tidings::tell_if_online(&hub, &name).await;
    }
    session.say("The invitation is cancelled. `invite` makes a new one.")
}

/// This delve's code, which is made if it has none.
async fn code(session: &mut Session) -> SessionResult<String> {
    let mut record = session.travels.record().await?;
    if record.code.is_none() {
        session.hub.store().commit([Write::invitation(record.id, &secrets::code(8))]).await?;
        record = session.travels.record().await?;
    }
    Ok(record.code.ok_or("The invitation has just been cancelled.")?)
}

async fn check_can_ask(session: &mut Session, other: &OnlinePlayer) -> SessionResult {
    let (name, there) = (&other.name, other.delve().map(|it| it.id));
    if other.id != session.who.me.id && there == session.travels.delve {
        let note = Note::refusal(format!("{name} is in this delve already."))
            .how_to_type(format!("`regroup {name}` takes you to them."));
        return Err(note.choice(format!("Go to {name}"), format!("regroup {name}")).into());
    }
    check_heard(session, other.id, name, there).await
}

/// If so, no invitation would get them in.
async fn is_kept_out(
    session: &mut Session,
    who: &OnlinePlayer,
    delve: Option<DelveId>,
) -> SessionResult<bool> {
    let Some(delve) = delve.filter(|_| !who.is_host()) else { return Ok(false) };
    Ok(session.hub.store().delves().is_barred(delve, who.id).await?)
}

/// Stores an invitation to this delve, or a request from it. False if it only repeats the last.
async fn put(session: &mut Session, to: &OnlinePlayer, kind: OvertureKind) -> SessionResult<bool> {
    let (store, pair) = (session.hub.store(), Between { from: session.who.me.id, to: to.id });
    let delve = session.travels.record().await?.id;
    let is_recent = |it: Overture| it.delve == delve && it.age_seconds < ASKING_PAUSE_SECONDS;
    if store.overtures().find(pair, kind).await?.is_some_and(is_recent) {
        return Ok(false);
    }
    store.commit([Write::overture(pair, kind, delve)]).await?;
    Ok(true)
}

/// What someone who is now `there` has sent this player, unless they sent it from another delve.
async fn standing(
    session: &mut Session,
    (from, there): (CharacterId, Option<DelveId>),
    kind: OvertureKind,
) -> SessionResult<Option<Overture>> {
    let pair = Between { from, to: session.who.me.id };
    let found = session.hub.store().overtures().find(pair, kind).await?;
    Ok(found.filter(|it| there == Some(it.delve)))
}

/// False unless they have asked or are invited already: any other holder of the name may be a stranger.
async fn invite_absent(session: &mut Session, other: &Account) -> SessionResult<bool> {
    let (hub, me) = (session.hub.clone(), session.who.me.id);
    let Some(here) = session.travels.delve else { return Ok(false) };
    let (overtures, pair) = (hub.store().overtures(), Between { from: me, to: other.id });
    let is_expected = standing(session, (other.id, other.delve), OvertureKind::Request)
        .await?
        .is_some()
        || overtures.find(pair, OvertureKind::Invitation).await?.is_some_and(|it| it.delve == here);
    if !is_expected || hub.store().delves().is_barred(here, other.id).await? {
        return Ok(false);
    }
    check_heard(session, other.id, &other.name, other.delve).await?;
    hub.store().commit([Write::overture(pair, OvertureKind::Invitation, here)]).await?;
    session.say(format!("{} is not online. Your invitation will wait for a day.", other.name))?;
    Ok(true)
}

/// Goes where `inviter` has invited this player. False if they have not.
async fn take_up(
    session: &mut Session,
    inviter: (CharacterId, Option<DelveId>),
) -> SessionResult<bool> {
    let Some(invitation) = standing(session, inviter, OvertureKind::Invitation).await? else {
        return Ok(false);
    };
    // It stands while they think over a warning.
    go_if_permitted(session, invitation.delve).await?;
    let invited = Between { from: inviter.0, to: session.who.me.id };
    session.hub.store().note(Write::forget_overture(invited, OvertureKind::Invitation));
    Ok(true)
}

async fn invite_by_name(session: &mut Session, other: &Arc<OnlinePlayer>) -> SessionResult {
    check_can_ask(session, other).await?;
    if is_kept_out(session, other, session.travels.delve).await? {
        let readmit = format!("readmit {}", other.name);
        let note = Note::refusal(format!("{} has been put out of this delve.", other.name))
            .how_to_type(format!("`{readmit}`, from its leader, lets them back."));
        return Err(note.into());
    }
    let me = session.who.me.clone();
    let (name, own, there) = (&other.name, &me.name, other.delve().map(|it| it.id));
    let is_news = put(session, other, OvertureKind::Invitation).await?;
    let request = standing(session, (other.id, there), OvertureKind::Request).await?;
    if request.is_some_and(|it| it.age_seconds < REQUEST_SECONDS) {
        let asked = Between { from: other.id, to: me.id };
        session.hub.store().commit([Write::forget_overture(asked, OvertureKind::Request)]).await?;
        other.outbox.show(Note::new(Tone::Good, format!("{own} lets you in.")));
        other.outbox.tell(RoomNews::Then(format!("join {own}").into()));
        return session.say(format!("You let {name} in."));
    }
    if is_news {
        let dungeon = me.delve().map(|it| it.world.dungeon.header.name.clone()).unwrap_or_default();
        other.outbox.show(tidings::invitation(own, &dungeon));
    }
    session.say(format!("You have invited {name}, who can come when they choose."))
}

async fn join(session: &mut Session, typed: &str) -> SessionResult {
    let hub = session.hub.clone();
    if hub.contests.named(typed).is_some() {
        return events::join(session, typed).await;
    }
    // A code comes first, so that nobody can take its place by taking it as a name.
    if let Some(other) = hub.online.find(typed)
        && hub.store().delves().delve_by_code(&typed.to_uppercase()).await?.is_none()
    {
        return join_by_name(session, &other).await;
    }
    if squash(typed).is_empty() {
        return Err(session.usage("join"));
    }
    let denial = match invited_to(&hub, session.who.me.address, typed).await {
        Ok(delve) => return go_if_permitted(session, delve).await,
        Err(denial) => denial,
    };
    let Some(Account { id, name, delve, .. }) = hub.store().accounts().account(typed).await? else {
        let advice = "Nobody has that name either. `who` lists those who are online.";
        let advice = if check_name(typed).is_ok() { advice } else { "" };
        return Err(denial.0.line(Tone::Hint, advice).into());
    };
    if take_up(session, (id, delve)).await? {
        return Ok(());
    }
    Err(format!("{name} is not online. A code from their `invite` works while they are away.")
        .into())
}

async fn join_by_name(session: &mut Session, other: &Arc<OnlinePlayer>) -> SessionResult {
    let (me, there) = (session.who.me.clone(), other.delve().map(|it| it.id));
    if take_up(session, (other.id, there)).await? {
        return Ok(());
    }
    check_can_ask(session, other).await?;
    if is_kept_out(session, &me, there).await? {
        return Err(PUT_OUT.into());
    }
    // `delve resume` would take them there without asking.
    if let Some(party) = session.travels.permitted(there).await?.filter(|it| it.leader.is_some())
        && session.hub.store().delves().is_member(party.id, me.id).await?
    {
        return go_if_permitted(session, party.id).await;
    }
    let (name, own) = (&other.name, &me.name);
    if put(session, other, OvertureKind::Request).await? {
        let note = Note::new(Tone::Hint, format!("{own} asks to join your delve."))
            .how_to_type(format!("Type `invite {own}` to let them in."));
        other.outbox.show(
            note.choice(format!("Let {own} in"), format!("invite {own}"))
                .lasting(Lasting::Invitation { from: Some(own.clone()) }),
        );
    }
    session.say(format!(
        "You have asked {name}. If they agree within five minutes, you will go there."
    ))
}

/// Goes where an invitation given before logging in leads. False if that is no other delve.
pub async fn accept_invitation(session: &mut Session) -> bool {
    let Some(code) = session.dialogue.invitation.take() else { return false };
    if let Some((live, team)) = session.hub.contests.named(&code) {
        // A page that is reloaded brings its link again.
        if live.state().has(session.who.me.id) && team.is_empty() {
            return false;
        }
        let joined = events::join(session, &code).await;
        return joined
            .map_err(|denial| session.dialogue.show(denial.0.lasting(Lasting::Diverted)))
            .is_ok();
    }
    let gone = match invited_to(&session.hub, session.who.me.address, &code).await {
        Ok(delve) if session.travels.delve == Some(delve) => return false,
        Ok(delve) => go_if_permitted(session, delve).await,
        Err(denial) => Err(denial),
    };
    session.consent.after(&format!("join {code}"), false);
    gone.map_err(|denial| session.dialogue.show(denial.0.lasting(Lasting::Diverted))).is_ok()
}
