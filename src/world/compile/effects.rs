//! Effects as authors write them, compiled.

use super::names::Names;
use crate::content::format::{self, EffectType};
use crate::rules::Id;
use crate::world::condition::Flag;
use crate::world::ids::Thing;
use crate::world::rule::{Effect, Spawn};

/// `cause` begins the names of their spawns, which appear in `room` unless they name another.
pub fn compile(
    names: &mut Names,
    cause: &str,
    room: Option<&Id>,
    written: &[format::Effect],
) -> Vec<Effect> {
    let mut effects = Vec::new();
    for (index, effect) in written.iter().enumerate() {
        let target = &effect.target_id;
        let mut beside = names.fixed(target);
        match effect.r#type {
            EffectType::OpenDoor => {
                let object = names.id(target);
                effects.extend([Flag::Worked(object), Flag::Revealed(object)].map(Effect::Set));
            }
            EffectType::RevealSecret => effects.push(Effect::Set(Flag::Revealed(names.id(target)))),
            EffectType::DisableTrap => effects.push(Effect::DisableTrap(names.id(target))),
            EffectType::DisableHazard => effects.push(Effect::DisableHazard(names.id(target))),
            EffectType::SpawnItem => {
                beside = effect.room_id.as_ref().map(|room| Thing::Room(names.id(room)));
                effects.extend(effect.room_id.as_ref().or(room).map(|room| {
                    Effect::Spawn(Spawn {
                        name: format!("{cause} {index}").into(),
                        room: names.id(room),
                        item: names.id(target),
                        amount: effect.quantity.unwrap_or(1),
                    })
                }));
            }
            EffectType::GiveItem => effects.push(Effect::Set(Flag::Has(names.id(target)))),
            EffectType::TakeItem => effects.push(Effect::Set(Flag::UsedUp(names.id(target)))),
            EffectType::SolvePuzzle => effects.push(Effect::Set(Flag::Solved(names.id(target)))),
            EffectType::Message => {}
        }
        if !effect.description.is_empty() || effect.r#type == EffectType::Message {
            effects.push(Effect::Tell { text: effect.description.as_str().into(), beside });
        }
    }
    effects
}
