//! Decode a message.

use std::collections::BTreeSet;

use super::{Form, LogicMove, LogicState, LogicView};
use crate::mechanisms::answers::{ANSWER, Accents, Answer};
use crate::mechanisms::flaws::Flaws;
use crate::mechanisms::shapes::{authored, is_default};
use crate::mechanisms::{Controls, Instruction, Misread};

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

const USAGE: &str = "Type `answer MESSAGE`, with the whole message decoded.";

impl Cipher {
    fn encode(&self, plain: char) -> char {
        let Some(index) = ('A'..='Z').position(|letter| letter.eq_ignore_ascii_case(&plain)) else {
            return plain;
        };
        let written = match &self.alphabet {
            Some(alphabet) => alphabet.chars().nth(index),
            None => ('A'..='Z').cycle().nth(index + self.shift.rem_euclid(26) as usize),
        };
        written.unwrap_or(plain).to_ascii_uppercase()
    }

    pub(super) fn answers(&self) -> &[String] {
        std::slice::from_ref(&self.plaintext)
    }

    fn ciphertext(&self) -> String {
        self.plaintext.chars().map(|plain| self.encode(plain)).collect()
    }
}

impl Form for Cipher {
    fn check(&self, flaws: &mut Flaws) {
        flaws.count("plaintext", self.plaintext.chars().count(), 1..=120, "characters");
        if let Some(alphabet) = &self.alphabet {
            let usable =
                alphabet.chars().filter(|&c| !c.is_whitespace() && !c.is_control() && c != '`');
            let different: BTreeSet<_> = usable.map(|c| c.to_ascii_uppercase()).collect();
            if different.len() != 26 || alphabet.chars().count() != 26 {
                flaws.add("alphabet", "alphabet needs exactly 26 different characters, one for each of A to Z, with no spaces");
            }
            if self.shift != 0 {
                flaws.add("shift", "a cipher has a shift or an alphabet, not both; remove one");
            }
        }
        if flaws.0.is_empty() && self.ciphertext().eq_ignore_ascii_case(&self.plaintext) {
            flaws.add("shift", "the cipher leaves the message as it is; use the letters A to Z, and give a shift of 1 to 25 or an alphabet");
        }
        if self.given.contains(|c: char| !c.is_ascii_alphabetic() && !matches!(c, ' ' | ',')) {
            flaws.add("given", "given takes only the letters A to Z, such as \"et\"");
        }
    }

    fn read(&self, text: &str) -> Result<LogicMove, Misread> {
        Answer::read(text, self.answers(), Accents::Ignored, USAGE).map(LogicMove::Answer)
    }

    fn solution(&self, _: &LogicState) -> Vec<Instruction> {
        vec![ANSWER.with(self.plaintext.split_whitespace().collect::<Vec<_>>().join(" "))]
    }

    fn view(&self, _: &LogicState) -> LogicView {
        let given = self.given.to_ascii_uppercase();
        let letters = ('A'..='Z').filter(|&letter| given.contains(letter));
        let key =
            letters.map(|plain| (self.encode(plain).to_string(), plain.to_string())).collect();
        LogicView::Cipher { ciphertext: self.ciphertext(), key }
    }

    fn controls(&self) -> Controls {
        Controls::new(USAGE)
    }
}
