//! A dungeon as facts, and rules that give one fact from others. Nothing in play undoes a fact.

use std::collections::HashMap;

use crate::content::format::{Approach, Direction, Object};
use crate::content::{Dungeon, Place, Puzzle, Section};
use crate::rules::character::Build;
use crate::rules::text::list;

/// An index into [`Graph::facts`]. The first are the rooms, in the pack's order.
pub type FactId = usize;
pub type RuleId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact<'a> {
    /// Someone has been in this room.
    At(&'a str),
    Solved(&'a str),
    /// A hidden object has come to light.
    Seen(&'a str),
    /// An object is open, pulled, pressed or wedged.
    Worked(&'a str),
    /// A friend could hold this object. No sure rule needs it.
    Held(&'a str),
    Has(&'a str),
    /// An object or an item has been examined.
    Read(&'a str),
    /// A hidden approach of a puzzle has come to light.
    Shown(&'a str, &'a str),
    /// Someone has bypassed a puzzle, which can now be opened from this room.
    Slipped(&'a str, &'a str),
}

/// What a player does to use a rule.
#[derive(Clone, Copy, Debug)]
pub enum Deed<'a> {
    /// Nothing, or nothing that a walkthrough would ask for.
    Follows,
    Walk(Direction),
    SideWay(&'a Puzzle, &'a Approach),
    /// Bypasses the puzzle.
    Slip(&'a Puzzle, &'a Approach),
    /// Opens a bypassed puzzle from the far side.
    Unbar(&'a Puzzle),
    Think(&'a Puzzle),
    Roll(&'a Puzzle, &'a Approach),
    Work(&'a Object),
    Find(&'a Object),
    Take(&'a str),
    Read(&'a str),
    /// Brings a hidden approach to light with `search`, or with `hint`.
    Search,
    Ask(&'a Puzzle, &'a Approach),
}

#[derive(Clone, Debug)]
pub struct Rule<'a> {
    /// Where the player must stand. With none, it holds wherever they are.
    pub room: Option<FactId>,
    pub needs: Vec<FactId>,
    pub gives: FactId,
    /// The [`Fact::Slipped`] that a bypass gives besides.
    pub also: Option<FactId>,
    /// Who can count on it, alone and unlucky. For anyone else it is only possible.
    pub sure: Builds,
    pub deed: Deed<'a>,
}

impl Rule<'_> {
    pub fn is_move(&self) -> bool {
        matches!(self.deed, Deed::Walk(_) | Deed::SideWay(..) | Deed::Slip(..))
    }

    pub fn premises(&self) -> impl Iterator<Item = FactId> {
        self.room.iter().chain(&self.needs).copied()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Builds(u8);

impl Builds {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << Build::ALL.len()) - 1);

    pub fn those(test: impl Fn(Build) -> bool) -> Self {
        Build::ALL.iter().copied().filter(|&build| test(build)).fold(Self::NONE, Self::with)
    }

    pub fn with(self, build: Build) -> Self {
        Self(self.0 | 1 << build as u8)
    }

    pub fn has(self, build: Build) -> bool {
        self.0 & 1 << build as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Build> {
        Build::ALL.iter().copied().filter(move |&build| self.has(build))
    }

    /// "any build", or "a Scholar or Mystic".
    pub fn named(self) -> String {
        let names: Vec<_> = self.iter().map(Build::name).collect();
        if self == Self::ALL { "any build".to_owned() } else { format!("a {}", list(&names, "or")) }
    }
}

pub struct Graph<'a> {
    pub dungeon: &'a Dungeon,
    pub start: FactId,
    pub goal: FactId,
    pub facts: Vec<Fact<'a>>,
    ids: HashMap<Fact<'a>, FactId>,
    pub rules: Vec<Rule<'a>>,
    /// For each fact, the rules that give it.
    pub makers: Vec<Vec<RuleId>>,
    /// For each fact, the rules that need it or are used in that room.
    pub users: Vec<Vec<RuleId>>,
}

impl<'a> Graph<'a> {
    /// `None` when the start or the goal is not a room.
    pub fn of(dungeon: &'a Dungeon) -> Option<Self> {
        let mut graph = Self {
            dungeon,
            start: dungeon.rooms.get_index_of(&dungeon.header.start)?,
            goal: dungeon.rooms.get_index_of(&dungeon.header.goal)?,
            facts: Vec::new(),
            ids: HashMap::new(),
            rules: Vec::new(),
            makers: Vec::new(),
            users: Vec::new(),
        };
        for room in dungeon.rooms.keys() {
            graph.intern(Fact::At(room));
        }
        graph.add_rules();
        Some(graph)
    }

    pub fn intern(&mut self, fact: Fact<'a>) -> FactId {
        *self.ids.entry(fact).or_insert_with(|| {
            self.facts.push(fact);
            self.makers.push(Vec::new());
            self.users.push(Vec::new());
            self.facts.len() - 1
        })
    }

    pub fn find(&self, fact: Fact<'a>) -> Option<FactId> {
        self.ids.get(&fact).copied()
    }

    pub fn push(&mut self, rule: Rule<'a>) {
        let id = self.rules.len();
        rule.premises().for_each(|fact| self.users[fact].push(id));
        rule.also.iter().chain([&rule.gives]).for_each(|&fact| self.makers[fact].push(id));
        self.rules.push(rule);
    }

    /// The rules used in a room.
    pub fn rules_in(&self, room: FactId) -> impl Iterator<Item = (RuleId, &Rule<'a>)> {
        let rules = self.users[room].iter().map(|&id| (id, &self.rules[id]));
        rules.filter(move |(_, rule)| rule.room == Some(room))
    }

    /// The entry of the pack that a fact is about.
    pub fn place(&self, fact: FactId) -> Place {
        let dungeon = self.dungeon;
        match self.facts[fact] {
            Fact::At(id) => Section::Room.at(id),
            Fact::Solved(id) | Fact::Shown(id, _) | Fact::Slipped(id, _) => {
                dungeon.puzzles.get(id).map_or_else(|| Section::MultiPart.at(id), Place::of)
            }
            Fact::Has(id) => Section::Item.at(id),
            Fact::Read(id) if dungeon.items.contains_key(id) => Section::Item.at(id),
            Fact::Seen(id) | Fact::Worked(id) | Fact::Held(id) | Fact::Read(id) => {
                Section::Object.at(id)
            }
        }
    }
}
