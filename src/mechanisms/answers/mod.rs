//! Answers in words: what counts as the same, and what is a near miss.

mod words;

use words::{as_note, is_picture, run_together, without_padding, words};

use super::numbers::{with_digits, without_numerals};
use super::{Misread, MoveOutcome, Verb, Verdict, Wording};
use crate::rules::typing::is_selector;

pub const ANSWER: Verb = Verb {
    name: "answer",
    aliases: &["guess"],
    arguments: "TEXT",
    help: "Answers a riddle, a series or a cipher. A near miss costs nothing.",
};

/// Whether "får" and "far" are one word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accents {
    Ignored,
    Exact,
}

/// An answer with its case, punctuation and lead-in taken away.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// As the player gave it.
    typed: String,
    accents: Accents,
    /// Every word, run together.
    whole: String,
    /// Without lead-in and articles.
    bare: String,
    /// As `bare`, with number words and Roman numerals as digits.
    counted: String,
    /// As `whole`, with "f sharp" as "f#".
    noted: String,
    readable: String,
    negated: bool,
    /// Its emoji and the like, in order.
    pictures: String,
    /// It has no letter or digit, so only its exact characters can match.
    symbols: bool,
}

impl Answer {
    pub fn new(text: &str, accents: Accents) -> Self {
        let mut all = words(text, accents);
        let symbols = all.is_empty();
        let pictures: String = text.chars().filter(|&c| is_picture(c)).collect();
        if symbols {
            let marks = text.chars().filter(|&c| !c.is_whitespace() && !is_selector(c)).collect();
            all.push(if pictures.is_empty() { marks } else { pictures.clone() });
        }
        let bare = without_padding(&all);
        let counted = with_digits(&bare);
        let shown = (!symbols && !pictures.is_empty()).then_some(&pictures);
        Self {
            typed: text.trim().to_owned(),
            accents,
            whole: run_together(&all),
            bare: run_together(&bare),
            counted: run_together(&without_numerals(&counted)),
            noted: as_note(&all),
            readable: Vec::from_iter(counted.iter().chain(shown).cloned()).join(" "),
            negated: bare.len() > 1 && matches!(bare[0].as_str(), "no" | "not"),
            pictures,
            symbols,
        }
    }

    /// Refuses what could be no answer to this question.
    pub fn read(
        typed: &str,
        accepted: &[String],
        accents: Accents,
        usage: &str,
    ) -> Result<Self, Misread> {
        let answer = Self::new(typed, accents);
        let takes_symbols = || accepted.iter().any(|right| Self::new(right, accents).symbols);
        if answer.whole.is_empty() || (answer.symbols && !takes_symbols()) {
            return Err(Misread::new(format!("That is not an answer. {usage}")));
        }
        Ok(answer)
    }

    /// Right, then the author's `reply` if there is one, then a near miss, then wrong.
    pub fn judge(&self, accepted: &[String], reply: Option<usize>) -> MoveOutcome<Answered> {
        let accepted: Vec<_> = accepted.iter().map(|text| Self::new(text, self.accents)).collect();
        let right = accepted.iter().any(|right| self.is(right));
        let answered = Answered { typed: self.typed.clone(), reply: reply.filter(|_| !right) };
        if !right && (reply.is_some() || accepted.iter().any(|right| self.is_near(right))) {
            MoveOutcome::new(Verdict::Near, answered)
        } else {
            MoveOutcome::judged(right, self.readable.clone(), answered)
        }
    }

    /// A picture counts only where the right answer has one, since phones add their own. A terminal
    /// with no pictures shows their names, so those do as well.
    fn is(&self, right: &Self) -> bool {
        let by_name = || Self::new(&deunicode::deunicode(&right.typed), self.accents);
        match right.pictures.is_empty() || self.pictures == right.pictures {
            true => self.has_the_words_of(right),
            false => self.pictures.is_empty() && !self.symbols && self.has_the_words_of(&by_name()),
        }
    }

    fn has_the_words_of(&self, other: &Self) -> bool {
        self.whole == other.whole
            || self.bare == other.bare
            || self.counted == other.counted
            || self.noted == other.noted
    }

    pub fn is_among(&self, answers: &[String]) -> bool {
        answers.iter().any(|answer| self.is(&Self::new(answer, self.accents)))
    }

    /// A slip of the finger or a plural. Short words and numbers have no near misses.
    fn is_near(&self, right: &Self) -> bool {
        if !right.pictures.is_empty() && self.pictures != right.pictures {
            return self.pictures.is_empty() && self.has_the_words_of(right);
        }
        let loosely = |answer: &Self| Self::new(&answer.typed, Accents::Ignored);
        if self.accents == Accents::Exact && loosely(self).is(&loosely(right)) {
            return true;
        }
        let digits = |text: &str| text.replace(|c: char| c.is_alphabetic(), "");
        let (own, wanted) = (digits(&self.counted), digits(&right.counted));
        let other_number = !own.is_empty() && !wanted.is_empty() && own != wanted;
        if other_number
            || digits(&self.bare) != digits(&right.bare)
            || self.negated != right.negated
        {
            return false;
        }
        let letters = right.bare.chars().filter(|c| c.is_alphabetic()).count();
        let plural = |one: &str, many: &str| matches!(many.strip_prefix(one), Some("s" | "es"));
        let slips = match letters {
            0..=2 => return false,
            3..=4 => 0,
            5..=8 => 1,
            _ => 2,
        };
        plural(&self.bare, &right.bare)
            || plural(&right.bare, &self.bare)
            || (self.bare.chars().count().abs_diff(right.bare.chars().count()) <= slips
                && strsim::osa_distance(&self.bare, &right.bare) <= slips)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answered {
    typed: String,
    /// Which of the author's replies it drew.
    pub reply: Option<usize>,
}

impl Answered {
    /// The deed, and the advice that a near miss earns.
    pub fn word(&self, verdict: Verdict) -> Wording {
        let slipped = verdict == Verdict::Near && self.reply.is_none();
        Wording { quote: Some(self.typed.clone()), ..Wording::new("answer", "") }
            .line_if(slipped, "That is very close. Look again at how it is spelled.")
    }
}
