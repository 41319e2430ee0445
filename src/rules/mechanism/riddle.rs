//! A question with an answer in words.

use super::answers::{Answer, judge};
use super::moves::Flaws;
use super::shapes::{authored, shown, stored};
use super::{Controls, Flaw, Moment, Move, Refusal, Rules, Verb, Verdict};
use crate::rules::Turn;

authored! {
    /// A question with an answer in words.
    #[derive(Default)]
    pub struct Riddle {
        pub question: String,
        pub accepted_answers: Vec<String>,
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

shown! {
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

impl Rules for Riddle {
    type State = RiddleState;
    type View = RiddleView;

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
                if Answer::new(answer).is_among(&self.accepted_answers) {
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

    fn play(&self, _: &mut RiddleState, _: Verb, text: &str, _: Moment) -> Result<Move, Refusal> {
        let made = judge(text, &self.accepted_answers, USAGE, |answer| {
            let reply = self.replies.iter().find(|reply| answer.is_among(&reply.answers));
            reply.map(|reply| reply.text.clone())
        })?;
        Ok(match made.verdict {
            Verdict::Solved => {
                made.line(self.correct_message.as_deref().unwrap_or("That is the answer."))
            }
            Verdict::Wrong => {
                made.line(self.wrong_message.as_deref().unwrap_or("That is not the answer."))
            }
            _ => made,
        })
    }

    fn solution(&self, _: &RiddleState) -> Vec<String> {
        self.accepted_answers.iter().take(1).map(|answer| format!("answer {answer}")).collect()
    }

    fn view(&self, _: &RiddleState, _: Turn) -> RiddleView {
        RiddleView { question: self.question.clone() }
    }

    fn controls(&self) -> Controls {
        Controls::new(&[Verb::Answer], USAGE)
    }
}
