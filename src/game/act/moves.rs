//! Setting to work on a mechanism, hearing a keeper out, and making a move.

use super::transaction::Transaction;
use super::{crew_stages, crews, effort, guesses, hints, menu, reactions, rulings, solving};
use crate::game::event::{Done, Solving, Topic};
use crate::game::query::puzzles;
use crate::game::state::{Target, Way};
use crate::mechanisms::{Move, Nudge, Verdict};
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

/// `solve`: begins work on a mechanism, or opens an obstacle's menu.
pub fn study(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) -> Done {
    if tx.world[puzzle].mechanism.is_none() {
        return menu::interact(tx, who, puzzle, None);
    }
    if tx.world[puzzle].is_for_a_crew() {
        return crews::join_at(tx, who, puzzle);
    }
    puzzles::check_open(tx.here(), puzzle)?;
    if !puzzles::has_failed(tx.here(), puzzle) {
        if !tx.here().puzzle_state(puzzle).begun {
            tx.puzzle(puzzle).begun = true;
            tx.emit(Solving::Began { who, puzzle });
        }
        reactions::nudge(tx, puzzle, Nudge::Studied);
    }
    tx.show(who, Topic::Thing(Target::Puzzle(puzzle)));
    Ok(())
}

pub fn ask(tx: &mut Transaction, who: CharacterId, keeper: PuzzleId) -> Done {
    if !puzzles::is_solved(tx.here(), keeper) {
        puzzles::check_playable(tx.here(), keeper)?;
    }
    tx.emit(Solving::Asked { who, keeper });
    Ok(())
}

pub fn play(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId, made: &Move) -> Done {
    if tx.world[puzzle].is_for_a_crew() {
        return crew_stages::play(tx, who, Some(puzzle), made);
    }
    let here = tx.here();
    puzzles::check_not_benched(here, who)?;
    puzzles::check_playable(here, puzzle)?;
    let Some((mechanism, state)) = puzzles::mechanism(here, puzzle) else { return Ok(()) };
    let mut state = state.clone();
    let hints_before = mechanism.standing(&state).hints;
    mechanism.sign(&mut state, here.player(who).name());
    let mut outcome = Box::new(mechanism.apply(&mut state, made, puzzles::moment(here)));
    if rulings::accepts(here, puzzle, made, &outcome) {
        (outcome.verdict, outcome.feedback, outcome.backlash) = (Verdict::Solved, None, None);
    }
    guesses::check(here, who, puzzle, &outcome)?;
    if hints_before == 0 && mechanism.standing(&state).hints > 0 {
        hints::share_clue(tx, puzzle, "The party has asked this board for hints.");
    }
    let attention = tx.attention(who);
    (attention.focus, attention.it) = (Some(puzzle), Some(Target::Puzzle(puzzle)));
    effort::break_cover(tx, who);
    let (verdict, bounced) = (outcome.verdict, outcome.bounced.clone());
    if verdict != Verdict::Near {
        tx.set_mechanism(puzzle, state);
    }
    let toll = guesses::judge(tx, who, puzzle, &outcome);
    let backlash = outcome.backlash;
    tx.emit(Solving::Moved { who, puzzle, outcome, toll });
    backlash.into_iter().for_each(|it| reactions::lash_back(tx, who, puzzle, it));
    if verdict != Verdict::Near {
        reactions::interrupt(tx, Some(puzzle));
        tx.emit(Solving::BoardChanged { puzzle, bounced });
    }
    if verdict == Verdict::Solved {
        solving::conclude(tx, who, puzzle, Way::Mechanism);
    }
    Ok(())
}
