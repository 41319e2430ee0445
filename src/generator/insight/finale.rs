//! The last lock, whose answer comes from earlier ones in a way that nothing spells out.

use super::drawn::{DIGITS, Drawn};
use super::{dress, placing};
use crate::content::format::On;
use crate::generator::clues::{in_words, joined};
use crate::generator::draft::{Draft, PastAnswer};
use crate::generator::lore::{Finale, LORE, Scene, Taking};
use crate::generator::site::{PuzzleSite, Workings};
use crate::generator::text::fill;
use crate::rules::Id;
use crate::rules::dice::Dice;
use crate::rules::text::list;

/// It draws on no more than this many of the latest answers.
const ANSWERS_RECALLED: usize = 4;
/// The fewest digits that any code has, and the most terms that a sum has.
const SHORTEST: usize = 3;

pub fn finale(draft: &mut Draft, id: &Id, site: &PuzzleSite) -> Workings {
    let mut past = draft.answers.split_off(draft.answers.len().saturating_sub(ANSWERS_RECALLED));
    draft.dice.shuffle(&mut past);
    let possible: Vec<_> =
        LORE.finales.iter().filter(|it| past.len() >= fewest_answers(it.taking)).collect();
    let Finale { taking, scene } = possible[draft.dice.below(possible.len())];
    // The longest go last, where a diagonal needs them.
    past.sort_by_key(|it| *taking == Taking::Diagonal && it.code.len() > SHORTEST);
    let drawn = match taking {
        Taking::Sum => {
            past.truncate(SHORTEST);
            sum(&past, &scene.sign)
        }
        Taking::Diagonal => {
            past.truncate(past.last().map_or(0, |it| it.code.len()));
            places(&mut draft.dice, &past, (0..past.len()).collect(), scene)
        }
        Taking::Count | Taking::Absent => {
            let chosen = scattered(&mut draft.dice, &past);
            let mut drawn = places(&mut draft.dice, &past, chosen.clone(), scene);
            if *taking == Taking::Count {
                drawn.near_misses.push((joined(chosen.iter().map(|it| it + 1), ""), &scene.reply));
            }
            drawn
        }
    };
    let sentences = [&scene.lock, &scene.nudge, &scene.method].map(|it| [it.as_str()]);
    let mut workings =
        dress(draft, scene, &drawn, sentences.each_ref().map(|it| &it[..]), (id, site));
    // However a lock was got past, the party is told its answer, and the journal keeps that.
    for PastAnswer { puzzle, motif, code } in past {
        let on = On { after: Some(puzzle.into()), ..On::default() };
        let text = fill(draft.wording(&LORE.rests), &[("motif", motif), ("code", &code)]);
        let told = placing::interaction(draft, on, Some(format!("The {motif} lock")), text);
        workings.data.clues.require(told);
    }
    workings
}

/// With fewer, it would need no old answer, or would be one.
fn fewest_answers(taking: Taking) -> usize {
    match taking {
        Taking::Count => 0,
        Taking::Sum => 2,
        Taking::Absent | Taking::Diagonal => SHORTEST,
    }
}

/// A place for each digit, in no plain order. An answer that comes round again gives another.
fn scattered(dice: &mut Dice, past: &[PastAnswer]) -> Vec<usize> {
    let mut chosen: Vec<_> = (0..SHORTEST).collect();
    while chosen.is_sorted() {
        dice.shuffle(&mut chosen);
    }
    chosen.extend(past.iter().skip(SHORTEST).map(|it| dice.below(it.code.len())));
    chosen
}

/// One digit from each answer in turn.
fn places(dice: &mut Dice, past: &[PastAnswer], chosen: Vec<usize>, scene: &Scene) -> Drawn {
    let (mut code, mut signs, mut working) = (String::new(), Vec::new(), None);
    for (PastAnswer { motif, code: old, .. }, place) in past.iter().cycle().zip(chosen) {
        let mut others: Vec<_> = old.chars().map(String::from).collect();
        let digit = others.remove(place);
        dice.shuffle(&mut others);
        let many = format!("{} {motif}{}", in_words(place + 1), if place == 0 { "" } else { "s" });
        let slots = [("motif", *motif), ("many", &many), ("others", &list(&others, "and"))];
        signs.push(fill(&scene.sign, &slots));
        working.get_or_insert_with(|| format!("The {motif} lock was {old}, which gives {digit}"));
        code += &digit;
    }
    Drawn::code(&code, DIGITS).showing(&signs, working.unwrap_or_default())
}

fn sum(past: &[PastAnswer], sign: &str) -> Drawn {
    let total: u32 = past.iter().filter_map(|it| it.code.parse::<u32>().ok()).sum();
    let signs: Vec<_> = past.iter().map(|it| fill(sign, &[("motif", it.motif)])).collect();
    let working = joined(past.iter().map(|it| &it.code), " + ");
    Drawn::code(&total.to_string(), DIGITS).showing(&signs, working)
}
