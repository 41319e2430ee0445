//! Patrols' comings and goings, being seen, and rackets.

use super::follow_ups;
use crate::game::event::{Foe, Lapse, Stealth};
use crate::game::present::phrases::{
    self, FIGHT_OR_FLEE, HUNTER, KEEP_STILL, beyond, clause, foe_clause,
};
use crate::game::present::teller::Teller;
use crate::game::query::{Here, patrols, ways};
use crate::game::state::{LURE_TURNS, Target};
use crate::game::view::{Cue, Note, Tone};
use crate::rules::character::CharacterId;

pub fn tell(tell: &mut Teller, event: &Stealth) {
    let here = tell.here;
    let warden = |verb| clause(here, Target::Warden, verb);
    match *event {
        Stealth::Coming { who, from, turns } => {
            let from = from.map_or("close by".to_owned(), beyond);
            let when = phrases::turns(here, turns);
            let news = format!(
                "Steps {from}: {} will be here in {when}.",
                phrases::the(here, Target::Warden)
            );
            tell.one(who, Note::new(Tone::Warning, news).cue(Cue::Alert));
        }
        Stealth::Came { who, patrol, stays } => {
            let news = format!("{} in, for {}.", warden("walk"), phrases::turns(here, stays));
            tell.one(who, advised(here, who, Foe::Patrol(patrol), Note::new(Tone::Warning, news)));
        }
        Stealth::Went { who, to } => {
            let way = to.map_or("away".to_owned(), |way| way.to_string());
            tell.one(who, Note::new(Tone::Good, format!("{} {way}.", warden("walk"))));
        }
        Stealth::NextDoor { who, way, is_there: true } => {
            let has_patrol = ways::exits(here, here.id).any(|(it, to)| {
                it == way && !patrols::standing_in(here, here.world.written(to)).is_empty()
            });
            let it_is = if has_patrol { warden("are") } else { foe_clause(here, HUNTER, "are") };
            let news = format!("{it_is} now in the room {}.", beyond(way));
            tell.one(who, Note::new(Tone::Warning, news));
        }
        Stealth::NextDoor { who, way, is_there: false } => {
            tell.one(who, Note::new(Tone::Good, format!("The room {} is clear.", beyond(way))));
        }
        Stealth::Seen { who, by, lapse, ref noise } => {
            let (verb, deed) = match lapse {
                Lapse::Entering => ("see", " walk in"),
                Lapse::Leaving => ("see", " leave"),
                Lapse::Noise => ("round", ""),
            };
            let on = if lapse == Lapse::Noise { " on" } else { "" };
            let news = |whom| {
                let note = Note::new(
                    Tone::Bad,
                    format!("{}{on} {whom}{deed}.", foe_clause(here, by, verb)),
                );
                follow_ups::noise(here, note.cue(Cue::Alert), noise.as_ref())
            };
            tell.one(who, news("you"));
            tell.aside(who, news(tell.name(who)));
        }
        Stealth::Lured { who, ref noise } => {
            let (name, turns) = (tell.name(who), phrases::turns(here, LURE_TURNS));
            let then = Note::new(Tone::Warning, format!("Wardens are drawn here for {turns}."));
            tell.deed(
                who,
                "make",
                "a tremendous racket",
                follow_ups::noise(here, then, Some(noise)),
            );
            tell.advise(
                who,
                "It covers your friends' noise while you stay here and do not hide. Wardens will strike at you each turn, and can down you.",
            );
            let news = format!(
                "{name} makes a racket in {}, which draws wardens there for {turns}. While {name} keeps it up, no noise of yours raises the alert.",
                here.room.name
            );
            tell.elsewhere(Note::new(Tone::Good, news).cue(Cue::Alert));
        }
        Stealth::Drowned => tell.room(Note::new(Tone::Good, "The racket covers the noise.")),
    }
}

/// Adds what a player can do about a warden that has come.
pub fn advised(here: Here, who: CharacterId, warden: Foe, note: Note) -> Note {
    if let Some(lurer) = phrases::lurer(here, warden) {
        return note.line(Tone::Good, format!("It is after {lurer}, and takes no notice of you."));
    }
    let player = here.player(who);
    match player.is_wanted(here.now.turn) {
        _ if player.member.hidden || player.is_downed() => note,
        true => {
            let note = note.line(Tone::Bad, "It knows you for the one who made the noise.");
            note.how_to_type(FIGHT_OR_FLEE).choice("Hide", "hide").choice("Attack", "attack")
        }
        false => note.how_to_type(KEEP_STILL),
    }
}
