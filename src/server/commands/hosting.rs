//! A host's powers over the whole server.

use uuid::Uuid;

use super::delves::dungeon_or_home;
use super::leading::check_target;
use super::{commands, first_word, named, table, usage};
use crate::game::Shown;
use crate::game::view::{Note, Tone};
use crate::rules::character::{Build, Character};
use crate::rules::text::clean;
use crate::server::link::Farewell;
use crate::server::secrets;
use crate::server::session::{BANNED, Reply, Session, check_name, parse_build};
use crate::store::Write;

commands! {
    "ban", "NAME [address]", Powers, Host => ban,
    "Disconnects someone and keeps them off the server. With `address`, it keeps out everyone \
     else at the address that they are connected from, hosts apart.";
    "unban", "NAME", Powers, Host => unban,
    "Lifts a ban, and that of the address with it.";
    "newpassword", "NAME", Powers, Host => new_password,
    "Resets someone's password, shows you the new one, and logs them out everywhere.";
    "enrol" | "enroll", "NAME [BUILD]", Powers, Host => enrol,
    "Makes an account for someone and shows you its password, even while registration is off.";
    "visit", "NAME", Powers, Host => visit,
    "Takes you to the delve that someone is in, where you have a leader's powers.";
    "afresh", "[ID]", Powers, Host => afresh,
    "Starts a dungeon's shared delve again, from its present version, and takes you there. \
     Those in the old one may finish it.";
    "reload", "", Powers, Host => reload,
    "Reads the packs again. A bad one changes nothing, and running delves keep their version.";
    "audit", "", Powers, Host => audit,
    "Shows the latest uses of these powers.";
}

async fn ban(session: &mut Session, arguments: &str) -> Reply {
    let (hub, (name, scope)) = (session.hub.clone(), first_word(arguments));
    let other = named(session, "ban", name).await?;
    check_target(session, &other)?;
    let (name, mut writes) = (&other.name, vec![Write::banned(other.id, true)]);
    if scope.eq_ignore_ascii_case("address") {
        let unknown = || format!("{name} is not online, so their address is not known.");
        writes
            .push(Write::ban_address(other.id, hub.online.find(name).ok_or_else(unknown)?.address));
    } else if !scope.is_empty() {
        return Err(usage("ban"));
    }
    hub.store().commit(writes).await?;
    hub.guards.set_banned(hub.store().banned_addresses().await?);
    if let Some(online) = hub.online.find(name) {
        online.outbox.end(Farewell::Refused, BANNED);
    }
    session.say(format!("{name} is banned until you type `unban {name}`."))
}

async fn unban(session: &mut Session, name: &str) -> Reply {
    let (hub, other) = (session.hub.clone(), named(session, "unban", name).await?);
    if !other.banned {
        return Err(format!("{} is not banned.", other.name).into());
    }
    hub.store().commit([Write::banned(other.id, false), Write::unban_addresses(other.id)]).await?;
    hub.guards.set_banned(hub.store().banned_addresses().await?);
    session.say(format!("{} may log in again.", other.name))
}

/// A password and its hash.
async fn make_password(session: &mut Session) -> Reply<(String, String)> {
    let password = secrets::code(12).to_lowercase();
    Ok((password.clone(), session.hub.passwords.hash(password).await?))
}

fn hand_over(session: &mut Session, name: &str, password: &str) -> Reply {
    let note =
        Note::plain(format!("Tell {name} to log in with this line, then to use `password`:"));
    session.show(note.line(Tone::Good, format!("connect {name} {password}")))
}

async fn new_password(session: &mut Session, name: &str) -> Reply {
    let other = named(session, "newpassword", name).await?;
    if other.id == session.who.me.id {
        return Err("`password` changes your own.".into());
    }
    let (password, hash) = make_password(session).await?;
    session.hub.store().commit(Write::password(other.id, &hash, None)).await?;
    if let Some(online) = session.hub.online.find(&other.name) {
        online.outbox.end(Farewell::Refused, "The host has reset your password. Ask them for it.");
    }
    hand_over(session, &other.name, &password)
}

async fn enrol(session: &mut Session, arguments: &str) -> Reply {
    let (name, build) = first_word(arguments);
    check_name(name)?;
    let build: Build = parse_build(build)?;
    if session.hub.store().account(name).await?.is_some() {
        return Err(format!("The name {name} is taken.").into());
    }
    let (password, hash) = make_password(session).await?;
    let character =
        Write::new_character(&Character::new(Uuid::now_v7(), name, build), Some(&hash))?;
    session.hub.store().commit([character]).await?;
    hand_over(session, name, &password)
}

async fn visit(session: &mut Session, name: &str) -> Reply {
    let other = named(session, "visit", name).await?;
    let record = session.permitted(other.delve).await?;
    let record = record.ok_or_else(|| format!("{} is in no delve.", other.name))?;
    session.travel(record.id, Vec::new()).await
}

async fn afresh(session: &mut Session, typed: &str) -> Reply {
    let (hub, id) = (session.hub.clone(), dungeon_or_home(session, typed).await?);
    let old = hub.store().shared_delve(&id).await?;
    let delve = hub.library.shared(&id, true, hub.store()).await?;
    session.travel(delve, Vec::new()).await?;
    if let Some(old) = old {
        let command = format!("delve shared {id}");
        let words =
            format!("The host has started the shared delve afresh. `{command}` goes there.");
        let news = Shown::new(Note::new(Tone::Hint, words).choice("Go to the new delve", command));
        hub.stage.survey(old.id).await.present.iter().for_each(|who| who.outbox.share(&news));
    }
    session.say("This is the new shared delve.")
}

async fn reload(session: &mut Session, _: &str) -> Reply {
    let add = |note: Note, line: &str| note.line(Tone::Plain, clean(line));
    match session.hub.library.reload(session.hub.store()).await {
        Ok(news) => session.show(news.iter().map(String::as_str).fold(Note::default(), add)),
        Err(report) => {
            let heading = Note::refusal("A pack was refused, and nothing has changed.");
            Err(report.lines().fold(heading, add).into())
        }
    }
}

async fn audit(session: &mut Session, _: &str) -> Reply {
    let entries = session.hub.store().audit().await?;
    // What was typed after a power must not be read as markup.
    let row = |(at, actor, action): (_, _, String)| vec![at, actor, action.replace('`', "'")];
    let rows = entries.into_iter().map(row).collect();
    session.list(table("Powers used", &["When (UTC)", "Who", "What"], rows), "")
}
