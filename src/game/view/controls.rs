//! What a client with buttons can offer: choices, the forms that complete them, and tables.

use smol_str::SmolStr;

use crate::rules::wire;

wire! {
    pub struct Choice {
        pub label: SmolStr,
        /// Sent as it stands; one that ends in a space wants more typed.
        pub command: SmolStr,
        /// To be shown first. Its fields are added to the command, in order.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub form: Option<Box<Form>>,
    }

    /// With no fields, it only asks whether the player is sure.
    pub struct Form {
        pub about: String,
        pub fields: Vec<FormField>,
    }

    /// One that is left empty adds nothing to the command.
    #[derive(Default)]
    pub struct FormField {
        pub label: String,
        /// The word that goes before its value, if any.
        pub word: String,
        pub optional: bool,
        /// What it holds at first.
        pub value: String,
        /// If there are any, its value is the `command` of one of these.
        pub options: Vec<Choice>,
        /// The least and the most, for a number.
        pub range: Option<(u32, u32)>,
    }

    /// A table: `who`, `help`, best results.
    #[derive(Default)]
    pub struct Listing {
        pub title: String,
        /// Empty for a table with no heading row.
        pub columns: Vec<String>,
        pub rows: Vec<Vec<String>>,
        pub footer: Option<String>,
        pub choices: Vec<Choice>,
        /// Empty, or what can be done with each row. It may repeat some of `choices`.
        pub actions: Vec<Vec<Choice>>,
        /// The footer only says how to type what the choices and actions offer.
        pub typed: bool,
        /// A column that only says what to type for each row.
        pub typed_column: Option<usize>,
    }
}

impl Choice {
    pub fn new(label: impl Into<SmolStr>, command: impl Into<SmolStr>) -> Self {
        Self { label: label.into(), command: command.into(), form: None }
    }

    /// For the command `VERB WORDS`. Panels have many, and most of these allocate nothing.
    pub fn doing(label: impl Into<SmolStr>, verb: &str, words: &str) -> Self {
        Self::new(label, SmolStr::from_iter([verb, " ", words]))
    }

    pub fn asking(self, about: impl Into<String>, fields: impl Into<Vec<FormField>>) -> Self {
        Self { form: Some(Form { about: about.into(), fields: fields.into() }.into()), ..self }
    }
}

impl FormField {
    pub fn text(label: &str) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn one_of(label: &str, options: impl IntoIterator<Item = Choice>) -> Self {
        Self { options: options.into_iter().collect(), ..Self::text(label) }
    }

    pub fn after(self, word: &str) -> Self {
        Self { word: word.into(), ..self }
    }
}
