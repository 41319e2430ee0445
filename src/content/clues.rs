//! Where the text is that an id in `clues` stands for.

use std::collections::HashMap;

use super::format::Passage;
use super::{Dungeon, Puzzle, Section};
use crate::rules::Id;

#[derive(Clone, Debug, PartialEq)]
pub struct ClueText {
    /// The room or the thing that has it.
    pub section: Section,
    pub owner: Id,
    pub part: TextPart,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextPart {
    /// Somewhere in all that it shows.
    Whole,
    Detail,
    /// The place of one of its `changes`.
    Passage(usize),
}

/// Details by each of their names, and passages by id.
pub(super) fn parts(dungeon: &Dungeon) -> HashMap<String, Vec<ClueText>> {
    let mut parts = HashMap::<_, Vec<_>>::new();
    let mut add = |name: &str, section, owner: &Id, part| {
        let text = ClueText { section, owner: owner.clone(), part };
        parts.entry(name.trim().to_owned()).or_default().push(text);
    };
    for (section, owner, changes) in dungeon.changing() {
        for (nth, passage) in changes.iter().enumerate() {
            passage.id.iter().for_each(|id| add(id, section, owner, TextPart::Passage(nth)));
        }
    }
    for room in dungeon.rooms.values() {
        let names = room.details.keys().flat_map(|names| names.split(','));
        names.for_each(|name| add(name, Section::Room, &room.id, TextPart::Detail));
    }
    parts
}

/// Everything that it may mean. In a sound pack that is one text.
pub fn locate(dungeon: &Dungeon, puzzle: &Puzzle, id: &str) -> Vec<ClueText> {
    let wholes = [
        (Section::Room, dungeon.rooms.contains_key(id)),
        (Section::Item, dungeon.items.contains_key(id)),
        (Section::Object, dungeon.objects.contains_key(id)),
        (Section::Puzzle, dungeon.puzzles.contains_key(id)),
        (Section::Trap, dungeon.traps.contains_key(id)),
        (Section::Hazard, dungeon.hazards.contains_key(id)),
        (Section::Interaction, dungeon.interactions.contains_key(id)),
    ];
    if let Some((section, _)) = wholes.into_iter().find(|(_, has)| *has) {
        return vec![ClueText { section, owner: id.to_owned(), part: TextPart::Whole }];
    }
    let parts = dungeon.text_parts(id);
    let beside =
        |it: &&ClueText| it.section == Section::Room && puzzle.room.as_ref() == Some(&it.owner);
    parts.iter().find(beside).map_or_else(|| parts.to_vec(), |own| vec![own.clone()])
}

impl ClueText {
    /// Its owner's first description, and the passages that replace it.
    pub fn descriptions<'a>(&self, dungeon: &'a Dungeon) -> (&'a str, &'a [Passage]) {
        let id = &self.owner;
        let found = match self.section {
            Section::Room => dungeon.rooms.get(id).map(|it| (&*it.description, &it.changes[..])),
            Section::Item => dungeon.items.get(id).map(|it| (&*it.description, &it.changes[..])),
            Section::Object => {
                dungeon.objects.get(id).map(|it| (&*it.description, &it.changes[..]))
            }
            Section::Puzzle | Section::Keeper => {
                dungeon.puzzles.get(id).map(|it| (&*it.def.description, &it.def.changes[..]))
            }
            _ => None,
        };
        found.unwrap_or_default()
    }

    /// Whatever else its owner shows, none of which ever changes.
    pub fn lasting<'a>(&self, dungeon: &'a Dungeon) -> Vec<&'a str> {
        let id = &self.owner;
        let (texts, media): (Vec<&String>, _) = match self.section {
            Section::Room => {
                let room = &dungeon.rooms[id];
                (room.details.values().collect(), [&room.image, &room.sound])
            }
            Section::Item => {
                let item = &dungeon.items[id];
                (item.text.iter().collect(), [&item.image, &item.sound])
            }
            Section::Object => {
                let it = &dungeon.objects[id];
                (it.text.iter().chain(&it.greeting_message).collect(), [&it.image, &it.sound])
            }
            Section::Interaction => {
                let it = &dungeon.interactions[id];
                let told = it.effects.iter().map(|effect| &effect.description);
                (told.chain([&it.text]).collect(), [&it.image, &it.sound])
            }
            Section::Puzzle | Section::Keeper => {
                let def = &dungeon.puzzles[id].def;
                (
                    def.solved_message.iter().chain(&def.riddle_id).collect(),
                    [&def.image, &def.sound],
                )
            }
            Section::Trap => (vec![&dungeon.traps[id].description], [&None; 2]),
            Section::Hazard => (vec![&dungeon.hazards[id].description], [&None; 2]),
            _ => (Vec::new(), [&None; 2]),
        };
        let alts = media.into_iter().flatten().map(|it| &it.alt);
        texts.into_iter().chain(alts).map(|it| it.trim()).filter(|it| !it.is_empty()).collect()
    }
}
