//! Say what comes next.

use super::{Form, LogicMove, LogicState, LogicView};
use crate::mechanisms::answers::{ANSWER, Accents, Answer};
use crate::mechanisms::flaws::Flaws;
use crate::mechanisms::riddle::check_answers;
use crate::mechanisms::shapes::{Term, authored, terms};
use crate::mechanisms::{Controls, Instruction, Misread};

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

    fn read(&self, text: &str) -> Result<LogicMove, Misread> {
        Answer::read(text, &self.accepted_answers, Accents::Ignored, USAGE).map(LogicMove::Answer)
    }

    fn solution(&self, _: &LogicState) -> Vec<Instruction> {
        self.accepted_answers.iter().take(1).map(|term| ANSWER.with(term)).collect()
    }

    fn view(&self, _: &LogicState) -> LogicView {
        LogicView::Series { terms: self.terms.clone() }
    }

    fn controls(&self) -> Controls {
        Controls::new(USAGE)
    }
}
