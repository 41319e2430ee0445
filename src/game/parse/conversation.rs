//! Talking to a pack's people, asking them about topics, and saying its passwords.

use super::access::Access;
use super::authored::Usual;
use super::candidates;
use super::intent::Intent;
use super::names::{every_word, is_filler, same_word, words};
use super::opening::{Opening, without_courtesy};
use super::parser::{Parser, prefer};
use super::verbs::command_of;
use crate::content::format::Phrases;
use crate::game::event::{Done, Refusal, Topic};
use crate::game::query::{interactions, objects};
use crate::game::state::{Candidate, Target};
use crate::game::view::Channel;
use crate::rules::vocabulary;
use crate::world::InteractionId;

/// They come between a person and a topic.
const ABOUT: [&str; 9] = ["about", "for", "regarding", "where", "what", "who", "why", "how", "if"];
/// Beside `say`, a password may follow one of these.
const ALOUD: [&str; 9] =
    ["answer", "tell", "whisper", "speak", "talk", "call", "chant", "sing", "recite"];
const MOST_WORDS: usize = 24;

/// `None` if the line is no talk of this kind.
pub fn read(
    parser: &mut Parser,
    opening: &Opening,
    typed: &[InteractionId],
    usual: Usual,
) -> Option<Done<Intent>> {
    password(parser, opening, typed, usual).or_else(|| question(parser, opening, typed, usual))
}

/// What a player said, with its small words and without.
struct Said {
    all: Vec<String>,
    telling: Vec<String>,
}

impl Said {
    fn new(text: &str) -> Self {
        Self { all: every_word(&without_courtesy(text)), telling: words(text) }
    }

    /// The most words of any of the phrases that stand together in it.
    fn longest(&self, phrases: &Phrases) -> Option<usize> {
        phrases.0.iter().filter_map(|phrase| self.length_of(phrase)).max()
    }

    fn is_only(&self, phrases: &Phrases) -> bool {
        let is_all = |phrase: &String| {
            let own = words(phrase);
            own.len() == self.telling.len()
                && own.iter().zip(&self.telling).all(|(a, b)| same_word(a, b))
        };
        phrases.0.iter().any(|it| self.length_of(it).is_some() && is_all(it))
    }

    fn length_of(&self, phrase: &str) -> Option<usize> {
        let within = |said: &[String], phrase: &[String]| {
            let is_it = |run: &[String]| run.iter().zip(phrase).all(|(a, b)| same_word(a, b));
            said.windows(phrase.len()).any(is_it).then_some(phrase.len())
        };
        let all = every_word(phrase);
        match all.last()? {
            // Most sentences have an "a" somewhere, but few end in one.
            _ if all.iter().all(|it| is_filler(it)) => {
                self.all.ends_with(&all).then_some(all.len())
            }
            // In "plan A" it is a letter.
            last if last == "a" => {
                let from = all.iter().take_while(|it| is_filler(it)).count();
                within(&self.all, &all[from..])
            }
            _ => within(&self.telling, &words(phrase)),
        }
    }
}

/// Those with the longest phrase that was said.
fn best(options: impl Iterator<Item = (InteractionId, Option<usize>)>) -> Vec<InteractionId> {
    let options: Vec<_> = options.collect();
    let longest = options.iter().filter_map(|it| it.1).max();
    options.into_iter().filter(|it| it.1.is_some() && it.1 == longest).map(|it| it.0).collect()
}

fn password(
    parser: &mut Parser,
    opening: &Opening,
    typed: &[InteractionId],
    usual: Usual,
) -> Option<Done<Intent>> {
    let world = parser.here.world;
    let passwords = typed.iter().copied().filter(|&id| world[id].on.is_password());
    let within =
        |said: &Said| best(passwords.clone().map(|id| (id, said.longest(&world[id].on.phrase))));
    let line = passwords.clone().next().map(|_| Said::new(opening.line))?;
    let first = &world[*within(&line).first()?].on.phrase;
    Access::Trusted.check(parser).ok().filter(|()| !parser.here.ledger().is_muted(parser.who))?;
    let speech = match usual(&mut parser.clone(), opening) {
        Ok(speech @ Intent::Speak(Channel::Say | Channel::Party, _)) => speech,
        Ok(Intent::Look(Topic::Everyday { .. })) | Err(Refusal::Unclear(_)) => match () {
            () if line.is_only(first) => Intent::Speak(Channel::Say, opening.line.to_owned()),
            () if ALOUD.contains(&&*opening.verb) => {
                Intent::Speak(Channel::Say, opening.rest.to_owned())
            }
            () => return None,
        },
        _ => return None,
    };
    let matches = match &speech {
        // The phone's chat puts `party` before all that it sends.
        Intent::Speak(Channel::Party, spoken) => within(&Said::new(spoken)),
        _ => within(&line),
    };
    (!matches.is_empty()).then(|| Ok(Intent::Prompt { matches, usual: Some(Box::new(speech)) }))
}

/// People, and anything else that has topics.
fn talkers(parser: &Parser, typed: &[InteractionId]) -> Vec<Candidate> {
    let here = parser.here;
    let asked = typed.iter().filter(|&&id| here.world[id].on.is_topic());
    let asked = asked.filter_map(|&id| interactions::target(here, id));
    let people = objects::seen(here).filter(|&it| objects::is_person(here, it));
    let talkers: Vec<_> = asked.chain(people.map(Target::Object)).collect();
    let mut all =
        if talkers.is_empty() { Vec::new() } else { candidates::everything(here, parser.who, "") };
    all.retain(|it| talkers.contains(&it.target));
    all
}

fn question(
    parser: &mut Parser,
    opening: &Opening,
    typed: &[InteractionId],
    usual: Usual,
) -> Option<Done<Intent>> {
    let here = parser.here;
    let is_greeting = vocabulary::social(&opening.verb).is_some_and(|it| it.words[0] == "hello");
    let is_asking =
        command_of(&opening.verb) == Some("talk") || matches!(&*opening.verb, "tell" | "question");
    // "miller, where is the ferry?"
    let addressed =
        opening.line.split_once([',', ':']).filter(|_| command_of(&opening.verb).is_none());
    if !is_asking && !is_greeting && addressed.is_none() {
        return None;
    }
    let talkers = talkers(parser, typed);
    let (name, topic) = match addressed.filter(|_| !is_asking && !is_greeting) {
        Some((name, said)) => (name.to_owned(), said.to_owned()),
        None => split(parser, &talkers, &without_courtesy(opening.rest)),
    };
    let mut options = parser.matching(&talkers, &name);
    let (said, mut other) = (Said::new(&topic), parser.clone());
    let about = |person: &Target| {
        let own =
            typed.iter().filter(|&&id| interactions::target(here, id).as_ref() == Some(person));
        best(own.map(|&id| (id, said.longest(&here.world[id].on.topic))))
    };
    prefer(&mut options, &[&|it| !about(&it.target).is_empty()]);
    // With no name, a keeper or the other players may be meant.
    let usual = usual(&mut other, opening)
        .ok()
        .filter(|it| matches!(it, Intent::Ask(_) | Intent::Hint(_) | Intent::Move(..)));
    let has_topic = options.iter().any(|it| !about(&it.target).is_empty());
    if options.is_empty() || name.is_empty() && !has_topic && (is_greeting || usual.is_some()) {
        return None;
    }
    let with = match parser.choose(options) {
        Ok(person) => person,
        Err(which) => return Some(Err(which)),
    };
    let has_answer = |id: &InteractionId| {
        interactions::is_ready(here, *id) || here.world[*id].otherwise.is_some()
    };
    let mut matches = about(&with);
    matches.retain(has_answer);
    if !matches.is_empty() {
        return Some(
            Access::Trusted.check(parser).map(|()| Intent::Prompt { matches, usual: None }),
        );
    }
    let is_keeper = matches!(with, Target::Puzzle(_));
    let own = typed.iter().copied().filter(|&id| {
        let on = &here.world[id].on;
        topic.is_empty()
            && !on.is_topic()
            && on.verb.0.iter().any(|it| command_of(it) == Some("talk"))
            && interactions::target(here, id).as_ref() == Some(&with)
    });
    let (own, is_stumped): (Vec<_>, _) = (own.collect(), !topic.is_empty() && !is_keeper);
    let listing = Intent::Look(Topic::Conversation { with, is_stumped });
    let talk = match usual.filter(|_| is_keeper) {
        Some(usual @ Intent::Ask(_)) => Intent::Several(vec![usual, listing]),
        Some(_) => return None,
        None => listing,
    };
    Some(Ok(match own.is_empty() || Access::Trusted.check(parser).is_err() {
        true => talk,
        false => Intent::Prompt { matches: own, usual: Some(Box::new(talk)) },
    }))
}

/// Who is asked, and about what.
fn split(parser: &Parser, talkers: &[Candidate], text: &str) -> (String, String) {
    let all: Vec<_> = text.split_whitespace().take(MOST_WORDS).collect();
    let all = &all[usize::from(matches!(all.first(), Some(&"to" | &"with")))..];
    let names = |&place: &usize| parser.names_any(talkers, &all[..place].join(" "));
    let joined = all.iter().position(|word| ABOUT.contains(&&*word.to_lowercase()));
    let whole = Some(all.len()).filter(names);
    let place = whole.or(joined).or_else(|| (1..all.len()).rfind(names)).unwrap_or(all.len());
    (all[..place].join(" "), all[place..].join(" "))
}
