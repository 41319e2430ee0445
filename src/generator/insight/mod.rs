//! Puzzles whose method has to be seen. A kind's trick draws an answer and the words that lead to
//! it, and one of its scenes dresses those. A motif on the lock and on each clue ties them together.

mod codes;
mod drawn;
mod placing;
mod sets;
mod shapes;
#[cfg(test)]
mod tests;

use super::clues::in_words;
use super::curriculum::Insight;
use super::draft::{Draft, PastAnswer};
use super::ingredients::PuzzleForm;
use super::lore::{InsightKind, LORE, Scene, Trick};
use super::site::{PuzzleSite, Workings};
use super::text::{fill, with_article};
use crate::content::format::On;
use crate::rules::Id;
use crate::rules::text::ordinal;
use drawn::{Answer, DIGITS, Drawn, LETTERS};

/// The finale draws on no more than this many of the latest answers.
const ANSWERS_RECALLED: usize = 5;

pub fn housed_like(kind: &InsightKind) -> PuzzleForm {
    match kind.trick {
        Trick::Sorting | Trick::Shape | Trick::Overlay => PuzzleForm::Pattern,
        Trick::Stages | Trick::Route => PuzzleForm::Sequence,
        _ => PuzzleForm::Combination,
    }
}

pub fn make(draft: &mut Draft, insight: &Insight, id: &Id, site: &PuzzleSite) -> Workings {
    let (Insight { kind, scene, twists }, length) = (insight, draft.tier.code);
    let drawn = match kind.trick {
        Trick::Link => sets::link(draft, insight),
        Trick::Sorting => sets::sorting(draft, insight),
        Trick::Stages => sets::stages(draft, insight),
        Trick::Route => shapes::route(draft, &site.neighbourhood, length + 1, scene.flipped),
        Trick::Overlay => shapes::overlay(&mut draft.dice, length, scene.flipped),
        Trick::Shape => match shapes::shape(draft, &site.neighbourhood, scene.flipped) {
            Some(drawn) => drawn,
            None => return make(draft, &a_walk_instead(scene), id, site),
        },
        _ if kind.digits(scene, &[]).is_empty() => codes::letters(&mut draft.dice, insight, length),
        _ => codes::digits(&mut draft.dice, insight, length),
    };
    let motif = draft.bags.motifs.draw(&mut draft.dice);
    if let Answer::Code { code, .. } = &drawn.answer {
        draft.answers.push(PastAnswer { puzzle: id.clone(), motif, code: code.clone() });
    }
    let tell = Some(&scene.tell).filter(|_| draft.tier.tells && twists.is_empty());
    let mark = draft.bags.marks.draw(&mut draft.dice);
    let more = tell.into_iter().chain([mark]).chain(twists.iter().map(|twist| &twist.sign));
    let undoing: Vec<_> = twists.iter().map(|twist| &twist.undoing).collect();
    let drawn = drawn.with("motif", motif).with("mark", with_article(motif));
    dress(draft, scene, &drawn, [&more.collect::<Vec<_>>(), &undoing], (id, site))
}

fn a_walk_instead(scene: &Scene) -> Insight {
    let kind = LORE.kinds.iter().find(|it| it.trick == Trick::Route).expect("the data has a walk");
    Insight { kind, scene: &kind.scenes[usize::from(scene.flipped)], twists: Vec::new() }
}

/// The two lists of sentences follow the lock's description and the method.
fn dress(
    draft: &mut Draft,
    scene: &Scene,
    drawn: &Drawn,
    [lock, method]: [&[&String]; 2],
    place: (&Id, &PuzzleSite),
) -> Workings {
    let slots: Vec<_> = drawn.slots.iter().map(|(slot, words)| (*slot, words.as_str())).collect();
    let prose = |first: &String, more: &[&String]| {
        let sentences = [first].into_iter().chain(more.iter().copied()).filter(|it| !it.is_empty());
        sentences.map(|it| fill(it, &slots)).collect::<Vec<_>>().join(" ")
    };
    let (mut data, answer) = drawn.mechanism();
    data.clues = placing::leave_clues(draft, scene, drawn, &slots, place);
    let hints = vec![prose(&scene.nudge, &[]), prose(&scene.method, method), answer];
    Workings { data, text: prose(&scene.lock, lock), noun: scene.noun.clone(), hints }
}

/// A lock whose every place is a place of an earlier answer.
pub fn finale(draft: &mut Draft, id: &Id, site: &PuzzleSite) -> Workings {
    let scene = &LORE.finales[draft.dice.below(LORE.finales.len())];
    let mut past = draft.answers.split_off(draft.answers.len().saturating_sub(ANSWERS_RECALLED));
    draft.dice.shuffle(&mut past);
    past.truncate(draft.tier.code + 1);
    let (mut code, mut signs, mut working) = (String::new(), Vec::new(), None);
    let first = draft.dice.below(LETTERS.len());
    for (nth, answer) in past.iter().cycle().take(past.len().max(draft.tier.code)).enumerate() {
        // An answer that comes round again gives its next place.
        let place = (first + nth % past.len() * 2 + nth / past.len()) % answer.code.len();
        let (symbol, motif) = (&answer.code[place..=place], answer.motif);
        let many = format!("{} {motif}{}", in_words(place + 1), if place == 0 { "" } else { "s" });
        let slots = [
            ("motif", motif),
            ("nth", &ordinal(place)),
            ("length", in_words(answer.code.len())),
            ("many", &many),
        ];
        signs.push(fill(&scene.sign, &slots));
        code.push_str(symbol);
        working.get_or_insert_with(|| {
            format!("The {motif} lock was {}, so the first is {symbol}", answer.code)
        });
    }
    let drawn = Drawn::code(&code, &[DIGITS, LETTERS].concat())
        .showing(&signs, working.unwrap_or_default());
    let mut workings = dress(draft, scene, &drawn, [&[], &[]], (id, site));
    // However a lock was got past, the party is told its answer, and the journal keeps that.
    for PastAnswer { puzzle, motif, code } in past {
        let on = On { after: Some(puzzle.into()), ..On::default() };
        let text =
            format!("The lock with the {motif} on it comes to rest at {code}, and stays so.");
        let told = placing::interaction(draft, on, Some(format!("The {motif} lock")), text);
        workings.data.clues.require(told);
    }
    workings
}
