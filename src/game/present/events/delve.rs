//! What the coordinator tells the whole delve.

use super::{handling, staging};
use crate::game::event::DelveEvent;
use crate::game::present::authored::{Cast, online};
use crate::game::present::phrases::{authored, the_hunter};
use crate::game::state::{Named, Shared, Tuning};
use crate::game::view::{Audience, Band, Cue, Lasting, Message, Note, Shown, Tone};
use crate::rules::text::{capitalise, count};
use crate::world::{Effect, Flag, InteractionId, World};

pub fn tell(world: &World, tuning: &Tuning, shared: &Shared, event: &DelveEvent) -> Vec<Message> {
    let message = |to, name, mut note: Note| {
        Cast { name, party: &|| online(shared) }.fill_note(&mut note);
        (!note.lines.is_empty() || !note.media.is_empty())
            .then(|| Message { to, view: Shown::new(note) })
    };
    let header = &world.dungeon.header;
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
            effects(world, Flag::Completed(id), note)
        }
        DelveEvent::BandChanged { from, level, ref lurer } => {
            band(world, from, level, lurer.as_deref())
        }
        DelveEvent::Happened(id) => scene(world, tuning, id, &world[id].text),
        DelveEvent::SeatGivenUp(ref name) => Note::plain(format!("{name} leaves the delve.")),
        DelveEvent::ClockStarted => {
            let limit = count(header.time_limit_minutes.unwrap_or(0), "minute");
            Note::default()
                .tag(Tone::Warning, "CLOCK STARTED", format!("You have {limit}."))
                .cue(Cue::Alert)
        }
        DelveEvent::TimeLeft { minutes } => Note::default()
            .tag(Tone::Warning, "TIME", format!("{} left.", count(minutes, "minute")))
            .cue(Cue::Alert),
        DelveEvent::TimeRanOut => Note::default()
            .tag(Tone::Bad, "TIME UP", "")
            .line(Tone::Plain, authored(&header.losing_ending))
            .line(Tone::Hint, "Nothing is lost: you can play on in overtime, and still finish.")
            .cue(Cue::PuzzleFumbled)
            .lasting(Lasting::Overtime),
        DelveEvent::Entrusted { id, ref to, ref from } => {
            let (own, others) = entrusted(world, tuning, id, to, from.as_ref());
            let own = message(Audience::One(to.id), Some(&to.name), own);
            return own.into_iter().chain(message(Audience::AllBut(to.id), None, others)).collect();
        }
    };
    Vec::from_iter(message(Audience::All, None, note))
}

/// An interaction that nobody typed, as the whole delve is told it.
pub fn scene(world: &World, tuning: &Tuning, id: InteractionId, text: &str) -> Note {
    let note = (!world[id].is_secret()).then(|| staging::words(tuning, &world[id], text));
    effects(world, Flag::Done(id), note.unwrap_or_default()).cue(Cue::SolutionRevealed)
}

fn effects(world: &World, cause: Flag, note: Note) -> Note {
    let news = world.consequences(cause).filter_map(Effect::news);
    handling::pack_news(
        world,
        cause,
        &[],
        news.fold(note, |note, (text, _)| note.line(Tone::Plain, text)),
    )
}

/// What its new holder is told, and what the others are.
fn entrusted(
    world: &World,
    tuning: &Tuning,
    id: InteractionId,
    to: &Named,
    from: Option<&Named>,
) -> (Note, Note) {
    let name = &to.name;
    let (why, news) = match from.map(|from| &from.name) {
        Some(from) => (
            format!("{from} cannot tell this now, so it passes to you."),
            format!("{from}'s secret passes to {name}."),
        ),
        None => (
            "Only you are shown this.".to_owned(),
            format!("{name} is shown something that you are not. Ask them."),
        ),
    };
    let (mut own, secret) = (
        Note::default().tag(Tone::Hint, "SECRET", why),
        staging::words(tuning, &world[id], &world[id].text),
    );
    own.lines.extend(secret.lines);
    let own = own.with_media(secret.media).how_to_type("`secrets` shows it again.");
    let own = own.choice("Read it", "secrets").lasting(Lasting::Secret);
    (own.cue(Cue::SolutionRevealed), Note::new(Tone::Hint, news))
}

fn band(World { dungeon, .. }: &World, from: Band, level: u32, lurer: Option<&str>) -> Note {
    let (warden, has_patrols) = (the_hunter(dungeon), !dungeon.patrols.is_empty());
    let band = Band::of(level);
    let news = match (band, band > from) {
        (Band::Calm, _) => if has_patrols {
            "The halls fall quiet, but for the usual rounds."
        } else {
            "The halls fall quiet, and nothing walks them."
        }
        .to_owned(),
        (Band::Suspicious, true) => {
            let noise = lurer.map_or("the noise".to_owned(), |name| format!("{name}'s racket"));
            let besides = if has_patrols { " It is not one that walks the rounds." } else { "" };
            format!("Somewhere {warden} stirs, and walks toward {noise}.{besides}")
        }
        (Band::Suspicious, false) => capitalise(&format!(
            "{warden} stops hunting, but still strikes at anyone who passes it."
        )),
        (Band::Alerted, true) => {
            let prey = lurer.unwrap_or("you");
            capitalise(&format!("{warden} is hunting {prey}. No warden enters a sanctuary."))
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
