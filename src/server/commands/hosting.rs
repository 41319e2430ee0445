//! A host's powers over the whole server.

use futures_util::future::join_all;
use uuid::Uuid;

use super::common::{check_target, named, table};
use super::declare::commands;
use super::delves::dungeon_or_home;
use crate::game::Shown;
use crate::game::view::{Note, Tone};
use crate::rules::character::{Build, Character};
use crate::rules::text::{clean, count, first_word};
use crate::server::denial::SessionResult;
use crate::server::library::News;
use crate::server::options::{DAILY, RANDOM, WEEKLY};
use crate::server::parting::Parting;
use crate::server::secrets;
use crate::server::session::Session;
use crate::server::session::credentials::{check_name, parse_build};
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
    "reload", "[without ID]", Powers, Host => reload,
    "Reads the packs again, with any that are new in the folder of packs. A bad one is refused, \
     and running delves keep their version. `reload without ID` instead withdraws a pack that \
     the settings no longer name.";
    "audit", "", Powers, Host => audit,
    "Shows the latest uses of these powers.";
}

async fn ban(session: &mut Session, arguments: &str) -> SessionResult {
    let (hub, (name, scope)) = (session.hub.clone(), first_word(arguments));
    let other = named(session, "ban", name).await?;
    check_target(session, &other)?;
    let (name, mut writes) = (&other.name, vec![Write::banned(other.id, true)]);
    let mut address = None;
    if scope.eq_ignore_ascii_case("address") {
        let unknown = || format!("{name} is not online, so their address is not known.");
        address = Some(hub.online.find(name).ok_or_else(unknown)?.address);
        writes.extend(address.map(|address| Write::ban_address(other.id, address)));
    } else if !scope.is_empty() {
        return Err(session.usage("ban"));
    } else if other.banned {
        return Err(format!("{name} is banned already.").into());
    }
    let target = if scope.is_empty() { name.clone() } else { format!("{name} address") };
    writes.push(session.used("ban", Some(&target)));
    hub.store().commit(writes).await?;
    address.inspect(|&address| hub.guards.ban_address(other.id, address));
    let mut banned = hub.online.everyone();
    banned.retain(|who| who.id == other.id || (Some(who.address) == address && !who.is_host()));
    join_all(banned.iter().map(|who| who.disconnect(Parting::Banned))).await;
    let others = match banned.iter().filter(|who| who.id != other.id).count() {
        0 => String::new(),
        more => {
            format!(" That also disconnected {} at their address.", count(more as u64, "player"))
        }
    };
    let note = Note::plain(format!("{name} is banned until you type `unban {name}`.{others}"));
    session
        .show(note.or_tapping(Some(&format!("{name} is banned until you lift the ban.{others}"))))
}

async fn unban(session: &mut Session, name: &str) -> SessionResult {
    let (hub, other) = (session.hub.clone(), named(session, "unban", name).await?);
    if !other.banned {
        return Err(format!("{} is not banned.", other.name).into());
    }
    let used = session.used("unban", Some(&other.name));
    let writes = [Write::banned(other.id, false), Write::unban_addresses(other.id), used];
    hub.store().commit(writes).await?;
    hub.guards.unban_addresses(other.id);
    session.say(format!("{} may log in again.", other.name))
}

/// A password and its hash.
async fn make_password(session: &mut Session) -> SessionResult<(String, String)> {
    let password = secrets::code(12).to_lowercase();
    Ok((password.clone(), session.hub.passwords.hash(password).await?))
}

fn hand_over(session: &mut Session, name: &str, password: &str) -> SessionResult {
    let note = Note::plain(format!("The password for {name} is {password}"))
        .line(Tone::Plain, format!("Tell {name} to log in with this line, then to use `password`:"))
        .for_typing();
    session.show(note.line(Tone::Good, format!("connect {name} {password}")).for_typing())
}

async fn new_password(session: &mut Session, name: &str) -> SessionResult {
    let other = named(session, "newpassword", name).await?;
    if other.id == session.who.me.id {
        return Err("`password` changes your own.".into());
    }
    let (password, hash) = make_password(session).await?;
    let used = session.used("newpassword", Some(&other.name));
    let writes =
        Write::password(other.id, &hash, None).into_iter().chain([used]).collect::<Vec<_>>();
    session.hub.store().commit(writes).await?;
    if let Some(online) = session.hub.online.find(&other.name) {
        online.disconnect(Parting::PasswordReset).await;
    }
    hand_over(session, &other.name, &password)
}

async fn enrol(session: &mut Session, arguments: &str) -> SessionResult {
    let (name, build) = first_word(arguments);
    check_name(name)?;
    let build: Build = parse_build(build)?;
    if session.hub.store().accounts().account(name).await?.is_some() {
        return Err(format!("The name {name} is taken.").into());
    }
    let (password, hash) = make_password(session).await?;
    let character =
        Write::new_character(&Character::new(Uuid::now_v7(), name, build), Some(&hash))?;
    session.hub.store().commit([character, session.used("enrol", Some(name))]).await?;
    hand_over(session, name, &password)
}

async fn visit(session: &mut Session, name: &str) -> SessionResult {
    let other = named(session, "visit", name).await?;
    let record = session.travels.permitted(other.delve).await?;
    let record = record.ok_or_else(|| format!("{} is in no delve.", other.name))?;
    session.travel(record.id, vec![session.used("visit", Some(&other.name))]).await
}

async fn afresh(session: &mut Session, typed: &str) -> SessionResult {
    let (hub, id) = (session.hub.clone(), dungeon_or_home(session, typed).await?);
    let old = hub.store().delves().shared_delve(&id).await?;
    let delve = hub.library.shared(&id, true, hub.store()).await?;
    hub.store().note(session.used("afresh", Some(&id)));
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

/// The id in `reload without ID`.
pub fn pack_to_withdraw(arguments: &str) -> Option<&str> {
    let (word, id) = first_word(arguments);
    word.eq_ignore_ascii_case("without").then_some(id)
}

async fn withdraw(session: &mut Session, typed: &str) -> SessionResult {
    if typed.is_empty() {
        return Err(session.usage("reload"));
    }
    if let Some(id) = [RANDOM, DAILY, WEEKLY].iter().find(|id| typed.eq_ignore_ascii_case(id)) {
        let remedy = "add it to game.hide, and start the server again";
        return Err(format!("\"{id}\" is made up by the server; {remedy}.").into());
    }
    let (hub, id) = (session.hub.clone(), dungeon_or_home(session, typed).await?);
    let done = hub.library.withdraw(&id, hub.store()).await.map_err(|why| clean(&why))?;
    hub.store().commit([session.used("reload without", Some(&id))]).await.ok();
    session.say(done)
}

async fn reload(session: &mut Session, arguments: &str) -> SessionResult {
    if let Some(id) = pack_to_withdraw(arguments) {
        return withdraw(session, id).await;
    }
    let add = |note: Note, line: &str| note.line(Tone::Plain, clean(line));
    match session.hub.library.reload(session.hub.store()).await {
        Ok(News { changes, refusals, remarks }) => {
            session.hub.store().note(session.used("reload", None));
            let note =
                changes.iter().chain(&remarks).map(String::as_str).fold(Note::default(), add);
            let faults = refusals.iter().flat_map(|refusal| refusal.lines());
            session.show(faults.fold(note, |note, line| note.line(Tone::Bad, clean(line))))
        }
        Err(report) => {
            let heading = Note::refusal("A pack was refused, and nothing has changed.");
            Err(report.lines().fold(heading, add).into())
        }
    }
}

async fn audit(session: &mut Session, _: &str) -> SessionResult {
    let entries = session.hub.store().powers().audit().await?;
    // Rows from release 0.1.0 hold whatever was typed, which must not be read as markup.
    let row = |(at, actor, action): (_, _, String)| vec![at, actor, action.replace('`', "'")];
    let rows = entries.into_iter().map(row).collect();
    session.list(table("Powers used", &["When (UTC)", "Who", "What"], rows), "")
}
