//! What a close look at one thing shows.

use super::{ladder, prompts, puzzle, room, things};
use crate::game::event::Job;
use crate::game::present::authored::media;
use crate::game::present::phrases::{self, FIGHT_OR_FLEE, authored, handle};
use crate::game::present::reasons::{is_named_when_shutting, object_state};
use crate::game::query::objects::{self, COPY_MINUTES};
use crate::game::query::things::description_of;
use crate::game::query::{Here, crews, ways};
use crate::game::state::Target;
use crate::game::view::{Choice, MultiPartView, Note, PuzzleView, Tone, View};
use crate::mechanisms::Board;
use crate::rules::character::CharacterId;
use crate::world::{ApproachId, ObjectId, Thing};

fn titled(name: &str, text: impl Into<String>) -> Note {
    Note::new(Tone::Heading, name).line(Tone::Plain, text)
}

pub fn view(here: Here, who: CharacterId, target: &Target) -> Option<View> {
    let (world, typed) = (here.world, || handle(here, target.clone()));
    let note = match *target {
        Target::Puzzle(id)
        | Target::Part(id, _)
        | Target::Approach(ApproachId { puzzle: id, .. }) => {
            return Some(View::Puzzle(Box::new(puzzle::view(here, who, id))));
        }
        Target::Trial => return Some(View::Puzzle(Box::new(ladder::trial(here, who)?))),
        Target::Object(id) => object(here, who, id),
        Target::FarGate(id) => {
            let advice =
                format!("From this side you can simply `open {}` for the others.", typed());
            titled(&world[id].def.name, advice)
        }
        Target::MultiPart(id) => multi_part(puzzle::multi_part(here, id)),
        Target::Detail(index) => Note::plain(&here.room.details[index]),
        Target::Item(id) => {
            let pack = "It belongs in the party pack, where anyone can use it from anywhere.";
            let (item, is_had) = (&world[id], here.progress().is_in_pack(world.written(id)));
            let is_obvious = is_had && here.is_plain();
            let note = titled(&item.name, description_of(here, Thing::Item(id)))
                .line(Tone::Speech, authored(&item.text))
                .line(
                    Tone::Hint,
                    if objects::is_key(world, id) && !is_obvious { pack } else { "" },
                );
            let choices = if is_had { prompts::with(here, id) } else { Vec::new() };
            Note { choices: choices.clone(), ..note.line(Tone::Hint, authored(&to_try(&choices))) }
                .with_media(media(here.tuning, &item.image, &item.sound))
        }
        Target::Trap(id) => titled(&world[id].name, &world[id].description)
            .line(Tone::Hint, format!("It is armed. You can `disarm {}`.", typed())),
        Target::Hazard(id) => titled(&world[id].name, &world[id].description)
            .line(Tone::Warning, "It hurts those who linger here."),
        Target::Warden => {
            let text = "It strikes at whoever walks in or out, and each turn at whoever has raised the alert with noise. It ignores those who keep still.";
            titled(world.dungeon.warden_name(), text).line(Tone::Hint, FIGHT_OR_FLEE)
        }
        Target::SideWay(to) => {
            Note::plain(format!("It leads to {}. Type `enter way` to take it.", world[to].name))
        }
        Target::Room(_) => return None,
        Target::Exit(direction) => {
            let (_, to) = ways::exits(here, here.id).find(|&(way, _)| way == direction)?;
            let exit = room::exit(here, direction, to);
            let beyond = exit.leads_to.as_deref().unwrap_or("somewhere that nobody has been");
            let is_named = ways::barrier(here, here.id, direction)
                .is_some_and(|it| is_named_when_shutting(here, it));
            let by =
                exit.shut_by.map(|name| if is_named { world.dungeon.the(&name) } else { name });
            let shut = by.map(|by| format!(" It is shut by {by}."));
            Note::plain(format!("The way {direction} leads to {beyond}.{}", authored(&shut)))
        }
        Target::Person(other) => {
            let other = here.find_player(other)?;
            if here.is_plain() {
                return Some(titled(other.name(), "One of your party.").into());
            }
            let (build, skill) = (other.character.build, other.character.specialisation);
            let (hp, most) = (other.member.hp, other.character.max_hp());
            titled(other.name(), format!("A {build} and {skill}, with {hp} of {most} HP."))
        }
    };
    Some(note.into())
}

/// What a friend who is shown it reads: its words, and no advice on what to do with it here.
pub fn passed_on(here: Here, who: CharacterId, target: &Target) -> Note {
    let mut note = match view(here, who, target) {
        Some(View::Note(note)) => note,
        Some(View::Puzzle(puzzle)) => {
            let question =
                if let Some(Board::Riddle(it)) = &puzzle.board { &it.question } else { "" };
            Note::plain(&puzzle.description).speech(question).with_media(puzzle.media.clone())
        }
        _ => Note::default(),
    };
    note.lines.retain(|line| !matches!(line.tone, Tone::Heading | Tone::Hint));
    note
}

fn object(here: Here, who: CharacterId, id: ObjectId) -> Note {
    let (dungeon, object) = (&here.world.dungeon, &here.world[id]);
    let mut note = titled(&object.name, description_of(here, Thing::Object(id)));
    if here.has_light() {
        note = note.line(Tone::Speech, authored(&object.text)).with_media(media(
            here.tuning,
            &object.image,
            &object.sound,
        ));
    } else if object.text.is_some() {
        note = note.line(Tone::Plain, "It is too dark to read.");
    }
    if let Some(puzzle) =
        object.split_clue_for.as_ref().filter(|it| !here.progress().is_solved(dungeon, it))
    {
        let (controls, typed) = (dungeon.the(dungeon.puzzle_name(puzzle)), handle(here, id));
        let cost = if here.is_plain() {
            String::new()
        } else {
            format!(", at {COPY_MINUTES} minutes on the delve clock")
        };
        let advice = format!(
            "From here you can follow each move made at {controls}, and guide a friend with `party TEXT`. \
             Alone, `copy {typed}` puts it in the journal{cost}."
        );
        note = note.line(Tone::Hint, advice);
    }
    let choices = things::object_actions(here, who, id);

    let state = object_state(here, id).map(|state| format!("It is {state}."));
    let advice = state.into_iter().chain(to_try(&choices));
    Note { choices, ..note.line(Tone::Hint, advice.collect::<Vec<_>>().join(" ")) }
}

/// The commands that need no more words.
fn to_try(choices: &[Choice]) -> Option<String> {
    let commands: Vec<_> =
        choices.iter().filter(|it| it.form.is_none()).map(|it| &it.command).collect();
    (!commands.is_empty()).then(|| format!("Try {}.", phrases::commands(commands, "or")))
}

fn multi_part(MultiPartView { name, description, ordered, parts }: MultiPartView) -> Note {
    let done = parts.iter().filter(|part| part.solved).count();
    let order = if ordered { ", in this order" } else { "" };
    let note = titled(&name, description)
        .line(Tone::Plain, format!("{done}/{} parts solved{order}:", parts.len()));
    parts.iter().fold(note, |note, part| {
        let (tone, state) =
            if part.solved { (Tone::Good, "solved") } else { (Tone::Plain, "unsolved") };
        let room = part.room.as_deref().unwrap_or("not found yet");
        note.line(tone, format!("{} ({room}): {state}.", part.name))
    })
}

/// What a player's crew is working on.
pub fn station(here: Here, who: CharacterId) -> Option<PuzzleView> {
    match crews::job(here, crews::of(here, who)?)? {
        Job::Puzzle(id) => Some(puzzle::view(here, who, id)),
        Job::Trial(_) => ladder::trial(here, who),
    }
}
