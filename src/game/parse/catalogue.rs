//! How a command describes itself. `help`, completion and the manual are made from these.

#[derive(Clone, Copy, Debug)]
pub struct Spec {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// What follows the name, with capitals for what the player supplies: `ITEM to NAME`.
    pub arguments: &'static str,
    pub group: Group,
    /// One sentence or two; commands are in backticks.
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Moving,
    Looking,
    Talking,
    Things,
    Puzzles,
    Approaches,
    Boards,
    Crews,
    Character,
    Delves,
    Account,
    Powers,
}

impl Spec {
    /// Whether what follows it is the player's own words, to be left exactly as they are.
    pub fn takes_text(&self) -> bool {
        self.arguments.contains("TEXT") || self.arguments.contains("PASSWORD")
    }

    /// Whether it has no place in the plain theme.
    pub fn needs_dice(&self) -> bool {
        const OTHERS: [&str; 13] = [
            "disarm",
            "trial",
            "ladder",
            "best",
            "raise",
            "specialise",
            "rest",
            "revive",
            "hide",
            "attack",
            "calm",
            "lure",
            "buy",
        ];
        self.group == Group::Approaches || OTHERS.contains(&self.name)
    }

    /// Its name and aliases.
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}
