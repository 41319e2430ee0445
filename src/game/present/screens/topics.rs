//! The screen for each thing that a player can ask to see.

use super::{
    bearings, everyday, examine, journal, ladder, map, party, player, prompts, puzzle, recap, room,
    shop, things,
};
use crate::game::event::{BoardOf, Topic};
use crate::game::present::phrases;
use crate::game::query::{Here, crews, trials};
use crate::game::view::{Note, Tone, View};
use crate::mechanisms::Slice;
use crate::rules::character::{CharacterId, Specialisation};

pub fn view(here: Here, who: CharacterId, topic: &Topic) -> Option<View> {
    Some(match *topic {
        Topic::Room | Topic::Arrival => {
            View::Room(Box::new(room::view(here, who, &mut Default::default())))
        }
        Topic::Exits => Note::plain(phrases::exits(here)).into(),
        Topic::Map => View::Map(map::view(here)),
        Topic::Journal(ref pages) => View::Journal(Box::new(journal::pages(here, pages))),
        Topic::WhatNow => bearings::what_now(here, who).into(),
        Topic::Where(ref target) => bearings::whereabouts(here, who, target).into(),
        Topic::Socials(at) => everyday::socials(here, at).into(),
        Topic::Everyday { verb, ref at } => everyday::reply(here, verb, at.as_ref()).into(),
        Topic::Nothing => Note::plain("You see nothing special there.").into(),
        Topic::LineStopped => Note::new(Tone::Hint, "The rest of that line was not done.").into(),
        Topic::Recap => recap::recap(here, who).into(),
        Topic::Ending => View::Ending(recap::ending(here)?),
        Topic::Inventory => View::Inventory(things::inventory(here, who)),
        Topic::Score if here.is_plain() => recap::standing(here, who).into(),
        Topic::Score => View::Score(Box::new(player::score(here, who))),
        Topic::Party => party::listing(here, who).into(),
        Topic::Ladder(around) => View::Ladder(ladder::view(here, who, around)),
        Topic::Station => View::Station(Box::new(examine::station(here, who)?)),
        Topic::Menu(id) => View::Menu(Box::new(puzzle::view(here, who, id))),
        Topic::Thing(ref target) => examine::view(here, who, target)?,
        Topic::Mention(ref sentence) => Note::plain(sentence).into(),
        Topic::Slice { ref boards, slice, ref which } => {
            describe(here, who, boards, slice, which).into()
        }
        Topic::Conversation { ref with, is_stumped } => {
            prompts::conversation(here, with, is_stumped).into()
        }
        Topic::Secrets => prompts::secrets(here, who).into(),
        Topic::Specialisations => specialisations(here.player(who).character.specialisation).into(),
        Topic::Shop => shop::listing(here, who).into(),
        Topic::Turns => {
            let seconds = here.tuning.turn_seconds;
            Note::plain(format!("You wait. A turn passes by itself every {seconds} seconds."))
                .into()
        }
    })
}

fn describe(here: Here, who: CharacterId, boards: &[BoardOf], slice: Slice, which: &str) -> Note {
    let boards = boards.iter().filter_map(|&board| match board {
        BoardOf::Trial => trials::view(here, who),
        BoardOf::Puzzle(id) => puzzle::board(here, crews::viewer(here, who, id), id),
    });
    match boards.map(|board| board.describe(slice, which)).min_by_key(Result::is_err) {
        Some(Ok(answer)) => Note::plain(answer),
        Some(Err(refusal)) => Note::refusal(refusal.message),
        None => Note::refusal("There is no board here to ask about."),
    }
}

fn specialisations(own: Specialisation) -> Note {
    let note = Note::plain(format!("You are a {own}. At a sanctuary you can become any of these:"));
    Specialisation::ALL.iter().fold(note, |note, it| {
        let command = format!("specialise {}", deunicode::deunicode(it.name()).to_lowercase());
        note.line(Tone::Plain, format!("`{command}`, who rolls {}.", it.attribute()))
            .choice(it.name(), command)
    })
}
