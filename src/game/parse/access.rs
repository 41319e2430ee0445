//! Who may use a command.

use super::parser::Parser;
use crate::game::event::{Done, Refusal};
use crate::game::query::puzzles;

/// What must be true of a player. Each level includes those before it.
#[derive(Clone, Copy)]
pub enum Access {
    Always,
    /// On their feet, in a delve that is not paused.
    Active,
    /// Not benched.
    Trusted,
}

impl Access {
    pub fn check(self, parser: &Parser) -> Done {
        match self {
            Self::Always => Ok(()),
            _ if parser.here.ledger().is_paused() => Err(Refusal::Paused),
            _ if parser.me().is_downed() => Err(Refusal::Downed),
            Self::Trusted => puzzles::check_not_benched(parser.here, parser.who),
            Self::Active => Ok(()),
        }
    }
}
