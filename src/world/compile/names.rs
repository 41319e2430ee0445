//! What the ids that a pack writes stand for.

use indexmap::IndexSet;

use crate::content::format::{self, ObjectType};
use crate::content::{Dungeon, Section};
use crate::rules::Id;
use crate::world::condition::{Condition, Flag};
use crate::world::ids::{Readable, Thing, TypedId};

pub struct Names<'a> {
    pub dungeon: &'a Dungeon,
    pub undefined: IndexSet<Id>,
}

impl<'a> Names<'a> {
    pub fn new(dungeon: &'a Dungeon) -> Self {
        Self { dungeon, undefined: IndexSet::new() }
    }

    /// Every entry of one list, with its id.
    pub fn each<T: TypedId>(&self) -> impl Iterator<Item = (T, &'a T::Entry)> + use<'a, T> {
        T::list(self.dungeon).values().enumerate().map(|(index, entry)| (T::at(index), entry))
    }

    pub fn find<T: TypedId>(&self, name: &str) -> Option<T> {
        T::list(self.dungeon).get_index_of(name).map(T::at)
    }

    pub fn id<T: TypedId>(&mut self, name: &str) -> T {
        let defined = T::list(self.dungeon).len();
        self.find(name)
            .unwrap_or_else(|| T::at(defined + self.undefined.insert_full(name.to_owned()).0))
    }

    /// An object, a trap or a hazard.
    pub fn fixed(&self, name: &str) -> Option<Thing> {
        let object = self.find(name).map(Thing::Object);
        object
            .or_else(|| self.find(name).map(Thing::Trap))
            .or_else(|| self.find(name).map(Thing::Hazard))
    }

    /// For a puzzle, a keeper, or a multi-part puzzle by either of its ids.
    pub fn solved(&mut self, name: &str) -> Flag {
        match self.dungeon.multi_part(name) {
            Some(multi_part) => Flag::Completed(self.id(&multi_part.id)),
            None => Flag::Solved(self.id(name)),
        }
    }

    /// The journal knows what was read by id alone, so an item stands for an object of the same id.
    pub fn read(&mut self, name: &str) -> Flag {
        let item = self.find(name).map(Readable::Item);
        Flag::Read(item.unwrap_or_else(|| Readable::Object(self.id(name))))
    }

    /// An object is on: for good, or while someone holds it.
    pub fn on(&mut self, name: &str) -> Condition {
        let id = self.id(name);
        match self.dungeon.objects.get(name) {
            Some(object) if object.r#type == ObjectType::Hold => {
                Condition::from(Flag::Held(id)).or(Flag::Worked(id))
            }
            Some(_) | None => Flag::Worked(id).into(),
        }
    }

    /// An object can be seen.
    pub fn seen(&mut self, name: &str) -> Condition {
        let hidden = self.dungeon.objects.get(name).is_some_and(|object| object.hidden);
        if hidden { Flag::Revealed(self.id(name)).into() } else { Condition::Always }
    }

    /// A written condition, given what each id in it means.
    pub fn join(
        &mut self,
        written: &format::Condition,
        meaning: &mut impl FnMut(&mut Self, &str) -> Condition,
    ) -> Condition {
        match written {
            format::Condition::Id(id) => meaning(self, id),
            format::Condition::All(parts) => {
                Condition::all(parts.iter().map(|it| self.join(it, meaning)))
            }
            format::Condition::AtLeast(count, parts) => {
                Condition::AtLeast(*count, parts.iter().map(|it| self.join(it, meaning)).collect())
            }
        }
    }

    /// A condition on which something happens.
    pub fn condition(&mut self, written: &format::Condition) -> Condition {
        self.join(written, &mut Self::achieved)
    }

    /// The same, for what must never be undone. A hold counts once it is wedged.
    pub fn for_good(&mut self, written: &format::Condition) -> Condition {
        self.join(written, &mut |names, name| match names.achieved(name) {
            flag @ Condition::Flag(_) => flag,
            _hold => Flag::Worked(names.id(name)).into(),
        })
    }

    /// An id in such a condition, which has one meaning.
    fn achieved(&mut self, name: &str) -> Condition {
        match self.dungeon.meaning(name) {
            Some(Section::Object) if self.dungeon.objects[name].r#type.is_inert() => {
                self.read(name).into()
            }
            Some(Section::Object) => self.on(name),
            Some(Section::Item) => Flag::Has(self.id(name)).into(),
            Some(Section::Interaction) => Flag::Done(self.id(name)).into(),
            Some(Section::Room) => Flag::Visited(self.id(name)).into(),
            _ => self.solved(name).into(),
        }
    }

    /// An id that only chooses words. Any of its meanings will do, and so will reading an item.
    pub fn done(&mut self, name: &str) -> Condition {
        let dungeon = self.dungeon;
        let (object, item) = (dungeon.objects.get(name), self.find(name));
        let solvable = dungeon.puzzles.contains_key(name) || dungeon.multi_part(name).is_some();
        let only_read = object.map_or(item.is_some(), |object| object.r#type.is_inert());
        let meanings = [
            solvable.then(|| self.solved(name).into()),
            object.map(|_| self.on(name)),
            item.map(|item| Flag::Has(item).into()),
            only_read.then(|| self.read(name).into()),
        ];
        let any = meanings.into_iter().flatten().reduce(Condition::or);
        any.unwrap_or_else(|| self.achieved(name))
    }
}
