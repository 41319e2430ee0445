//! The rules: an [`Intent`] becomes changes and [`Event`]s, through a [`Transaction`]. Nothing here
//! words anything.

mod company;
mod dangers;
mod delve;
mod effort;
mod fumbles;
mod growth;
mod guesses;
mod harm;
mod hints;
mod holds;
mod items;
mod journeys;
mod looking;
mod loot;
mod menu;
mod movement;
mod moves;
mod objects;
mod openings;
mod powers;
mod reactions;
mod recovery;
mod repairs;
mod rolls;
mod solving;
mod timers;
mod transaction;
mod traps;
mod trial_teams;
mod trials;
mod wardens;

pub use company::{arrive, leave, sync};
pub use delve::{Decided, DelveState, LiveDelve};
pub use timers::catch_up;
pub use transaction::{Committed, Transaction};

use super::event::{Done, Event};
use super::parse::{Intent, Parsed};
use crate::rules::character::CharacterId;

/// Does what a player asked, or tells them why not.
pub fn obey(tx: &mut Transaction, who: CharacterId, Parsed { attention, intent }: Parsed) {
    *tx.attention(who) = attention;
    if let Err(why) = intent.and_then(|intent| perform(tx, who, intent)) {
        tx.emit(Event::Refused { who, why });
    }
}

/// Pays whatever the input has left owing, and ends it.
pub fn finish(mut tx: Transaction) -> Committed {
    if tx.take_news() {
        loot::settle(&mut tx);
    }
    tx.commit(timers::next_deadline)
}

fn perform(tx: &mut Transaction, who: CharacterId, intent: Intent) -> Done {
    match intent {
        Intent::Look(topic) => tx.show(who, topic),
        Intent::Examine(target) => looking::examine(tx, who, target),
        Intent::Speak(channel, words) => company::speak(tx, who, channel, words)?,

        Intent::Walk(direction) => movement::walk(tx, who, direction)?,
        Intent::TakeSideWay(to) => movement::take_side_way(tx, who, to),
        Intent::Travel(goal) => journeys::set_out(tx, who, goal)?,
        Intent::Regroup(room, friend) => movement::regroup(tx, who, room, friend),

        Intent::Take(piles) => items::take(tx, who, piles),
        Intent::Drop(piles) => items::drop(tx, who, piles),
        Intent::Give(piles, friend) => items::give(tx, who, friend, piles),
        Intent::Consume(item) => items::consume(tx, who, item)?,
        Intent::Copy(object) => looking::copy(tx, who, object)?,
        Intent::Search => looking::search(tx, who)?,
        Intent::Work(object) => objects::work(tx, who, object)?,
        Intent::Hold(object) => holds::hold(tx, who, object)?,
        Intent::Release => holds::release(tx, who)?,
        Intent::Wedge(object) => objects::wedge(tx, who, object)?,
        Intent::OpenFarSide(puzzle) => solving::open_far_side(tx, who, puzzle),

        Intent::Study(puzzle) => moves::study(tx, who, puzzle)?,
        Intent::Ask(keeper) => moves::ask(tx, who, keeper)?,
        Intent::Move(puzzle, made) => moves::play(tx, who, puzzle, &made)?,
        Intent::Hint(puzzle) => hints::hint(tx, who, puzzle)?,
        Intent::Reset(puzzle) => guesses::reset(tx, who, puzzle)?,

        Intent::Interact(puzzle, number) => menu::interact(tx, who, puzzle, number)?,
        Intent::Pick(number) => menu::pick(tx, who, number)?,
        Intent::Attempt(approach) => rolls::attempt(tx, who, approach)?,
        Intent::Retry => menu::retry(tx, who)?,
        Intent::Back => menu::back(tx, who)?,
        Intent::Assist(friend) => effort::assist(tx, who, friend)?,
        Intent::Repair(puzzle) => repairs::repair(tx, who, puzzle)?,
        Intent::Insulate(puzzle) => repairs::insulate(tx, who, puzzle)?,
        Intent::MendToolkit => recovery::mend_toolkit(tx, who)?,

        Intent::Disarm(trap) => traps::disarm(tx, who, trap)?,
        Intent::Hide => dangers::hide(tx, who)?,
        Intent::Attack(foe) => dangers::attack(tx, who, foe)?,
        Intent::Rest => recovery::rest(tx, who)?,
        Intent::Revive(friend) => recovery::revive(tx, who, friend)?,
        Intent::Raise(attribute) => growth::raise(tx, who, attribute)?,
        Intent::Specialise(chosen) => growth::specialise(tx, who, chosen)?,

        Intent::BeginTrial { rung, afresh } => trials::begin(tx, who, rung, afresh)?,
        Intent::JoinTrial(friend) => trials::join(tx, who, friend)?,
        Intent::LeaveTrial => trials::leave(tx, who)?,
        Intent::TrialMove(made) => trials::play(tx, who, &made)?,

        Intent::Power(power) => powers::wield(tx, who, power)?,
    }
    Ok(())
}
