//! A code to enter.

use super::flaws::Flaws;
use super::numbers::digit;
use super::shapes::{Term, authored, is_default, stored, term, terms};
use super::{
    Controls, Feedback, Flaw, Instruction, Misread, Moment, MoveOutcome, Rules, Verb, Verdict,
    Viewer, Wording,
};
use crate::rules::Turn;
use crate::rules::text::count;
use crate::rules::typing::is_selector;
use crate::rules::wire;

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
        /// Replies to wrong codes that are to be expected. They cost no attempt.
        #[serde(default, skip_serializing_if = "is_default")]
        pub replies: Vec<CodeReply>,
    }

    /// What to say to a wrong code that the author saw coming.
    pub struct CodeReply {
        #[serde(deserialize_with = "terms")]
        #[schemars(with = "Vec<Term>")]
        pub answers: Vec<String>,
        pub text: String,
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
            replies: Vec::new(),
        }
    }
}

wire! {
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

stored! {
    pub struct CombinationState {}
}

pub const INPUT: Verb = Verb {
    name: "input",
    aliases: &["type", "dial", "code"],
    arguments: "CODE",
    help: "Tries a code on a lock. Where a room has two, end any move with `on PUZZLE`.",
};

/// What each dial is set to.
#[derive(Clone, Debug, PartialEq)]
pub struct Code(Vec<char>);

const MAX_LENGTH: usize = 32;
const MAX_SYMBOLS: usize = 100;

/// How many of `guess` are in place, and how many more belong elsewhere.
fn feedback(guess: &[char], code: &[char]) -> Feedback {
    let in_place = guess.iter().zip(code).filter(|(a, b)| a == b).count();
    let mut unmatched = code.to_vec();
    for c in guess {
        if let Some(index) = unmatched.iter().position(|other| other == c) {
            unmatched.swap_remove(index);
        }
    }
    Feedback::Places { in_place, elsewhere: code.len() - unmatched.len() - in_place }
}

impl Combination {
    fn same(&self, a: char, b: char) -> bool {
        match (self.case_sensitive, a.is_ascii() && b.is_ascii()) {
            (true, _) => a == b,
            (false, true) => a.eq_ignore_ascii_case(&b),
            (false, false) => a.to_lowercase().eq(b.to_lowercase()),
        }
    }

    /// The valid characters, each once. Sorted, in case they were listed in the code's order.
    fn symbols(&self) -> Vec<char> {
        let mut symbols = Vec::new();
        for c in self
            .valid_characters
            .chars()
            .filter(|&c| !c.is_whitespace() && !is_selector(c))
            .take(MAX_SYMBOLS)
        {
            if !symbols.iter().any(|&known| self.same(known, c)) {
                symbols.push(c);
            }
        }
        symbols.sort_unstable();
        symbols
    }

    /// The code without separators, or the first character that is not on the dials.
    fn dial(&self, text: &str) -> Result<Vec<char>, char> {
        let symbols = self.symbols();
        let separator = self.separator.as_deref().unwrap_or_default();
        let separates = |c: char| {
            c.is_whitespace() || is_selector(c) || "-–,./\"'".contains(c) || separator.contains(c)
        };
        // An ASCII terminal shows a rune as a letter, so that letter must do.
        let shown_as = |symbol: char, c: char| {
            let mut plain = deunicode::deunicode_char(symbol).unwrap_or_default().chars();
            plain.next().is_some_and(|first| self.same(first, c)) && plain.next().is_none()
        };
        let dial = |c: char| match symbols.iter().find(|&&symbol| self.same(symbol, c)) {
            Some(&symbol) => Some(Ok(symbol)),
            None if separates(c) => None,
            None => Some(symbols.iter().copied().find(|&symbol| shown_as(symbol, c)).ok_or(c)),
        };
        text.chars().filter_map(dial).collect()
    }

    fn code(&self) -> Vec<char> {
        self.dial(&self.solution).unwrap_or_default()
    }

    fn opens(&self, guess: &[char]) -> bool {
        let mut codes = std::iter::once(&self.solution).chain(&self.alternate_solutions);
        codes.any(|code| self.dial(code).is_ok_and(|code| code == guess))
    }

    fn reply(&self, guess: &[char]) -> Option<&str> {
        let is_it = |code: &String| self.dial(code).is_ok_and(|code| code == guess);
        self.replies.iter().find(|reply| reply.answers.iter().any(is_it)).map(|reply| &*reply.text)
    }

    fn written(&self, code: &[char]) -> String {
        let dials: Vec<_> = code.iter().map(char::to_string).collect();
        dials.join(self.separator.as_deref().unwrap_or_default())
    }

    fn form(&self) -> String {
        let length = self.code().len() as u32;
        if self.valid_characters == DIGITS {
            return format!("Type `input CODE`, with {}.", count(length, "digit"));
        }
        let digits = self.symbols().iter().all(char::is_ascii_digit);
        let dials = count(length, if digits { "digit" } else { "character" });
        let symbols = summary(&self.symbols());
        let case = if self.case_sensitive { " Capitals matter." } else { "" };
        format!("Type `input CODE`, with {dials} from {symbols}.{case}")
    }

    fn check_code(&self, flaws: &mut Flaws, field: &'static str, code: &str) {
        match self.dial(code) {
            Ok(code) => { flaws.count(field, code.len(), 1..=MAX_LENGTH, "characters"); }
            Err(c) => flaws.add(
                field,
                format!("\"{code}\" has '{c}', which is not in validCharacters (\"{}\"); add it there or change the code", self.valid_characters),
            ),
        }
    }
}

/// "A to F, 7, 9": long runs are shortened.
pub fn summary(symbols: &[char]) -> String {
    let runs = symbols.chunk_by(|&a, &b| a.is_ascii_alphanumeric() && a as u32 + 1 == b as u32);
    let parts = runs.flat_map(|run| match run {
        [first, _, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(char::to_string).collect(),
    });
    parts.collect::<Vec<_>>().join(", ")
}

impl Rules for Combination {
    type State = CombinationState;
    type Move = Code;
    type Detail = Code;
    type Change = ();
    type View = CombinationView;

    const VERBS: &'static [Verb] = &[INPUT];
    const EXAMPLE: &'static str = r#"{"solution": "1234"}"#;

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        let offered = self.valid_characters.chars().filter(|c| !c.is_whitespace()).count();
        if !flaws.count("validCharacters", offered, 1..=MAX_SYMBOLS, "characters") {
            return flaws.0;
        }
        self.check_code(&mut flaws, "solution", &self.solution);
        for code in &self.alternate_solutions {
            self.check_code(&mut flaws, "alternateSolutions", code);
        }
        for reply in &self.replies {
            if reply.answers.is_empty() || reply.text.trim().is_empty() {
                flaws.add("replies", "a reply needs both `answers` and `text`");
            }
            for code in &reply.answers {
                self.check_code(&mut flaws, "replies", code);
                if self.dial(code).is_ok_and(|code| self.opens(&code)) {
                    let message = format!(
                        "\"{code}\" opens it, so its reply is never given; remove one of them"
                    );
                    flaws.add("replies", message);
                }
            }
        }
        let dials = self.code().len();
        let lengths = [dials, self.solution.chars().count()];
        if let Some(length) = self.length.filter(|&n| dials > 0 && !lengths.contains(&(n as usize)))
        {
            let message = format!(
                "length is {length}, but the solution has {dials} characters; correct it or leave it out"
            );
            flaws.add("length", message);
        }
        let symbols = self.symbols();
        let on_dials = |c| symbols.iter().any(|&symbol| self.same(symbol, c));
        if self.separator.as_deref().is_some_and(|separator| separator.chars().any(on_dials)) {
            flaws.add("separator", "the separator is also in validCharacters; choose another");
        }
        flaws.0
    }

    fn deal(&self, _: u64) -> CombinationState {
        CombinationState {}
    }

    fn read(&self, _: &CombinationState, _: Verb, text: &str) -> Result<Code, Misread> {
        let refuse = |cause: &str| Misread::new(format!("{cause} {}", self.form()));
        let in_words =
            || text.split([' ', ',', '-']).filter(|it| !it.is_empty()).map(digit).collect();
        let guess = self
            .dial(text)
            .or_else(|c| Option::<String>::ok_or(in_words(), c).and_then(|it| self.dial(&it)));
        let guess = guess.map_err(|_| refuse("That has a character the lock does not offer."))?;
        let dials = self.code().len();
        if !guess.is_empty()
            && (guess.len() == dials || self.opens(&guess) || self.reply(&guess).is_some())
        {
            Ok(Code(guess))
        } else if guess.len() < dials {
            Err(refuse("That code is too short."))
        } else {
            Err(refuse("That code is too long."))
        }
    }

    fn apply(&self, _: &mut CombinationState, guess: &Code, _: Moment) -> MoveOutcome<Code> {
        if self.reply(&guess.0).is_some() {
            return MoveOutcome::new(Verdict::Near, guess.clone());
        }
        MoveOutcome::judged(self.opens(&guess.0), self.written(&guess.0), guess.clone())
            .with_feedback(self.show_partial_feedback.then(|| feedback(&guess.0, &self.code())))
    }

    fn word(&self, outcome: &MoveOutcome<Code>, _: Viewer) -> Wording {
        Wording::new("enter", self.written(&outcome.detail.0))
            .line_if(outcome.verdict == Verdict::Wrong, "That is not the code.")
            .line_if(
                outcome.verdict == Verdict::Near,
                self.reply(&outcome.detail.0).unwrap_or_default(),
            )
    }

    fn solution(&self, _: &CombinationState) -> Vec<Instruction> {
        vec![INPUT.with(String::from_iter(self.code()))]
    }

    fn view(&self, _: &CombinationState, _: Viewer, _: Turn) -> CombinationView {
        CombinationView {
            length: self.code().len() as u32,
            symbols: self.symbols().iter().map(char::to_string).collect(),
            case_sensitive: self.case_sensitive,
            feedback: self.show_partial_feedback,
            separator: self.separator.clone(),
        }
    }

    fn controls(&self) -> Controls {
        Controls::new(self.form())
    }
}
