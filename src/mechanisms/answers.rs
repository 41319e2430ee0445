//! Answers in words: what counts as the same, and what is a near miss.

use unicode_normalization::UnicodeNormalization;

use super::numbers::with_digits;
use super::{Misread, MoveOutcome, Verb, Verdict, Wording};

pub const ANSWER: Verb = Verb {
    name: "answer",
    aliases: &["guess"],
    arguments: "TEXT",
    help: "Answers a riddle, a series or a cipher. A near miss costs nothing.",
};

/// Dropped from the front of an answer, so long as something is left.
const LEAD_INS: &[&str] = &[
    "is it",
    "it is",
    "its",
    "is the answer",
    "answer is",
    "could it be",
    "it must be",
    "i think",
    "i guess",
    "i say",
    "maybe",
    "perhaps",
    "are you",
    "you are",
    "youre",
    "i am",
    "are they",
    "they are",
    "she is",
    "he is",
    "is she",
    "is he",
    "her name is",
    "his name is",
    "name is",
    "called",
    "named",
    "that is",
    "thats",
    "the",
    "a",
    "an",
    "my",
    "your",
];

/// An answer with its case, accents, punctuation and lead-in taken away.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// As the player gave it.
    typed: String,
    /// Every word, run together.
    whole: String,
    /// Without lead-in and articles.
    bare: String,
    /// As `bare`, with number words as digits.
    counted: String,
    readable: String,
    negated: bool,
    /// It has no letter or digit, so only its exact characters can match.
    symbols: bool,
}

impl Answer {
    pub fn new(text: &str) -> Self {
        let mut all = words(text);
        let symbols = all.is_empty();
        if symbols {
            all.push(text.split_whitespace().collect());
        }
        let bare = without_padding(&all);
        let counted = with_digits(&bare);
        Self {
            typed: text.trim().to_owned(),
            whole: run_together(&all),
            bare: run_together(&bare),
            counted: run_together(&counted),
            readable: counted.join(" "),
            negated: bare.len() > 1 && matches!(bare[0].as_str(), "no" | "not"),
            symbols,
        }
    }

    /// Refuses what could be no answer to this question.
    pub fn read(typed: &str, accepted: &[String], usage: &str) -> Result<Self, Misread> {
        let answer = Self::new(typed);
        let takes_symbols = || accepted.iter().any(|right| Self::new(right).symbols);
        if answer.whole.is_empty() || (answer.symbols && !takes_symbols()) {
            return Err(Misread::new(format!("That is not an answer. {usage}")));
        }
        Ok(answer)
    }

    /// Right, then the author's `reply` if there is one, then a near miss, then wrong.
    pub fn judge(&self, accepted: &[String], reply: Option<usize>) -> MoveOutcome<Answered> {
        let accepted: Vec<_> = accepted.iter().map(|text| Self::new(text)).collect();
        let right = accepted.iter().any(|right| self.is(right));
        let answered = Answered { typed: self.typed.clone(), reply: reply.filter(|_| !right) };
        if !right && (reply.is_some() || accepted.iter().any(|right| self.is_near(right))) {
            MoveOutcome::new(Verdict::Near, answered)
        } else {
            MoveOutcome::judged(right, self.readable.clone(), answered)
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.whole == other.whole || self.bare == other.bare || self.counted == other.counted
    }

    pub fn is_among(&self, answers: &[String]) -> bool {
        answers.iter().any(|answer| self.is(&Self::new(answer)))
    }

    /// A slip of the finger or a plural. Short words and numbers have no near misses.
    fn is_near(&self, right: &Self) -> bool {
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

/// Lower case with no accents. Other scripts keep their own letters.
fn fold(text: &str) -> Vec<char> {
    let mut folded = String::new();
    for c in text.replace('´', "'").nfkd().flat_map(char::to_lowercase) {
        match c {
            '\u{300}'..='\u{36f}' | '\'' | '’' | '‘' | 'ʼ' | '`' => {}
            '&' => folded.push_str(" and "),
            '\u{2010}'..='\u{2015}' | '−' => folded.push('-'),
            '⁄' => folded.push('/'),
            'ς' => folded.push('σ'),
            '\u{df}'..='\u{24f}' if c.is_alphabetic() => {
                folded.extend(deunicode::deunicode_char(c))
            }
            _ => folded.push(c),
        }
    }
    folded.chars().collect()
}

/// Punctuation separates words, except where it is part of a number.
fn words(text: &str) -> Vec<String> {
    let chars = fold(text);
    let digit = |index: usize| chars.get(index).is_some_and(char::is_ascii_digit);
    let mut spaced = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let before = index.checked_sub(1).map_or(' ', |previous| chars[previous]);
        let inside = before.is_ascii_digit() && digit(index + 1);
        let leads = !before.is_alphanumeric() && before != '.' && digit(index + 1);
        match c {
            ',' if inside && digit(index + 2) && digit(index + 3) && !digit(index + 4) => {}
            '.' | '/' | ':' | '+' if inside => spaced.push(c),
            '.' if leads => spaced.push_str("0."),
            '-' if leads => spaced.push_str(" -"),
            _ if c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c) => {
                spaced.push(c)
            }
            _ => spaced.push(' '),
        }
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn without_padding(mut words: &[String]) -> Vec<String> {
    // In "a b c", the "a" is a letter.
    let spelled = words.iter().all(|word| word.chars().count() == 1);
    let lead_in = |words: &[String]| {
        LEAD_INS.iter().find_map(|phrase| {
            let length = phrase.split(' ').count();
            (words.len() > length && phrase.split(' ').eq(&words[..length])).then_some(length)
        })
    };
    while let Some(length) = lead_in(words).filter(|_| !spelled) {
        words = &words[length..];
    }
    let kept = |&(index, word): &(usize, &String)| {
        spelled || index + 1 == words.len() || !matches!(word.as_str(), "the" | "a" | "an")
    };
    words.iter().enumerate().filter(kept).map(|(_, word)| word.clone()).collect()
}

/// "hour glass" is "hourglass", but "1 5" is not "15".
fn run_together(words: &[String]) -> String {
    let mut joined = String::new();
    for word in words {
        if joined.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            joined.push(' ');
        }
        joined.push_str(word);
    }
    joined
}
