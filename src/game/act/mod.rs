//! The rules: an [`Intent`] becomes changes and [`Event`]s, through a [`Transaction`]. Nothing here
//! words anything.

mod company;
mod crew_stages;
mod crew_trials;
mod crews;
mod dangers;
mod delve;
mod effort;
mod following;
mod fumbles;
mod growth;
mod guesses;
mod harm;
mod hints;
mod holds;
mod interactions;
mod items;
mod journeys;
mod looking;
mod loot;
mod menu;
mod movement;
mod moves;
mod objects;
mod openings;
mod persistence;
mod powers;
mod reactions;
mod recovery;
mod repairs;
mod rolls;
mod rulings;
mod scenes;
mod schedule;
mod sharing;
mod shop;
mod solving;
mod stealth;
mod timers;
mod transaction;
mod traps;
mod trial_teams;
mod trials;
mod wardens;

pub use company::{arrive, leave, sync};
pub use delve::{Decided, DelveState, LiveDelve};
pub use persistence::{next_roll, roll_on};
pub use sharing::set_needs;
pub use timers::catch_up;
pub use transaction::{Committed, Transaction};

use super::event::{Done, Event, Topic};
use super::parse::{Intent, Parsed};
use crate::rules::character::CharacterId;

/// Does what a player asked, or tells them why not.
pub fn obey(tx: &mut Transaction, who: CharacterId, Parsed { attention, intent }: Parsed) {
    (*tx.attention(who), tx.doer) = (attention, Some(who));
    crews::stir(tx, who);
    tx.note_stirring(who);
    let is_play = intent.as_ref().is_ok_and(Intent::is_play);
    let leads = intent.as_ref().is_ok_and(Intent::is_on_foot);
    if is_play && !matches!(intent, Ok(Intent::Examine(_) | Intent::Persist(_))) {
        persistence::break_off(tx, who);
    }
    match intent.and_then(|intent| perform(tx, who, intent)) {
        Err(why) => tx.emit(Event::Refused { who, why }),
        Ok(()) if is_play => tx.note_play(who),
        Ok(()) => {}
    }
    if leads {
        following::bring_along(tx, who);
    }
}

/// What a player's session is to run next. Someone who is walking takes it with them.
pub fn rest_of_line(tx: &mut Transaction, who: CharacterId) -> Option<Box<str>> {
    tx.here().find_player(who)?.attention.rest_of_line.as_ref()?;
    if tx.has_had_setback(who) {
        tx.attention(who).rest_of_line = None;
        tx.show(who, Topic::LineStopped);
    }
    let has_stopped = !tx.player(who).is_departing();
    tx.attention(who).rest_of_line.take_if(|_| has_stopped)
}

/// Pays whatever the input has left owing, and ends it.
pub fn finish(mut tx: Transaction, typist: Option<CharacterId>) -> Committed {
    rulings::clear_lockouts(&mut tx);
    while solving::announce_granted(&mut tx, typist)
        | scenes::play(&mut tx)
        | interactions::settle(&mut tx, typist)
    {}
    if tx.take_news() {
        loot::settle(&mut tx);
        scenes::play(&mut tx);
    }
    crews::settle(&mut tx);
    if tx.has_changed_surroundings() {
        stealth::keep_all_posted(&mut tx);
    } else if let Some(who) = typist {
        stealth::keep_posted(&mut tx, vec![who]);
    }
    persistence::heed_danger(&mut tx);
    tx.commit(timers::next_deadline)
}

fn perform(tx: &mut Transaction, who: CharacterId, intent: Intent) -> Done {
    match intent {
        Intent::Several(intents) => {
            for intent in intents {
                if tx.has_had_setback(who) {
                    tx.attention(who).rest_of_line = None;
                    tx.show(who, Topic::LineStopped);
                    break;
                }
                perform(tx, who, intent)?;
            }
        }
        Intent::Look(topic) => tx.show(who, topic),
        Intent::Prompt { matches, usual } => {
            let began = tx.events().len();
            let usual = usual.map(|usual| match *usual {
                // A password is more than talk, so it needs no advice.
                Intent::Speak(channel, words) => company::speak(tx, who, channel, words),
                usual => perform(tx, who, usual),
            });
            interactions::prompt(tx, who, &matches, usual, began)?;
        }
        Intent::Examine(target) => looking::examine(tx, who, target)?,
        Intent::Speak(channel, words) => company::talk(tx, who, channel, words)?,
        Intent::Write(text) => sharing::note(tx, who, text)?,
        Intent::Erase(number) => sharing::erase(tx, who, number)?,
        Intent::Show(shown) => sharing::show(tx, who, shown)?,
        Intent::Watch(friend) => sharing::watch(tx, who, friend)?,

        Intent::Walk(direction) => movement::walk(tx, who, direction)?,
        Intent::Run(steps) => journeys::run(tx, who, steps)?,
        Intent::TakeSideWay(to) => movement::take_side_way(tx, who, to),
        Intent::Travel(goal) => journeys::set_out(tx, who, goal)?,
        Intent::Regroup(room, friend) => movement::regroup(tx, who, room, friend),
        Intent::Follow(leader) => sharing::follow(tx, who, leader)?,
        Intent::Dismiss(follower) => sharing::dismiss(tx, who, follower),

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
        Intent::Persist(approach) => persistence::begin(tx, who, approach)?,
        Intent::Back => menu::back(tx, who)?,
        Intent::Assist(friend) => effort::assist(tx, who, friend)?,
        Intent::Repair(puzzle, with) => repairs::repair(tx, who, puzzle, with)?,
        Intent::Insulate(puzzle, with) => repairs::insulate(tx, who, puzzle, with)?,
        Intent::MendToolkit => recovery::mend_toolkit(tx, who)?,

        Intent::Disarm(trap) => traps::disarm(tx, who, trap)?,
        Intent::Hide => dangers::hide(tx, who)?,
        Intent::Lure => stealth::lure(tx, who)?,
        Intent::Attack(foe) => dangers::attack(tx, who, foe)?,
        Intent::Rest => recovery::rest(tx, who)?,
        Intent::Revive(friend) => recovery::revive(tx, who, friend)?,
        Intent::Buy(rune, bearer) => shop::buy(tx, who, rune, bearer)?,
        Intent::Raise(attribute) => growth::raise(tx, who, attribute)?,
        Intent::Specialise(chosen) => growth::specialise(tx, who, chosen)?,

        Intent::BeginTrial { rung, afresh } => trials::begin(tx, who, rung, afresh)?,
        Intent::JoinTrial(friend) => trials::join(tx, who, friend)?,
        Intent::LeaveTrial => trials::leave(tx, who)?,
        Intent::TrialMove(made) => trials::play(tx, who, &made)?,

        Intent::JoinCrew(crew) => crews::join(tx, who, crew)?,
        Intent::LeaveCrew => crews::leave(tx, who)?,
        Intent::Relieve(idler) => crews::relieve(tx, who, idler)?,
        Intent::BeginStage { at, afresh } => crew_stages::begin(tx, who, at, afresh)?,
        Intent::CrewTrial(wish) => crew_trials::take_up(tx, who, wish)?,

        Intent::Power(power) => powers::wield(tx, who, power)?,
    }
    Ok(())
}
