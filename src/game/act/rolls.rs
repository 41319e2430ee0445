//! One roll of an approach, and how a try ends.

use super::transaction::Transaction;
use super::{
    effort, fumbles, harm, hints, items, movement, persistence, reactions, shop, solving, stealth,
};
use crate::content::format::{Archetype, ResultType};
use crate::game::event::{Done, FollowUp, Lapse, Refusal, Roll, Rolling};
use crate::game::query::approaches::{self, SHOCK};
use crate::game::query::{objects, puzzles};
use crate::game::state::{Arrival, Fact, NoiseCause, Way};
use crate::rules::character::CharacterId;
use crate::rules::dice::Formula;
use crate::rules::odds::{RollResult, roll_pool, successes};
use crate::rules::runes::Rune;
use crate::world::{ApproachId, Effect, Trigger};

/// What each blow of Destruction costs, unless the approach says.
const STRAIN: Formula = Formula::new(1, 3);
/// From this noise up, a warden in the room notices a roll.
const NOTICED: u32 = 4;

/// Makes it a player's approach in hand, if they may try it.
pub fn take_up(tx: &mut Transaction, who: CharacterId, id: ApproachId) -> Done {
    let here = tx.here();
    puzzles::check_not_benched(here, who)?;
    puzzles::check_open(here, id.puzzle)?;
    approaches::hindrance(here, who, id).map_or(Ok(()), |why| Err(Refusal::Unavailable(why)))?;
    tx.visit(who).last_try = Some(id);
    tx.attention(who).focus = Some(id.puzzle);
    Ok(())
}

pub fn attempt(tx: &mut Transaction, who: CharacterId, id: ApproachId) -> Done {
    let approach = &tx.world[id];
    take_up(tx, who, id)?;
    effort::check_rested(tx.here(), who)?;
    tx.visit(who).past_menu = true;
    effort::break_cover(tx, who);
    if approaches::noise(approach) >= NOTICED {
        stealth::risk_being_seen(tx, who, Lapse::Noise);
    }
    let before = tx.here().approach_state(id);
    let result = roll(tx, who, id);
    effort::tire(tx, who, 1);
    reactions::interrupt(tx, None);

    if result != RollResult::Continuing {
        tx.emit(Rolling::Ended { who, approach: id, result });
    }
    let mut then =
        if result == RollResult::Fumble { fumbles::fumble(tx, who, id) } else { Vec::new() };
    let is_blow = approach.archetype == Archetype::Destruction;
    if before.tally.rolls == 0 {
        then.extend(before.shorted.then_some(FollowUp::Shocked));
        let costs =
            [approach.damage.or(is_blow.then_some(STRAIN)), before.shorted.then_some(SHOCK)];
        let harms = costs.into_iter().flatten().filter_map(|cost| harm::roll_damage(tx, who, cost));
        then.extend(harms.map(FollowUp::Hurt));
    }
    if result != RollResult::Continuing || is_blow {
        then.extend(end_try(tx, who, id, result));
    }
    let after = tx.here().approach_state(id);
    let (kept, ends) = (after.tally.successes, after.ends);
    tx.emit(Rolling::Tallied { approach: id, result, kept, ends, then });
    let goes_on = result == RollResult::Continuing;
    let is_persisting = persistence::run_of(tx.here(), who).is_some();
    if is_persisting && !goes_on {
        tx.set_persistence(who, None);
    }
    if result == RollResult::Success {
        succeed(tx, who, id);
    } else if !(tx.player(who).is_downed() || is_persisting && goes_on) {
        let wait = effort::roll_wait(tx.here(), who);
        tx.emit(match approaches::hindrance(tx.here(), who, id) {
            None => Rolling::MayRetry { who, seconds: wait.filter(|_| !goes_on), goes_on },
            Some(_) => Rolling::CannotRetry { who },
        });
    }
    Ok(())
}

fn roll(tx: &mut Transaction, who: CharacterId, id: ApproachId) -> RollResult {
    let (here, approach) = (tx.here(), &tx.world[id]);
    let (pool, dc) = (approaches::pool(here, who, id), approaches::dc(here, id));
    let (helpers, moment) = (approaches::helpers_at(here, who, id), puzzles::moment(here));
    let faces = roll_pool(tx.dice, pool);
    let puzzle = tx.puzzle(id.puzzle);
    (puzzle.begun, puzzle.fumbled) = (true, false);
    let state = tx.approach(id);
    let (result, progress, target, rolls_left) = if approach.archetype == Archetype::Destruction {
        let full = approach.full_hit_points();
        state.worn = state.worn.saturating_add(1 + successes(&faces)).min(full);
        let result = if state.worn == full { RollResult::Success } else { RollResult::Continuing };
        (result, state.worn, full, None)
    } else {
        let reached = state.tally.successes + successes(&faces);
        let result = state.tally.add(&faces, dc);
        let goes_on = result == RollResult::Continuing;
        let limit = approach.time_limit.map(|turns| u64::from(turns.max(1)) * moment.stretch);
        state.ends = state.ends.or(limit.map(|turns| moment.turn + turns)).filter(|_| goes_on);
        let rolls_left = state.tally.rolls_left(dc).map(|left| if goes_on { left } else { 0 });
        (result, reached.min(dc), dc, rolls_left)
    };
    let roll = Roll { who, approach: id, helpers, faces, progress, target, rolls_left, result };
    tx.emit(Rolling::Rolled(roll));
    result
}

/// A try costs its time and makes its noise once, as it ends.
fn end_try(
    tx: &mut Transaction,
    who: CharacterId,
    id: ApproachId,
    result: RollResult,
) -> Vec<FollowUp> {
    let (puzzle, approach) = tx.world.approach(id);
    effort::dismiss_helpers(tx, who);
    if approaches::is_lucky(tx.here(), who, id) {
        shop::use_rune(tx, who, Rune::Luck);
    }
    effort::spend_minutes(tx, approach.time_cost);
    let is_final = matches!(result, RollResult::Success | RollResult::Fumble);
    let used = is_final.then(|| use_up(tx, who, id));
    match result {
        RollResult::Failure | RollResult::Fumble => {
            effort::tire(tx, who, approach.time_cost.saturating_mul(3));
        }
        RollResult::Continuing => effort::tire(tx, who, approach.time_cost),
        RollResult::Success => {}
    }
    let noise = approaches::noise(approach);
    let by = tx.player(who).name().to_owned();
    let (puzzle, approach) = (puzzle.def.id.clone(), approach.solution_id.clone());
    let cause = match result {
        RollResult::Fumble => NoiseCause::Fumbled { by, puzzle, approach },
        _ => NoiseCause::Tried { by, puzzle, approach },
    };
    used.into_iter()
        .chain(effort::make_noise(tx, Some(who), noise, cause).map(FollowUp::Noise))
        .collect()
}

fn use_up(tx: &mut Transaction, who: CharacterId, id: ApproachId) -> FollowUp {
    let (world, charges) = (tx.world, tx.world[id].charges());
    let lasts = |item| objects::is_key(world, item) || world.get(item).is_some_and(|it| it.tool);
    let mut piles: Vec<_> = approaches::materials(tx.here(), id).collect();
    piles.retain(|&(item, amount)| amount > 0 && !lasts(item));
    piles.iter().for_each(|&pile| items::spend(tx, who, pile));
    let member = tx.member(who);
    member.charges = member.charges.saturating_sub(charges);
    FollowUp::UsedUp { piles, charges }
}

fn succeed(tx: &mut Transaction, who: CharacterId, id: ApproachId) {
    let (world, (puzzle, approach)) = (tx.world, tx.world.approach(id));
    match (puzzle.result_of(approach), world.destination(Trigger::Succeed(id))) {
        (ResultType::RevealClue, _) => {
            let is_fresh = !std::mem::replace(&mut tx.approach(id).spent, true);
            let learnt = match approach.clue.as_ref().filter(|_| is_fresh) {
                Some(clue) => vec![hints::share_clue(tx, id.puzzle, clue)],
                None => hints::reveal_next(tx, id.puzzle),
            };
            tx.emit(Rolling::Learnt(learnt));
        }
        (ResultType::ReduceDc, _) => {
            tx.approach(id).spent = true;
            if let Some(eased) =
                world.effects(Trigger::Succeed(id)).iter().find_map(Effect::discovery)
            {
                let revealed = hints::reveal_approach(tx, eased);
                let eased = fumbles::ease(tx, eased, approach.dc_bonus.unwrap_or(1));
                tx.emit(Rolling::Learnt(revealed.into_iter().chain(eased).collect()));
            }
        }
        (ResultType::BypassPuzzle, Some(far_side)) => {
            let room = world.written(far_side).clone();
            tx.record(Fact::Bypassed { puzzle: puzzle.def.id.clone(), room });
            tx.emit(Rolling::Bypassed { who, puzzle: id.puzzle });
            movement::go_to(tx, who, far_side, Arrival::Slipped);
        }
        (ResultType::Solve | ResultType::RevealAlternate | ResultType::BypassPuzzle, _) => {
            solving::conclude(tx, who, id.puzzle, Way::Approach(approach.solution_id.clone()));
            if let Some(to) = world.destination(Trigger::TakeSideWay(id)) {
                tx.emit(Rolling::SideWayOpened { to });
            }
        }
    }
}
