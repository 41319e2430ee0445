//! Choosing among wordings, so that none comes twice while another is unused.

use std::collections::BTreeMap;

use crate::rules::dice::Dice;

/// How often each wording has been chosen.
#[derive(Default)]
pub struct Tally(BTreeMap<&'static str, usize>);

impl Tally {
    /// Empty if there is nothing to choose from.
    pub fn least_used(
        &mut self,
        dice: &mut Dice,
        wordings: impl IntoIterator<Item = &'static String>,
    ) -> &'static str {
        let mut wordings: Vec<_> = wordings.into_iter().map(String::as_str).collect();
        dice.shuffle(&mut wordings);
        let chosen = wordings.into_iter().min_by_key(|it| self.0.get(it)).unwrap_or_default();
        *self.0.entry(chosen).or_default() += 1;
        chosen
    }
}
