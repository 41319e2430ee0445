//! Seeing who is on the server, speaking to one of them, and recalling what was said.

use std::sync::Arc;

use super::common::{named, table};
use super::declare::commands;
use crate::game::event::Remark;
use crate::game::view::{Channel, Choice, Listing, Note, View};
use crate::rules::character::CharacterId;
use crate::rules::spelling::squash;
use crate::rules::text::count;
use crate::server::denial::SessionResult;
use crate::server::hub::Hub;
use crate::server::online::OnlinePlayer;
use crate::server::session::Session;
use crate::server::session::hearing::{incomplete, retell};
use crate::server::time::unix_millis;
use crate::store::{Account, Allowance, DelveId, Recaller, Scope, Write};

commands! {
    "who", "", Looking, Anyone => who,
    "Lists who is on the server, those in your delve first.";
    "tell" | "whisper", "NAME TEXT", Talking, Anyone => tell,
    "Says something to one person, wherever they are on the server. If they have lost the connection, \
     it waits for them.";
    "reply", "TEXT", Talking, Anyone => reply,
    "Answers the last `tell` that you were sent.";
    "ignore", "NAME", Talking, Anyone => ignore,
    "Stops someone's tells reaching you until you log out, or lets them through again.";
    "history", "[NUMBER]", Talking, Anyone => history,
    "Shows the latest 30 things, or up to 200, that you have heard or said in this delve and in tells.";
}

const NAMES_SHOWN: usize = 60;
const MOST_IGNORED: usize = 100;
const HISTORY_SHOWN: usize = 30;

async fn who(session: &mut Session, _: &str) -> SessionResult {
    let (here, me) = (session.travels.delve, session.who.me.id);
    let leader = session.travels.record().await.ok().and_then(|record| record.leader);
    let is_here = |who: &OnlinePlayer| who.status().delve.as_ref().map(|it| it.id) == here;
    let is_away = |who: &OnlinePlayer| who.status().needs.away;
    let everyone = session.hub.online.everyone();
    let mut ranked: Vec<_> = everyone.iter().map(|it| (it.id != me, !is_here(it), it)).collect();
    ranked.sort_unstable_by_key(|&(other, far, who)| (other, far, &who.name));
    let row = |&(_, far, who): &(bool, bool, &Arc<OnlinePlayer>)| {
        let notes = [
            (who.id == me, "you"),
            (who.id != me && !far, "in your delve"),
            (!far && leader == Some(who.id), "leader"),
            (who.is_host(), "host"),
            (is_away(who), "afk"),
        ];
        let notes: Vec<_> = notes.iter().filter(|(holds, _)| *holds).map(|(_, it)| *it).collect();
        let dungeon = who.delve().map(|it| it.world.dungeon.header.name.clone());
        vec![who.name.clone(), dungeon.unwrap_or_default(), notes.join(", ")]
    };
    let rows = ranked.iter().take(NAMES_SHOWN).map(row).collect();
    let title = format!("{} online", count(everyone.len() as u64, "player"));
    let more = everyone.len().saturating_sub(NAMES_SHOWN);
    let footer = if more > 0 { format!("And {more} more.") } else { String::new() };
    let ignored = session.hub.store().talk().ignored(me).await?;
    let actions = ranked.iter().take(NAMES_SHOWN).map(|&(is_other, far, who)| {
        let name = &who.name;
        let both = [
            Choice::new("Message", format!("tell {name} ")),
            Choice::new(
                if ignored.contains(&who.id) { "Stop ignoring" } else { "Ignore" },
                format!("ignore {name}"),
            ),
        ];
        let afar = [("Invite", "invite"), ("Ask to join", "join")].into_iter().filter(|_| far);
        let afar = afar.map(|(label, verb)| Choice::new(label, format!("{verb} {name}")));
        if is_other { both.into_iter().chain(afar).collect() } else { Vec::new() }
    });
    let listing = table(title, &["Name", "Dungeon", "Notes"], rows);
    session.list(Listing { actions: actions.collect(), ..listing }, footer)
}

async fn tell(session: &mut Session, arguments: &str) -> SessionResult {
    let (name, words) = arguments.split_once([' ', '=', ',', ':']).unwrap_or((arguments, ""));
    let words = words.trim_start().strip_prefix("= ").unwrap_or(words).trim_start();
    if words.is_empty() {
        return Err(session.usage("tell"));
    }
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let online = match hub.online.find(name) {
        None if hub.store().accounts().account(name).await?.is_none() => romanised(&hub, name),
        found => found,
    };
    let (id, name, there) = match &online {
        Some(other) => (other.id, other.name.clone(), other.delve().map(|it| it.id)),
        None => held_seat(session, name).await.map(|it| (it.id, it.name, it.delve))?,
    };
    check_heard(session, id, &name, there).await?;
    let (channel, words) = (Channel::Tell, words.into());
    let remark = Remark { who: me.id, channel, words, at: unix_millis(), hearers: None };
    match online {
        Some(_) => hub.scribe().record(Scope::Player(id), &remark),
        // The store has the only copy.
        None => hub.scribe().record_now(hub.store(), Scope::Player(id), &remark).await?,
    }
    let chat = |own| View::Chat(remark.chat(&me.name, Some(&name), own));
    session.show(chat(true))?;
    // They may have come or gone meanwhile.
    let Some(other) = hub.online.find(&name) else {
        return session
            .say(format!("{name} has lost the connection, and will get that on coming back."));
    };
    other.status().teller = Some((me.id, me.name.clone()));
    other.outbox.show(chat(false));
    let away = Some(other.status()).filter(|it| it.needs.away).map(|it| it.away_note.clone());
    match away {
        Some(Some(note)) => session.show(
            Note::plain(format!("{name} is away from the keyboard:")).quoting(Some(note.into())),
        ),
        Some(None) => session.say(format!("{name} is away from the keyboard.")),
        None => Ok(()),
    }
}

/// The one person online whose name a terminal with only ASCII shows like this.
fn romanised(hub: &Hub, typed: &str) -> Option<Arc<OnlinePlayer>> {
    let everyone = typed.is_ascii().then(|| hub.online.everyone())?.into_iter();
    let mut alike = everyone.filter(|it| !it.name.is_ascii() && squash(&it.name) == squash(typed));
    alike.next().filter(|_| alike.next().is_none())
}

/// Someone who is not connected, and has not logged out.
async fn held_seat(session: &mut Session, name: &str) -> SessionResult<Account> {
    session.hub.scribe().flush(session.hub.store()).await.ok();
    let other = named(session, "tell", name).await?;
    match other.held && !other.banned {
        true => Ok(other),
        false => Err(format!("{} is not online.", other.name).into()),
    }
}

/// Refuses a tell that is not to reach someone, who is in the delve `there`.
pub async fn check_heard(
    session: &mut Session,
    other: CharacterId,
    name: &str,
    there: Option<DelveId>,
) -> SessionResult {
    let (store, me) = (session.hub.store(), session.who.me.id);
    if other == me {
        return Err("That is you. `who` lists the others.".into());
    }
    if session.hub.contests.keeps_apart(me, other)
        && !session.who.me.is_host()
        && store.accounts().host_name(other).await?.is_none()
    {
        return Err(format!(
            "While an event is under way, a team can talk only among itself and to the host, so {name} cannot hear you."
        )
        .into());
    }
    if store.powers().is_muted(session.travels.delve.unwrap_or_default(), me).await? {
        return Err("You have been muted, so nobody hears you.".into());
    }
    if store.talk().ignored(other).await?.contains(&me) {
        return Err(format!("{name} is not taking your tells.").into());
    }
    if store.powers().is_muted_for(me, other, there).await? {
        let words = format!(
            "You have been muted in a delve that {name} plays in, so they do not hear you."
        );
        return Err(words.into());
    }
    Ok(())
}

async fn reply(session: &mut Session, words: &str) -> SessionResult {
    let teller = session.who.me.status().teller.clone();
    let (id, teller) = teller.ok_or("Nobody has sent you a tell. Type `tell NAME TEXT`.")?;
    if words.is_empty() {
        return Err(session.usage("reply"));
    }
    // Someone else may have taken the name since.
    if session.hub.store().accounts().account(&teller).await?.is_none_or(|it| it.id != id) {
        return Err(format!("{teller} has left the server for good.").into());
    }
    tell(session, &format!("{teller} {words}")).await
}

async fn ignore(session: &mut Session, name: &str) -> SessionResult {
    let (other, me) = (named(session, "ignore", name).await?, session.who.me.id);
    let (store, name) = (session.hub.store(), &other.name);
    let ignored = store.talk().ignored(me).await?;
    let was_ignored = ignored.contains(&other.id);
    if !was_ignored && ignored.len() >= MOST_IGNORED {
        let advice = "`ignore NAME` lets one of them through again, and makes room.";
        return Err(format!("You can ignore at most {MOST_IGNORED} people. {advice}").into());
    }
    store.commit([Write::ignoring(me, other.id, !was_ignored)]).await?;
    session.say(match was_ignored {
        true => format!("{name}'s tells reach you again."),
        false => format!("{name}'s tells no longer reach you. `ignore {name}` undoes this."),
    })
}

async fn history(session: &mut Session, number: &str) -> SessionResult {
    let most = match number.parse::<usize>() {
        _ if number.is_empty() => HISTORY_SHOWN,
        Ok(most @ 1..) => most.min(Allowance::REMARKS),
        _ => return Err(session.usage("history")),
    };
    let (hub, who) = (session.hub.clone(), session.who.me.id);
    let delve = session.travels.delve.unwrap_or_default();
    let shared = hub.stage.survey(delve).await.shared;
    let recaller =
        Recaller { who, delve, room: shared.room_of(who).unwrap_or_default(), with_tells: true };
    let flushed = hub.scribe().flush(hub.store()).await;
    let talk = hub.store().talk().history(recaller, most).await?;
    if talk.is_empty() && flushed.is_ok() {
        return session.say("You have heard no talk here lately.");
    }
    retell(&mut session.dialogue, talk);
    flushed.map_err(|cause| incomplete(&cause).into())
}
