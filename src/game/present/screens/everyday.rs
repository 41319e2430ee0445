//! What comes of a verb that changes nothing, and the list of socials.

use crate::game::event::Noticed;
use crate::game::parse::words;
use crate::game::present::phrases::{handle, the};
use crate::game::query::{Here, puzzles, things};
use crate::game::state::Target;
use crate::game::view::{Choice, Listing, Note, Tone};
use crate::rules::character::CharacterId;
use crate::rules::text::capitalise;
use crate::rules::vocabulary::{Everyday, SOCIALS};

pub fn reply(here: Here, verb: &Everyday, at: Option<&Noticed>) -> Note {
    let target =
        at.and_then(|it| if let Noticed::Thing(target) = it { Some(target) } else { None });
    let is_sensed = |sentence: &&str| {
        let is_sense = |word: &String, sense: &String| {
            matches!(word.strip_prefix(&**sense), Some("" | "s" | "es" | "ing" | "ed"))
        };
        words(sentence).iter().any(|word| verb.senses.iter().any(|sense| is_sense(word, sense)))
    };
    let sensed = things::sentences(here).filter(is_sensed).find(|sentence| {
        target.is_none_or(|it| {
            words(&things::label(here, it).0).iter().any(|word| words(sentence).contains(word))
        })
    });
    let note = Note::plain(match (sensed, at.and(verb.at.as_ref()), target) {
        (Some(sentence), ..) => sentence.trim().to_owned(),
        (_, Some(_), Some(&Target::Person(other))) => {
            format!("{} would rather you did not.", here.player(other).name())
        }
        (_, Some(reply), Some(target)) => reply.replace("{it}", &the(here, target.clone())),
        (_, Some(reply), None) => reply.replace("{it}", "it"),
        (_, None, _) => verb.alone.clone(),
    });
    match target {
        Some(&(Target::Puzzle(it) | Target::Part(it, _))) if !puzzles::is_solved(here, it) => {
            let command = format!("examine {}", handle(here, it));
            let use_of_it = if puzzles::has_ways(here, it) {
                "shows the ways at it"
            } else {
                "may tell what it needs"
            };
            note.how_to_type(format!("`{command}` {use_of_it}.")).choice("Examine", command)
        }
        // What they were after is more likely in its description.
        Some(&Target::Detail(index)) if sensed.is_none() && verb.at.is_some() => {
            note.line(Tone::Plain, &here.room.details[index])
        }
        _ => note,
    }
}

pub fn socials(here: Here, at: Option<CharacterId>) -> Listing {
    let name = at.map(|who| format!(" {}", here.player(who).name())).unwrap_or_default();
    let all: Vec<_> = SOCIALS.iter().map(|social| social.words[0].as_str()).collect();
    Listing {
        title: "Socials".into(),
        choices: all
            .iter()
            .map(|word| Choice::new(capitalise(word), format!("{word}{name}")))
            .collect(),
        footer: Some(format!("Type one alone, or with a name: {}.", all.join(", "))),
        typed: true,
        ..Listing::default()
    }
}
