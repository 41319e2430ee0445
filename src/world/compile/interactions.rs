//! The rules of interactions, of the clock and of the endings.

use super::names::Names;
use super::{effects, passages};
use crate::content::format::{Interaction, Occasion};
use crate::world::condition::{Condition, Flag};
use crate::world::ids::InteractionId;
use crate::world::rule::{Effect, Rule, Sight, Trigger};

pub fn compile(names: &mut Names, rules: &mut Vec<Rule>) {
    let (dungeon, header) = (names.dungeon, &names.dungeon.header);
    let clock = names.condition(&header.clock_starts);
    if clock != Condition::Always {
        rules.push(Rule::new(Trigger::StartTimer(None), clock.clone(), []));
    }
    for (nth, ending) in header.endings.iter().enumerate() {
        rules.extend(Rule::showing(Sight::Ending(nth), names.condition(&ending.when)));
    }
    for (id, interaction) in names.each::<InteractionId>() {
        let (on, done) = (&interaction.on, Flag::Done(id));
        let after = on.after.as_ref().map(|after| names.condition(after));
        let (trigger, ready) = match on.occasion() {
            Occasion::Typed => (Trigger::Interact(id), in_reach(names, interaction)),
            Occasion::Entering(_) | Occasion::Gathering(_) => {
                (Trigger::Interact(id), Condition::Always)
            }
            Occasion::Together(levers) => {
                let worked = levers.iter().map(|lever| Flag::Worked(names.id(lever)));
                (Trigger::Interact(id), Condition::all(worked))
            }
            Occasion::Timer(_) => {
                rules.extend(
                    after.clone().map(|it| Rule::new(Trigger::StartTimer(Some(id)), it, [])),
                );
                (Trigger::Interact(id), after.unwrap_or_else(|| clock.clone()))
            }
            Occasion::Consequence => (Trigger::Automatic, after.unwrap_or(Condition::Always)),
        };
        let condition = Condition::all([ready, names.condition(&interaction.when)]);
        rules.push(Rule::new(trigger, condition, [Effect::Set(done)]));
        rules.extend(passages::until(names, Sight::Interaction(id), &interaction.until));
        let (cause, room) =
            (format!("interaction {}", interaction.id), dungeon.sites(interaction).first());
        rules.extend(Rule::following(
            done,
            effects::compile(names, &cause, room, &interaction.effects),
        ));
    }
}

/// The party has its items, and can see its target.
fn in_reach(names: &mut Names, Interaction { on, .. }: &Interaction) -> Condition {
    let item = on.item.as_ref().map(|item| Flag::Has(names.id(item)).into());
    let target = on.target.as_ref().map(|target| match () {
        () if names.dungeon.objects.contains_key(target) => names.seen(target),
        () if names.dungeon.puzzles.contains_key(target) => Condition::Always,
        () => Flag::Has(names.id(target)).into(),
    });
    Condition::all(item.into_iter().chain(target))
}
