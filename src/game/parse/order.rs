//! A leader's or a host's order, which the server has checked that they may give.

use super::finding::find_puzzle;
use super::intent::{Intent, Power};
use super::parser::{Parsed, Parser};
use crate::game::event::{Refusal, Switch, Unclear};
use crate::game::query::Here;
use crate::rules::character::CharacterId;

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// Counts a puzzle of this room as solved. The text is what was typed to name it.
    Skip(String),
    /// Restores a puzzle's attempts and clears its penalties.
    Restore(String),
    /// Lowers the alert to 0.
    Calm,
    Pause(bool),
    Mute {
        who: CharacterId,
        name: String,
        on: bool,
    },
    Bench {
        who: CharacterId,
        name: String,
        on: bool,
    },
}

pub fn order(here: Here, who: CharacterId, order: Order) -> Parsed {
    let mut parser = Parser::new(here, who, here.player(who).attention.clone());
    parser.attention.rest_of_line = None;
    let power = match order {
        Order::Skip(text) => find_puzzle(&mut parser, &text).map(Power::Skip),
        Order::Restore(text) => find_puzzle(&mut parser, &text).map(Power::Restore),
        Order::Calm => Ok(Power::Calm),
        Order::Pause(on) => Ok(Power::Switch(Switch::Pause, on)),
        Order::Mute { who, name, on } => Ok(Power::Switch(Switch::Mute { who, name }, on)),
        Order::Bench { who, name, on } => Ok(Power::Switch(Switch::Bench { who, name }, on)),
    };
    // An order is not a line that the room can read again, so a word cannot answer "which one?".
    let intent = power.map(Intent::Power).map_err(|refusal| match refusal {
        Refusal::Unclear(Unclear::Which(names)) => {
            parser.attention.question = None;
            Unclear::WhichForOrder(names).into()
        }
        other => other,
    });
    Parsed { attention: parser.attention, intent }
}
