//! A question with an answer in words.

pub use super::answers::ANSWER;
use super::answers::{Accents, Answer, Answered};
use super::flaws::Flaws;
use super::shapes::{authored, stored};
use super::{
    Controls, Flaw, Instruction, Misread, Moment, MoveOutcome, Rules, Verb, Verdict, Viewer,
    Wording,
};
use crate::rules::Turn;
use crate::rules::wire;

authored! {
    /// A question with an answer in words.
    #[derive(Default)]
    pub struct Riddle {
        pub question: String,
        pub accepted_answers: Vec<String>,
        #[serde(default)]
        pub exact_accents: bool,
        pub replies: Vec<Reply>,
        pub correct_message: Option<String>,
        pub wrong_message: Option<String>,
    }

    /// What to say to a wrong answer that the author saw coming.
    pub struct Reply {
        pub answers: Vec<String>,
        pub text: String,
    }
}

wire! {
    pub struct RiddleView {
        pub question: String,
    }
}

stored! {
    pub struct RiddleState {}
}

const USAGE: &str = "Type `answer WORDS`.";

pub(super) fn check_answers(flaws: &mut Flaws, answers: &[String]) {
    flaws.count("acceptedAnswers", answers.len(), 1..=100, "answers");
    if answers.iter().any(|answer| !(1..=200).contains(&answer.trim().chars().count())) {
        flaws.add("acceptedAnswers", "an answer is empty or too long; use 1 to 200 characters");
    }
}

impl Riddle {
    fn accents(&self) -> Accents {
        if self.exact_accents { Accents::Exact } else { Accents::Ignored }
    }
}

impl Rules for Riddle {
    type State = RiddleState;
    type Move = Answer;
    type Detail = Answered;
    type Change = ();
    type View = RiddleView;

    const VERBS: &'static [Verb] = &[ANSWER];
    const EXAMPLE: &'static str = "the id of one of the `riddles`";

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        if self.question.trim().is_empty() {
            flaws.add("question", "the question is empty; write the riddle there");
        }
        check_answers(&mut flaws, &self.accepted_answers);
        for reply in &self.replies {
            if reply.answers.is_empty() || reply.text.trim().is_empty() {
                flaws.add("replies", "a reply needs both `answers` and `text`");
            }
            for answer in &reply.answers {
                if Answer::new(answer, self.accents()).is_among(&self.accepted_answers) {
                    let message = format!(
                        "\"{answer}\" is an accepted answer, so its reply is never given; remove one of them"
                    );
                    flaws.add("replies", message);
                }
            }
        }
        flaws.0
    }

    fn deal(&self, _: u64) -> RiddleState {
        RiddleState {}
    }

    fn read(&self, _: &RiddleState, _: Verb, text: &str) -> Result<Answer, Misread> {
        Answer::read(text, &self.accepted_answers, self.accents(), USAGE)
    }

    fn apply(&self, _: &mut RiddleState, answer: &Answer, _: Moment) -> MoveOutcome<Answered> {
        let reply = self.replies.iter().position(|reply| answer.is_among(&reply.answers));
        answer.judge(&self.accepted_answers, reply)
    }

    fn word(&self, outcome: &MoveOutcome<Answered>, _: Viewer) -> Wording {
        let reply = outcome.detail.reply.and_then(|index| self.replies.get(index));
        outcome.detail.word(outcome.verdict).speech(match outcome.verdict {
            Verdict::Solved => self.correct_message.as_deref().unwrap_or("That is the answer."),
            Verdict::Wrong => self.wrong_message.as_deref().unwrap_or("That is not the answer."),
            _ => reply.map_or("", |reply| &reply.text),
        })
    }

    fn solution(&self, _: &RiddleState) -> Vec<Instruction> {
        self.accepted_answers.iter().take(1).map(|answer| ANSWER.with(answer)).collect()
    }

    fn view(&self, _: &RiddleState, _: Viewer, _: Turn) -> RiddleView {
        RiddleView { question: self.question.clone() }
    }

    fn controls(&self) -> Controls {
        Controls::new(USAGE)
    }
}
