//! Talk, other players, foes, and a player's own character.

use super::access::Access;
use super::finding::find_person;
use super::intent::Intent;
use super::names::{before_word, words};
use super::parser::Parser;
use super::{approaches, candidates, looking, objects};
use crate::content::format::Archetype;
use crate::game::event::{Done, Foe, Refusal, Suggestion, Topic, Unclear, Wanting};
use crate::game::query::dangers;
use crate::game::state::Target;
use crate::game::view::Channel;

fn speak(channel: Channel, words: &str, wanting: Wanting) -> Done<Intent> {
    match words {
        "" => Err(Unclear::Incomplete(wanting).into()),
        _ => Ok(Intent::Speak(channel, words.to_owned())),
    }
}

pub fn say(_: &mut Parser, words: &str) -> Done<Intent> {
    speak(Channel::Say, words, Wanting::Say)
}

pub fn emote(_: &mut Parser, words: &str) -> Done<Intent> {
    speak(Channel::Emote, words, Wanting::Emote)
}

/// With words, chat for the whole delve; without, who is where.
pub fn party(_: &mut Parser, words: &str) -> Done<Intent> {
    Ok(match words {
        "" => Intent::Look(Topic::Party),
        _ => Intent::Speak(Channel::Party, words.to_owned()),
    })
}

/// `what now`. Any other question is for the other players.
pub fn what(parser: &mut Parser, text: &str) -> Done<Intent> {
    match text {
        "" => Ok(Intent::Look(Topic::WhatNow)),
        _ => {
            Err(Unclear::NotACommand(Some(Suggestion::Say(parser.attention.last_line.clone())))
                .into())
        }
    }
}

pub fn assist(parser: &mut Parser, name: &str) -> Done<Intent> {
    find_person(parser, name).map(Intent::Assist)
}

pub fn revive(parser: &mut Parser, name: &str) -> Done<Intent> {
    if !name.is_empty() {
        return find_person(parser, name).map(Intent::Revive);
    }
    let downed = parser.here.players().find(|other| other.is_downed());
    downed.map(|friend| Intent::Revive(friend.id())).ok_or(Unclear::NobodyDown.into())
}

pub fn attack(parser: &mut Parser, text: &str) -> Done<Intent> {
    let here = parser.here;
    let mut foes = candidates::puzzles(here, dangers::hostile_keepers(here));
    foes.extend(candidates::warden(here));
    let text = before_word(text, "with");
    let options = parser.matching(&foes, text);
    if options.is_empty()
        && parser.verb == "hit"
        && !text.is_empty()
        && objects::is_operable(parser, text)
    {
        return Access::Trusted.check(parser).and_then(|()| objects::operate(parser, text));
    }
    if options.is_empty() {
        return match !text.is_empty() && parser.names_any(&candidates::all_puzzles(here), text) {
            true => approaches::by_verb(parser, Archetype::Destruction, "destroy", text),
            false if looking::notice(parser, text).is_some() => Err(Unclear::NoQuarrel.into()),
            false => Err(Unclear::NoSuchFoe.into()),
        };
    }
    let foe = match parser.choose(options)? {
        Target::Puzzle(keeper) => Some(Foe::Keeper(keeper)),
        _ => dangers::wardens(here).next(),
    };
    foe.map(Intent::Attack).ok_or(Unclear::NoSuchFoe.into())
}

/// Its words can only say whom, and where to: `lure the warden here`.
pub fn lure(parser: &mut Parser, text: &str) -> Done<Intent> {
    const IDLE: [&str; 11] =
        ["warden", "wardens", "patrol", "it", "them", "here", "off", "away", "over", "to", "me"];
    let name = words(parser.here.world.dungeon.warden_name());
    match words(text).iter().all(|word| IDLE.contains(&&**word) || name.contains(word)) {
        true => Ok(Intent::Lure),
        false => {
            Err(Unclear::Surplus { verb: "lure", line: parser.attention.last_line.clone() }.into())
        }
    }
}

pub fn raise(parser: &mut Parser, text: &str) -> Done<Intent> {
    text.parse().map(Intent::Raise).map_err(|_| match parser.me().character.points() {
        0 => Refusal::NoPoints,
        _ => Unclear::Incomplete(Wanting::Attribute).into(),
    })
}

pub fn specialise(_: &mut Parser, text: &str) -> Done<Intent> {
    Ok(text.parse().map_or(Intent::Look(Topic::Specialisations), Intent::Specialise))
}
