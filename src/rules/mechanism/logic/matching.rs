//! Pair each symbol with its partner.

use indexmap::IndexMap;

use super::{Form, LogicState, LogicView};
use crate::rules::mechanism::moves::Flaws;
use crate::rules::mechanism::shapes::{authored, is_default};
use crate::rules::mechanism::{Controls, Move, Refusal, Verb, Verdict, names};
use crate::rules::text::{count, list};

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

const USAGE: &str = "Type `match SYMBOL = PARTNER`, or several with commas between. The set is judged when every symbol has a partner; `match clear` starts again.";

impl Matching {
    fn symbols(&self) -> Vec<String> {
        self.pairs.keys().cloned().collect()
    }

    /// Each symbol's partner at that symbol's index, and then the decoys.
    fn partners(&self) -> Vec<String> {
        self.pairs.values().chain(&self.decoys).cloned().collect()
    }

    fn shown_partners(&self) -> Vec<String> {
        names::fairly(&self.partners(), self.pairs.len())
    }

    fn paired(&self, state: &LogicState) -> Vec<Option<usize>> {
        (0..self.pairs.len()).map(|symbol| state.paired.get(symbol).copied().flatten()).collect()
    }

    /// Pairs of a symbol and a partner, which may be typed either way round.
    fn read(&self, text: &str) -> Result<Vec<(usize, usize)>, Refusal> {
        let (symbols, partners) = (self.symbols(), self.partners());
        let pairs = |lists: &[&[String]], symbol: usize| {
            let found = names::find_each(text, lists)?;
            let whole = !found.is_empty() && found.len() % 2 == 0;
            whole.then(|| found.chunks(2).map(|pair| (pair[symbol], pair[1 - symbol])).collect())
        };
        pairs(&[&symbols, &partners], 0).or_else(|| pairs(&[&partners, &symbols], 1)).ok_or_else(
            || {
                Refusal::new(format!(
                    "Name a symbol ({}) and its partner ({}). Type `match SYMBOL = PARTNER`.",
                    list(&symbols, "or"),
                    list(&self.shown_partners(), "or"),
                ))
            },
        )
    }

    fn written(&self, pairs: impl IntoIterator<Item = (usize, usize)>, link: &str) -> Vec<String> {
        let (symbols, partners) = (self.symbols(), self.partners());
        let write = |(symbol, partner): (usize, usize)| {
            Some(format!("{} {link} {}", symbols.get(symbol)?, partners.get(partner)?))
        };
        pairs.into_iter().filter_map(write).collect()
    }
}

impl Form for Matching {
    fn check(&self, flaws: &mut Flaws) {
        let pairs = flaws.count("pairs", self.pairs.len(), 2..=12, "pairs");
        if flaws.count("decoys", self.decoys.len(), 0..=12, "decoys") && pairs {
            names::check(flaws, "pairs", &self.symbols());
            names::check(flaws, "pairs", &self.partners());
        }
    }

    fn play(&self, state: &mut LogicState, text: &str) -> Result<Move, Refusal> {
        if text.trim().eq_ignore_ascii_case("clear") {
            state.paired.clear();
            return Ok(Move::new(Verdict::Progress, "clear", "the pairs"));
        }
        let named = self.read(text)?;
        let mut paired = self.paired(state);
        for &(symbol, partner) in &named {
            paired.iter_mut().filter(|held| **held == Some(partner)).for_each(|held| *held = None);
            paired[symbol] = Some(partner);
        }
        let deed = list(&self.written(named, "with"), "and");
        let left = paired.iter().filter(|partner| partner.is_none()).count();
        let set: Vec<_> = paired.iter().copied().flatten().enumerate().collect();
        state.paired = paired;
        if left > 0 {
            let line = format!("{} still to pair.", count(left as u32, "symbol"));
            return Ok(Move::new(Verdict::Progress, "match", deed).line(line));
        }
        let right = set.iter().filter(|(symbol, partner)| symbol == partner).count();
        let total = set.len();
        let made = Move::judged(right == total, "match", &deed, self.written(set, "=").join(", "));
        if right == total {
            return Ok(made);
        }
        // Left in place, the set would be judged again at the first change.
        state.paired.clear();
        let made = made.line("The set is wrong, and the pairs fall apart.");
        let tag = format!("Feedback: {right} of {total} pairs right");
        Ok(if self.show_partial_feedback { made.tag(tag) } else { made })
    }

    fn solution(&self, state: &LogicState) -> Vec<String> {
        let paired = self.paired(state);
        let astray =
            paired.iter().enumerate().any(|(symbol, held)| held.is_some_and(|to| to != symbol));
        let left = (0..paired.len()).filter(|&symbol| astray || paired[symbol].is_none());
        let pairs = self.written(left.map(|symbol| (symbol, symbol)), "=");
        astray
            .then(|| "clear".to_owned())
            .into_iter()
            .chain(pairs)
            .map(|text| format!("match {text}"))
            .collect()
    }

    fn view(&self, state: &LogicState) -> LogicView {
        let partners = self.partners();
        let name = |partner: Option<usize>| partners.get(partner?).cloned();
        LogicView::Matching {
            symbols: self.symbols(),
            partners: self.shown_partners(),
            paired: self.paired(state).into_iter().map(name).collect(),
        }
    }

    fn controls(&self) -> Controls {
        Controls { parts: self.symbols(), ..Controls::new(&[Verb::Match], USAGE) }
    }
}
