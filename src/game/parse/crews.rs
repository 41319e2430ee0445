//! `crew`, `begin`, `station` and `relieve`.

use super::access::Access;
use super::finding::{choose_puzzle, find_friend, find_person};
use super::intent::Intent;
use super::opening::Opening;
use super::parser::Parser;
use super::{candidates, moves, trials};
use crate::content::format::Direction::{East, North, South, West};
use crate::game::event::{CrewRefusal, Done, Sought, Topic, Unclear};
use crate::game::query::{company, crews};
use crate::game::state::Companion;
use crate::mechanisms::ladder::TrackWish;
use crate::mechanisms::pilot::STEER;

/// They change nothing after `crew` or `begin`.
const FILLERS: [&str; 9] = ["join", "with", "the", "a", "crew", "stage", "next", "on", "up"];
const AFRESH: [&str; 4] = ["afresh", "again", "anew", "over"];

fn telling_words(text: &str) -> Vec<&str> {
    text.split_whitespace().filter(|word| !FILLERS.contains(word)).collect()
}

pub fn crew(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, who, text) = (parser.here, parser.who, text.to_lowercase());
    let words = telling_words(&text);
    match words[..] {
        ["leave" | "quit" | "stop"] => return Ok(Intent::LeaveCrew),
        [] if crews::of(here, who).is_some() => return Ok(Intent::Look(Topic::Station)),
        _ => Access::Trusted.check(parser)?,
    }
    let name = words.join(" ");
    let wanted = crews::wanted(here);
    if name.is_empty() {
        let near = crews::all(here).rfind(|crew| !crews::present(here, crew).is_empty());
        let far = company::elsewhere(here, who).find(|other| other.is_in_crew);
        return match (near, far) {
            (Some(crew), _) => Ok(Intent::JoinCrew(crew.id)),
            (None, Some(friend)) => go_and_join(parser, friend),
            _ if wanted.is_empty() => Err(CrewRefusal::NoneToJoin.into()),
            _ => choose_puzzle(parser, &wanted, "", Sought::Puzzle).map(Intent::Study),
        };
    }
    match find_friend(parser, &name) {
        Ok(friend) => match (crews::of(here, friend), here.shared().companion(friend)) {
            (Some(crew), _) => Ok(Intent::JoinCrew(crew.id)),
            (None, Some(it)) if it.is_in_crew && it.room != here.room.id => go_and_join(parser, it),
            (None, friend) => {
                Err(CrewRefusal::FriendNotInOne(friend.map_or(name, |it| it.name.clone())).into())
            }
        },
        Err(_) if parser.names_any(&candidates::puzzles(here, wanted.clone()), &name) => {
            choose_puzzle(parser, &wanted, &name, Sought::Puzzle).map(Intent::Study)
        }
        Err(_) if TrackWish::read(&words).is_some_and(|it| it.track.kind().is_crew()) => {
            trials::trial(parser, &name)
        }
        Err(why) => Err(why),
    }
}

/// Only the friend's room knows their crew, so the command is given again there.
fn go_and_join(parser: &mut Parser, friend: &Companion) -> Done<Intent> {
    let room = parser.here.world.find(&friend.room).ok_or(Unclear::NoSuchFriend)?;
    let rest = parser.attention.rest_of_line.take().map(|it| format!(";{it}")).unwrap_or_default();
    parser.attention.rest_of_line = Some(format!("crew with {}{rest}", friend.name).into());
    Ok(Intent::Regroup(room, friend.name.clone()))
}

pub fn begin(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, text) = (parser.here, text.to_lowercase());
    let (afresh, name): (Vec<_>, Vec<_>) =
        telling_words(&text).into_iter().partition(|word| AFRESH.contains(word));
    let (afresh, name, wanted) = (!afresh.is_empty(), name.join(" "), crews::wanted(here));
    let at = match crews::of(here, parser.who) {
        Some(_) if ["", "trial"].contains(&&*name) => None,
        _ if wanted.is_empty() => return Err(CrewRefusal::NotInOne.into()),
        _ => Some(choose_puzzle(parser, &wanted, &name, Sought::Puzzle)?),
    };
    Ok(Intent::BeginStage { at, afresh })
}

/// To someone who can steer, `wait` is a move, and a bare direction might mean either of two things.
pub fn steering(parser: &mut Parser, typed: &Opening) -> Option<Done<Intent>> {
    let here = parser.here;
    let crew = crews::of(here, parser.who)
        .filter(|_| typed.rest.is_empty() && crews::holds_a_share(here, parser.who));
    crews::board(here, crew?).filter(|(it, _)| it.takes(STEER))?;
    match typed.verb.parse() {
        Ok(way @ (North | East | South | West)) => Some(Err(CrewRefusal::WalkOrSteer(way).into())),
        _ if typed.verb == "wait" => {
            Some(Access::Trusted.check(parser).and_then(|()| moves::make(parser, STEER, "wait")))
        }
        _ => None,
    }
}

pub fn station(parser: &mut Parser, _: &str) -> Done<Intent> {
    crews::of(parser.here, parser.who).ok_or(CrewRefusal::NotInOne)?;
    Ok(Intent::Look(Topic::Station))
}

pub fn relieve(parser: &mut Parser, name: &str) -> Done<Intent> {
    find_person(parser, name).map(Intent::Relieve)
}
