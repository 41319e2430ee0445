//! Pair each symbol with its partner.

use indexmap::IndexMap;

use super::{Form, LogicMove, LogicState, LogicView};
use crate::mechanisms::flaws::Flaws;
use crate::mechanisms::shapes::{authored, is_default};
use crate::mechanisms::{
    Controls, Feedback, Instruction, Misread, MoveOutcome, Verb, Verdict, Wording, names,
};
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

pub const MATCH: Verb = Verb {
    name: "match",
    aliases: &["pair"],
    arguments: "SYMBOL = PARTNER",
    help: "Pairs a symbol with its partner.",
};

#[derive(Clone, Debug, PartialEq)]
pub struct Paired {
    named: Vec<(usize, usize)>,
    /// Symbols still without a partner.
    left: usize,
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
    fn read_pairs(&self, text: &str) -> Result<Vec<(usize, usize)>, Misread> {
        let (symbols, partners) = (self.symbols(), self.partners());
        let pairs = |lists: &[&[String]], symbol: usize| {
            let found = names::find_each(text, lists)?;
            let whole = !found.is_empty() && found.len() % 2 == 0;
            whole.then(|| found.chunks(2).map(|pair| (pair[symbol], pair[1 - symbol])).collect())
        };
        pairs(&[&symbols, &partners], 0).or_else(|| pairs(&[&partners, &symbols], 1)).ok_or_else(
            || {
                Misread::new(format!(
                    "Name a symbol ({}) and its partner ({}). Type `match SYMBOL = PARTNER`.",
                    list(&symbols, "or"),
                    list(&self.shown_partners(), "or"),
                ))
            },
        )
    }

    pub(super) fn pair(
        &self,
        state: &mut LogicState,
        named: &[(usize, usize)],
    ) -> MoveOutcome<Paired> {
        let mut paired = self.paired(state);
        for &(symbol, partner) in named {
            paired.iter_mut().filter(|held| **held == Some(partner)).for_each(|held| *held = None);
            paired[symbol] = Some(partner);
        }
        let left = paired.iter().filter(|partner| partner.is_none()).count();
        let set: Vec<_> = paired.iter().copied().flatten().enumerate().collect();
        state.paired = paired;
        let detail = Paired { named: named.to_vec(), left };
        if left > 0 {
            return MoveOutcome::new(Verdict::Progress, detail);
        }
        let right = set.iter().filter(|(symbol, partner)| symbol == partner).count();
        let total = set.len();
        MoveOutcome::judged(right == total, self.written(set, "=").join(", "), detail)
            .with_feedback(self.show_partial_feedback.then_some(Feedback::Pairs { right, total }))
    }

    pub(super) fn word(&self, Paired { named, left }: &Paired) -> Wording {
        Wording::new("match", list(&self.written(named.iter().copied(), "with"), "and"))
            .line_if(*left > 0, format!("{} still to pair.", count(*left as u32, "symbol")))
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

    fn read(&self, text: &str) -> Result<LogicMove, Misread> {
        if text.trim().eq_ignore_ascii_case("clear") {
            return Ok(LogicMove::ClearPairs);
        }
        self.read_pairs(text).map(LogicMove::Pair)
    }

    fn solution(&self, state: &LogicState) -> Vec<Instruction> {
        let paired = self.paired(state);
        let astray =
            paired.iter().enumerate().any(|(symbol, held)| held.is_some_and(|to| to != symbol));
        let left = (0..paired.len()).filter(|&symbol| astray || paired[symbol].is_none());
        let pairs = self.written(left.map(|symbol| (symbol, symbol)), "=");
        astray
            .then(|| "clear".to_owned())
            .into_iter()
            .chain(pairs)
            .map(|text| MATCH.with(text))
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
        Controls { parts: self.symbols(), ..Controls::new(USAGE) }
    }
}
