//! Proves that an item is used up only after everything that needs it. The rest of the proof can
//! then take an item that has been found to be there for good.

use std::collections::HashMap;

use super::closure::{Assumption, Closure};
use super::graph::{Graph, Node};
use super::wording::cite;
use crate::content::Report;
use crate::world::{
    Condition, Effect, Flag, InteractionId, ItemId, Readable, Thing, Trigger, World,
};

/// Each question is a pass over the steps. This bounds the total.
const MOST_STEPS_READ: usize = 200_000_000;

/// False if anything may be left without an item that it needs.
pub fn check(graph: &Graph, report: &mut Report) -> bool {
    let (world, errors) = (graph.world, report.errors());
    let spenders = spenders(world);
    if spenders.is_empty() {
        return true;
    }
    let mut questions = 0..MOST_STEPS_READ / graph.steps.len().max(1);
    for (item, user) in users(world) {
        let Some((causes, using)) = spenders.get(&item).zip(graph.find(user)) else { continue };
        let causes = causes.iter().filter(|&&cause| !come_together(world, user, cause));
        let causes: Vec<Node> = causes.filter_map(|&cause| graph.find(cause)).collect();
        let Some(&first) = causes.first() else { continue };
        let (what, whom) =
            (format!("item \"{}\"", world.written(item)), cite(graph, report, using));
        if questions.next().is_none() {
            let message = format!(
                "too much else uses {what} to prove that this comes last; use fewer items up"
            );
            report.error(&graph.place(first), message);
            break;
        }
        let without = Closure::new(graph, Assumption::BeforeTheEnd, &[using]);
        for cause in causes.into_iter().filter(|&cause| without.holds(cause)) {
            let message = format!(
                "this uses up {what}, which {whom} may still need; make this wait for that, as with \
                 \"when\": \"{}\", or delete the TakeItem",
                graph.place(using).id
            );
            report.error(&graph.place(cause), message);
        }
    }
    report.errors() == errors
}

/// For each item, what uses it up.
fn spenders(world: &World) -> HashMap<ItemId, Vec<Flag>> {
    let mut spenders = HashMap::<_, Vec<_>>::new();
    for rule in world.rules() {
        for effect in &rule.effects {
            if let (Effect::Set(Flag::UsedUp(item)), Condition::Flag(cause)) =
                (effect, &rule.condition)
            {
                spenders.entry(*item).or_default().push(*cause);
            }
        }
    }
    spenders
}

/// Each item that something is done with, and the flag that says that this is over.
fn users(world: &World) -> Vec<(ItemId, Flag)> {
    let mut users = Vec::new();
    for rule in world.rules() {
        let (items, over): (Vec<_>, _) = match rule.trigger {
            Trigger::Work(object) => (Vec::from_iter(world.key_of(object)), Flag::Worked(object)),
            Trigger::Interact(id) if world.has_consequences(id) => {
                (world.items_of(&world[id]).collect(), Flag::Done(id))
            }
            Trigger::Succeed(id) => {
                let materials = world.approach(id).1.materials();
                (
                    materials.filter_map(|(item, _)| world.find(item)).collect(),
                    Flag::Solved(id.puzzle),
                )
            }
            Trigger::Deduce(puzzle) => {
                let written_on = |clue| match clue {
                    Flag::Read(Readable::Item(item) | Readable::Passage(Thing::Item(item), _)) => {
                        Some(item)
                    }
                    _ => None,
                };
                (
                    rule.condition.flags().into_iter().filter_map(written_on).collect(),
                    Flag::Solved(puzzle),
                )
            }
            _ => continue,
        };
        users.extend(items.into_iter().map(|item| (item, over)));
    }
    users.dedup();
    users
}

/// Whether whatever sets `cause` off does `user` in the same breath.
fn come_together(world: &World, user: Flag, cause: Flag) -> bool {
    let same_command = |user: InteractionId, cause: InteractionId| {
        let (user, cause) = (&world[user], &world[cause]);
        user.on == cause.on && (user.when.is_empty() || user.when == cause.when)
    };
    user == cause
        || matches!((user, cause), (Flag::Done(user), Flag::Done(cause)) if same_command(user, cause))
        || world.consequences(cause).any(|effect| *effect == Effect::Set(user))
}
