//! A leader's or a host's powers. None of them shows an answer, and one that would change
//! nothing is refused.

use super::solving;
use super::transaction::Transaction;
use crate::game::event::{Done, Leading, Refusal, Switch};
use crate::game::parse::Power;
use crate::game::query::puzzles;
use crate::game::state::{Change, Fact, Way};
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

pub fn wield(tx: &mut Transaction, who: CharacterId, power: Power) -> Done {
    let (name, target) = match &power {
        &Power::Skip(puzzle) => {
            puzzles::check_open(tx.here(), puzzle)?;
            solving::conclude(tx, who, puzzle, Way::Skipped);
            ("skip", Some(&tx.world[puzzle].def.name))
        }
        &Power::Restore(puzzle) => {
            restore(tx, who, puzzle)?;
            ("restore", Some(&tx.world[puzzle].def.name))
        }
        Power::Calm if tx.here().alert() == 0 => return Err(Refusal::CalmAlready),
        Power::Calm => {
            tx.record(Fact::Calmed);
            tx.emit(Leading::Calmed { who });
            ("calm", None)
        }
        Power::Switch(switch, on) => {
            set(tx, who, switch, *on)?;
            match switch {
                Switch::Pause => (if *on { "pause" } else { "unpause" }, None),
                Switch::Mute { name, .. } => (if *on { "mute" } else { "unmute" }, Some(name)),
                Switch::Bench { name, .. } => (if *on { "bench" } else { "unbench" }, Some(name)),
            }
        }
    };
    // It goes on record in the same commit as its effect.
    let actor = tx.player(who).name().to_owned();
    tx.write(Change::Power { actor: actor.clone(), power: name, target: target.cloned() });
    if !matches!(power, Power::Switch(..)) {
        tx.write(Change::Unranked { by: actor, power: name });
    }
    Ok(())
}

fn set(tx: &mut Transaction, by: CharacterId, switch: &Switch, on: bool) -> Done {
    let ledger = tx.here().ledger();
    let (is_on, fact) = match *switch {
        Switch::Pause => (ledger.is_paused(), Fact::Paused { on }),
        Switch::Mute { who, .. } => (ledger.is_muted(who), Fact::Muted { who, on }),
        Switch::Bench { who, .. } => (ledger.is_benched(who), Fact::Benched { who, on }),
    };
    if is_on == on {
        return Err(Refusal::SwitchedAlready { switch: switch.clone(), on });
    }
    tx.record(fact);
    if let Switch::Mute { who, .. } = *switch {
        tx.write(Change::Muted { who, by: on.then_some(by) });
    }
    tx.emit(Leading::Switched { who: by, switch: switch.clone(), on });
    Ok(())
}

fn restore(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) -> Done {
    if puzzles::is_solved(tx.here(), puzzle) {
        return Err(Refusal::SolveIsFinal);
    }
    let before = tx.here().puzzle_state(puzzle);
    let restored = before.restored();
    if restored == *before {
        return Err(Refusal::AsGoodAsNew);
    }
    *tx.puzzle(puzzle) = restored;
    tx.emit(Leading::Restored { who, puzzle });
    Ok(())
}
