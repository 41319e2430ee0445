//! Items changing hands, objects being worked, and the ways that open and shut.

use super::follow_ups;
use crate::content::format::ObjectType;
use crate::game::event::{Finds, Handling, Pile, Ways};
use crate::game::present::phrases::{self, authored, clause, handle, the, the_piles};
use crate::game::present::reasons::object_state;
use crate::game::present::screens::room;
use crate::game::present::teller::Teller;
use crate::game::query::{Here, objects, things};
use crate::game::view::{Choice, Note, Tone, View};
use crate::rules::character::CharacterId;
use crate::rules::text::list;
use crate::world::{Effect, Flag, ObjectId, Thing, World};

pub fn tell(tell: &mut Teller, event: &Handling) {
    let (here, nothing) = (tell.here, Note::default());
    match *event {
        Handling::Took { who, ref piles } => took(tell, who, piles),
        Handling::Dropped { who, ref piles } => {
            tell.deed(who, "drop", &the_piles(here, piles), nothing)
        }
        Handling::Gave { who, to, ref piles } => {
            tell.deed(
                who,
                "give",
                &format!("{} to {}", the_piles(here, piles), tell.name(to)),
                nothing,
            );
        }
        Handling::Consumed { who, item, health } => {
            tell.deed(who, "use", &the(here, item), follow_ups::health(here, health));
        }
        Handling::Read { who, object } => {
            tell.others(
                who,
                Note::plain(format!("{} reads {}.", tell.name(who), the(here, object))),
            );
        }
        Handling::Copied { who, object, minutes } => {
            let took = (minutes > 0).then(|| format!("It takes {minutes} minutes."));
            let rest = format!("{} into the journal", the(here, object));
            tell.deed(who, "copy", &rest, Note::plain(authored(&took)));
        }
        Handling::TookHold { who, object } => {
            let then =
                Note::default().narration(Tone::Plain, authored(&here.world[object].use_message));
            tell.deed(who, "take", &format!("hold of {}", the(here, object)), then);
            tell.advise(who, "It stays so until you `release` it or leave. To keep it so with nobody here, `wedge` it.");
        }
        Handling::LetGo { who, object } => {
            tell.deed(who, "let", &format!("go of {}", the(here, object)), nothing);
        }
        Handling::Worked { who, object } => {
            let verb = match here.world[object].r#type {
                ObjectType::Button => "press",
                ObjectType::Lever => "pull",
                _ => "open",
            };
            let with = here.world.key_of(object).map(|key| format!(" with {}", the(here, key)));
            worked(tell, who, object, (verb, authored(&with)), nothing);
        }
        Handling::Wedged { who, object, minutes, ref noise } => {
            let took = (minutes > 0).then(|| format!("It takes {minutes} minutes of hammering."));
            let took = Note::plain(authored(&took));
            worked(
                tell,
                who,
                object,
                ("wedge", " in place"),
                follow_ups::noise(here, took, noise.as_ref()),
            );
        }
        Handling::PressedAgain { who, object } => {
            tell.deed(who, "press", &the(here, object), Note::plain("Nothing more happens."));
        }
        Handling::Searched { who, ref finds } => {
            tell.deed(who, "search", "the room", found(here, finds))
        }
        Handling::Appeared { ref piles } => {
            let names: Vec<_> = piles.iter().map(|&pile| phrases::pile(here, pile)).collect();
            let note =
                Note::new(Tone::Good, format!("There for the taking: {}.", list(&names, "and")));
            tell.room(note.how_to_type("`take all` picks it up.").choice("Take all", "take all"));
        }
        Handling::WaysChanged(ref ways) => {
            if ways.is_newly_lit {
                for who in here.players().map(|it| it.id()) {
                    tell.one(
                        who,
                        View::Room(Box::new(room::view(here, who, &mut Default::default()))),
                    );
                }
            }
            tell.room(ways_changed(here, ways));
        }
    }
}

fn took(tell: &mut Teller, who: CharacterId, piles: &[Pile]) {
    let (here, mut then) = (tell.here, Note::default());
    for &(key, _) in piles.iter().filter(|&&(item, _)| objects::is_key(here.world, item)) {
        let news = format!("{} in the party pack, for anyone to use.", clause(here, key, "are"));
        tell.elsewhere(Note::new(
            Tone::Good,
            format!("{} has found something. {news}", tell.name(who)),
        ));
        then = then.line(Tone::Good, news);
    }
    tell.deed(who, "take", &the_piles(here, piles), then);
}

/// The verb, and what follows the object's name.
fn worked(
    tell: &mut Teller,
    who: CharacterId,
    id: ObjectId,
    (verb, after): (&str, &str),
    also: Note,
) {
    let (here, object) = (tell.here, &tell.here.world[id]);
    let mut then = Note::default().narration(Tone::Plain, authored(&object.use_message));
    then.lines.extend(also.lines);
    if object.r#type == ObjectType::Container
        && here.world.consequences(Flag::Worked(id)).count() == 0
    {
        then = then.line(Tone::Plain, "It is empty.");
    }
    let then = effects(tell, Flag::Worked(id), then);
    tell.deed(who, verb, &format!("{}{after}", the(here, id)), then);
    let news =
        object_state(here, id).map(|state| format!("{} now {state}.", clause(here, id, "are")));
    tell.nearby(here.world.rooms_of(Thing::Object(id)), Note::plain(authored(&news)));
}

/// Adds all that follows from `cause` to `note`.
pub fn effects(tell: &mut Teller, cause: Flag, note: Note) -> Note {
    pack_news(tell.here.world, cause, &[], messages(tell, cause, note))
}

/// Adds what `cause` has to tell to `note`, and sends it to the rooms where it happens.
pub fn messages(tell: &mut Teller, cause: Flag, note: Note) -> Note {
    let world = tell.here.world;
    world.consequences(cause).filter_map(Effect::news).fold(note, |note, (text, beside)| {
        tell.nearby(beside.into_iter().flat_map(|thing| world.rooms_of(thing)), Note::plain(text));
        note.line(Tone::Plain, text)
    })
}

/// Adds what `cause` takes from the party pack and puts in it, but for what is `old` news.
pub fn pack_news(world: &World, cause: Flag, old: &[Flag], note: Note) -> Note {
    let line = |wanted: fn(Flag) -> bool, opening: &str| {
        let flags = world
            .consequences(cause)
            .filter_map(|it| if let Effect::Set(flag) = it { Some(*flag) } else { None });
        let names: Vec<_> = flags
            .filter(|&it| wanted(it) && !old.contains(&it))
            .map(|it| world.dungeon.the(world.name(it.subject())))
            .collect();
        (!names.is_empty()).then(|| format!("{opening} {}.", list(&names, "and")))
    };
    note.line(Tone::Plain, authored(&line(|it| matches!(it, Flag::UsedUp(_)), "Used up:")))
        .line(Tone::Good, authored(&line(|it| matches!(it, Flag::Has(_)), "The party pack gains")))
}

fn found(here: Here, Finds { approaches, traps, objects, missed }: &Finds) -> Note {
    let mut note = follow_ups::all(here, Note::default(), approaches);
    for &id in traps {
        let (trap, typed) = (&here.world[id], handle(here, id));
        let news = format!("A trap: {}. You can `disarm {typed}`.", trap.name);
        note = note.line(Tone::Warning, news).line(Tone::Plain, &trap.description);
    }
    for secret in objects.iter().map(|&id| &here.world[id]) {
        note = note
            .line(Tone::Good, format!("Found: {}.", secret.name))
            .line(Tone::Plain, things::description_of(here, Thing::Object(here.world.id(secret))));
    }
    if *missed {
        note.line(
            Tone::Hint,
            "Something here is still not as it seems. Another `search` will be easier.",
        )
    } else if note.lines.is_empty() {
        Note::plain("Nothing here is hidden from a search.")
    } else {
        note
    }
}

fn ways_changed(here: Here, Ways { opened, shut, unlocked, locked, .. }: &Ways) -> Note {
    let mut note = Note::default();
    if !opened.is_empty() {
        let (noun, verb) = if opened.len() == 1 { ("way", "is") } else { ("ways", "are") };
        note = note.line(
            Tone::Good,
            format!("The {noun} {} {verb} open.", phrases::commands(opened, "and")),
        );
        note.choices =
            opened.iter().map(|way| Choice::new(format!("Go {way}"), way.name())).collect();
    }
    for way in shut {
        note = note.line(Tone::Warning, format!("The way {way} shuts again."));
    }
    for &puzzle in unlocked {
        note = note.line(Tone::Good, format!("{} no longer locked.", clause(here, puzzle, "are")));
    }
    for &puzzle in locked {
        note = note.line(Tone::Warning, format!("{} again.", clause(here, puzzle, "lock")));
    }
    note
}
