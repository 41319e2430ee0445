//! A leader's powers over their delve. A host has them in every delve.

use super::common::{check_target, named, require};
use super::declare::commands;
use crate::game::event::Remark;
use crate::game::view::{Channel, Lasting, Note, Tone, View};
use crate::game::{Leaving, Order, Shown};
use crate::rules::character::CharacterId;
use crate::scheduler::Request;
use crate::server::command_index::Permission;
use crate::server::denial::SessionResult;
use crate::server::parting::Parting;
use crate::server::session::Session;
use crate::server::tidings;
use crate::server::time::unix_millis;
use crate::store::{Account, Between, DelveRecord, OvertureKind, Run, Scope, Write};

commands! {
    "pause", "", Powers, Leader => pause,
    "Stops the delve's turns, so that no timer runs and no warden moves.";
    "unpause", "", Powers, Anyone => unpause,
    "Ends a pause. While neither the leader nor a host is in the delve, anyone may.";
    "mute", "NAME", Powers, Leader => mute,
    "Stops someone in this delve from talking, and hides their guesses. Their tells from elsewhere \
     do not reach you, the leader or anyone here.";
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

fn order(session: &mut Session, order: Order) -> SessionResult {
    session.ask_room(Request::Order(Box::new(order)))
}

/// In an event every team has the same clock and the same help, and only its host moves people.
fn check_no_event(session: &Session) -> SessionResult {
    match session.travels.delve.is_some_and(|delve| session.hub.contests.is_in_play(delve)) {
        true if session.who.me.is_host() => {
            Err("In an event, use its own commands, which `help event` lists.".into())
        }
        true => Err("In an event, only the host can do that. `event help TEXT` asks them.".into()),
        false => Ok(()),
    }
}

/// Gives an order that a ranked run may not have.
async fn help_out(session: &mut Session, power: &str, help: Order) -> SessionResult {
    check_no_event(session)?;
    let run = session.hub.store().runs().run(session.travels.delve.unwrap_or_default()).await?;
    let Some(run) = run.filter(Run::is_at_stake) else { return order(session, help) };
    session.consent.require(&format!(
        "This run is ranked. Using `{power}` would unrank it for the whole party."
    ))?;
    order(session, help)?;
    session.dialogue.settle().await;
    session.tell_if_unranked(run.id, true).await;
    Ok(())
}

async fn pause(session: &mut Session, _: &str) -> SessionResult {
    check_no_event(session)?;
    order(session, Order::Pause(true))
}

/// A leader who drops out during a pause must not leave the others stuck in it.
async fn unpause(session: &mut Session, _: &str) -> SessionResult {
    check_no_event(session)?;
    let record = session.travels.record().await?;
    let present = session.hub.stage.survey(record.id).await.present;
    if present.iter().any(|who| who.is_host() || record.leader == Some(who.id)) {
        require(session, Permission::Leader).await?;
    }
    order(session, Order::Pause(false))
}

async fn skip(session: &mut Session, puzzle: &str) -> SessionResult {
    help_out(session, "skip", Order::Skip(puzzle.into())).await
}

async fn restore(session: &mut Session, puzzle: &str) -> SessionResult {
    help_out(session, "restore", Order::Restore(puzzle.into())).await
}

async fn calm(session: &mut Session, _: &str) -> SessionResult {
    help_out(session, "calm", Order::Calm).await
}

/// A member of this delve, present or not.
async fn member(
    session: &mut Session,
    command: &str,
    name: &str,
) -> SessionResult<(Account, DelveRecord)> {
    let (other, record) = (named(session, command, name).await?, session.travels.record().await?);
    if !session.hub.store().delves().is_member(record.id, other.id).await? {
        return Err(format!("{} is not in this delve.", other.name).into());
    }
    Ok((other, record))
}

/// The member whom a restraint is put on or lifted from.
async fn subject(
    session: &mut Session,
    command: &str,
    name: &str,
) -> SessionResult<(CharacterId, String)> {
    let (other, _) = member(session, command, name).await?;
    check_target(session, &other)?;
    Ok((other.id, other.name))
}

async fn mute(session: &mut Session, name: &str) -> SessionResult {
    if !session.who.me.is_host() {
        check_no_event(session)?;
    }
    let (who, name) = subject(session, "mute", name).await?;
    order(session, Order::Mute { who, name, on: true })
}

async fn unmute(session: &mut Session, name: &str) -> SessionResult {
    let (who, name) = subject(session, "unmute", name).await?;
    order(session, Order::Mute { who, name, on: false })
}

async fn bench(session: &mut Session, name: &str) -> SessionResult {
    if !session.who.me.is_host() {
        check_no_event(session)?;
    }
    let (who, name) = subject(session, "bench", name).await?;
    order(session, Order::Bench { who, name, on: true })
}

async fn unbench(session: &mut Session, name: &str) -> SessionResult {
    let (who, name) = subject(session, "unbench", name).await?;
    order(session, Order::Bench { who, name, on: false })
}

async fn kick(session: &mut Session, name: &str) -> SessionResult {
    check_no_event(session)?;
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let (other, record) = (named(session, "kick", name).await?, session.travels.record().await?);
    check_target(session, &other)?;
    let name = &other.name;
    let is_party = record.leader.is_some_and(|leader| leader != other.id);
    if !(is_party && hub.store().delves().is_member(record.id, other.id).await?) {
        if !me.is_host() {
            return Err(format!("{name} is not in this delve.").into());
        }
        let online = hub.online.find(name).ok_or_else(|| format!("{name} is not online."))?;
        let gone = online.disconnect(Parting::Kicked);
        hub.store().note(session.used("kick", Some(name)));
        gone.await;
        return session.say(format!("{name} is disconnected. `ban {name}` would keep them out."));
    }
    if !hub.store().delves().is_barred(record.id, other.id).await? {
        let pair = Between { from: me.id, to: other.id };
        // Someone whose place is here learns of it by being moved.
        let news = match other.delve == Some(record.id) {
            true => Write::forget_overture(pair, OvertureKind::Readmission),
            false => Write::overture(pair, OvertureKind::Removal, record.id),
        };
        let used = session.used("kick", Some(name));
        hub.store().commit([Write::barred(record.id, other.id, true), news, used]).await?;
        tidings::tell_if_online(&hub, name).await;
    }
    // Only now, because they may have logged in or come back while the bar was being stored.
    if let Some(online) = hub.online.find(name) {
        let why = Note::new(Tone::Bad, format!("{} has put you out of this delve.", me.name));
        // In the page it stays on show, in the delve that they go to next.
        let why = why.or_tapping(Some(&format!("{} has put you out of your last delve.", me.name)));
        online.expel((record.id, Leaving::Quit), why.lasting(Lasting::Diverted)).await;
    }
    let note = Note::plain(format!(
        "{name} is out of this delve until you type `readmit {name}`. \
         `invite revoke` would stop them returning under another name."
    ));
    session.show(note.or_tapping(Some(&format!(
        "{name} is out of this delve until you readmit them. Cancelling the invitation would \
         stop them returning under another name."
    ))))
}

async fn readmit(session: &mut Session, name: &str) -> SessionResult {
    let (other, record) = member(session, "readmit", name).await?;
    if !session.hub.store().delves().is_barred(record.id, other.id).await? {
        return Err(format!("{} has not been put out of this delve.", other.name).into());
    }
    // They may recall whatever is stored after this, so all that was said without them goes first.
    session.hub.scribe().flush(session.hub.store()).await?;
    let used = session.used("readmit", Some(&other.name));
    let pair = Between { from: session.who.me.id, to: other.id };
    let news = Write::overture(pair, OvertureKind::Readmission, record.id);
    session.hub.store().commit([Write::barred(record.id, other.id, false), news, used]).await?;
    tidings::tell_if_online(&session.hub, &other.name).await;
    session.say(format!("{} may come back: this delve is in their `delves` again.", other.name))
}

async fn leader(session: &mut Session, name: &str) -> SessionResult {
    let (other, record) = member(session, "leader", name).await?;
    if record.leader.is_none() {
        return Err("A shared delve has no leader.".into());
    }
    if record.leader == Some(other.id) {
        return Err(format!("{} leads this delve already.", other.name).into());
    }
    let used = session.used("leader", Some(&other.name));
    let writes =
        [Write::leader(record.id, other.id), Write::barred(record.id, other.id, false), used];
    session.hub.store().commit(writes).await?;
    let news =
        format!("{} now leads this delve. `help powers` says what a leader can do.", other.name);
    let (news, survey) = (Shown::new(Note::plain(news)), session.hub.stage.survey(record.id).await);
    survey.present.iter().for_each(|who| who.outbox.share(&news));
    Ok(())
}

async fn announce(session: &mut Session, words: &str) -> SessionResult {
    let (hub, me, delve) =
        (session.hub.clone(), session.who.me.clone(), session.travels.record().await?.id);
    if words.is_empty() {
        return Err(session.usage("announce"));
    }
    let survey = hub.stage.survey(delve).await;
    if survey.shared.is_muted(me.id) {
        return Err("You have been muted, so nobody hears you.".into());
    }
    let hearers = if me.is_host() { hub.online.everyone() } else { survey.present };
    let (channel, words) = (Channel::Announce, words.into());
    let remark = Remark { who: me.id, channel, words, at: unix_millis(), hearers: None };
    hub.scribe().record(if me.is_host() { Scope::Everyone } else { Scope::Delve(delve) }, &remark);
    let chat = |own| View::Chat(remark.chat(&me.name, None, own));
    let heard = Shown::new(chat(false));
    hearers.iter().filter(|who| who.id != me.id).for_each(|who| who.outbox.share(&heard));
    hub.store().note(session.used("announce", None));
    session.show(chat(true))
}
