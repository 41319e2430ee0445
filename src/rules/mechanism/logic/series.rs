//! Say what comes next.

use super::{Form, LogicState, LogicView};
use crate::rules::mechanism::answers::judge;
use crate::rules::mechanism::moves::Flaws;
use crate::rules::mechanism::riddle::check_answers;
use crate::rules::mechanism::shapes::{Term, authored, terms};
use crate::rules::mechanism::{Controls, Move, Refusal, Verb, Verdict};

authored! {
    /// Say what comes next.
    #[derive(Default)]
    pub struct Series {
        /// The terms on show, 2 to 24.
        #[serde(deserialize_with = "terms")]
        #[schemars(with = "Vec<Term>")]
        pub terms: Vec<String>,
        /// The next term, in each spelling that counts. Digits and number words are the same.
        #[serde(deserialize_with = "terms")]
        #[schemars(with = "Vec<Term>")]
        pub accepted_answers: Vec<String>,
    }
}

const USAGE: &str = "Type `answer TERM`, with the term that comes next.";

impl Form for Series {
    fn check(&self, flaws: &mut Flaws) {
        flaws.count("terms", self.terms.len(), 2..=24, "terms");
        if self.terms.iter().any(|term| term.trim().is_empty()) {
            flaws.add("terms", "a term is empty; fill it in or remove it");
        }
        check_answers(flaws, &self.accepted_answers);
    }

    fn play(&self, _: &mut LogicState, text: &str) -> Result<Move, Refusal> {
        let made = judge(text, &self.accepted_answers, USAGE, |_| None)?;
        Ok(if made.verdict == Verdict::Wrong {
            made.line("That does not come next.")
        } else {
            made
        })
    }

    fn solution(&self, _: &LogicState) -> Vec<String> {
        self.accepted_answers.iter().take(1).map(|term| format!("answer {term}")).collect()
    }

    fn view(&self, _: &LogicState) -> LogicView {
        LogicView::Series { terms: self.terms.clone() }
    }

    fn controls(&self) -> Controls {
        Controls::new(&[Verb::Answer], USAGE)
    }
}
