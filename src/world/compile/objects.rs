//! The rules of objects and items: finding, reading and working them.

use super::names::Names;
use super::{effects, passages};
use crate::content::format::{Object, ObjectType};
use crate::world::condition::{Condition, Flag};
use crate::world::ids::{ItemId, ObjectId, Readable, Thing};
use crate::world::rule::{Effect, Rule, Sight, Spawn, Trigger};

pub fn compile(names: &mut Names, rules: &mut Vec<Rule>) {
    for (id, object) in names.each::<ObjectId>() {
        let seen = names.seen(&object.id);
        rules.extend(Rule::showing(Sight::Object(id), seen.clone()));
        if object.hidden && object.search_dc.is_some() {
            let revealed = Effect::Set(Flag::Revealed(id));
            rules.push(Rule::new(Trigger::FindObject(id), Condition::Always, [revealed]));
        }
        let read = Effect::Set(names.read(&object.id));
        rules.push(Rule::new(Trigger::Examine(Readable::Object(id)), seen.clone(), [read]));
        if !object.r#type.is_inert() && (!object.locked || object.key.is_some()) {
            let key = object.key.as_ref().map(|key| Flag::Has(names.id(key)).into());
            let unlocked = Condition::all([seen].into_iter().chain(key));
            let worked = Effect::Set(Flag::Worked(id));
            rules.push(Rule::new(Trigger::Work(id), unlocked.clone(), [worked]));
            if object.r#type == ObjectType::Hold {
                rules.push(Rule::new(Trigger::Hold(id), unlocked, [Effect::Set(Flag::Held(id))]));
            }
        }
        rules.extend(Rule::following(Flag::Worked(id), once_worked(names, object)));
        passages::changes(names, Thing::Object(id), &object.changes, rules);
        for (nth, greeting) in object.greetings.iter().enumerate() {
            passages::compile(names, Sight::Greeting(id, nth), greeting, rules);
        }
        rules.extend(passages::until(names, Sight::Object(id), &object.until));
    }
}

fn once_worked(names: &mut Names, object: &Object) -> Vec<Effect> {
    let (id, room) = (&object.id, names.dungeon.homes(&object.id).first());
    let contents = object.contents.iter().enumerate().filter_map(|(index, stack)| {
        Some(Effect::Spawn(Spawn {
            name: format!("contents {id} {index}").into(),
            room: names.id(room?),
            item: names.id(&stack.id),
            amount: stack.amount(),
        }))
    });
    let mut all: Vec<_> = contents.collect();
    all.extend(effects::compile(names, &format!("object {id}"), room, &object.effects));
    all
}

pub fn compile_items(names: &mut Names, rules: &mut Vec<Rule>) {
    for (id, written) in names.each::<ItemId>() {
        passages::changes(names, Thing::Item(id), &written.changes, rules);
        let item = Readable::Item(id);
        rules.push(Rule::new(
            Trigger::Examine(item),
            Flag::Has(id),
            [Effect::Set(Flag::Read(item))],
        ));
    }
}
