//! Work on puzzles: keepers, boards, hints, solves and what they pay.

use super::{follow_ups, handling, moves};
use crate::content::format::Consequence;
use crate::game::event::{Loot, Solving};
use crate::game::present::phrases::{self, authored, clause, handle, subject, the, with_attempts};
use crate::game::present::teller::{Teller, for_onlooker};
use crate::game::query::puzzles;
use crate::game::state::{Solve, Way};
use crate::game::view::{BoardUpdate, Cue, Note, PuzzleEvent, Tone, View};
use crate::rules::character::CharacterId;
use crate::rules::text::{count, list};
use crate::world::{Flag, PuzzleId};

pub fn tell(tell: &mut Teller, event: &Solving) {
    let here = tell.here;
    match *event {
        Solving::Began { who, puzzle } => {
            tell.deed(who, "set", &format!("to work on {}", the(here, puzzle)), Note::default());
        }
        Solving::Asked { who, keeper } => asked(tell, who, keeper),
        Solving::Moved { who, puzzle, ref outcome, ref toll } => {
            moves::tell(tell, who, puzzle, outcome, toll.as_ref());
        }
        Solving::LashedBack(ref then) => tell.room(follow_ups::all(here, Note::default(), then)),
        Solving::BoardChanged { puzzle, ref bounced } => {
            let Some((mechanism, state)) = puzzles::mechanism(here, puzzle) else { return };
            for (viewer, audience) in tell.viewers(puzzle, None) {
                let board = mechanism.view(state, viewer, here.now.turn);
                let update = BoardUpdate::new(here.world.written(puzzle), board, bounced);
                tell.send(audience, View::Board(update));
            }
        }
        Solving::Reacted { puzzle, ref change, ref then } => {
            let Some(mechanism) = &here.world[puzzle].mechanism else { return };
            for (viewer, audience) in tell.viewers(puzzle, None) {
                let lines = mechanism.word_change(change, viewer).into_iter();
                let note = lines.fold(Note::default(), |note, line| note.line(Tone::Warning, line));
                tell.send(audience, follow_ups::all(here, note, then));
            }
        }
        Solving::Studied { who, puzzle, check, ref then } => {
            let mut note = Note::plain(check.map(follow_ups::check).unwrap_or_default());
            if check.is_some_and(|check| !check.passed()) {
                note = note.line(
                    Tone::Bad,
                    "Nothing comes of it. The next try, a turn from now, is 1 easier.",
                );
            }
            tell.deed(who, "study", &the(here, puzzle), follow_ups::all(here, note, then));
            if !then.is_empty() {
                tell.watchers(&[], || follow_ups::all(here, Note::default(), then));
            }
        }
        Solving::Reset { who, puzzle } => {
            let then = with_attempts(Note::default(), puzzles::attempts(here, puzzle));
            tell.deed(who, "reset", &the(here, puzzle), then);
        }
        Solving::Recovered { puzzle, attempts } => {
            let news = match puzzles::consequence(&here.world[puzzle]) {
                None => clause(here, puzzle, "reset"),
                Some(Consequence::BecomeHostile) => {
                    clause(here, puzzle, "grow") + " calm, and will listen again"
                }
                Some(Consequence::Disappear) => clause(here, puzzle, "return"),
                Some(Consequence::Reset | Consequence::ApplyPenalty) => {
                    subject(here, puzzle) + " will listen again"
                }
            };
            let note = Note::new(Tone::Good, news + ".");
            tell.room(with_attempts(note, attempts));
        }
        Solving::Solved { who, puzzle, ref way, legend } => solved(tell, who, puzzle, way, legend),
        Solving::Looted(ref loot) => looted(tell, loot),
        Solving::Paid { who, ref for_solving, legend, milestone } => {
            let name = here.world.dungeon.puzzle_name(for_solving);
            let mut note = Note::default().tag(Tone::Good, format!("+{legend} Legend"), name);
            if milestone {
                note = note
                    .line(Tone::Good, "A milestone! Type `raise ATTRIBUTE` to spend the point.")
                    .choice("Raise an attribute", "score");
            }
            tell.one(who, note);
        }
    }
}

fn asked(tell: &mut Teller, who: CharacterId, id: PuzzleId) {
    let (here, puzzle) = (tell.here, &tell.here.world[id]);
    let Some(keeper) = &puzzle.keeper else { return };
    let says = Note::plain(clause(here, id, "say") + ":");
    if puzzles::is_solved(here, id) {
        let words = keeper.solved_message.as_deref().unwrap_or("I have nothing more to ask.");
        return tell.one(who, says.speech(words));
    }
    let question = puzzle.riddle().map_or("", |riddle| &riddle.question);
    let note = says.speech(authored(&keeper.greeting_message)).speech(question);
    let hint = (puzzles::hints_left(here, id) > 0)
        .then(|| format!(", or `hint {}` for help", handle(here, id)));
    let advice = format!("Type `answer TEXT`{}.", authored(&hint));
    let note = with_attempts(note, puzzles::attempts(here, id)).how_to_type(advice);
    tell.one(who, note.choice("Answer", "answer "));
    tell.others(who, Note::plain(format!("{} talks to {}.", tell.name(who), the(here, id))));
}

fn solved(tell: &mut Teller, who: CharacterId, id: PuzzleId, way: &Way, legend: u32) {
    let (here, puzzle) = (tell.here, &tell.here.world[id]);
    let (def, has_keeper) = (&puzzle.def, puzzle.keeper.is_some());
    if *way == Way::FarSide {
        tell.deed(who, "open", &format!("{} from the far side", the(here, id)), Note::default());
    }
    let answered = *way == Way::Mechanism && def.riddle_id.is_some();
    let how = match way {
        Way::Skipped => "skipped",
        Way::Opened => "opened",
        _ if puzzles::went_round(here.world, &def.id, way) => "gone round",
        _ if answered => "answered",
        _ => "solved",
    };
    let by = here.progress().solve_of(&def.id).map_or(tell.name(who).to_owned(), Solve::by);
    let credit = format!("{}, {how} by {by}.", def.name);
    let solution = if let Way::Approach(solution) = way { Some(solution.clone()) } else { None };
    let event = PuzzleEvent::PuzzleSolved { puzzle: def.id.clone(), solution, legend };
    let mut note = Note::default().cue(Cue::PuzzleSolved).event(event);
    if answered {
        note = note.tag(Tone::Good, "RIDDLE SOLVED", if has_keeper { &credit } else { "" });
    }
    if !(answered && has_keeper) {
        note = note.tag(Tone::Good, "PUZZLE SOLVED", &credit);
    }
    let is_own_work = here.progress().solve_of(&def.id).is_none_or(|it| it.crew.len() < 2);
    match way {
        Way::Mechanism if is_own_work && !has_keeper => {
            note = note.narration(Tone::Plain, authored(&def.solved_message))
        }
        Way::Mechanism | Way::Caused | Way::Opened => {
            note = note.line(Tone::Plain, authored(&def.solved_message))
        }
        Way::FarSide => tell.nearby(&puzzle.room, note.clone()),
        Way::Approach(_) | Way::Skipped => {}
    }
    let note = handling::effects(tell, Flag::Solved(id), note);
    let seen = for_onlooker(note.clone());
    if seen == note {
        tell.room(note);
    } else {
        tell.one(who, note);
        tell.others(who, seen);
    }
    // The room that announces what the host has opened is not where it is.
    let place = if *way == Way::Opened { String::new() } else { format!("{}: ", here.room.name) };
    tell.elsewhere(Note::new(Tone::Good, place + &credit));
}

fn looted(tell: &mut Teller, Loot { finder, piles, coins, keys, spoiled }: &Loot) {
    let here = tell.here;
    let gains = keys.iter().map(|&key| format!("The party pack gains {}.", the(here, key)));
    let note = gains.fold(Note::default(), |note, gain| note.line(Tone::Good, gain));
    let note = note
        .line(Tone::Bad, if *spoiled { "What it guarded lies ruined in the wreck." } else { "" });
    let mut own: Vec<_> = piles.iter().map(|&pile| phrases::pile(here, pile)).collect();
    own.extend((*coins > 0).then(|| count(*coins, "coin")));
    match finder.filter(|_| !own.is_empty()) {
        Some(who) => tell.deed(who, "receive", &list(&own, "and"), note),
        None => tell.room(note),
    }
}
