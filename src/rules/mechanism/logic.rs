use super::shapes::*;
use super::*;
use indexmap::IndexMap;
authored! {
    /// One of four forms, such as `{"series": {...}}`.
    pub enum Logic {
        Series(Series),
        Cipher(Cipher),
        Matching(Matching),
        Arrangement(Arrangement),
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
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
authored! {
    /// Decode a message. Give `shift` or `alphabet`; the cipher text is worked out from it.
    #[derive(Default)]
    pub struct Cipher {
        /// The message, up to 120 characters. Only the letters A to Z are changed.
        pub plaintext: String,
        /// Each letter is written this many places further on.
        #[serde(default, skip_serializing_if = "is_default")]
        pub shift: i32,
        /// What A to Z are written as: 26 different characters.
        #[serde(default, skip_serializing_if = "is_default")]
        pub alphabet: Option<String>,
        /// Plain letters whose cipher is shown as a start, such as "et".
        #[serde(default, skip_serializing_if = "is_default")]
        pub given: String,
    }
}
authored! {
    /// Pair each symbol with its partner.
    #[derive(Default)]
    pub struct Matching {
        /// Each symbol and its partner, 2 to 12 pairs.
        pub pairs: IndexMap<String, String>,
        /// Partners that belong to nothing.
        #[serde(default, skip_serializing_if = "is_default")]
        pub decoys: Vec<String>,
        /// Whether a wrong set is told how many pairs are right.
        #[serde(default, skip_serializing_if = "is_default")]
        pub show_partial_feedback: bool,
    }
}
authored! {
    /// Put things in a row.
    #[derive(Default)]
    pub struct Arrangement {
        /// The things in their right order, first to last: 2 to 8.
        pub order: Vec<String>,
        /// If there are any, they must allow that order and no other.
        #[serde(default, skip_serializing_if = "is_default")]
        pub rules: Vec<Rule>,
        /// Whether a wrong order is told how many things are in place.
        #[serde(default, skip_serializing_if = "is_default")]
        pub show_partial_feedback: bool,
    }

    /// Reads as "`item` is `relation` `other`", or "`item` is at `place`".
    pub struct Rule {
        pub item: String,
        pub is: Relation,
        /// For every relation but `at` and `notAt`.
        #[serde(default, skip_serializing_if = "is_default")]
        pub other: Option<String>,
        /// For `at` and `notAt`, from 1.
        #[serde(default, skip_serializing_if = "is_default")]
        pub place: Option<u32>,
        /// Your own wording. Default: a plain sentence.
        #[serde(default, skip_serializing_if = "is_default")]
        pub text: Option<String>,
        /// Not shown with the puzzle, because a clue elsewhere states it.
        #[serde(default, skip_serializing_if = "is_default")]
        pub hidden: bool,
    }
}

spelled_enum! {
    Relation, "a relation" {
        /// Anywhere earlier in the row.
        Before = "before",
        After = "after",
        JustBefore = "justBefore",
        JustAfter = "justAfter",
        NextTo = "nextTo",
        NotNextTo = "notNextTo",
        At = "at",
        NotAt = "notAt",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogicState {}
impl Rules for Logic {
    type State = LogicState;
    type View = LogicView;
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
