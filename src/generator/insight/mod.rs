//! Puzzles whose method has to be seen. A kind's trick draws an answer and the words that lead to
//! it, and one of its scenes dresses those. A motif on the lock and on each clue ties them together.

mod codes;
mod drawn;
mod finale;
mod placing;
mod sets;
mod shapes;
#[cfg(test)]
mod tests;

pub use finale::finale;

use super::clues::joined;
use super::curriculum::Insight;
use super::draft::{Draft, PastAnswer};
use super::ingredients::PuzzleForm;
use super::lore::{InsightKind, LORE, Scene, Trick};
use super::site::{PuzzleSite, Workings};
use super::text::{fill, with_article};
use crate::rules::Id;
use drawn::{Answer, DIGITS, Drawn};

/// Also how many earlier codes a new one must differ from.
const REDRAWS: usize = 8;

pub fn housed_like(kind: &InsightKind) -> PuzzleForm {
    match kind.trick {
        Trick::Sorting | Trick::Shape | Trick::Overlay => PuzzleForm::Pattern,
        Trick::Stages | Trick::Route => PuzzleForm::Sequence,
        _ => PuzzleForm::Combination,
    }
}

pub fn make(draft: &mut Draft, insight: &Insight, id: &Id, site: &PuzzleSite) -> Workings {
    let (Insight { kind, scene, twists, .. }, length) = (insight, draft.tier.code);
    let drawn = match kind.trick {
        Trick::Link => sets::link(draft, insight),
        Trick::Sorting => sets::sorting(draft, insight),
        Trick::Stages => sets::stages(draft, insight),
        Trick::Route => shapes::route(draft, &site.neighbourhood, length + 1, scene.flipped),
        Trick::Overlay => shapes::overlay(&mut draft.dice, length, scene.flipped),
        Trick::Shape => match shapes::shape(draft, &site.neighbourhood, scene.flipped) {
            Some(drawn) => drawn,
            None => return make(draft, &a_walk_instead(insight), id, site),
        },
        _ if kind.digits(scene, &[]).is_empty() => codes::letters(&mut draft.dice, insight, length),
        _ => fresh_digits(draft, insight, length),
    };
    let motif = draft.bags.motifs.draw(&mut draft.dice);
    if let Answer::Code { code, symbols } = &drawn.answer
        && symbols == DIGITS
    {
        draft.answers.push(PastAnswer { puzzle: id.clone(), motif, code: code.clone() });
    }
    let mut lock = vec![scene.lock.as_str(), if insight.has_tell { &scene.tell } else { "" }];
    if !lock.iter().any(|it| it.contains("{mark}") || it.contains("{motif}")) {
        lock.push(draft.wording(&LORE.marks));
    }
    let mut method = vec![scene.method.as_str()];
    for &twist in twists {
        lock.push(if draft.tier.subtle { draft.wording(&twist.subtle_signs) } else { &twist.sign });
        method.push(&twist.undoing);
    }
    let drawn = drawn.with("motif", motif).with("mark", with_article(motif));
    dress(draft, scene, &drawn, [&lock, &[&LORE.elsewhere, &scene.nudge], &method], (id, site))
}

/// Two locks with one code would look like a clue. Some scenes have few codes, so it may have to repeat.
fn fresh_digits(draft: &mut Draft, insight: &Insight, length: usize) -> Drawn {
    let mut drawn = codes::digits(&mut draft.dice, insight, length);
    for _ in 0..REDRAWS {
        let is_same = |past: &PastAnswer| matches!(&drawn.answer, Answer::Code { code, .. } if *code == past.code);
        if draft.answers.iter().rev().take(REDRAWS).any(is_same) {
            drawn = codes::digits(&mut draft.dice, insight, length);
        }
    }
    drawn
}

fn a_walk_instead(shape: &Insight) -> Insight {
    let kind = LORE.kinds.iter().find(|it| it.trick == Trick::Route).expect("the data has a walk");
    Insight { kind, scene: &kind.scenes[usize::from(shape.scene.flipped)], ..shape.clone() }
}

/// Leaves the scene's clues, and fills in the sentences of its description and first two hints.
fn dress(
    draft: &mut Draft,
    scene: &'static Scene,
    drawn: &Drawn,
    sentences: [&[&str]; 3],
    place: (&Id, &PuzzleSite),
) -> Workings {
    let slots: Vec<_> = drawn.slots.iter().map(|(slot, words)| (*slot, words.as_str())).collect();
    let [text, nudge, method] = sentences
        .map(|all| joined(all.iter().filter(|it| !it.is_empty()).map(|it| fill(it, &slots)), " "));
    let (mut data, answer) = drawn.mechanism();
    data.clues = placing::leave_clues(draft, scene, drawn, &slots, place);
    Workings { data, text, noun: scene.noun.clone(), hints: vec![nudge, method, answer] }
}
