//! `what now` and `where`: what is open and how to get to it, from what the party has seen.

use crate::content::format::{ObjectType, Phrases};
use crate::game::parse::words;
use crate::game::present::phrases::{self, clause, handle, the};
use crate::game::query::{Here, company, interactions, objects, puzzles, things, ways};
use crate::game::state::{Leg, Target};
use crate::game::view::{Choice, Note, Tone};
use crate::rules::character::CharacterId;
use crate::rules::text::{capitalise, count, list};
use crate::world::{InteractionId, ObjectId, PuzzleId, RoomId, Sight, Thing};

const MOST_LEADS: usize = 6;
const MOST_STEPS_TOLD: usize = 8;

/// Something worth doing, and a first step.
struct Lead {
    text: String,
    choice: Choice,
}

pub fn what_now(here: Here, who: CharacterId) -> Note {
    let rooms = ways::within_reach(here).into_iter();
    let leads: Vec<_> = rooms.flat_map(|room| leads_in(here, room)).take(MOST_LEADS + 1).collect();
    let mut note = match (here.shared().is_finished(), leads.is_empty()) {
        (true, _) => {
            let daily = if here.tuning.offers("daily") { ", and `daily` is today's" } else { "" };
            Note::new(
                Tone::Good,
                format!("The dungeon is complete. `dungeons` lists others{daily}."),
            )
            .choice("Dungeons", "dungeons")
        }
        (false, false) => Note::new(Tone::Heading, "Still open, nearest first"),
        (false, true) => Note::plain(
            "All that is in plain sight has been tried. A `search` may find more, and the `journal` has the clues.",
        ),
    };
    let has_more = leads.len() > MOST_LEADS;
    for Lead { text, choice } in leads.into_iter().take(MOST_LEADS) {
        let advice = format!("{text} (`{}`).", choice.command);
        note = note.line(Tone::Plain, advice).or_tapping(Some(&(text + ".")));
        if !note.choices.iter().any(|it| it.command == choice.command) {
            note.choices.push(choice);
        }
    }
    note = note.line(
        Tone::Plain,
        if has_more { "There is more further off, which the `map` shows." } else { "" },
    );
    if let Some(&puzzle) = puzzles::unsolved(here)
        .iter()
        .find(|&&it| puzzles::check_open(here, it).is_ok() && puzzles::hints_left(here, it) > 0)
    {
        let hint = format!("hint {}", handle(here, puzzle));
        note = note
            .how_to_type(format!("If you are stuck, `{hint}` gives a nudge."))
            .choice("Hint", hint);
    }
    if let Some(tip) = things::tip(here, who)
        .filter(|_| here.ledger().visited.len() < 3 || !leads_in(here, here.id).is_empty())
        .map(|nth| &here.room.tips[nth])
    {
        note = note.line(Tone::Hint, &tip.text).or_tapping(tip.tap_text.as_deref());
    }
    note
}

fn leads_in(here: Here, id: RoomId) -> Vec<Lead> {
    let (world, room) = (here.world, &here.world[id]);
    let place = if id == here.id { "here".to_owned() } else { format!("in {}", room.name) };
    let lead = |text: String, label: &str, command: String| match id == here.id {
        true => Lead { text, choice: Choice::new(label, command) },
        false => {
            Lead { text, choice: Choice::new(format!("Go to {}", room.name), go_to(here, id)) }
        }
    };
    let has_news = |person: ObjectId| {
        world.interactions.in_room(id).into_iter().any(|it| {
            let is_topic = world[it].on.is_topic()
                && !world[it].unlisted
                && world[it].on.target.as_ref() == Some(world.written(person));
            is_topic
                && world.has_consequences(it)
                && interactions::is_ready(here, it)
                && !interactions::is_done(here, it)
        })
    };
    let dark =
        here.is_dark(room).then(|| lead(format!("It is dark {place}"), "Look", "look".to_owned()));
    let unsolved = puzzles::known_in(here, room).map(|it| world.id(it));
    let puzzles =
        unsolved.filter(|&it| puzzles::check_open(here, it).is_ok()).map(|it: PuzzleId| {
            let (verb, state) = match world[it].keeper {
                Some(_) => ("talk", clause(here, it, "have") + " a riddle"),
                None => ("examine", clause(here, it, "are") + " unsolved"),
            };
            lead(
                format!("{state}, {place}"),
                &world[it].def.name,
                format!("{verb} {}", handle(here, it)),
            )
        });
    let untried = objects::seen_in(here, room).filter_map(|it: ObjectId| {
        let (object, is_free) =
            (&world[it], !objects::is_on(here, it) && objects::check_unlocked(here, it).is_ok());
        let (state, verb) = match object.r#type {
            ObjectType::Person if has_news(it) => {
                let command = format!("talk {}", handle(here, it));
                return Some(lead(
                    format!("{} more to say, {place}", clause(here, it, "have")),
                    &object.name,
                    command,
                ));
            }
            _ if objects::is_sprung(here, it) => ("still to be worked", "examine"),
            _ if object.text.is_some() && !here.ledger().journal.read.contains_key(&object.id) => {
                ("unread", "read")
            }
            ObjectType::Door | ObjectType::Container if is_free => ("unopened", "open"),
            ObjectType::Lever | ObjectType::Button | ObjectType::Hold if is_free => {
                ("untried", "examine")
            }
            _ => return None,
        };
        Some(lead(
            format!("{} {state}, {place}", clause(here, it, "are")),
            &object.name,
            format!("{verb} {}", handle(here, it)),
        ))
    });
    let floor = objects::piles(world, here.floor()).filter(|_| id == here.id);
    let keys = floor.filter(|&(item, _)| objects::is_key(world, item)).map(|(item, _)| {
        lead(
            format!("{} here to take", clause(here, item, "are")),
            &world[item].name,
            format!("take {}", handle(here, item)),
        )
    });
    let open = ways::exits(here, id)
        .filter(|&(way, to)| !ways::is_visited(here, to) && ways::barrier(here, id, way).is_none());
    let unexplored = open.map(|(way, _)| {
        let from = if id == here.id { "here" } else { &room.name };
        lead(format!("Nobody has gone {way} from {from}"), &format!("Go {way}"), way.to_string())
    });
    let deeds = world.interactions.in_room(id).into_iter().filter_map(|it| {
        (interactions::is_ready(here, it) && !interactions::is_done(here, it)).then_some(())?;
        if world[it].on.everyone_in.is_some() {
            return Some(lead(
                format!("Something needs everyone {place}"),
                "Who is where",
                "party".to_owned(),
            ));
        }
        let command = tipped(here, id, it)?;
        Some(lead(
            format!("There is something still to do {place}"),
            &capitalise(&command),
            command,
        ))
    });
    let mut deeds: Vec<_> = deeds.collect();
    deeds.dedup_by(|a, b| a.text == b.text);
    keys.chain(puzzles).chain(deeds).chain(untried).chain(unexplored).chain(dark).collect()
}

/// What to type for an interaction that matters, if the room's tip gives its verb away already.
fn tipped(here: Here, room: RoomId, id: InteractionId) -> Option<String> {
    let (world, tips) = (here.world, &here.world[room].tips);
    let on = Some(&world[id].on).filter(|on| world.has_consequences(id) && !on.is_topic())?;
    let tip = &tips[(0..tips.len()).find(|&nth| here.shows(None, Sight::Tip(room, nth)))?].text;
    let has = |text: &str, phrases: &Phrases| {
        let said = words(text);
        let mut phrases = phrases.0.iter().map(|it| words(it)).filter(|it| !it.is_empty());
        phrases.any(|phrase| said.windows(phrase.len()).any(|run| run == phrase))
    };
    let target = interactions::target(here, id);
    let names_target = |text: &str| {
        let name = |it| words(&things::label(here, it).0);
        target.as_ref().is_none_or(|it| words(text).iter().any(|word| name(it).contains(word)))
    };
    let key = if on.is_password() { &on.phrase } else { &on.verb };
    let quoted = tip.split('`').skip(1).step_by(2).find(|it| has(it, key) && names_target(it));
    let is_told = has(tip, key) && names_target(tip) && on.item.is_none() && !world[id].unlisted;
    let own = || on.command(None, target.clone().map(|it| handle(here, it)).as_deref());
    quoted.map(str::to_owned).or_else(|| is_told.then(own))
}

fn go_to(here: Here, room: RoomId) -> String {
    let room = &here.world[room];
    let has_namesake =
        here.world.dungeon.rooms.values().any(|it| it.name == room.name && it.id != room.id);
    format!(
        "go to {}",
        if has_namesake { room.id.clone() } else { phrases::typeable(&room.name, &room.id) }
    )
}

pub fn whereabouts(here: Here, who: CharacterId, target: &Target) -> Note {
    let world = here.world;
    let home = |thing| {
        world
            .rooms_of(thing)
            .iter()
            .filter_map(|id| world.find(id))
            .find(|&it| ways::is_visited(here, it))
    };
    let (opening, room) = match *target {
        Target::Person(friend) => {
            let room = here.shared().room_of(friend).and_then(|id| world.find(id));
            (format!("{} is", company::name_of(here, friend).unwrap_or_default()), room)
        }
        Target::Item(item) if here.stock(who, item) > 0 => {
            return Note::plain(format!("You have {}.", the(here, item)));
        }
        Target::Room(room) => (format!("{} is", world[room].name), Some(room)),
        Target::Puzzle(it) => (clause(here, it, "are"), home(Thing::Puzzle(it))),
        Target::Object(it) => (clause(here, it, "are"), home(Thing::Object(it))),
        _ => (clause(here, target.clone(), "are"), None),
    };
    let Some(room) = room.filter(|&room| room != here.id) else {
        return Note::plain(format!("{opening} here."));
    };
    let within = if let Target::Room(_) = target {
        String::new()
    } else {
        format!("in {}, ", world[room].name)
    };
    let way = match ways::route(here, room) {
        None => "by no open way that the party knows".to_owned(),
        Some(legs) if legs.len() > MOST_STEPS_TOLD => {
            format!("{} away", count(legs.len() as u64, "room"))
        }
        Some(legs) => {
            let named =
                |leg: &Leg| if let Leg::Exit(way) = leg { way.name() } else { "the side way" };
            let steps: Vec<_> = legs.iter().rev().map(named).collect();
            format!("{} away: {}", count(legs.len() as u64, "room"), list(&steps, "then"))
        }
    };
    let command = match *target {
        Target::Person(friend) => {
            format!("regroup {}", company::name_of(here, friend).unwrap_or_default())
        }
        _ => go_to(here, room),
    };
    Note::plain(format!("{opening} {within}{way}."))
        .how_to_type(format!("`{command}` takes you there."))
        .choice("Go there", command)
}
