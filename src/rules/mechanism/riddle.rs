use super::shapes::*;
use super::*;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RiddleState {}
impl Rules for Riddle {
    type State = RiddleState;
    type View = RiddleView;
    fn validate(&self) -> Vec<Flaw> {
        todo!()
    }
    fn deal(&self, _: u64) -> Self::State {
        todo!()
    }
    fn play(&self, _: &mut Self::State, _: Verb, _: &str, _: Moment) -> Result<Move, Refusal> {
        todo!()
    }
    fn solution(&self, _: &Self::State) -> Vec<String> {
        todo!()
    }
    fn view(&self, _: &Self::State, _: Turn) -> Self::View {
        todo!()
    }
    fn controls(&self) -> Controls {
        todo!()
    }
}
