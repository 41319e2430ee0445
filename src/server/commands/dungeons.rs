//! The lists to choose from: the dungeons on offer, and a player's own delves.

use std::collections::HashSet;

use super::common::table;
use super::declare::commands;
use crate::content::format::Biome;
use crate::game::view::{Choice, FormField, Lasting, Listing, Note, Tone};
use crate::generator;
use crate::rules::text::{ago, count, list};
use crate::server::denial::SessionResult;
use crate::server::library::Edition;
use crate::server::options::{DAILY, RANDOM, WEEKLY};
use crate::server::session::Session;
use crate::store::DelveSummary;

commands! {
    "dungeons", "", Delves, Anyone => dungeons,
    "Lists the dungeons that you can start a delve in.";
    "delves", "", Delves, Anyone => delves,
    "Lists your delves. A delve is one party's saved copy of a dungeon.";
}

pub const USUAL_ROOMS: u32 = 20;
pub const USUAL_TIER: u32 = 2;
const DELVES_SHOWN: usize = 20;

/// The number of the player's latest unfinished delve of a dungeon, among those that are `wanted`.
fn under_way(
    mine: &[DelveSummary],
    dungeon: &str,
    wanted: impl Fn(&DelveSummary) -> bool,
) -> Option<usize> {
    Some(1 + mine.iter().rposition(|it| it.dungeon == dungeon && !it.finished && wanted(it))?)
}

fn resuming(label: impl Into<smol_str::SmolStr>, number: usize) -> Choice {
    Choice::new(label, format!("delve resume {number}"))
}

/// In the order that numbers them. An event's lobby is left out once it has shut.
pub async fn own_delves(session: &mut Session) -> SessionResult<Vec<DelveSummary>> {
    let (hub, me) = (&session.hub, &session.who.me);
    let mut all = hub.store().delves().delves_of(me.id).await?;
    all.retain(|it| hub.contests.admits(it.id, me));
    Ok(all)
}

pub async fn dungeons(session: &mut Session, _: &str) -> SessionResult {
    let (hub, here) = (session.hub.clone(), session.travels.delve);
    let mine = own_delves(session).await?;
    let listing = table("Dungeons", &["Id", "Name", "Rooms", "About"], Vec::new());
    let mut listing = Listing { typed: true, typed_column: Some(0), ..listing };
    let (has_random, has_daily) = (!hub.options.game.hides(RANDOM), !hub.options.game.hides(DAILY));
    let mut footer = String::from("`delve new ID` starts one.");
    footer += match (has_random, has_daily) {
        (true, true) => " `delve new random` makes one up, and `daily` is today's.",
        (true, false) => " `delve new random` makes one up.",
        (false, true) => " `daily` is today's.",
        (false, false) => "",
    };
    let has_weekly = !hub.options.game.hides(WEEKLY);
    if has_weekly {
        footer += " `weekly info` tells of this week's.";
    }
    for id in hub.library.ids() {
        let Ok(Edition { world, .. }) = hub.library.edition(&id, hub.store()).await else {
            continue;
        };
        let dungeon = &world.dungeon;
        let (name, header) = (dungeon.header.name.clone(), &dungeon.header);
        let about = format!("{} {}", header.description, header.credits()).trim().to_owned();
        let start = |label: &str| Choice::new(label, format!("delve new {id}"));
        listing.choices.push(start(&name));
        let is_in_it = under_way(&mine, &id, |it| Some(it.id) == here).is_some();
        listing.actions.push(match under_way(&mine, &id, |it| !it.shared || it.solved > 0) {
            _ if is_in_it => vec![Choice::new("Continue", "look"), start("Start afresh")],
            Some(number) => {
                footer += &format!(" `delve resume {number}` continues {name}.");
                vec![resuming("Continue", number), start("Start afresh")]
            }
            None => vec![start("Start")],
        });
        listing.rows.push(vec![id, name, dungeon.rooms.len().to_string(), about]);
    }
    let most_rooms = hub.options.limits.generated_rooms;
    listing.choices.extend(has_random.then(|| random(most_rooms, session.is_plain())));
    if has_daily {
        listing.choices.push(Choice::new("Today's dungeon", "daily"));
        listing.choices.push(Choice::new("Today's results", "daily results"));
    }
    listing.choices.extend(has_weekly.then(|| Choice::new("This week's dungeon", "weekly info")));
    listing.choices.push(Choice::new("Join by a code", "join ").asking(
        "Go to the delve that a friend has invited you to.",
        [FormField::text("Code or link")],
    ));
    session.list(listing, footer)
}

fn random(most_rooms: u32, is_plain: bool) -> Choice {
    let least = *generator::ROOMS.start();
    let size = FormField {
        range: Some((least, most_rooms)),
        value: USUAL_ROOMS.min(most_rooms).to_string(),
        ..FormField::text(&format!("Rooms, from {least} to {most_rooms}"))
    };
    let tiers =
        (1..=generator::tiers()).map(|tier| Choice::new(tier.to_string(), tier.to_string()));
    let tier = FormField {
        value: USUAL_TIER.to_string(),
        ..FormField::one_of("Tier; 1 is the easiest", tiers)
    };
    let biomes = Biome::ALL.iter().map(|biome| Choice::new(biome.name(), biome.name()));
    let biome = FormField::one_of("Biome", [Choice::new("Any", "")].into_iter().chain(biomes));
    let seed = FormField { optional: true, ..FormField::text("Seed: one word, to share") };
    let mut fields = vec![size.after("size"), tier.after("tier")];
    fields.extend((!is_plain).then(|| biome.after("biome")));
    fields.push(seed.after("seed"));
    Choice::new("A random dungeon", "delve new random")
        .asking("A dungeon is made up for you, and you lead it.", fields)
}

/// For someone who has just begun a dungeon again.
pub async fn offer_to_continue(session: &mut Session, dungeon: &str) -> SessionResult {
    let mine = own_delves(session).await?;
    let is_earlier =
        |it: &DelveSummary| Some(it.id) != session.travels.delve && !it.shared && it.solved > 0;
    let Some(number) = under_way(&mine, dungeon, is_earlier) else { return Ok(()) };
    let note = Note::new(Tone::Hint, "You have an earlier delve of this dungeon under way.")
        .how_to_type(format!("`delve resume {number}` continues it."));
    let choices = vec![resuming("Continue that", number)];
    session.show(Note { choices, ..note }.lasting(Lasting::Continue))
}

pub async fn delves(session: &mut Session, _: &str) -> SessionResult {
    let mine = own_delves(session).await?;
    // The last column makes the table too wide for a terminal, so it comes only when it is needed.
    let has_copies = mine.iter().map(|it| &it.dungeon).collect::<HashSet<_>>().len() < mine.len();
    let columns = ["Number", "Dungeon", "Party", "State", "Begun"];
    let columns = &columns[..columns.len() - usize::from(!has_copies)];
    let mut listing =
        Listing { typed: true, typed_column: Some(0), ..table("Your delves", columns, Vec::new()) };
    let older = mine.len().saturating_sub(DELVES_SHOWN);
    for (delve, number) in mine.into_iter().zip(1_usize..).skip(older) {
        let is_here = session.travels.delve == Some(delve.id);
        listing.choices.extend(
            (!is_here).then(|| resuming(format!("Resume {number}: {}", delve.name), number)),
        );
        listing.actions.push(Vec::from_iter((!is_here).then(|| resuming("Resume", number))));
        let (party, state, begun) = (party(&delve), state(&delve, is_here), begun(&delve));
        listing
            .rows
            .push([number.to_string(), delve.name, party, state, begun][..columns.len()].into());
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

/// What tells it from another copy of its dungeon.
fn begun(delve: &DelveSummary) -> String {
    let mut names = delve.companions.clone();
    names.sort();
    let with = if delve.shared || names.is_empty() {
        String::new()
    } else {
        format!(" with {}", list(&names, "and"))
    };
    format!("{}{with}, {} solved", ago(delve.age), delve.solved)
}
