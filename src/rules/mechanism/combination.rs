use super::shapes::*;
use super::*;

authored! {
    /// A code to enter.
    pub struct Combination {
        /// The code, 1 to 32 characters.
        #[serde(deserialize_with = "term")]
        #[schemars(with = "Term")]
        pub solution: String,
        /// If given, it must be the length of the code.
        #[serde(default, skip_serializing_if = "is_default")]
        pub length: Option<u32>,
        /// What the dials offer. Default: the ten digits.
        #[serde(default = "digits", skip_serializing_if = "is_digits")]
        pub valid_characters: String,
        #[serde(default, skip_serializing_if = "is_default")]
        pub case_sensitive: bool,
        /// Whether a wrong code is told how many characters are in place and how many elsewhere.
        #[serde(default, skip_serializing_if = "is_default")]
        pub show_partial_feedback: bool,
        /// Shown between characters, as in 4-2-3-1. Players may leave it out.
        #[serde(default, skip_serializing_if = "is_default")]
        pub separator: Option<String>,
        /// Other codes that open it.
        #[serde(default, skip_serializing_if = "is_default", deserialize_with = "terms")]
        #[schemars(with = "Vec<Term>")]
        pub alternate_solutions: Vec<String>,
    }
}

const DIGITS: &str = "0123456789";

fn digits() -> String {
    DIGITS.to_owned()
}

fn is_digits(characters: &str) -> bool {
    characters == DIGITS
}

impl Default for Combination {
    fn default() -> Self {
        Self {
            solution: String::new(),
            length: None,
            valid_characters: digits(),
            case_sensitive: false,
            show_partial_feedback: false,
            separator: None,
            alternate_solutions: Vec::new(),
        }
    }
}

shown! {
    pub struct CombinationView {
        /// How many dials.
        pub length: u32,
        /// What each dial offers.
        pub symbols: Vec<String>,
        pub case_sensitive: bool,
        /// Whether wrong codes get feedback.
        pub feedback: bool,
        pub separator: Option<String>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CombinationState {}
impl Rules for Combination {
    type State = CombinationState;
    type View = CombinationView;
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
