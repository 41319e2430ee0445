//! Seeing who is on the server, and speaking to one of them.

use super::common::{named, table};
use super::declare::commands;
use crate::game::view::{Channel, Chat, View};
use crate::rules::text::{count, first_word};
use crate::server::denial::SessionResult;
use crate::server::online::OnlinePlayer;
use crate::server::session::Session;

commands! {
    "who", "", Looking, Anyone => who,
    "Lists who is on the server, those in your delve first.";
    "tell" | "whisper", "NAME TEXT", Talking, Anyone => tell,
    "Says something to one person, wherever they are on the server.";
    "reply", "TEXT", Talking, Anyone => reply,
    "Answers the last `tell` that you were sent.";
    "ignore", "NAME", Talking, Anyone => ignore,
    "Stops someone's tells reaching you until you log out, or lets them through again.";
}

const NAMES_SHOWN: usize = 60;
const MOST_IGNORED: usize = 100;

async fn who(session: &mut Session, _: &str) -> SessionResult {
    let (here, me) = (session.travels.delve, session.who.me.id);
    let leader = session.travels.record().await.ok().and_then(|record| record.leader);
    let is_here = |who: &OnlinePlayer| who.status().delve.as_ref().map(|it| it.id) == here;
    let everyone = session.hub.online.everyone();
    let mut ranked: Vec<_> = everyone.iter().map(|it| (it.id != me, !is_here(it), it)).collect();
    ranked.sort_unstable_by_key(|&(other, far, who)| (other, far, &who.name));
    let row = |&(_, far, who): &(bool, bool, &std::sync::Arc<OnlinePlayer>)| {
        let notes = [
            (who.id == me, "you"),
            (who.id != me && !far, "in your delve"),
            (!far && leader == Some(who.id), "leader"),
            (who.is_host(), "host"),
        ];
        let notes: Vec<_> = notes.iter().filter(|(holds, _)| *holds).map(|(_, it)| *it).collect();
        let dungeon = who.delve().map(|it| it.world.dungeon.header.name.clone());
        vec![who.name.clone(), dungeon.unwrap_or_default(), notes.join(", ")]
    };
    let rows = ranked.iter().take(NAMES_SHOWN).map(row).collect();
    let title = format!("{} online", count(everyone.len() as u64, "player"));
    let more = everyone.len().saturating_sub(NAMES_SHOWN);
    let footer = if more > 0 { format!("And {more} more.") } else { String::new() };
    session.list(table(title, &["Name", "Dungeon", "Notes"], rows), footer)
}

async fn tell(session: &mut Session, arguments: &str) -> SessionResult {
    let (name, words) = first_word(arguments);
    if words.is_empty() {
        return Err(session.usage("tell"));
    }
    let me = session.who.me.clone();
    let Some(other) = session.hub.online.find(name) else {
        return Err(format!("{} is not online.", named(session, "tell", name).await?.name).into());
    };
    if other.id == me.id {
        return Err("That is you. `who` lists the others.".into());
    }
    let (store, there) = (session.hub.store(), other.delve().map(|it| it.id));
    if store.is_muted(session.travels.delve.unwrap_or_default(), me.id).await? {
        return Err("You have been muted, so nobody hears you.".into());
    }
    if other.status().ignored.contains(&me.id) {
        return Err(format!("{} is not taking your tells.", other.name).into());
    }
    if store.is_muted_for(me.id, other.id, there).await? {
        let name = &other.name;
        return Err(format!(
            "You have been muted in a delve that {name} plays in, so they do not hear you."
        )
        .into());
    }
    let chat = |own| {
        let (speaker, to) = (me.name.clone(), Some(other.name.clone()));
        View::Chat(Chat { channel: Channel::Tell, speaker, own, to, text: words.into() })
    };
    other.status().teller = Some(me.name.clone());
    other.outbox.show(chat(false));
    session.show(chat(true))
}

async fn reply(session: &mut Session, words: &str) -> SessionResult {
    let teller = session.who.me.status().teller.clone();
    let teller = teller.ok_or("Nobody has sent you a tell. Type `tell NAME TEXT`.")?;
    if words.is_empty() {
        return Err(session.usage("reply"));
    }
    tell(session, &format!("{teller} {words}")).await
}

async fn ignore(session: &mut Session, name: &str) -> SessionResult {
    let (other, me) = (named(session, "ignore", name).await?, session.who.me.clone());
    let ignored = &mut me.status().ignored;
    if ignored.contains(&other.id) {
        ignored.retain(|id| *id != other.id);
        return session.say(format!("{}'s tells reach you again.", other.name));
    }
    if ignored.len() == MOST_IGNORED {
        let advice = "`ignore NAME` lets one of them through again, and makes room.";
        return Err(format!("You can ignore at most {MOST_IGNORED} people. {advice}").into());
    }
    ignored.push(other.id);
    session.say(format!("{0}'s tells no longer reach you. `ignore {0}` undoes this.", other.name))
}
