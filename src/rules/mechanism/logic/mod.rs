//! Logic in four forms: a series, a cipher, symbols to match and things to arrange.

mod arrangement;
mod cipher;
mod matching;
mod series;

pub use arrangement::*;
pub use cipher::*;
pub use matching::*;
use serde::Serialize;
pub use series::*;

use super::moves::Flaws;
use super::shapes::{authored, stored};
use super::{Controls, Flaw, Moment, Move, Refusal, Rules, Verb};
use crate::rules::Turn;

authored! {
    /// One of four forms, such as `{"series": {...}}`.
    pub enum Logic {
        Series(Series),
        Cipher(Cipher),
        Matching(Matching),
        Arrangement(Arrangement),
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "form", rename_all = "camelCase")]
pub enum LogicView {
    /// Takes `answer NEXT`.
    Series { terms: Vec<String> },
    /// Takes `answer MESSAGE`.
    Cipher {
        ciphertext: String,
        /// Cipher characters and the letters they stand for.
        key: Vec<(String, String)>,
    },
    /// Takes `match SYMBOL = PARTNER`, or several with commas between. A full set is judged.
    Matching {
        symbols: Vec<String>,
        partners: Vec<String>,
        /// What each symbol is paired with so far.
        paired: Vec<Option<String>>,
    },
    /// Takes `arrange FIRST, SECOND, THIRD`.
    Arrangement {
        /// As they stand now.
        items: Vec<String>,
        rules: Vec<String>,
    },
}

stored! {
    pub struct LogicState {
        /// For matching: the partner given to each symbol so far.
        paired: Vec<Option<usize>>,
        /// For an arrangement: the order last tried.
        arranged: Vec<usize>,
    }
}

/// What each form does.
trait Form {
    fn check(&self, flaws: &mut Flaws);
    fn play(&self, state: &mut LogicState, text: &str) -> Result<Move, Refusal>;
    fn solution(&self, state: &LogicState) -> Vec<String>;
    fn view(&self, state: &LogicState) -> LogicView;
    fn controls(&self) -> Controls;
}

impl Logic {
    fn form(&self) -> &dyn Form {
        match self {
            Self::Series(form) => form,
            Self::Cipher(form) => form,
            Self::Matching(form) => form,
            Self::Arrangement(form) => form,
        }
    }
}

impl Rules for Logic {
    type State = LogicState;
    type View = LogicView;

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        self.form().check(&mut flaws);
        flaws.0
    }

    fn deal(&self, _: u64) -> LogicState {
        LogicState::default()
    }

    fn play(
        &self,
        state: &mut LogicState,
        _: Verb,
        text: &str,
        _: Moment,
    ) -> Result<Move, Refusal> {
        self.form().play(state, text)
    }

    fn solution(&self, state: &LogicState) -> Vec<String> {
        self.form().solution(state)
    }

    fn view(&self, state: &LogicState, _: Turn) -> LogicView {
        self.form().view(state)
    }

    fn controls(&self) -> Controls {
        self.form().controls()
    }
}
