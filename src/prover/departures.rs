//! Proves that a person leaves only after everything that needs them. The rest of the proof can then
//! take them to be there for good.

use super::closure::{Assumption, Closure};
use super::graph::Graph;
use super::wording::cite;
use crate::content::{Report, Section};
use crate::world::{Flag, ObjectId, Readable, Sight, Thing, Trigger, World};

/// Each question is a pass over the steps. This bounds the total.
const MOST_STEPS_READ: usize = 200_000_000;

/// False if anyone may be gone while they are needed.
pub fn check(graph: &Graph, report: &mut Report) -> bool {
    let (world, errors) = (graph.world, report.errors());
    let mut questions = 0..MOST_STEPS_READ / graph.steps.len().max(1);
    let leaves = |person| world.rule(Trigger::Withdraw(Sight::Object(person)));
    for (person, user) in users(world) {
        let Some((leaving, using)) = leaves(person).zip(graph.find(user)) else { continue };
        let place = Section::Object.at(world.written(person)).field("until");
        if questions.next().is_none() {
            report.error(&place, "too much needs people who leave to prove; have fewer leave");
            break;
        }
        let without = Closure::new(graph, Assumption::BeforeTheEnd, &[using]);
        if leaving.condition.holds(&|flag| graph.find(flag).is_some_and(|it| without.holds(it))) {
            let id = graph.place(using).id;
            let cause = match user {
                Flag::Read(_) => "a condition waits for them to be examined".to_owned(),
                _ => format!("{} still needs them", cite(graph, report, using)),
            };
            report.error(
                &place,
                format!("they can leave while {cause}; add \"{id}\" to `until`, or delete it"),
            );
        }
    }
    report.errors() == errors
}

/// Each object that something is done with, and the flag that says that this is over.
fn users(world: &World) -> Vec<(ObjectId, Flag)> {
    let mut users = Vec::new();
    for rule in world.rules() {
        match rule.trigger {
            Trigger::Interact(id) if world.has_consequences(id) => {
                if let Some(Thing::Object(person)) = world.target_of(&world[id]) {
                    users.push((person, Flag::Done(id)));
                }
            }
            Trigger::Examine(read @ Readable::Object(person))
                if world.interactions.is_asked_about(Flag::Read(read)) =>
            {
                users.push((person, Flag::Read(read)));
            }
            Trigger::Deduce(puzzle) => {
                for clue in rule.condition.flags() {
                    if let (Flag::Read(_), Thing::Object(person)) = (clue, clue.subject()) {
                        users.push((person, Flag::Solved(puzzle)));
                    }
                }
            }
            _ => {}
        }
    }
    users.dedup();
    users
}
