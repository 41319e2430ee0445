//! Tricks that draw on a set of words: a word in common, a rule to infer, and the stages of a story.

use super::codes::labels;
use super::drawn::{Answer, Drawn, LETTERS};
use crate::generator::clues::some_of;
use crate::generator::curriculum::Insight;
use crate::generator::draft::Draft;
use crate::generator::lore::{Trick, WordSet};
use crate::rules::text::list;

const EXAMPLES: usize = 4;
const OFFERED: usize = 6;

/// One that the dungeon has not used, while there is one.
fn draw(draft: &mut Draft, Insight { kind, scene, .. }: &Insight) -> &'static WordSet {
    let fits =
        |set: &&WordSet| kind.trick != Trick::Link || !scene.flipped || !set.those.is_empty();
    let mut sets: Vec<_> = kind.sets.iter().filter(fits).collect();
    draft.dice.shuffle(&mut sets);
    let set = sets.iter().find(|set| !draft.used_sets.contains(&*set.these[0])).unwrap_or(&sets[0]);
    draft.used_sets.insert(&set.these[0]);
    set
}

pub fn link(draft: &mut Draft, insight: &Insight) -> Drawn {
    let set = draw(draft, insight);
    let words = if insight.scene.flipped { &set.those } else { &set.these };
    let labels = labels(&mut draft.dice, insight, words.len());
    let each = words.iter().cloned().zip(labels.into_iter().map(Some)).collect();
    Drawn { each, ..Drawn::code(&set.key, LETTERS).with("signs", list(words, "and")) }
}

pub fn sorting(draft: &mut Draft, insight: &Insight) -> Drawn {
    let (set, dice) = (draw(draft, insight), &mut draft.dice);
    let passing = dice.between(2, 4) as usize;
    let these = some_of(dice, &set.these, EXAMPLES + passing);
    let those = some_of(dice, &set.those, EXAMPLES + OFFERED - passing);
    let mut offered = [&these[EXAMPLES..], &those[EXAMPLES..]].concat();
    dice.shuffle(&mut offered);
    Drawn::new(Answer::Cells(vec![offered.iter().map(|word| these.contains(word)).collect()]))
        .with("offered", offered.join(", "))
        .with("these", list(&these[..EXAMPLES], "and"))
        .with("those", list(&those[..EXAMPLES], "and"))
        .with("key", &set.key)
}

pub fn stages(draft: &mut Draft, insight: &Insight) -> Drawn {
    let mut order = draw(draft, insight).these.clone();
    if insight.scene.flipped {
        order.reverse();
    }
    Drawn::new(Answer::Steps { order, decoys: Vec::new() })
}
