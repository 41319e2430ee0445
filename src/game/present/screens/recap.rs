//! What the party has done: the recap and the ending.

use super::journal::{credit, open_puzzles};
use super::prompts;
use crate::game::present::authored::{for_ending, media};
use crate::game::query::{Here, company, interactions, puzzles};
use crate::game::state::{Solve, Way};
use crate::game::view::{Band, Choice, Credit, EndingView, Note, Tone};
use crate::rules::character::CharacterId;
use crate::rules::text::{count, duration, list};

const PAUSED: &str = "The delve is paused.";

const MISSED_SHOWN: usize = 5;
const OPEN_SHOWN: usize = 4;

/// A few lines for someone who has just come in. It leaves out the name of their own room, which
/// scripts wait for as the end of logging in.
pub fn recap(here: Here, who: CharacterId) -> Note {
    let solves = here.progress().history();
    let puzzles =
        solves.iter().filter(|it| here.world.dungeon.puzzles.contains_key(&it.puzzle)).count();
    let (rooms, solved) =
        (count(here.ledger().visited.len() as u64, "room"), count(puzzles as u64, "puzzle"));
    let mut note = Note::plain(format!("So far the party has seen {rooms} and solved {solved}."));
    if let Some(latest) = solves.last() {
        note = note.line(Tone::Plain, format!("The latest was {}.", credit(here, latest)));
    }
    note = note.line(Tone::Plain, missed(here, who));
    let is_finished = here.shared().is_finished();
    if is_finished {
        note = note.line(Tone::Good, "The dungeon is complete, and `ending` shows how it ended.");
    }
    let mut open: Vec<_> = open_puzzles(here).map(|puzzle| puzzle.def.name.clone()).collect();
    if open.len() > OPEN_SHOWN {
        let more = open.drain(OPEN_SHOWN..).count();
        open.push(format!("{more} more"));
    }
    if !open.is_empty() && !is_finished {
        note = note.line(
            Tone::Plain,
            format!("Still open: {}. The `journal` has the clues.", list(&open, "and")),
        );
    }
    let band = Band::of(here.alert());
    if band > Band::Calm {
        note = note.line(Tone::Warning, format!("The delve is {}.", band.name()));
    }
    if here.ledger().is_paused() {
        note = note.line(Tone::Warning, PAUSED);
    }
    note = note.line(Tone::Warning, time_left(here));
    if prompts::held_secrets(here, who).next().is_some() {
        note = note.line(
            Tone::Hint,
            "You have been shown something that the others have not: see `secrets`.",
        );
    }
    if let Some(friend) = company::main_body(here, who).filter(|_| !is_finished) {
        let advice = format!("Type `regroup` to go straight to {}.", friend.name);
        note = note.line(Tone::Hint, advice).choice("Go to the party", "regroup");
    }
    note
}

/// `score`, in a dungeon that has none.
pub fn standing(here: Here, who: CharacterId) -> Note {
    let (name, dungeon) = (here.player(who).name(), &here.world.dungeon.header.name);
    let (solved, hints) = (
        count(here.progress().solved.len() as u64, "puzzle"),
        count(here.ledger().journal.hints_used(), "hint"),
    );
    Note::plain(format!(
        "You are {name}, in {dungeon}. The party has solved {solved}, with {hints}."
    ))
    .line(Tone::Warning, time_left(here))
    .line(Tone::Warning, if here.ledger().is_paused() { PAUSED } else { "" })
}

fn time_left(here: Here) -> String {
    let Some(left) = interactions::seconds_left(here) else { return String::new() };
    let span = duration(left.unsigned_abs(), "second");
    match interactions::has_clock_begun(here) {
        false => format!("The clock has not started. You will have {span}."),
        true if here.ledger().happenings.is_overtime => {
            format!("The time ran out. You are {span} into overtime.")
        }
        true => format!("Time left: {span}."),
    }
}

/// What they may have missed being solved, but for the latest, which the recap names anyway.
fn missed(here: Here, who: CharacterId) -> String {
    let since = here.player(who).away_since.unwrap_or(u64::MAX);
    let (progress, mut solves) = (here.progress(), here.progress().history());
    solves.pop();
    solves.retain(|it| it.solver != who && progress.solved[&it.puzzle].0.1 >= since);
    let mut told: Vec<_> =
        solves.iter().rev().take(MISSED_SHOWN).map(|it| credit(here, it)).collect();
    match solves.len() - told.len() {
        _ if told.is_empty() => return String::new(),
        0 => {}
        more => told.push(format!("and {more} more")),
    }
    format!("Before that came {}.", told.join("; "))
}

pub fn ending(here: Here) -> Option<Box<EndingView>> {
    let (finisher, seconds) = here.progress().finished.clone()?;
    let (dungeon, ledger) = (&here.world.dungeon, here.ledger());
    let (mut solved, mut gone_round) = (0, 0);
    let credit = |solve @ Solve { puzzle: id, way, .. }: &Solve| {
        let puzzle = dungeon.puzzles.get(id)?.def.name.clone();
        let (how, tally) = match way {
            Way::Skipped => ("skipped", &mut 0),
            Way::Opened => ("opened", &mut solved),
            _ if puzzles::went_round(here.world, id, way) => ("gone round", &mut gone_round),
            _ => ("solved", &mut solved),
        };
        *tally += 1;
        Some(Credit { puzzle, by: solve.by(), how: how.to_owned() })
    };
    let credits = here.progress().history().into_iter().filter_map(credit).collect();
    let other = here.progress().ending.and_then(|nth| dungeon.header.endings.get(nth));
    let story = other.map(|it| &it.text).or(dungeon.header.ending.as_ref());
    Some(Box::new(EndingView {
        dungeon: dungeon.header.name.clone(),
        story: story.map(|it| for_ending(here, &finisher, it)),
        title: other.and_then(|it| it.name.clone()),
        media: other.map(|it| media(here.tuning, &it.image, &it.sound)).unwrap_or_default(),
        overtime: ledger.happenings.is_overtime,
        plain: here.is_plain(),
        finisher,
        seconds: seconds.saturating_sub(
            (ledger.clock_began(here.world).unwrap_or(0) as f64 * here.tuning.turn_seconds) as u32,
        ),
        clock: ledger.minutes,
        peak_alert: ledger.alert.peak(),
        hints_used: ledger.journal.hints_used(),
        solved,
        gone_round,
        credits,
        offers: offers(here),
    }))
}

/// What to play next, of what this server has.
fn offers(here: Here) -> Vec<Choice> {
    let own = here.world.dungeon.header.offers.iter().filter(|it| here.tuning.offers(&it.command));
    let mut offers: Vec<_> = own.map(|it| Choice::new(&it.text, &it.command)).collect();
    if offers.is_empty() && here.is_plain() {
        offers.push(Choice::new("Choose another game.", "dungeons"));
    } else if offers.is_empty() {
        offers.push(Choice::new("Choose another dungeon.", "dungeons"));
        offers.extend(
            here.tuning.offers("daily").then(|| Choice::new("Try today's dungeon.", "daily")),
        );
    }
    offers
}
