//! Which interactions are within reach, and how those for several players stand.

use std::collections::HashSet;

use super::puzzles::RELAXED;
use super::{Here, company, objects, puzzles, reach};
use crate::content::format::Occasion;
use crate::game::state::{Companion, Target};
use crate::rules::Id;
use crate::world::{Effect, Flag, InteractionId, Sight, Thing, Trigger};

pub fn is_done(here: Here, id: InteractionId) -> bool {
    here.is_set(None, Flag::Done(id))
}

/// Whether its `until` has come.
pub fn has_lapsed(here: Here, id: InteractionId) -> bool {
    !here.world[id].until.is_empty() && !here.shows(None, Sight::Interaction(id))
}

/// Those of this room that have not lapsed, in the order written.
pub fn current(here: Here) -> Vec<InteractionId> {
    let mut all = here.world.interactions.in_room(here.id);
    all.retain(|&id| !has_lapsed(here, id));
    all
}

/// Whether its condition holds, and none of its items has been used up.
pub fn is_ready(here: Here, id: InteractionId) -> bool {
    !has_lapsed(here, id)
        && has_items(here, id)
        && here.unmet(Trigger::Interact(id)).is_some_and(|unmet| unmet.is_empty())
}

pub fn has_items(here: Here, id: InteractionId) -> bool {
    let mut items = here.world.items_of(&here.world[id]);
    items.all(|item| here.progress().is_in_pack(here.world.written(item)))
}

/// Whether it is only words on entering a room, which each player is told once.
pub fn is_a_welcome(here: Here, id: InteractionId) -> bool {
    let interaction = &here.world[id];
    interaction.on.enter.is_some() && interaction.effects.is_empty() && !interaction.is_secret()
}

/// Whether it is a welcome that changes nothing now, and a later one applies.
pub fn is_superseded(here: Here, id: InteractionId) -> bool {
    let applies = |it| it > id && is_a_welcome(here, it) && is_ready(here, it);
    is_a_welcome(here, id)
        && (is_done(here, id) || !here.world.has_consequences(id))
        && current(here).into_iter().any(applies)
}

/// Whether doing it again would only tell that it has been done.
pub fn is_spent(here: Here, id: InteractionId) -> bool {
    let (world, interaction) = (here.world, &here.world[id]);
    is_done(here, id)
        && (!interaction.effects.is_empty()
            || interaction.again.is_some()
            || world.interactions.is_asked_about(Flag::Done(id)))
}

/// What it would put in the party pack or take from it, but for that being so already.
pub fn given_already(here: Here, id: InteractionId) -> Vec<Flag> {
    let flags = here.world.consequences(Flag::Done(id)).filter_map(|effect| match *effect {
        Effect::Set(flag @ (Flag::Has(_) | Flag::UsedUp(_))) => Some(flag),
        _ => None,
    });
    flags.filter(|&flag| here.is_set(None, flag)).collect()
}

/// What it is done to.
pub fn target(here: Here, id: InteractionId) -> Option<Target> {
    match here.world.target_of(&here.world[id])? {
        Thing::Object(object) => Some(Target::Object(object)),
        Thing::Puzzle(puzzle) => Some(Target::Puzzle(puzzle)),
        Thing::Item(item) => Some(Target::Item(item)),
        _ => None,
    }
}

/// Those that are typed in this room, at nothing or at something that is not hidden.
pub fn typed(here: Here) -> Vec<InteractionId> {
    let mut all = current(here);
    all.retain(|&id| {
        here.world[id].on.occasion() == Occasion::Typed
            && match target(here, id) {
                Some(Target::Object(object)) => objects::seen(here).any(|it| it == object),
                Some(Target::Puzzle(puzzle)) => puzzles::all(here).any(|it| it == puzzle),
                _ => true,
            }
    });
    all
}

/// The first word of each topic that someone is known to have an answer on, and whether it is new.
pub fn topics<'a>(here: Here<'a>, person: &Target) -> Vec<(&'a str, bool)> {
    let mut topics = Vec::<(&str, bool)>::new();
    for id in typed(here).into_iter().filter(|&id| target(here, id).as_ref() == Some(person)) {
        let interaction = &here.world[id];
        let topic =
            interaction.on.topic.first().filter(|_| !interaction.unlisted && is_ready(here, id));
        let Some(topic) = topic else { continue };
        match topics.iter_mut().find(|(known, _)| *known == topic) {
            Some((_, is_new)) => *is_new = !is_done(here, id),
            None => topics.push((topic, !is_done(here, id))),
        }
    }
    topics
}

/// Those who are still to come before everyone is here.
pub fn awaited(here: Here) -> Vec<Companion> {
    let mut party = company::at_hand(here);
    party.retain(|it| here.find_player(it.id).is_none_or(|it| it.is_departing()));
    party
}

/// How many of these levers must be worked at once by the party that is present, from where
/// its players now stand.
pub fn hands_needed(here: Here, levers: &[Id]) -> usize {
    reach::levers_manned(here, levers).max(1)
}

/// Whether two or more of its levers, and enough, have been worked in time. Only the room of the
/// latest pull ever finds that they have.
pub fn are_in_time(here: Here, id: InteractionId) -> bool {
    let (on, pulls) = (&here.world[id].on, &here.ledger().happenings.pulls);
    let needed = hands_needed(here, &on.together);

    let mut latest: Vec<_> = on.together.iter().filter_map(|lever| pulls.get(lever)).collect();
    latest.sort_by(|a, b| b.stamp.cmp(&a.stamp));
    let Some(latest @ [last, .., first]) = latest.get(..needed) else { return false };
    let stretch = if latest.iter().any(|pull| pull.relaxed) { RELAXED } else { 1 };
    last.stamp.2 == here.room.id
        && last.stamp.1.abs_diff(first.stamp.1) <= 1000 * stretch * u64::from(on.window_seconds())
        && latest.iter().map(|pull| pull.by).collect::<HashSet<_>>().len() == needed
}

pub fn has_clock_begun(here: Here) -> bool {
    here.ledger().rulings.clock.is_some() || here.ledger().clock_began(here.world).is_some()
}

/// The seconds left on an event's clock or the dungeon's time limit. Below 0 in overtime.
pub fn seconds_left(here: Here) -> Option<i32> {
    if let Some(clock) = here.ledger().rulings.clock {
        return clock.seconds_left(here.now.millis).filter(|_| !here.shared().is_finished());
    }
    let limit = f64::from(here.world.dungeon.header.time_limit_minutes? * 60);
    let at = |turn| turn as f64 * here.tuning.turn_seconds;
    let finished = here.progress().finished.as_ref().map(|(_, seconds)| f64::from(*seconds));
    let began = here.ledger().clock_began(here.world).map(at);
    let passed = began.map_or(0.0, |began| finished.unwrap_or(at(here.now.turn)) - began);
    Some((limit - passed).ceil() as i32)
}
