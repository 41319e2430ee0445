//! Everyday verbs and socials, which are data.

use super::access::Access;
use super::intent::Intent;
use super::looking::notice;
use super::names::{before_word, words};
use super::parser::{Parser, not_found};
use super::{approaches, candidates, codes, movement, moves, objects};
use crate::content::format::Archetype;
use crate::game::event::{Done, Noticed, Sought, Topic};
use crate::game::query::things;
use crate::game::state::Target;
use crate::game::view::Channel;
use crate::mechanisms::arrow;
use crate::rules::vocabulary::{Attempt, Everyday, Social};

/// What the verb can really do here, or else its reply.
pub fn attempt(parser: &mut Parser, verb: &'static Everyday, text: &str) -> Done<Intent> {
    if let Some(done) =
        verb.tries.filter(|_| !text.is_empty()).and_then(|it| try_to(parser, it, text))
    {
        return done;
    }
    match notice(parser, text) {
        None if verb.at.is_some() && !text.is_empty() && verb.senses.is_empty() => Err(not_found(
            &candidates::everything(parser.here, parser.who, text),
            text,
            Sought::Anything,
        )),
        at => {
            if let Some(Noticed::Thing(target)) = &at {
                parser.attention.it = Some(target.clone());
            }
            Ok(Intent::Look(Topic::Everyday { verb, at }))
        }
    }
}

fn try_to(parser: &mut Parser, attempt: Attempt, text: &str) -> Option<Done<Intent>> {
    let (here, who) = (parser.here, parser.who);
    let (access, intent) = match attempt {
        Attempt::Go => (Access::Active, Ok(movement::way(parser, text)?)),
        Attempt::Work => match words(text).join(" ").parse() {
            _ if objects::is_operable(parser, text)
                || moves::is_legal(parser, arrow::TAP, text) =>
            {
                (Access::Trusted, objects::operate(parser, text))
            }
            Ok(direction) if text.len() > 2 => (Access::Active, Ok(Intent::Walk(direction))),
            _ => (Access::Trusted, codes::among_words(parser, text)?),
        },
        Attempt::Force => {
            let ways = candidates::approaches(here, who, |it| it.archetype == Archetype::Force);
            let options = parser.matching(&ways, before_word(text, "with"));
            (
                Access::Trusted,
                (!options.is_empty()).then(|| approaches::one_of(parser, "force", options))?,
            )
        }
    };
    Some(access.check(parser).and(intent))
}

/// `None` if words follow that name nobody and nothing here, since the line is then only talk.
pub fn gesture(parser: &mut Parser, social: &Social, text: &str) -> Option<Done<Intent>> {
    let (here, who) = (parser.here, parser.who);
    let for_all =
        matches!(&*words(text).join(" "), "" | "all" | "everyone" | "everybody" | "there" | "guys");
    if for_all {
        return Some(Ok(Intent::Speak(Channel::Emote, social.alone.clone())));
    }
    let options = parser.matching(&candidates::everything(here, who, text), text);
    let gesture = |target: Target| match target {
        Target::Puzzle(it) if here.world[it].keeper.is_some() && social.words[0] == "hello" => {
            Intent::Ask(it)
        }
        _ => {
            let (name, _) = things::label(here, &target);
            let is_person = matches!(target, Target::Person(_));
            let whom = if is_person { name.into_owned() } else { here.world.dungeon.the(&name) };
            Intent::Speak(Channel::Emote, social.at.replace("{whom}", &whom))
        }
    };
    (!options.is_empty()).then(|| parser.choose(options).map(gesture))
}
