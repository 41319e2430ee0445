//! What every command says of itself, the game's and the server's alike, and who may use it.

use crate::game::catalogue::Spec;

#[derive(Clone, Copy, PartialEq)]
pub enum Permission {
    Anyone,
    /// The leader of the delve that they are in, or a host.
    Leader,
    Host,
}

pub struct CommandIndex(pub Vec<(&'static Spec, Permission)>);

impl CommandIndex {
    pub fn iter(&self) -> impl Iterator<Item = (&'static Spec, Permission)> {
        self.0.iter().copied()
    }

    /// For a client's completion.
    pub fn names(&self, host: bool) -> Vec<String> {
        let allowed = self.iter().filter(|(_, permission)| host || *permission != Permission::Host);
        allowed.map(|(spec, _)| spec.name.to_owned()).collect()
    }

    /// The names of those that a dungeon's theme has no use for.
    pub fn unused(&self, is_plain: bool) -> Vec<&'static str> {
        let unused = self.iter().filter(|(spec, _)| is_plain && spec.needs_dice());
        unused.map(|(spec, _)| spec.name).collect()
    }

    /// By its name or one of its aliases.
    pub fn spec(&self, word: &str) -> Option<&'static Spec> {
        self.iter().map(|(spec, _)| spec).find(|spec| spec.words().any(|it| it == word))
    }

    pub fn takes_text(&self, word: &str) -> bool {
        self.spec(word).is_some_and(Spec::takes_text)
    }

    pub fn arguments(&self, name: &str) -> &'static str {
        self.iter().find(|(spec, _)| spec.name == name).map_or("", |(spec, _)| spec.arguments)
    }
}
