//! A move on a mechanism, as each viewer may hear of it.

use crate::content::format::Consequence;
use crate::game::event::{Spent, Toll};
use crate::game::present::phrases::{self, FIGHT_OR_FLEE, clause, the, with_attempts};
use crate::game::present::reasons;
use crate::game::present::teller::{Doing, Teller};
use crate::game::query::{Here, crews, puzzles};
use crate::game::view::{Cue, Note, PuzzleEvent, Tone};
use crate::mechanisms::{Detail, MoveOutcome, Sentence, Verdict, Viewer, Wording};
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

pub fn tell(
    tell: &mut Teller,
    who: CharacterId,
    id: PuzzleId,
    outcome: &MoveOutcome<Detail>,
    toll: Option<&Toll>,
) {
    let (here, puzzle, name) = (tell.here, &tell.here.world[id], tell.name(who));
    let Some(mechanism) = &puzzle.mechanism else { return };
    let success = outcome.verdict == Verdict::Solved;
    let word = |viewer| {
        let wording = mechanism.word(outcome, viewer);
        let then = result(outcome.verdict, &wording, puzzle.keeper.is_some());
        let then = toll.into_iter().fold(then, |then, toll| with_toll(here, then, name, id, toll));
        let puzzle = puzzle.def.id.clone();
        (
            viewer,
            wording,
            then.event(PuzzleEvent::PuzzleAttempted { puzzle, solution: None, success }),
        )
    };
    let own = word(crews::viewer(here, who, id));
    tell.one(who, deed(&own.1, &own.2).to_doer());
    let to_onlooker = |viewer| {
        let other = (viewer != own.0).then(|| word(viewer));
        let (_, wording, then) = other.as_ref().unwrap_or(&own);
        let has_words = wording.quote.is_some() || outcome.guess.is_some();
        match has_words && here.ledger().is_muted(who) {
            true => Doing { verb: "make", rest: "a guess", quote: None, then }.to_onlooker(name),
            false => deed(wording, then).to_onlooker(name),
        }
    };
    for (viewer, audience) in tell.viewers(id, Some(who)) {
        tell.send(audience, to_onlooker(viewer));
    }
    // Those at a split clue follow what happens at its controls.
    let watchers = here.progress().watchers.iter().filter(|(watched, _)| *watched == puzzle.def.id);
    let rooms: Vec<_> = watchers.map(|(_, room)| room).collect();
    let from_afar = || {
        let mut note = to_onlooker(Viewer::ANYONE);
        note.lines[0].text.insert_str(0, &format!("At {}: ", the(here, id)));
        note
    };
    tell.watchers(&rooms, from_afar);
    if !rooms.is_empty() {
        tell.nearby(rooms, from_afar());
    }
}

pub fn deed<'a>(wording: &'a Wording, then: &'a Note) -> Doing<'a> {
    Doing { verb: wording.deed.0, rest: &wording.deed.1, quote: wording.quote.as_deref(), then }
}

/// What a mechanism made of a move.
pub fn result(verdict: Verdict, wording: &Wording, has_keeper: bool) -> Note {
    let tone = match verdict {
        Verdict::Progress | Verdict::Solved => Tone::Good,
        Verdict::Setback | Verdict::Wrong => Tone::Bad,
        Verdict::Near => Tone::Hint,
    };
    let note = wording.lines.iter().fold(Note::default(), |note, line| match line {
        Sentence::Speech(line) if has_keeper => note.speech(line),
        Sentence::Speech(line) | Sentence::Narration(line) => note.narration(Tone::Plain, line),
    });
    let note = wording.tags.iter().fold(note, |note, tag| note.tag(tone, tag, ""));
    if matches!(verdict, Verdict::Setback | Verdict::Wrong) { note.cue(Cue::Blocked) } else { note }
}

fn with_toll(here: Here, note: Note, name: &str, puzzle: PuzzleId, toll: &Toll) -> Note {
    let note = with_attempts(note, toll.attempts);
    let failed = |note: Note, text| note.tag(Tone::Bad, "PUZZLE FAILED", text);
    match toll.spent {
        None => note,
        Some(Spent::ResetAtOnce) => failed(note, "It resets at once.".to_owned()),
        Some(Spent::Cursed { turns }) => {
            let (keeper, length) = (clause(here, puzzle, "curse"), phrases::turns(here, turns));
            let curse = format!("{keeper} {name}, who rolls one die fewer for {length}.");
            failed(note, curse + " The count begins again.")
        }
        Some(Spent::Failed(ref failure)) => {
            let is_hostile =
                puzzles::consequence(&here.world[puzzle]) == Some(Consequence::BecomeHostile);
            let advice = if is_hostile { FIGHT_OR_FLEE } else { "" };
            failed(note, reasons::failure(here, puzzle, failure)).how_to_type(advice)
        }
    }
}
