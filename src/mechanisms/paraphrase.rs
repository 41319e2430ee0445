//! The moves that a sentence about a mechanism's parts may stand for, from what is on show.

use super::crew_gauges::BoilerStation;
use super::gauges::ADJUST;
use super::grid::GridView;
use super::logic::{ARRANGE, LogicView, MATCH};
use super::manual::UNPIN;
use super::oracles::PROBE;
use super::sequence::ACTIVATE;
use super::{Board, Instruction, Verb, digit, names};
use crate::rules::spelling::squash;
use crate::rules::text::{first_word, place_of};

/// A sentence with no word but these, parts and amounts can mean nothing else.
const PLAIN_WORDS: [&str; 42] = [
    "the", "a", "and", "then", "with", "to", "in", "into", "on", "under", "by", "for", "of", "is",
    "go", "goes", "put", "place", "file", "hang", "set", "pair", "match", "order", "arrange",
    "sort", "turn", "open", "close", "raise", "lower", "up", "down", "valve", "wheel", "notch",
    "notches", "times", "once", "twice", "more", "belongs",
];

pub struct Paraphrase {
    pub moves: Vec<Instruction>,
    /// Otherwise the player is to be asked first.
    pub is_sure: bool,
}

/// The parts that a sentence names, in order, each with the words up to the next.
struct Mentions {
    before: Vec<String>,
    parts: Vec<(usize, Vec<String>)>,
}

impl Mentions {
    fn of(text: &str, names: &[String]) -> Self {
        let split = |text: &str| -> Vec<String> {
            let is_signed =
                |word: &str| word.starts_with(['+', '-']) && word.parse::<i16>().is_ok();
            let words = text.split([' ', ',', '=', '>']);
            words
                .map(|it| if is_signed(it) { it.to_owned() } else { squash(it) })
                .filter(|it| !it.is_empty())
                .collect()
        };
        let names: Vec<_> = names.iter().map(|name| split(name)).collect();
        // One word will do for a part, if no other part has it.
        let by_word = |word: &String| {
            let mut having = (0..names.len()).filter(|&index| names[index].contains(word));
            having
                .next()
                .filter(|_| having.next().is_none() && !matches!(&**word, "the" | "a" | "of"))
        };
        let mut found = Self { before: Vec::new(), parts: Vec::new() };
        let words = split(text);
        let mut rest = &words[..];
        while let Some(word) = rest.first() {
            let whole = (0..names.len())
                .filter(|&it| !names[it].is_empty() && rest.starts_with(&names[it]));
            let whole = whole.max_by_key(|&it| names[it].len()).map(|it| (it, names[it].len()));
            let named = whole.or_else(|| Some((by_word(word)?, 1)));
            match (named, found.parts.last_mut()) {
                (Some((part, _)), _) => found.parts.push((part, Vec::new())),
                (None, Some((_, after))) => after.push(word.clone()),
                (None, None) => found.before.push(word.clone()),
            }
            rest = &rest[named.map_or(1, |(_, length)| length)..];
        }
        found
    }

    fn others(&self) -> impl Iterator<Item = &String> {
        self.before.iter().chain(self.parts.iter().flat_map(|(_, after)| after))
    }

    fn is_plain(&self) -> bool {
        self.others().all(|word| PLAIN_WORDS.contains(&word.as_str()) || amount(word).is_some())
    }
}

fn amount(word: &str) -> Option<i32> {
    match word {
        "once" => Some(1),
        "twice" => Some(2),
        _ => word
            .parse::<i16>()
            .map(i32::from)
            .ok()
            .or_else(|| Some(digit(word)?.to_digit(10)? as i32)),
    }
}

impl Board {
    /// `None` if the sentence comes to no move.
    pub fn paraphrase(&self, text: &str) -> Option<Paraphrase> {
        let found = match self {
            Self::Sequence(view) => {
                let steps = Mentions::of(text, &view.parts).parts.into_iter();
                Paraphrase {
                    moves: steps.map(|(it, _)| ACTIVATE.with(&view.parts[it])).collect(),
                    is_sure: false,
                }
            }
            Self::Gauges(view) => {
                turns(&Vec::from_iter(view.valves.iter().map(|it| it.name.clone())), text)
            }
            Self::CrewGauges(view) => own_turn(view.station.as_ref()?, text)?,
            Self::Grid(view) => cells(view, text)?,
            Self::Logic(LogicView::Matching { symbols, partners, .. }) => {
                pairs(symbols, partners, text)?
            }
            Self::Logic(LogicView::Arrangement { items, .. }) => order(items, text)?,
            Self::Manual(_) => with_number(UNPIN, text)?,
            Self::Oracles(_) => with_number(PROBE, text)?,
            _ => return None,
        };
        (!found.moves.is_empty()).then_some(found)
    }
}

/// "pull pin 3", "try 245".
fn with_number(verb: Verb, text: &str) -> Option<Paraphrase> {
    let words = text.split_whitespace().map(squash);
    let numbers: Vec<_> = words.filter(|word| word.parse::<u16>().is_ok()).collect();
    (!numbers.is_empty())
        .then(|| Paraphrase { moves: vec![verb.with(numbers.concat())], is_sure: false })
}

/// "a1 3", with no verb. A cell named aloud is as likely to be meant for a friend.
fn cells(view: &GridView, text: &str) -> Option<Paraphrase> {
    let tool = view.tools.first()?;
    let verb = view.mechanism.verbs().iter().find(|verb| *verb.name == *tool.verb)?;
    (text.split_whitespace().all(|word| word.contains(char::is_numeric)))
        .then(|| Paraphrase { moves: vec![verb.with(text)], is_sure: false })
}

/// "adjust -2" with one valve in hand; or "A -2", which may be meant for a friend.
fn own_turn(station: &BoilerStation, text: &str) -> Option<Paraphrase> {
    let own: Vec<_> = station.valves.iter().filter(|it| it.own).map(|it| &it.name).collect();
    let (said, notches) = names::turning(text)?;
    let (verb, named) = first_word(&said);
    let is_order = matches!(verb, "adjust" | "turn");
    let valve = match (&own[..], if is_order { named } else { &said }) {
        ([only], "" | "it" | "valve" | "mine" | "my valve") if is_order => only,
        (own, named) => own.iter().find(|it| it.eq_ignore_ascii_case(named))?,
    };
    Some(Paraphrase { moves: vec![ADJUST.with(format!("{valve} {notches:+}"))], is_sure: is_order })
}

fn turns(names: &[String], text: &str) -> Paraphrase {
    let found = Mentions::of(text, names);
    let is_back = |word: &String| {
        matches!(&**word, "down" | "close" | "shut" | "lower" | "back" | "left" | "less")
    };
    let is_on = |word: &String| {
        matches!(&**word, "up" | "open" | "raise" | "right" | "more")
            || word.starts_with(['+', '-'])
    };
    let mut is_sure = found.is_plain();
    let turn = |(valve, after): &(usize, Vec<String>)| {
        let told =
            if after.iter().any(|it| is_back(it) || is_on(it)) { after } else { &found.before };
        let notches = after.iter().find_map(|word| amount(word));
        is_sure &= told.iter().any(|it| is_back(it) || is_on(it)) && notches.is_some();
        let notches = notches.unwrap_or(1);
        ADJUST.with(format!(
            "{} {:+}",
            names[*valve],
            if told.iter().any(is_back) { -notches.abs() } else { notches }
        ))
    };
    let moves = found.parts.iter().map(turn).collect();
    Paraphrase { moves, is_sure }
}

fn pairs(symbols: &[String], partners: &[String], text: &str) -> Option<Paraphrase> {
    let names = [symbols, partners].concat();
    let found = Mentions::of(text, &names);
    let pair = |two: &[(usize, Vec<String>)]| {
        let [(a, _), (b, _)] = two else { return None };
        let (symbol, partner) = (*a.min(b), *a.max(b));
        (symbol < symbols.len() && partner >= symbols.len())
            .then(|| format!("{} = {}", names[symbol], names[partner]))
    };
    let pairs: Vec<_> = found.parts.chunks(2).map(pair).collect::<Option<_>>()?;
    let moves = Vec::from_iter((!pairs.is_empty()).then(|| MATCH.with(pairs.join(", "))));
    Some(Paraphrase { moves, is_sure: found.is_plain() })
}

/// A whole order; or the present one, with two things swapped or one put in a place.
fn order(items: &[String], text: &str) -> Option<Paraphrase> {
    let found = Mentions::of(text, items);
    let (named, mut row): (Vec<_>, Vec<_>) =
        (found.parts.iter().map(|it| it.0).collect(), (0..items.len()).collect());
    let has = |wanted: &[&str]| found.others().any(|word| wanted.contains(&word.as_str()));
    let place = || match () {
        () if has(&["last", "end"]) => Some(items.len() - 1),
        () if has(&["front", "start"]) => Some(0),
        () => found
            .others()
            .find_map(|it| place_of(it).or_else(|| usize::try_from(amount(it)? - 1).ok())),
    };
    match named[..] {
        _ if named.len() == items.len() => row.clone_from(&named),
        [a, b] if has(&["swap", "switch", "exchange"]) => row.swap(a, b),
        [moved] => {
            row.remove(moved);
            row.insert(place().filter(|&it| it < items.len())?, moved);
        }
        _ => return None,
    }
    let names: Vec<_> = row.iter().map(|&it| items[it].as_str()).collect();
    let is_sure = named.len() == items.len() && found.is_plain();
    Some(Paraphrase { moves: vec![ARRANGE.with(names.join(", "))], is_sure })
}
