//! A leader's powers over their delve. A host has them in every delve.

use super::{Access, commands, log_power, named, require, usage};
use crate::game::view::{Channel, Chat, Note, Tone, View};
use crate::game::{Order, Shown};
use crate::server::link::Farewell;
use crate::server::outbox::SeatNews;
use crate::server::session::{Reply, Session};
use crate::server::stage::Request;
use crate::store::{Account, DelveRecord, Write};

commands! {
    "pause", "", Powers, Leader => pause,
    "Stops the delve's turns, so that no timer runs and no warden moves.";
    "unpause", "", Powers, Anyone => unpause,
    "Ends a pause. While neither the leader nor a host is in the delve, anyone may.";
    "mute", "NAME", Powers, Leader => mute,
    "Stops someone in this delve from talking.";
    "unmute", "NAME", Powers, Leader => unmute,
    "Lets them talk again.";
    "bench", "NAME", Powers, Leader => bench,
    "Keeps someone in this delve away from its puzzles. They can still watch and talk.";
    "unbench", "NAME", Powers, Leader => unbench,
    "Lets them work on puzzles again.";
    "kick", "NAME", Powers, Leader => kick,
    "Puts someone out of your party's delve, and keeps them out. Anyone else whom a host kicks \
     is disconnected.";
    "readmit", "NAME", Powers, Leader => readmit,
    "Lets someone who was kicked come back to this delve.";
    "leader", "NAME", Powers, Leader => leader,
    "Hands the lead of this delve to another of its members.";
    "skip", "[PUZZLE]", Powers, Leader => skip,
    "Counts a puzzle in this room as solved, without showing its answer.";
    "restore", "[PUZZLE]", Powers, Leader => restore,
    "Gives a puzzle in this room back its attempts, and clears its penalties.";
    "calm", "", Powers, Leader => calm,
    "Lowers the alert to 0.";
    "announce", "TEXT", Powers, Leader => announce,
    "Speaks to the whole delve or, from a host, to the whole server.";
}

fn order(session: &mut Session, order: Order) -> Reply {
    session.ask_room(Request::Order(Box::new(order)))
}

async fn pause(session: &mut Session, _: &str) -> Reply {
    order(session, Order::Pause(true))
}

/// A leader who drops out during a pause must not leave the others stuck in it.
async fn unpause(session: &mut Session, _: &str) -> Reply {
    let record = session.record().await?;
    let present = session.hub.stage.survey(record.id).await.present;
    if present.iter().any(|who| who.is_host() || record.leader == Some(who.id)) {
        require(session, Access::Leader).await?;
    }
    log_power(session, Some(record.id), "unpause");
    order(session, Order::Pause(false))
}

async fn skip(session: &mut Session, puzzle: &str) -> Reply {
    order(session, Order::Skip(puzzle.into()))
}

async fn restore(session: &mut Session, puzzle: &str) -> Reply {
    order(session, Order::Restore(puzzle.into()))
}

async fn calm(session: &mut Session, _: &str) -> Reply {
    order(session, Order::Calm)
}

/// A member of this delve, present or not.
async fn member(session: &mut Session, command: &str, name: &str) -> Reply<(Account, DelveRecord)> {
    let (other, record) = (named(session, command, name).await?, session.record().await?);
    if !session.hub.store().is_member(record.id, other.id).await? {
        return Err(format!("{} is not in this delve.", other.name).into());
    }
    Ok((other, record))
}

/// No power is turned on a host, or on oneself.
pub fn check_target(session: &Session, other: &Account) -> Reply {
    match other.id == session.who.me.id {
        true => Err("You cannot do that to yourself.".into()),
        false if other.host => Err(format!("{} is a host of this server.", other.name).into()),
        false => Ok(()),
    }
}

async fn restrain(session: &mut Session, command: &str, name: &str, on: bool) -> Reply {
    let (other, _) = member(session, command, name).await?;
    check_target(session, &other)?;
    let (who, name) = (other.id, other.name);
    match command.ends_with("mute") {
        true => order(session, Order::Mute { who, name, on }),
        false => order(session, Order::Bench { who, name, on }),
    }
}

async fn mute(session: &mut Session, name: &str) -> Reply {
    restrain(session, "mute", name, true).await
}

async fn unmute(session: &mut Session, name: &str) -> Reply {
    restrain(session, "unmute", name, false).await
}

async fn bench(session: &mut Session, name: &str) -> Reply {
    restrain(session, "bench", name, true).await
}

async fn unbench(session: &mut Session, name: &str) -> Reply {
    restrain(session, "unbench", name, false).await
}

async fn kick(session: &mut Session, name: &str) -> Reply {
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let (other, record) = (named(session, "kick", name).await?, session.record().await?);
    check_target(session, &other)?;
    let (name, online) = (&other.name, hub.online.find(&other.name));
    let is_party = record.leader.is_some_and(|leader| leader != other.id);
    if !(is_party && hub.store().is_member(record.id, other.id).await?) {
        if !me.is_host() {
            return Err(format!("{name} is not in this delve.").into());
        }
        let online = online.ok_or_else(|| format!("{name} is not online."))?;
        online.outbox.end(Farewell::Refused, "The host has disconnected you.");
        return session.say(format!("{name} is disconnected. `ban {name}` would keep them out."));
    }
    hub.store().commit([Write::barred(record.id, other.id, true)]).await?;
    if let Some(online) = online.filter(|_| other.delve == Some(record.id)) {
        online
            .outbox
            .show(Note::new(Tone::Bad, format!("{} has put you out of this delve.", me.name)));
        online.outbox.tell(SeatNews::Expelled);
    }
    session.say(format!(
        "{name} is out of this delve until you type `readmit {name}`. \
         `invite revoke` would stop them returning under another name."
    ))
}

async fn readmit(session: &mut Session, name: &str) -> Reply {
    let (other, record) = member(session, "readmit", name).await?;
    session.hub.store().commit([Write::barred(record.id, other.id, false)]).await?;
    session.say(format!("{} may come back: this delve is in their `delves` again.", other.name))
}

async fn leader(session: &mut Session, name: &str) -> Reply {
    let (other, record) = member(session, "leader", name).await?;
    if record.leader.is_none() {
        return Err("A shared delve has no leader.".into());
    }
    let writes = [Write::leader(record.id, other.id), Write::barred(record.id, other.id, false)];
    session.hub.store().commit(writes).await?;
    let news =
        format!("{} now leads this delve. `help powers` says what a leader can do.", other.name);
    let (news, survey) = (Shown::new(Note::plain(news)), session.hub.stage.survey(record.id).await);
    survey.present.iter().for_each(|who| who.outbox.share(&news));
    Ok(())
}

async fn announce(session: &mut Session, words: &str) -> Reply {
    let (hub, me, delve) =
        (session.hub.clone(), session.who.me.clone(), session.record().await?.id);
    if words.is_empty() {
        return Err(usage("announce"));
    }
    let survey = hub.stage.survey(delve).await;
    if survey.shared.is_muted(me.id) {
        return Err("You have been muted, so nobody hears you.".into());
    }
    let hearers = if me.is_host() { hub.online.everyone() } else { survey.present };
    let chat = |own| {
        let (channel, speaker) = (Channel::Announce, me.name.clone());
        View::Chat(Chat { channel, speaker, own, to: None, text: words.into() })
    };
    let heard = Shown::new(chat(false));
    hearers.iter().filter(|who| who.id != me.id).for_each(|who| who.outbox.share(&heard));
    session.show(chat(true))
}
