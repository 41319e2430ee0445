//! Rolls, how tries end, and repairs.

use super::follow_ups;
use crate::content::format::Archetype;
use crate::game::event::{Interruption, Roll, Rolling};
use crate::game::present::phrases::{self, authored, foe_clause, handle, the};
use crate::game::present::reasons::means;
use crate::game::present::teller::Teller;
use crate::game::query::{approaches, puzzles};
use crate::game::view::{Cue, Note, PuzzleEvent, RollView, Tone, View};
use crate::rules::character::CharacterId;
use crate::rules::grammar::of_another;
use crate::rules::odds::{RollResult, successes};
use crate::rules::text::count;
use crate::world::ApproachId;

pub fn tell(tell: &mut Teller, event: &Rolling) {
    let here = tell.here;
    match *event {
        Rolling::Assisted { who, friend, helpers } => {
            let (name, noun) = (tell.name(friend), if helpers == 1 { "die" } else { "dice" });
            let then = format!("{name} rolls {helpers} {noun} more until the try ends.");
            let open = puzzles::unsolved(here).into_iter();
            let mut ways = open.flat_map(|puzzle| approaches::visible(here, friend, puzzle));
            let limit = match helpers > 1 && ways.any(|id| approaches::goes_round(here, id)) {
                true => "Only one helper's die counts on a way round a mechanism.",
                false => "",
            };
            tell.deed(who, "assist", name, Note::new(Tone::Good, then).line(Tone::Hint, limit));
        }
        Rolling::MenuClosed { who, puzzle } => {
            tell.one(who, Note::plain(format!("You step back from {}.", the(here, puzzle))));
        }
        Rolling::Rolled(ref roll) => rolled(tell, roll),
        Rolling::Ended { who, approach, result } => ended(tell, who, approach, result),
        Rolling::Tallied { approach, result, kept, ends, ref then } => {
            let note = match (result, ends) {
                (RollResult::Failure, _) => Note::new(
                    Tone::Bad,
                    format!("The try is over. The tally keeps {kept} for the next."),
                ),
                (RollResult::Continuing, Some(ends)) => {
                    let left = phrases::turns(here, ends.saturating_sub(here.now.turn));
                    Note::new(Tone::Warning, format!("Hurry: {left} left."))
                }
                _ => Note::default(),
            };
            let ((puzzle, solution), success) =
                (follow_ups::ids(here, approach), result == RollResult::Success);
            let attempted =
                PuzzleEvent::PuzzleAttempted { puzzle, solution: Some(solution), success };
            tell.room(follow_ups::all(here, note, then).event(attempted));
        }
        Rolling::MayRetry { who, seconds, goes_on } => {
            let when = seconds.map(|seconds| format!(" in {}", count(seconds, "second")));
            let advice = format!(
                "Type `retry` to roll again{}, or `back` for the other ways.",
                authored(&when)
            );
            // A wait is news, and no control shows it.
            let note = match seconds {
                Some(_) => Note::new(Tone::Hint, advice),
                None => Note::default().how_to_type(advice),
            };
            let note =
                note.how_to_type(if goes_on { "`persist` rolls on to the end." } else { "" });
            tell.one(who, note.choice("Roll again", "retry").choice("Other ways", "back"));
        }
        Rolling::CannotRetry { who } => {
            let note = Note::new(Tone::Hint, "That way cannot be tried again as things stand.");
            tell.one(
                who,
                note.how_to_type("`back` shows the other ways.").choice("Other ways", "back"),
            );
        }
        Rolling::Persisting { who, approach } => {
            let note = Note::plain(format!("You keep at {}.", here.world[approach].name));
            tell.one(who, note.how_to_type("`back` stops.").choice("Stop", "back"));
        }
        Rolling::Unsafe { who, foe } => {
            let news = format!(
                "{} here, so it is not safe to keep rolling.",
                foe_clause(here, foe, "are")
            );
            let note =
                Note::new(Tone::Warning, news).how_to_type("`retry` rolls once all the same.");
            tell.one(who, note.choice("Roll once", "retry"));
        }
        Rolling::Desisted { who, why } => {
            let why = match why {
                Interruption::Chosen => return tell.one(who, Note::plain("You stop rolling.")),
                Interruption::Danger => "it is not safe to go on",
                Interruption::LowHp => "you are badly hurt",
                Interruption::Paused => "the delve is paused",
            };
            let note = Note::new(Tone::Warning, format!("You stop rolling: {why}."));
            let note = note.how_to_type("`persist` takes it up again.");
            tell.one(who, note.choice("Go on", "persist").cue(Cue::Alert));
        }
        Rolling::Learnt(ref learnt) => tell.room(follow_ups::all(here, Note::default(), learnt)),
        Rolling::Bypassed { who, puzzle } => {
            tell.deed(who, "get", &format!("past {}", the(here, puzzle)), Note::default());
            let typed = handle(here, puzzle);
            tell.advise(who, format!("From the far side, `open {typed}` lets everyone through."));
        }
        Rolling::SideWayOpened { to } => {
            let news =
                format!("A side way leads to {}. Anyone can `enter way`.", here.world[to].name);
            tell.room(Note::new(Tone::Good, news).choice("Take the side way", "enter way"));
        }
        Rolling::TimedOut { approach, ref noise } => {
            let news =
                format!("Time runs out on {}, and the tally is lost.", here.world[approach].name);
            tell.room(follow_ups::noise(here, Note::new(Tone::Bad, news), noise.as_ref()));
        }
        Rolling::Repaired { who, puzzle, with, ref then } => {
            let rest = format!("{} {}", the(here, puzzle), means(here, with));
            tell.deed(who, "repair", &rest, follow_ups::all(here, Note::default(), then));
        }
        Rolling::Insulated { who, puzzle, with } => {
            let rest = format!("{} {}", the(here, puzzle), means(here, with));
            tell.deed(who, "insulate", &rest, Note::new(Tone::Good, "The sparks die."));
        }
    }
}

fn rolled(tell: &mut Teller, roll: &Roll) {
    let (puzzle, approach) = tell.here.world.approach(roll.approach);
    let view = RollView {
        roller: tell.name(roll.who).to_owned(),
        own: false,
        puzzle: puzzle.def.id.clone(),
        puzzle_name: puzzle.def.name.clone(),
        approach: approach.name.clone(),
        attribute: approach.attribute(&tell.here.player(roll.who).character),
        helpers: roll.helpers.iter().map(|&helper| tell.name(helper).to_owned()).collect(),
        faces: roll.faces.clone(),
        successes: successes(&roll.faces),
        progress: roll.progress,
        target: roll.target,
        destruction: approach.archetype == Archetype::Destruction,
        rolls_left: roll.rolls_left,
        result: roll.result,
    };
    tell.one(roll.who, View::Roll(Box::new(RollView { own: true, ..view.clone() })));
    tell.watchers(&[], || View::Roll(Box::new(view.clone())));
    tell.others(roll.who, View::Roll(Box::new(view)));
}

fn ended(tell: &mut Teller, who: CharacterId, id: ApproachId, result: RollResult) {
    let approach = &tell.here.world[id];
    let (tone, story) = match result {
        RollResult::Continuing => return,
        RollResult::Success => (Tone::Good, approach.success_narrative.as_ref()),
        RollResult::Failure => (Tone::Plain, approach.failure_narrative.as_ref()),
        RollResult::Fumble => {
            let news =
                format!("{} fumbles {}, and the tally is lost.", tell.name(who), approach.name);
            let (puzzle, solution) = follow_ups::ids(tell.here, id);
            let note = Note::default().tag(Tone::Bad, "FUMBLE", news).cue(Cue::PuzzleFumbled);
            tell.room(note.event(PuzzleEvent::PuzzleFumbled { puzzle, solution }));
            (
                Tone::Plain,
                approach.fumble_consequence.as_ref().or(approach.failure_narrative.as_ref()),
            )
        }
    };
    let Some(story) = story else { return };
    tell.one(who, Note::new(tone, story));
    tell.others(who, Note::new(tone, of_another(story)));
}
