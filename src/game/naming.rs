//! From the words that a player typed to the thing that they meant.

use super::scene::{Done, Scene, Seat};
use super::state::Question;
use super::view::{Note, Tone};
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::rules::spelling::nearest;
use crate::rules::text::list;

/// Anything that can be named.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Puzzle(Id),
    /// A puzzle of another room that can be opened from this one.
    FarGate(Id),
    Whole(Id),
    /// A puzzle and one of its approaches.
    Approach(Id, Id),
    /// A puzzle and one of its steps or valves.
    Part(Id, String),
    Object(Id),
    /// A key of the room's `details`.
    Detail(String),
    Item(Id),
    Trap(Id),
    Hazard(Id),
    Warden,
    /// The room that a side way leads to.
    Way(Id),
    Person(CharacterId),
    Trial,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub target: Target,
    pub name: String,
    /// Typed exactly, it picks this candidate.
    pub id: String,
    /// More words that fit.
    pub keywords: Vec<String>,
}

/// How well typed words fit a candidate; greater is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// Each begins one of its words.
    Abbreviated,
    /// Each is one of its words.
    Words,
    WholeName,
    Id,
}

const FILLERS: [&str; 14] = [
    "the", "a", "an", "my", "some", "this", "that", "at", "to", "with", "of", "on", "in", "through",
];

/// The lower-case ASCII words of a text, without articles unless that would leave none.
pub fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let all = || plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let telling: Vec<_> = all().filter(|word| !FILLERS.contains(word)).map(str::to_owned).collect();
    if telling.is_empty() { all().map(str::to_owned).collect() } else { telling }
}

/// Splits at the last whole `word`, in any case.
pub fn split_at_word<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let place = text.to_ascii_lowercase().rfind(&format!(" {word} "))?;
    Some((text[..place].trim(), text[place + word.len() + 2..].trim()))
}

/// Whether two words differ at most as singular and plural.
pub fn same_word(a: &str, b: &str) -> bool {
    let plural_of = |long: &str, short: &str| {
        short.len() > 2 && matches!(long.strip_prefix(short), Some("s" | "es"))
    };
    a == b || plural_of(a, b) || plural_of(b, a)
}

/// What to type for something with this name and id.
pub fn handle(name: &str, id: &str) -> String {
    let typeable = name.chars().any(char::is_alphanumeric) && !name.contains('`');
    if typeable { name.to_lowercase() } else { id.to_owned() }
}

impl Candidate {
    pub fn new(target: Target, name: &str, id: &str, keywords: &[String]) -> Self {
        Self { target, name: name.to_owned(), id: id.to_owned(), keywords: keywords.to_vec() }
    }

    fn vocabulary(&self) -> Vec<String> {
        [&self.name, &self.id]
            .into_iter()
            .chain(&self.keywords)
            .flat_map(|text| words(text))
            .collect()
    }

    fn fit(&self, text: &str, typed: &[String]) -> Option<Fit> {
        if typed.is_empty() && text != self.id {
            return None;
        }
        let known = self.vocabulary();
        let each = |fits: &dyn Fn(&str, &str) -> bool| {
            typed.iter().all(|word| known.iter().any(|own| fits(word, own)))
        };
        if !self.id.is_empty() && text.eq_ignore_ascii_case(&self.id) {
            Some(Fit::Id)
        } else if typed == words(&self.name) {
            Some(Fit::WholeName)
        } else if each(&same_word) {
            Some(Fit::Words)
        } else if each(&|word, own| same_word(word, own) || word.len() > 1 && own.starts_with(word))
        {
            Some(Fit::Abbreviated)
        } else {
            None
        }
    }

    /// Of two that fit as well, whole things come before scenery, and scenery before parts.
    fn weight(&self) -> u8 {
        match self.target {
            Target::Part(..) => 0,
            Target::Detail(_) | Target::Whole(_) => 1,
            _ => 2,
        }
    }
}

/// The candidates that fit best, and how well.
pub fn best(candidates: &[Candidate], text: &str) -> Option<(Fit, Vec<Candidate>)> {
    let (text, typed) = (text.trim(), words(text));
    let rank = |candidate: &Candidate| Some((candidate.fit(text, &typed)?, candidate.weight()));
    let ranks: Vec<_> = candidates.iter().map(rank).collect();
    let top = ranks.iter().copied().max().flatten()?;
    let mut fitting: Vec<Candidate> = Vec::new();
    for (candidate, _) in candidates.iter().zip(ranks).filter(|(_, rank)| *rank == Some(top)) {
        if fitting.iter().all(|other| other.target != candidate.target) {
            fitting.push(candidate.clone());
        }
    }
    Some((top.0, fitting))
}

fn is_pronoun(text: &str) -> bool {
    ["it", "them", "him", "her", "that", "this"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

impl Scene<'_> {
    /// The candidates that `text` may mean. No text at all may mean any of them.
    pub fn matching(&self, seat: Seat, candidates: &[Candidate], text: &str) -> Vec<Candidate> {
        if text.is_empty() {
            return candidates.to_vec();
        }
        if !is_pronoun(text) {
            return best(candidates, text).map(|(_, fitting)| fitting).unwrap_or_default();
        }
        let is_it = |candidate: &&Candidate| match (&self.player(seat).mind.it, &candidate.target) {
            (Some(Target::Puzzle(it)), Target::Approach(puzzle, _)) => it == puzzle,
            (it, target) => it.as_ref() == Some(target),
        };
        candidates.iter().filter(is_it).cloned().collect()
    }

    /// The one candidate that `text` means. Otherwise it asks which, or says `missing`.
    pub fn find(
        &mut self,
        seat: Seat,
        candidates: &[Candidate],
        text: &str,
        missing: &str,
    ) -> Done<Target> {
        let options = self.matching(seat, candidates, text);
        if options.is_empty() {
            return Err(not_found(candidates, text, missing));
        }
        self.choose(seat, options)
    }

    /// Settles on one of several options, asking if need be.
    pub fn choose(&mut self, seat: Seat, mut options: Vec<Candidate>) -> Done<Target> {
        if let Some(answer) = options.iter().position(|option| self.chosen.contains(&option.target))
        {
            options = vec![options.swap_remove(answer)];
        }
        if let [only] = options.as_slice() {
            self.mind(seat).it = Some(match &only.target {
                Target::Approach(puzzle, _) => Target::Puzzle(puzzle.clone()),
                target => target.clone(),
            });
            return Ok(only.target.clone());
        }
        options.truncate(9);
        let names: Vec<_> = options.iter().map(|option| option.name.as_str()).collect();
        let mut note = Note::new(Tone::Hint, format!("Which one: {}?", list(&names, "or")));
        for (index, name) in names.iter().enumerate() {
            note = note.choice(*name, (index + 1).to_string());
        }
        let (line, chosen) = (self.player(seat).mind.last_line.clone(), self.chosen.clone());
        self.mind(seat).question = Some(Box::new(Question { line, chosen, options }));
        Err(note)
    }
}

pub fn not_found(candidates: &[Candidate], text: &str, missing: &str) -> Note {
    let note = Note::refusal(missing);
    if is_pronoun(text) {
        return note.line(Tone::Hint, "Name the thing that you mean.");
    }
    let typed = words(text);
    let close = |candidate: &&Candidate| {
        let known = candidate.vocabulary();
        let close = |word: &String| {
            word.len() > 2 && nearest(word, known.iter().map(String::as_str)).is_some()
        };
        typed.iter().any(close)
    };
    match candidates.iter().find(close) {
        Some(candidate) => note.line(Tone::Hint, format!("Did you mean {}?", candidate.name)),
        None => note,
    }
}

impl Question {
    /// The option that a line picks: by number, by place, or by a word of its name.
    pub fn answer(&self, line: &str) -> Option<Target> {
        const PLACES: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
        let mut typed = words(line);
        if typed.len() > 1 {
            typed.retain(|word| word != "one");
        }
        let line = typed.join(" ");
        let place = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        if let Some(place) = place.or_else(|| PLACES.iter().position(|word| *word == line)) {
            return self.options.get(place).map(|option| option.target.clone());
        }
        match best(&self.options, &line)?.1.as_slice() {
            [only] => Some(only.target.clone()),
            _ => None,
        }
    }
}
