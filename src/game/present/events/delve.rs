//! What the coordinator tells the whole delve.

use crate::game::event::DelveEvent;
use crate::game::present::phrases::authored;
use crate::game::view::{Audience, Band, Cue, Message, Note, Shown, Tone};
use crate::world::{Effect, Flag, World};

pub fn tell(world: &World, event: &DelveEvent) -> Message {
    let note = match *event {
        DelveEvent::PartSolved { multi_part, done } => {
            let (name, parts) =
                (&world[multi_part].name, world[multi_part].component_puzzle_ids.len());
            Note::new(Tone::Good, format!("{name}: {done}/{parts} parts solved."))
        }
        DelveEvent::Completed(id) => {
            let note = Note::default()
                .tag(Tone::Good, "MULTI-PART PUZZLE COMPLETE", &world[id].name)
                .line(Tone::Plain, authored(&world[id].solved_message))
                .cue(Cue::PuzzleSolved);
            let news = world.consequences(Flag::Completed(id)).filter_map(Effect::news);
            news.fold(note, |note, (text, _)| note.line(Tone::Plain, text))
        }
        DelveEvent::BandChanged { from, level } => band(world.dungeon.warden_name(), from, level),
    };
    Message { to: Audience::All, view: Shown::new(note) }
}

fn band(warden: &str, from: Band, level: u32) -> Note {
    let band = Band::of(level);
    let news = match (band, band > from) {
        (Band::Calm, _) => "The halls fall quiet, and nothing walks them.".to_owned(),
        (Band::Suspicious, true) => {
            format!("Somewhere the {warden} stirs, and walks toward the noise.")
        }
        (Band::Suspicious, false) => {
            format!("The {warden} stops hunting, but still strikes at anyone it meets.")
        }
        (Band::Alerted, true) => {
            format!("The {warden} is hunting you. No warden enters a sanctuary.")
        }
        (Band::Alerted, false) => "The alarm stops, though one warden still hunts.".to_owned(),
        (Band::Alarmed, _) => {
            "An alarm howls through every hall. More wardens are coming.".to_owned()
        }
    };
    let text = format!("The delve is now {} (alert {level} of 10). {news}", band.name());
    match band > from {
        true => Note::new(Tone::Warning, text).cue(Cue::Alert),
        false => Note::new(Tone::Good, text),
    }
}
