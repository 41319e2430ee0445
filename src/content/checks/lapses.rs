//! Interactions that have an `until`. A party may miss one, so nothing may depend on it.

use std::collections::HashMap;

use super::Checker;
use crate::content::Dungeon;
use crate::content::report::{Place, Section};
use crate::rules::Id;

impl Checker<'_> {
    pub(super) fn lapses(&mut self) {
        let dungeon = self.dungeon;
        let lapsing = || dungeon.interactions.values().filter(|it| !it.until.is_empty());
        let named = lapsing().next().map(|_| named(dungeon)).unwrap_or_default();
        for interaction in lapsing() {
            let cause = match named.get(&interaction.id) {
                _ if !interaction.effects.is_empty() => "it has `effects`".to_owned(),
                _ if !interaction.on.together.is_empty() => "its levers wait for it".to_owned(),
                Some(place) => format!("it is named in {place}"),
                None => continue,
            };
            let message = format!(
                "with this a party could miss the interaction, but {cause}; delete `until`, or \
                 move the words to an interaction of their own"
            );
            self.report.error(&Section::Interaction.at(&interaction.id).field("until"), message);
        }
    }
}

/// Somewhere that each id stands in a condition of any kind.
fn named(dungeon: &Dungeon) -> HashMap<&Id, Place> {
    let clues = dungeon.puzzles.values().map(|it| (Place::of(it).field("clues"), &it.def.clues));
    let changes = dungeon.changing().map(|(section, id, all)| (section, id, "changes", all));
    let tips = dungeon.rooms.values().map(|it| (Section::Room, &it.id, "tips", &it.tips[..]));
    let greetings = dungeon
        .objects
        .values()
        .map(|it| (Section::Object, &it.id, "greetings", &it.greetings[..]));
    let passages = changes.chain(tips).chain(greetings).flat_map(|(section, id, field, all)| {
        all.iter().enumerate().flat_map(move |(nth, it)| {
            it.when.iter().chain(&it.until).map(move |it| (section.at(id).nth(field, nth), it))
        })
    });
    let all = passages.chain(clues).chain(dungeon.conditions());
    all.flat_map(|(place, it)| it.ids().into_iter().map(move |id| (id, place.clone()))).collect()
}
