//! Names that do not clash, and prose with slots.

use std::collections::BTreeMap;

use crate::rules::spelling::squash;

/// Counts how often each name has been used.
#[derive(Default)]
pub struct UsedNames(BTreeMap<String, usize>);

impl UsedNames {
    fn earlier_uses(&mut self, name: &str) -> usize {
        let uses = self.0.entry(name.to_owned()).or_default();
        *uses += 1;
        *uses - 1
    }

    /// The plain name at first, then the name after each epithet, then numbered.
    pub fn name(&mut self, plain: &str, epithets: &[String]) -> String {
        match self.earlier_uses(plain) {
            0 => plain.to_owned(),
            uses if uses <= epithets.len() => {
                format!("{} {plain}", epithets[(uses + plain.len()) % epithets.len()])
            }
            uses => format!("{plain} {}", uses + 1),
        }
    }

    pub fn id(&mut self, name: &str) -> String {
        let id = name.split([' ', '-']).map(squash).collect::<Vec<_>>().join("-");
        match self.earlier_uses(&id) {
            0 => id,
            uses => format!("{id}_{}", uses + 1),
        }
    }
}

/// The words by which a player could mean something, with plurals folded.
pub fn words(name: &str) -> impl Iterator<Item = String> {
    let singular = |word: String| word.strip_suffix('s').map(str::to_owned).unwrap_or(word);
    let all = name.split([' ', '-', ',']).map(squash).map(singular);
    all.filter(|word| !matches!(word.as_str(), "" | "of" | "the" | "and"))
}

/// Replaces each `{slot}`, and each `{Slot}` with a capital.
pub fn fill(text: &str, slots: &[(&str, &str)]) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (slot, rest) = piece.split_once('}').unwrap_or((piece, ""));
        match slots.iter().find(|(name, _)| name.eq_ignore_ascii_case(slot)) {
            Some((name, value)) if *name == slot => filled.push_str(value),
            Some((_, value)) => filled.push_str(&crate::rules::text::capitalise(value)),
            None => filled.extend(["{", slot, "}"]),
        }
        filled.push_str(rest);
    }
    filled
}

/// "an acorn", "a harp".
pub fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}
