use super::shapes::*;
use super::*;
use indexmap::IndexMap;

authored! {
    /// Parts to activate in the right order.
    pub struct Sequence {
        /// The steps in order, 1 to 32. A step may come more than once.
        pub required_sequence: Vec<String>,
        /// What each step does when it is right. A key that is not in the sequence is a decoy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub step_descriptions: IndexMap<String, String>,
        /// Whether a wrong step undoes the steps before it.
        #[serde(default = "yes", skip_serializing_if = "is_yes")]
        pub reset_on_wrong_step: bool,
        /// Whether any other puzzle action in the room breaks the run.
        #[serde(default, skip_serializing_if = "is_default")]
        pub requires_consecutive_steps: bool,
        /// Turns allowed between one step and the next. 0: no limit.
        #[serde(default, skip_serializing_if = "is_default")]
        pub max_turns_between_steps: u32,
        /// An object's id for each step: another name for it. The object need not exist.
        #[serde(default, skip_serializing_if = "is_default")]
        pub step_object_ids: IndexMap<String, String>,
        /// Told after a wrong step.
        #[serde(default, skip_serializing_if = "is_default")]
        pub wrong_step_message: Option<String>,
    }
}

impl Default for Sequence {
    fn default() -> Self {
        Self {
            required_sequence: Vec::new(),
            step_descriptions: IndexMap::new(),
            reset_on_wrong_step: true,
            requires_consecutive_steps: false,
            max_turns_between_steps: 0,
            step_object_ids: IndexMap::new(),
            wrong_step_message: None,
        }
    }
}

shown! {
    pub struct SequenceView {
        /// What `activate` takes, in an order that says nothing.
        pub parts: Vec<String>,
        /// The right steps so far.
        pub done: Vec<String>,
        pub total: u32,
        /// Whether a wrong step undoes the run.
        pub resets: bool,
        /// Whether other puzzle actions break the run.
        pub consecutive: bool,
        /// Turns allowed between steps.
        pub time_limit: Option<u32>,
        /// Turns left for the next step, while the timer runs.
        pub turns_left: Option<u32>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SequenceState {}
impl Rules for Sequence {
    type State = SequenceState;
    type View = SequenceView;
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
