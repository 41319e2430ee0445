//! Starting, listing, leaving and resuming delves.

use super::party::invite_to_follow;
use super::{commands, first_word, results, table, usage};
use crate::forge::Recipe;
use crate::game::view::{Choice, Note, Tone};
use crate::rules::Id;
use crate::rules::spelling::{nearest, squash};
use crate::rules::text::count;
use crate::server::library::Edition;
use crate::server::secrets;
use crate::server::session::{Reply, Session};
use crate::store::{DelveSummary, Write};

commands! {
    "dungeons", "", Delves, Anyone => dungeons,
    "Lists the dungeons that you can start a delve in.";
    "delves", "", Delves, Anyone => delves,
    "Lists your delves. A delve is one party's saved copy of a dungeon.";
    "delve", "new ID | resume [NUMBER] | leave | shared [ID]", Delves, Anyone => delve,
    "`delve new ID` starts a delve that you lead. `delve new random` makes up a dungeon, and may be \
     followed by any of `seed WORD`, `size ROOMS`, `tier 1` to `5` and `biome NAME`. `delve resume` \
     returns to one of your `delves`, `delve leave` steps out of this one and keeps your place, and \
     `delve shared` goes to the one that is open to all.";
    "tutorial", "", Delves, Anyone => tutorial,
    "Starts a fresh copy of the tutorial, for you alone.";
}

const DELVES_SHOWN: usize = 20;
const RECIPE: &str = "After `delve new random`, give any of `seed WORD` (up to 32 letters, digits \
    and hyphens), `size ROOMS`, `tier 1` to `5` and `biome NAME`.";

async fn dungeons(session: &mut Session, _: &str) -> Reply {
    let hub = session.hub.clone();
    let mut listing = table("Dungeons", &["Id", "Name", "Rooms", "About"], Vec::new());
    for id in hub.library.ids().await {
        let Ok(Edition { dungeon, .. }) = hub.library.edition(&id, hub.store()).await else {
            continue;
        };
        let (name, about) = (dungeon.header.name.clone(), dungeon.header.description.clone());
        listing.choices.push(Choice::new(&name, format!("delve new {id}")));
        listing.rows.push(vec![id, name, dungeon.rooms.len().to_string(), about]);
    }
    listing.choices.push(Choice::new("A random dungeon", "delve new random"));
    listing.choices.push(Choice::new("Today's dungeon", "daily"));
    let footer =
        "`delve new ID` starts one. `delve new random` makes one up, and `daily` is today's.";
    session.list(listing, footer)
}

async fn delves(session: &mut Session, _: &str) -> Reply {
    let mine = session.hub.store().delves_of(session.who.me.id).await?;
    let mut listing = table("Your delves", &["Number", "Dungeon", "Party", "State"], Vec::new());
    let older = mine.len().saturating_sub(DELVES_SHOWN);
    for (delve, number) in mine.into_iter().zip(1_usize..).skip(older) {
        let is_here = session.who.delve == Some(delve.id);
        if !is_here {
            let label = format!("Resume {number}: {}", delve.name);
            listing.choices.push(Choice::new(label, format!("delve resume {number}")));
        }
        let (party, state) = (party(&delve), state(&delve, is_here));
        listing.rows.push(vec![number.to_string(), delve.name, party, state]);
    }
    let older = if older > 0 { format!(" Numbers 1 to {older} are older.") } else { String::new() };
    session.list(listing, format!("`delve resume NUMBER` returns to one.{older}"))
}

fn party(delve: &DelveSummary) -> String {
    let members = count(delve.members, "member");
    match &delve.leader {
        Some(leader) => format!("{members}, led by {leader}"),
        None if delve.shared => format!("{members}, shared"),
        None => members,
    }
}

fn state(delve: &DelveSummary, is_here: bool) -> String {
    let when = match delve.idle_days {
        _ if is_here => "you are here".into(),
        0 => "played today".into(),
        days => format!("played {} ago", count(days, "day")),
    };
    if delve.finished { format!("complete, {when}") } else { when }
}

async fn delve(session: &mut Session, arguments: &str) -> Reply {
    let (verb, rest) = first_word(arguments);
    match verb.to_lowercase().as_str() {
        "" | "list" => delves(session, "").await,
        "new" | "start" => new(session, rest).await,
        "resume" => resume(session, rest).await,
        "leave" => leave(session).await,
        "shared" => {
            let id = dungeon_or_home(session, rest).await?;
            let delve = session.hub.library.shared(&id, false, session.hub.store()).await?;
            session.travel(delve, Vec::new()).await
        }
        number if number.parse::<usize>().is_ok() => resume(session, number).await,
        _ => Err(usage("delve")),
    }
}

/// The id that a player means, in any case. The default is the dungeon where newcomers begin.
pub async fn dungeon_or_home(session: &mut Session, typed: &str) -> Reply<Id> {
    if typed.is_empty() {
        return Ok(session.hub.library.home.clone());
    }
    let (ids, wanted) = (session.hub.library.ids().await, squash(typed));
    let exact = ids.iter().find(|id| *id == typed);
    if let Some(id) = exact.or_else(|| ids.iter().find(|id| squash(id) == wanted)) {
        return Ok(id.clone());
    }
    let near = nearest(typed, ids.iter().map(String::as_str));
    let advice = near.map_or(String::new(), |near| format!(" Did you mean {near}?"));
    Err(format!("There is no dungeon with that id.{advice} `dungeons` lists them.").into())
}

async fn new(session: &mut Session, arguments: &str) -> Reply {
    if arguments.is_empty() {
        return dungeons(session, "").await;
    }
    let hub = session.hub.clone();
    let spaced = arguments.replace('=', " ");
    let words: Vec<_> =
        spaced.split_whitespace().map(|word| word.trim_start_matches("--")).collect();
    let kind = words.first().copied().unwrap_or_default().to_lowercase();
    let recipe = match (dungeon_or_home(session, arguments).await, kind.as_str()) {
        (Ok(id), _) => {
            hub.guards.delves.take(session.who.me.id)?;
            return start(session, &hub.library.edition(&id, hub.store()).await?, true).await;
        }
        (_, "daily") => return results::daily(session, "").await,
        (_, "random" | "generated") => recipe(&words[1..])?,
        (_, "seed" | "size" | "rooms" | "tier" | "biome") => recipe(&words)?,
        (Err(refusal), _) => return Err(refusal),
    };
    let most = hub.options.limits.generated_rooms;
    if recipe.rooms > most {
        return Err(format!("This server makes dungeons of at most {most} rooms.").into());
    }
    hub.guards.delves.take(session.who.me.id)?;
    start(session, &hub.library.generate(recipe).await?, true).await
}

fn recipe(words: &[&str]) -> Reply<Recipe> {
    let seed = secrets::code(6).to_lowercase();
    let mut recipe = Recipe { seed, rooms: 20, tier: 2, biome: None, identity: None };
    // The seed becomes part of the dungeon's name, which is not quoted as players' words are.
    let is_seed =
        |text: &str| text.len() <= 32 && text.chars().all(|c| c.is_alphanumeric() || c == '-');
    for pair in words.chunks(2) {
        let [key, value] = *pair else { return Err(RECIPE.into()) };
        match key.to_lowercase().as_str() {
            "seed" if is_seed(value) => value.clone_into(&mut recipe.seed),
            "size" | "rooms" => recipe.rooms = value.parse().map_err(|_| RECIPE)?,
            "tier" => recipe.tier = value.parse().map_err(|_| RECIPE)?,
            "biome" => recipe.biome = Some(squash(value).parse()?),
            _ => return Err(RECIPE.into()),
        }
    }
    Ok(recipe)
}

/// Starts a delve that this player leads. If `with_party`, the party they leave is asked along:
/// that of a private delve or of a complete one, and never the strangers in a running shared one.
pub async fn start(session: &mut Session, edition: &Edition, with_party: bool) -> Reply {
    let (hub, me) = (session.hub.clone(), session.who.me.clone());
    let old = session.record().await.ok();
    let origin = old.filter(|old| with_party && (old.leader.is_some() || old.finished));
    let origin = origin.map(|old| old.id);
    let (delve, mut writes) = hub.library.begin(edition, Some(me.id)).await;
    writes.extend(origin.map(|origin| Write::origin(delve, Some(origin))));
    session.travel(delve, writes).await?;
    if let Some(origin) = origin {
        invite_to_follow(&hub, origin, &me.name, &edition.dungeon.header.name).await;
    }
    if !with_party {
        return Ok(());
    }
    let words = "You lead this delve. `invite` gives you a code for friends.";
    session.show(Note::new(Tone::Hint, words).choice("Invite friends", "invite"))
}

async fn tutorial(session: &mut Session, _: &str) -> Reply {
    let hub = session.hub.clone();
    hub.guards.delves.take(session.who.me.id)?;
    start(session, &hub.library.edition("tutorial", hub.store()).await?, false).await
}

/// By its number or its dungeon's id, or else the one they were in last.
async fn resume(session: &mut Session, which: &str) -> Reply {
    let mine = session.hub.store().delves_of(session.who.me.id).await?;
    let mut others = mine.iter().rev().filter(|delve| Some(delve.id) != session.who.delve);
    let found = match which.parse::<usize>() {
        Ok(number) => mine.get(number.wrapping_sub(1)),
        Err(_) if which.is_empty() => {
            let previous =
                others.clone().find(|delve| Some(delve.id) == session.who.previous_delve);
            previous.or_else(|| others.next())
        }
        Err(_) => others.find(|delve| delve.dungeon.eq_ignore_ascii_case(which)),
    };
    let found = found.ok_or("You have no such delve to go back to. `delves` lists yours.")?;
    session.travel(found.id, Vec::new()).await
}

async fn leave(session: &mut Session) -> Reply {
    let hub = session.hub.clone();
    let home = match hub.options.game.private_delves {
        true => session.permitted(session.who.previous_delve).await?.map(|record| record.id),
        false => Some(hub.library.shared(&hub.library.home, false, hub.store()).await?),
    };
    let elsewhere =
        "You are where everyone begins. `delves` lists your other delves, and `quit` logs out.";
    let home = home.filter(|home| Some(*home) != session.who.delve).ok_or(elsewhere)?;
    session.travel(home, Vec::new()).await?;
    let words = "Your place in the delve you left is kept: `delve resume` returns to it.";
    session.show(Note::new(Tone::Hint, words).choice("Go back", "delve resume"))
}
