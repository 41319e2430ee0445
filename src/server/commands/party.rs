//! Getting a party into one delve: invitations, and following someone to a new one.

use super::{Access, commands, log_power, require, usage};
use crate::game::Shown;
use crate::game::view::{Note, Tone};
use crate::rules::spelling::squash;
use crate::server::link::Signal;
use crate::server::session::{Reply, Session};
use crate::server::{Hub, secrets};
use crate::store::{DelveId, Write};

commands! {
    "invite", "[revoke]", Delves, Anyone => invite,
    "Gives the code and the link that bring friends to this delve. `invite revoke`, from a leader \
     or a host, cancels them; those who have come already may stay.";
    "join", "CODE", Delves, Anyone => join,
    "Goes to the delve that an invitation is for. Your place in this one is kept.";
    "follow", "[NAME]", Delves, Anyone => follow,
    "Goes after someone who has left your party to start a new delve.";
}

async fn invite(session: &mut Session, arguments: &str) -> Reply {
    let (hub, mut record) = (session.hub.clone(), session.record().await?);
    if arguments.eq_ignore_ascii_case("revoke") {
        require(session, Access::Leader).await?;
        hub.store().commit([Write::revoke_invitation(record.id)]).await?;
        log_power(session, Some(record.id), "invite revoke");
        return session.say("The invitation is cancelled. `invite` makes a new one.");
    }
    if record.code.is_none() {
        hub.store().commit([Write::invitation(record.id, &secrets::code(8))]).await?;
        record = session.record().await?;
    }
    let code = record.code.ok_or("The invitation has just been cancelled.")?;
    let url = hub.options.access.web_url.as_deref().map(|url| url.trim_end_matches('/'));
    let link =
        url.map_or(String::new(), |url| format!("Or send them this link: {url}/?join={code}"));
    // The command opens its line, so that no width of screen splits it.
    let words = format!("`join {code}` brings a friend to this delve.");
    session.show(Note::plain(words).line(Tone::Plain, link))?;
    session.terminal.signal(&Signal::Invitation { code });
    Ok(())
}

async fn join(session: &mut Session, typed: &str) -> Reply {
    let (hub, address) = (session.hub.clone(), session.who.me.address);
    // A whole link may be pasted.
    let code = squash(typed.rsplit('=').next().unwrap_or_default()).to_uppercase();
    if code.is_empty() {
        return Err(usage("join"));
    }
    hub.guards.address_failures.check(&address)?;
    let Some(record) = hub.store().delve_by_code(&code).await? else {
        hub.count_wrong_guess(address);
        return Err("No delve has that code. It may have been cancelled: ask for a new one.".into());
    };
    go_if_permitted(session, record.id).await
}

async fn go_if_permitted(session: &mut Session, delve: DelveId) -> Reply {
    let refusal = "You have been put out of that delve. Its leader can let you back.";
    session.permitted(Some(delve)).await?.ok_or(refusal)?;
    session.travel(delve, Vec::new()).await?;
    pass_on_news(session).await;
    Ok(())
}

async fn follow(session: &mut Session, name: &str) -> Reply {
    let (here, name) = (session.record().await?.id, squash(name));
    let sequels = session.hub.store().sequels(here).await?;
    let found = sequels.iter().find(|(_, _, leader)| name.is_empty() || squash(leader) == name);
    let refusal = "There is nobody to follow to a new delve. Within this one, use `regroup`.";
    go_if_permitted(session, found.ok_or(refusal)?.0).await
}

fn offer(leader: &str, dungeon: &str) -> Note {
    let words = format!("{leader} has set out for {dungeon}. Type `follow {leader}` to go too.");
    Note::new(Tone::Hint, words).choice(format!("Follow {leader}"), format!("follow {leader}"))
}

pub async fn invite_to_follow(hub: &Hub, origin: DelveId, leader: &str, dungeon: &str) {
    let offer = Shown::new(offer(leader, dungeon));
    hub.stage.survey(origin).await.present.iter().for_each(|who| who.outbox.share(&offer));
}

/// Tells someone who has just come where the party has gone on to, unless they have been there.
pub async fn pass_on_news(session: &mut Session) {
    let (store, me) = (session.hub.store(), session.who.me.id);
    let sequels = store.sequels(session.who.delve.unwrap_or_default()).await.unwrap_or_default();
    if let Some((delve, dungeon, leader)) = sequels.first()
        && store.is_member(*delve, me).await == Ok(false)
    {
        session.terminal.show(offer(leader, dungeon));
    }
}
