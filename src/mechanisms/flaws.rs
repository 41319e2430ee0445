//! Mistakes in a mechanism's authored data.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    /// The field at fault, as the pack spells it.
    pub field: &'static str,
    /// What is wrong and how to mend it.
    pub message: String,
}

#[derive(Default)]
pub struct Flaws(pub Vec<Flaw>);

impl Flaws {
    pub fn add(&mut self, field: &'static str, message: impl Into<String>) {
        self.0.push(Flaw { field, message: message.into() });
    }

    /// Whether `field` has an allowed number of `things`.
    pub fn count(
        &mut self,
        field: &'static str,
        found: usize,
        allowed: RangeInclusive<usize>,
        things: &str,
    ) -> bool {
        let fits = allowed.contains(&found);
        if !fits {
            let (least, most) = allowed.into_inner();
            self.add(field, format!("{field} needs {least} to {most} {things}, but has {found}"));
        }
        fits
    }
}
