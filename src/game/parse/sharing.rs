//! The party's table: notes, the journal, showing a clue, and watching or following a friend.

use super::candidates;
use super::finding::find_friend;
use super::intent::Intent;
use super::looking;
use super::names::{before_word, list_of, split_at_word, words};
use super::parser::Parser;
use crate::game::event::{
    Done, Pages, Refusal, Showing, Sought, Topic, Unclear, Wanting, Witnesses,
};
use crate::game::query::company;
use crate::game::state::{Candidate, Target};

pub fn note(_: &mut Parser, text: &str) -> Done<Intent> {
    Ok(match text {
        "" => Intent::Look(Topic::Journal(Pages::Jottings)),
        _ => Intent::Write(text.to_owned()),
    })
}

pub fn erase(_: &mut Parser, text: &str) -> Done<Intent> {
    let number =
        words(text).into_iter().filter(|word| word != "note").collect::<Vec<_>>().join(" ");
    number.parse().map(Intent::Erase).map_err(|_| Unclear::Incomplete(Wanting::Erase).into())
}

pub fn journal(_: &mut Parser, text: &str) -> Done<Intent> {
    let text = text.strip_prefix("search ").or(text.strip_prefix("for ")).unwrap_or(text);
    Ok(Intent::Look(Topic::Journal(match &*text.to_lowercase() {
        "" => Pages::Current,
        "all" | "full" | "everything" => Pages::All,
        "notes" => Pages::Jottings,
        _ => Pages::Holding(text.to_owned()),
    })))
}

/// `show slate to bo`, `show bo the slate`, `show slate to party`, and `show slate` for the room.
pub fn show(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    if text.is_empty() {
        return Err(Unclear::Incomplete(Wanting::Show).into());
    }
    if let Some((name, to)) = split_at_word(text, "to")
        && let friends @ [_, _, ..] = &list_of(to)[..]
    {
        let each = friends.iter().map(|friend| show(parser, &format!("{name} to {friend}")));
        return each.collect::<Done<_>>().map(Intent::Several);
    }
    let mut things = candidates::everything(here, who, text);
    things.retain(|it| !matches!(it.target, Target::Person(_)));
    let clues = candidates::clues(here);
    let is_thing =
        |parser: &Parser, name| parser.names_any(&things, name) || parser.names_any(&clues, name);
    let is_note = |pair: &[String]| pair[0] == "note" && pair[1].parse::<u32>().is_ok();
    let (name, to) = match split_at_word(text, "to") {
        _ if is_thing(parser, text) => (text, ""),
        _ if words(text).windows(2).any(is_note) && !is_thing(parser, "note") => {
            return Err(Unclear::JottingsNeedNoShowing.into());
        }
        Some(parts) => parts,
        None => match text.split_once(' ').filter(|(_, name)| is_thing(parser, name)) {
            Some((to, name)) => (name, to),
            None => return looking::examine(parser, text),
        },
    };
    let to = match &*words(to).join(" ") {
        "" | "room"
            if here.players().len() == 1 && company::elsewhere(here, who).next().is_none() =>
        {
            return looking::examine(parser, name);
        }
        "" if here.players().len() == 1 => Witnesses::Party,
        "" | "room" => Witnesses::Room,
        "party" | "all" | "everyone" | "everybody" => Witnesses::Party,
        _ => match find_friend(parser, to) {
            Err(_) if parser.names_any(&things, to) => return Err(Unclear::NotShownToThings.into()),
            friend => Witnesses::Friend(friend?),
        },
    };
    let (known, is_near) = match parser.names_any(&things, name) {
        true => (&things, true),
        false => (&clues, false),
    };
    let target = parser.find(known, name, Sought::ToShow)?;
    Ok(Intent::Show(Showing { target, is_near, to }))
}

pub fn watch(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    let mut others = company::elsewhere(here, who);
    let friend = match &*text.to_lowercase() {
        "off" | "stop" | "nobody" | "none" => return Ok(Intent::Watch(None)),
        "" => (parser.me().member.watching)
            .or_else(|| others.next().filter(|_| others.next().is_none()).map(|it| it.id))
            .ok_or(Unclear::Incomplete(Wanting::Watch))?,
        _ => match find_friend(parser, text) {
            Err(_) if looking::notice(parser, text).is_some() => {
                return looking::examine(parser, text);
            }
            friend => friend?,
        },
    };
    Ok(Intent::Watch(Some(friend)))
}

/// The server passes on any `follow` that leads to no other delve.
pub fn follow(parser: &mut Parser, text: &str) -> Done<Intent> {
    match &*text.to_lowercase() {
        "" => Err(Unclear::Incomplete(Wanting::Follow).into()),
        "off" | "stop" | "nobody" | "none" | "me" | "self" => Ok(Intent::Follow(None)),
        _ => match find_friend(parser, text) {
            Err(_) if looking::notice(parser, text).is_some() => looking::examine(parser, text),
            friend => Ok(Intent::Follow(Some(friend?))),
        },
    }
}

/// With a follower's name, it leaves them behind.
pub fn unfollow(parser: &mut Parser, text: &str) -> Done<Intent> {
    let friend = (!text.is_empty()).then(|| find_friend(parser, text)).transpose()?;
    match friend.filter(|&friend| parser.me().member.following != Some(friend)) {
        None => Ok(Intent::Follow(None)),
        Some(friend) => match parser.here.find_player(friend) {
            Some(other) if other.member.following == Some(parser.who) => {
                Ok(Intent::Dismiss(friend))
            }
            _ => Err(Refusal::NotFollowing),
        },
    }
}

/// A friend, a room, or something that the party has seen in one.
pub fn whereabouts(parser: &mut Parser, text: &str) -> Done<Intent> {
    let text = text.strip_prefix("is ").or(text.strip_prefix("are ")).unwrap_or(text);
    let text = before_word(text, "at");
    if matches!(text, "" | "all" | "everyone" | "you" | "you all") {
        return Ok(Intent::Look(Topic::Party));
    }
    if let Ok(friend) = find_friend(parser, text) {
        return Ok(Intent::Look(Topic::Where(Target::Person(friend))));
    }
    let (here, who) = (parser.here, parser.who);
    let known: Vec<Candidate> = [
        candidates::seen_rooms(here),
        candidates::seen_fixtures(here),
        candidates::floor(here),
        candidates::carried(here, who),
    ]
    .concat();
    parser.find(&known, text, Sought::Seen).map(|it| Intent::Look(Topic::Where(it)))
}

pub fn socials(parser: &mut Parser, name: &str) -> Done<Intent> {
    let at = (!name.is_empty()).then(|| super::finding::find_person(parser, name)).transpose()?;
    Ok(Intent::Look(Topic::Socials(at)))
}
