//! A set of the six builds.

use crate::rules::character::Build;
use crate::rules::text::list;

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
