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

use super::answers::{ANSWER, Answer, Answered};
use super::flaws::Flaws;
use super::shapes::{authored, stored};
use super::{
    Controls, Flaw, Instruction, Misread, Moment, MoveOutcome, Rules, Verb, Verdict, Viewer,
    Wording,
};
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

#[derive(Clone, Debug, PartialEq)]
pub enum LogicMove {
    Answer(Answer),
    ClearPairs,
    /// Symbols and their partners, as indexes.
    Pair(Vec<(usize, usize)>),
    /// Indexes into the right order.
    Arrange(Vec<usize>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum LogicDetail {
    Answered(Answered),
    ClearedPairs,
    Paired(Paired),
    Arranged(Vec<usize>),
}

/// What each form does, apart from applying and wording its own moves.
trait Form {
    fn check(&self, flaws: &mut Flaws);
    fn read(&self, text: &str) -> Result<LogicMove, Misread>;
    fn solution(&self, state: &LogicState) -> Vec<Instruction>;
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
    type Move = LogicMove;
    type Detail = LogicDetail;
    type Change = ();
    type View = LogicView;

    const VERBS: &'static [Verb] = &[ANSWER, MATCH, ARRANGE];
    const EXAMPLE: &'static str = r#"{"series": {"terms": ["2", "4", "8"], "acceptedAnswers": ["16"]}}, or a `cipher`, `matching` or `arrangement` in place of the `series`"#;

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        self.form().check(&mut flaws);
        flaws.0
    }

    fn deal(&self, _: u64) -> LogicState {
        LogicState::default()
    }

    fn verbs(&self) -> &'static [Verb] {
        match self {
            Self::Series(_) | Self::Cipher(_) => &[ANSWER],
            Self::Matching(_) => &[MATCH],
            Self::Arrangement(_) => &[ARRANGE],
        }
    }

    fn read(&self, _: &LogicState, _: Verb, text: &str) -> Result<LogicMove, Misread> {
        self.form().read(text)
    }

    fn apply(
        &self,
        state: &mut LogicState,
        made: &LogicMove,
        _: Moment,
    ) -> MoveOutcome<LogicDetail> {
        match (self, made) {
            (Self::Series(series), LogicMove::Answer(answer)) => {
                answer.judge(&series.accepted_answers, None).map(LogicDetail::Answered)
            }
            (Self::Cipher(cipher), LogicMove::Answer(answer)) => {
                answer.judge(cipher.answers(), None).map(LogicDetail::Answered)
            }
            (Self::Matching(_), LogicMove::ClearPairs) => {
                state.paired.clear();
                MoveOutcome::new(Verdict::Progress, LogicDetail::ClearedPairs)
            }
            (Self::Matching(matching), LogicMove::Pair(pairs)) => {
                matching.pair(state, pairs).map(LogicDetail::Paired)
            }
            (Self::Arrangement(arrangement), LogicMove::Arrange(row)) => {
                arrangement.arrange(state, row).map(LogicDetail::Arranged)
            }
            _ => unreachable!("one form of logic was given another's move"),
        }
    }

    fn word(&self, outcome: &MoveOutcome<LogicDetail>, _: Viewer) -> Wording {
        let (wording, if_wrong) = match (self, &outcome.detail) {
            (Self::Series(_), LogicDetail::Answered(answered)) => {
                (answered.word(outcome.verdict), "That does not come next.")
            }
            (Self::Cipher(_), LogicDetail::Answered(answered)) => {
                (answered.word(outcome.verdict), "That is not what it says.")
            }
            (Self::Matching(_), LogicDetail::ClearedPairs) => {
                return Wording::new("clear", "the pairs");
            }
            (Self::Matching(matching), LogicDetail::Paired(paired)) => (
                matching.word(paired),
                "The set is wrong. The pairs stay, and the next full set is judged in turn.",
            ),
            (Self::Arrangement(arrangement), LogicDetail::Arranged(row)) => {
                (Wording::new("arrange", arrangement.written(row)), "That is not the order.")
            }
            _ => unreachable!("one form of logic was given another's outcome"),
        };
        wording.line_if(outcome.verdict == Verdict::Wrong, if_wrong)
    }

    fn solution(&self, state: &LogicState) -> Vec<Instruction> {
        self.form().solution(state)
    }

    fn view(&self, state: &LogicState, _: Viewer, _: Turn) -> LogicView {
        self.form().view(state)
    }

    fn controls(&self) -> Controls {
        self.form().controls()
    }
}
