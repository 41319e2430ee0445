//! `trial` and `ladder`.

use super::finding::find_person;
use super::intent::Intent;
use super::parser::Parser;
use crate::game::event::{Done, Refusal, SanctuaryWork, Topic, Unclear, Wanting};
use crate::game::query::{crews, trials};
use crate::game::state::Target;
use crate::mechanisms::Difficulty;
use crate::mechanisms::ladder::{self, Level, TrackWish};

pub fn ladder(_: &mut Parser, text: &str) -> Done<Intent> {
    let level = text.rsplit(' ').next().and_then(|word| word.parse().ok());
    Ok(Intent::Look(Topic::Ladder(level)))
}

pub fn trial(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, who, text) = (parser.here, parser.who, text.to_lowercase());
    let words: Vec<_> = text.split_whitespace().filter(|word| *word != "level").collect();
    match words.as_slice() {
        ["leave" | "quit" | "stop"] => Ok(Intent::LeaveTrial),
        ["ladder" | "list" | "crew"] => Ok(Intent::Look(Topic::Ladder(None))),
        _ if !here.is_sanctuary() => Err(Refusal::OutsideSanctuary(SanctuaryWork::Trials)),
        ["join", name @ ..] => join(parser, &name.join(" ")),
        [] if trials::is_in_one(here, who) => Ok(Intent::Look(Topic::Thing(Target::Trial))),
        ["restart"] if crews::on_trial(here, who).is_some() => {
            Ok(Intent::BeginStage { at: None, afresh: true })
        }
        words => (TrackWish::read(words)
            .map(|wish| on_track(parser, wish, words.contains(&"restart"))))
        .or_else(|| begin(parser, words))
        .ok_or(Unclear::Incomplete(Wanting::Trial).into()),
    }
}

fn join(parser: &mut Parser, name: &str) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    let mut others = here.players().map(|other| other.id()).filter(|&other| other != who);
    match others.find(|&other| trials::is_in_one(here, other)) {
        Some(friend) if name.is_empty() => Ok(Intent::JoinTrial(friend)),
        _ => find_person(parser, name).map(Intent::JoinTrial),
    }
}

fn on_track(parser: &Parser, wish: TrackWish, afresh: bool) -> Intent {
    if wish.track.kind().is_crew() {
        return Intent::CrewTrial(wish);
    }
    let next = ladder::next_level(&parser.me().character, Some(wish.track));
    let rung = wish.or(next.number, Difficulty::Easy);
    Intent::BeginTrial { rung: (rung.level(), rung.difficulty), afresh }
}

fn begin(parser: &Parser, words: &[&str]) -> Option<Intent> {
    let me = parser.me();
    let latest = trials::current(parser.here, parser.who).or(me.member.trial.as_deref());
    let (mut level, mut difficulty) = match (words, latest) {
        ([] | ["restart"], Some(latest)) => latest.rung(),
        (["restart"], None) => return None,
        _ => (ladder::next_level(&me.character, None), Difficulty::Easy),
    };
    for word in words.iter().filter(|word| **word != "restart") {
        match word.parse() {
            Ok(number @ 1..) => level = Level::mixed(number),
            _ => difficulty = word.parse().ok()?,
        }
    }
    Some(Intent::BeginTrial { rung: (level, difficulty), afresh: words.contains(&"restart") })
}
