//! The journal's clues: what the party has read, and what it has been told.

use std::collections::HashMap;

use crate::game::present::authored::{media, recalled};
use crate::game::present::phrases::the;
use crate::game::query::{Here, interactions};
use crate::game::state::ClueRead;
use crate::game::view::Clue;
use crate::rules::Id;
use crate::rules::text::capitalise;
use crate::world::InteractionId;

/// Of the clues that no puzzle names as its own, this many of the latest are current.
const LATEST_CLUES: usize = 4;
const TOO_FINE: &str = "Too fine to recall. Someone must stand there and read it out, or copy it.";

/// In the order they were learnt.
pub fn clues(here: Here) -> Vec<Clue> {
    let (dungeon, ledger) = (&here.world.dungeon, here.ledger());
    let read = ledger
        .journal
        .read
        .iter()
        .filter_map(|(id, it)| Some((&it.stamp, id, reading(here, id, it)?)));
    let told = ledger
        .happenings
        .told
        .iter()
        .filter_map(|(id, (stamp, _))| Some((stamp, id, telling(here, id)?)));
    let mut all: Vec<_> = read.chain(told).collect();
    all.sort_by_key(|(stamp, ..)| *stamp);
    let mut is_needed = HashMap::<&Id, bool>::new();
    let split = all
        .iter()
        .filter_map(|(_, id, _)| Some((*id, dungeon.objects.get(*id)?.split_clue_for.as_ref()?)));
    let named = dungeon
        .puzzles
        .values()
        .flat_map(|it| it.def.clues.ids().into_iter().map(|clue| (clue, &it.def.id)));
    for (clue, puzzle) in named.chain(split) {
        *is_needed.entry(clue).or_default() |= !here.progress().is_solved(dungeon, puzzle);
    }
    let latest = all.len().saturating_sub(LATEST_CLUES);
    let placed = |(place, (stamp, id, clue)): (usize, (&(_, _, Id, _), &Id, Clue))| Clue {
        room: dungeon.room_name(&stamp.2).to_owned(),
        current: is_needed.get(id).copied().unwrap_or(place >= latest),
        ..clue
    };
    all.into_iter().enumerate().map(placed).collect()
}

fn reading(here: Here, id: &Id, reading: &ClueRead) -> Option<Clue> {
    let dungeon = &here.world.dungeon;
    let object = dungeon
        .objects
        .get(id)
        .map(|it| (&it.name, it.text.as_ref().unwrap_or(&it.description), &it.image, &it.sound));
    let item = || {
        dungeon
            .items
            .get(id)
            .and_then(|it| Some((&it.name, it.text.as_ref()?, &it.image, &it.sound)))
    };
    let (name, text, image, sound) = object.or_else(item)?;
    Some(Clue {
        source: name.clone(),
        room: String::new(),
        text: if reading.copied { recalled(None, text) } else { TOO_FINE.to_owned() },
        current: false,
        scene: false,
        handle: id.clone(),
        media: if reading.copied { media(here.tuning, image, sound) } else { Vec::new() },
    })
}

/// `None` for an interaction that the journal does not keep.
fn telling(here: Here, name: &Id) -> Option<Clue> {
    let (id, happenings) = (here.world.find::<InteractionId>(name)?, &here.ledger().happenings);
    let (interaction, on) = (&here.world[id], &here.world[id].on);
    let target = interactions::target(here, id).map(|it| capitalise(&the(here, it)));
    let source = match (&interaction.name, on.topic.first(), target) {
        (Some(name), ..) => name.clone(),
        (_, Some(topic), Some(person)) => format!("{person}, on {topic}"),
        _ if !here.world.interactions.is_clue(id) && !interaction.is_secret() => return None,
        (.., Some(thing)) => thing,
        _ => "Something learnt".to_owned(),
    };
    let (text, media) = match happenings.secrets.get(name) {
        Some(holder) => (format!("Only {} has been shown this.", holder.name), Vec::new()),
        None if interaction.is_secret() => return None,
        None => {
            let doer = happenings.doer(name).map(|it| &*it.name);
            (
                recalled(doer, &interaction.text),
                media(here.tuning, &interaction.image, &interaction.sound),
            )
        }
    };
    let scene = interaction.name.is_some();
    Some(Clue {
        source,
        room: String::new(),
        text,
        current: false,
        scene,
        handle: String::new(),
        media,
    })
}
