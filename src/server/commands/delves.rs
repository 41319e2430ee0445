//! Starting, leaving and resuming delves.

use super::common::not_offered;
use super::declare::commands;
use super::dungeons::{USUAL_ROOMS, USUAL_TIER, delves, dungeons, offer_to_continue, own_delves};
use super::party::{Outing, start};
use super::{results, weekly};
use crate::content::format::Biome;
use crate::game::view::{Note, Tone};
use crate::generator::Recipe;
use crate::rules::Id;
use crate::rules::spelling::{nearest, squash};
use crate::rules::text::first_word;
use crate::server::denial::{Denial, SessionResult};
use crate::server::options::RANDOM;
use crate::server::secrets;
use crate::server::session::{Session, TUTORIAL};

commands! {
    "delve", "new ID | resume [NUMBER] | leave | shared [ID]", Delves, Anyone => delve,
    "`delve new ID` starts a delve that you lead. `delve new random` makes up a dungeon, and may be \
     followed by any of `seed WORD`, `size ROOMS`, `tier 1` to `5` and `biome NAME`. `delve resume` \
     returns to one of your `delves`, `delve leave` steps out of this one and keeps your place, and \
     `delve shared` goes to the one that is open to all.";
    "tutorial", "", Delves, Anyone => tutorial,
    "Starts a fresh copy of the tutorial, for you alone.";
}

const RECIPE: &str = "After `delve new random`, give any of `seed WORD` (up to 32 letters, digits \
    and hyphens), `size ROOMS`, `tier 1` to `5` and `biome NAME`.";

async fn delve(session: &mut Session, arguments: &str) -> SessionResult {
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
        _ => Err(session.usage("delve")),
    }
}

/// The id that a player means, in any case. The default is the dungeon where newcomers begin.
pub async fn dungeon_or_home(session: &mut Session, typed: &str) -> SessionResult<Id> {
    if typed.is_empty() {
        return Ok(session.hub.library.home.clone());
    }
    let (ids, wanted) = (session.hub.library.ids(), squash(typed));
    let exact = ids.iter().find(|id| *id == typed);
    if let Some(id) = exact.or_else(|| ids.iter().find(|id| squash(id) == wanted)) {
        return Ok(id.clone());
    }
    let near = nearest(typed, ids.iter().map(String::as_str));
    let advice = near.map_or(String::new(), |near| format!(" Did you mean {near}?"));
    Err(format!("There is no dungeon with that id.{advice} `dungeons` lists them.").into())
}

async fn new(session: &mut Session, arguments: &str) -> SessionResult {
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
            hub.guards.count_delve(session.who.me.id, session.who.me.address)?;
            let has_one = hub.store().delves().has_under_way(session.who.me.id, &id).await?;
            start(session, &hub.library.edition(&id, hub.store()).await?, Outing::Party).await?;
            return if has_one { offer_to_continue(session, &id).await } else { Ok(()) };
        }
        (_, "daily") => return results::daily(session, "").await,
        (_, "weekly") => return weekly::weekly(session, "").await,
        (_, "random" | "generated" | "seed" | "size" | "rooms" | "tier" | "biome")
            if hub.options.game.hides(RANDOM) =>
        {
            return Err(not_offered("random dungeons"));
        }
        (_, "random" | "generated") => recipe(&words[1..])?,
        (_, "seed" | "size" | "rooms" | "tier" | "biome") => recipe(&words)?,
        (Err(denial), _) => return Err(denial),
    };
    let most = hub.options.limits.generated_rooms;
    if recipe.rooms > most {
        return Err(format!("This server makes dungeons of at most {most} rooms.").into());
    }
    let (me, rooms) = (session.who.me.clone(), recipe.rooms);
    hub.guards.count_generated(me.id, me.address, rooms)?;
    let edition = session.dialogue.meanwhile(hub.library.generate(recipe)).await?;
    let edition = edition.inspect_err(|_| hub.guards.give_back_rooms(me.address, rooms))?;
    start(session, &edition, Outing::Party).await
}

pub fn recipe(words: &[&str]) -> SessionResult<Recipe> {
    let seed = secrets::code(6).to_lowercase();
    let mut recipe =
        Recipe { seed, rooms: USUAL_ROOMS, tier: USUAL_TIER, biome: None, identity: None };
    // The seed becomes part of the dungeon's name, which is not quoted as players' words are.
    let is_seed =
        |text: &str| text.len() <= 32 && text.chars().all(|c| c.is_alphanumeric() || c == '-');
    // In the page's form, only the seed can be mistyped.
    let misread = || {
        let seed = "A seed is one word, of up to 32 letters, digits and hyphens.";
        Denial(Note::refusal(RECIPE).or_tapping(Some(seed)))
    };
    // The page calls one biome "The Roots".
    let is_article = |&at: &usize| {
        at > 0
            && squash(&words[at - 1..=at].concat()) == "biomethe"
            && words.get(at + 1).is_some_and(|name| squash(name).parse::<Biome>().is_ok())
    };
    let words: Vec<_> = (0..words.len()).filter(|at| !is_article(at)).map(|at| words[at]).collect();
    for pair in words.chunks(2) {
        let [key, value] = *pair else { return Err(misread()) };
        match key.to_lowercase().as_str() {
            "seed" if is_seed(value) => value.clone_into(&mut recipe.seed),
            "size" | "rooms" => recipe.rooms = value.parse().map_err(|_| RECIPE)?,
            "tier" => recipe.tier = value.parse().map_err(|_| RECIPE)?,
            "biome" => recipe.biome = Some(squash(value).parse()?),
            _ => return Err(misread()),
        }
    }
    Ok(recipe)
}

async fn tutorial(session: &mut Session, _: &str) -> SessionResult {
    let hub = session.hub.clone();
    if !hub.library.has(TUTORIAL) {
        return Err(not_offered("tutorial"));
    }
    hub.guards.count_delve(session.who.me.id, session.who.me.address)?;
    start(session, &hub.library.edition(TUTORIAL, hub.store()).await?, Outing::Alone).await
}

/// By its number or its dungeon's id, or else the one they were in last.
async fn resume(session: &mut Session, which: &str) -> SessionResult {
    let mine = own_delves(session).await?;
    let mut others = mine.iter().rev().filter(|delve| Some(delve.id) != session.travels.delve);
    let found = match which.parse::<usize>() {
        Ok(number) => mine.get(number.wrapping_sub(1)),
        Err(_) if which.is_empty() => {
            let previous =
                others.clone().find(|delve| Some(delve.id) == session.travels.previous_delve);
            previous.or_else(|| others.next())
        }
        Err(_) => others.find(|delve| delve.dungeon.eq_ignore_ascii_case(which)),
    };
    let found = found.ok_or("You have no such delve to go back to. `delves` lists yours.")?;
    session.travel(found.id, Vec::new()).await
}

async fn leave(session: &mut Session) -> SessionResult {
    let hub = session.hub.clone();
    let home = match hub.options.game.private_delves {
        true => {
            session.travels.permitted(session.travels.previous_delve).await?.map(|record| record.id)
        }
        false => Some(hub.library.shared(&hub.library.home, false, hub.store()).await?),
    };
    let elsewhere =
        "You are where everyone begins. `delves` lists your other delves, and `quit` logs out.";
    let home = home.filter(|home| Some(*home) != session.travels.delve).ok_or(elsewhere)?;
    session.travel(home, Vec::new()).await?;
    let words = "Your place in the delve you left is kept: `delve resume` returns to it.";
    session.show(Note::new(Tone::Hint, words).choice("Go back", "delve resume"))
}
