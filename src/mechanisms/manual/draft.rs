//! Drafting a setting: each page is given a pin that it alone guards, and then words that do so.

use super::pages::{Fork, Page, Setting};
use super::pins::{COLOURS, Duel, Feature, Pick, Pin, Reach, SIGNS, Test};
use crate::mechanisms::Difficulty;
use crate::mechanisms::crew::one_of;
use crate::rules::dice::Dice;

const FEWEST_PINS: usize = 6;
/// Tries at a page's words before the row of pins is given up.
const TRIES: usize = 150;

pub fn setting(dice: &mut Dice, pages: usize, difficulty: Difficulty) -> Option<Setting> {
    let pin = |_| Pin { colour: dice.below(COLOURS.len()), sign: dice.below(SIGNS.len()) };
    let pins: Vec<_> = (0..FEWEST_PINS.max(pages + 1)).map(pin).collect();
    let mut places: Vec<_> = (0..pins.len()).collect();
    dice.shuffle(&mut places);
    // The last place is the one to pull. The others are shared out, and each page's first is its alone.
    let set = |places: &mut dyn Iterator<Item = &usize>| places.fold(0, |set, it| set | 1 << it);
    let (&loose, guarded) = places.split_last()?;
    let reserved: u8 = set(&mut guarded[..pages].iter()) | 1 << loose;
    let mut rules = Vec::new();
    for page in 0..pages {
        let own = set(&mut guarded.iter().skip(page).step_by(pages));
        let fits = |reached: u8| reached & own == own && reached & reserved & !own == 0;
        rules.push((0..TRIES).find_map(|_| {
            let ((pick, seat), reach) = (pick(dice, &pins)?, one_of(dice, &Reach::ALL));
            fits(reach.pins(&pins, seat)).then_some((pick, seat, reach))
        })?);
    }
    let onward = 1 + dice.below(pages - 1);
    let mut written = Vec::new();
    for page in 0..pages {
        let ((pick, own, _), (_, other, reach)) =
            (rules[(page + pages - onward) % pages], rules[page]);
        let seat = match difficulty {
            Difficulty::Easy => Fork::Always(pick),
            _ => forked_seat(dice, &pins, pick, own)?,
        };
        let guard = match difficulty {
            Difficulty::Hard => forked_guard(dice, &pins, reach, (own, other))?,
            _ => Fork::Always(reach),
        };
        written.push(Page { seat, refers: (page + onward) % pages, guard, counts: Vec::new() });
    }
    let sooty = (difficulty == Difficulty::Hard).then(|| dice.below(pins.len()));
    // Each count rules out one thing that the sooty pin might have been, so all four are needed.
    let features =
        (0..COLOURS.len()).map(Feature::Colour).chain((0..SIGNS.len()).map(Feature::Sign));
    let lacking = features.filter(|it| sooty.is_some_and(|place| !it.fits(pins[place])));
    for (feature, page) in lacking.zip(onward..) {
        written[page % pages].counts.push((feature, Test::Odd(feature).holds(&pins)));
    }
    Some(Setting { pins, sooty, pages: written })
}

fn feature(dice: &mut Dice) -> Feature {
    match dice.below(2) {
        0 => Feature::Colour(dice.below(COLOURS.len())),
        _ => Feature::Sign(dice.below(SIGNS.len())),
    }
}

fn pick(dice: &mut Dice, pins: &[Pin]) -> Option<(Pick, usize)> {
    let pick = one_of(dice, &[Pick::First, Pick::Second, Pick::Last])(feature(dice));
    Some((pick, pick.place(pins)?))
}

fn forked_seat(dice: &mut Dice, pins: &[Pin], real: Pick, seat: usize) -> Option<Fork<Test, Pick>> {
    let (decoy, _) = (0..TRIES).find_map(|_| pick(dice, pins).filter(|(_, it)| *it != seat))?;
    let (first, second) = (feature(dice), feature(dice));
    let test = match dice.below(3) {
        0 if first != second => Test::More(first, second),
        1 => Test::SideBySide(first),
        _ => Test::Odd(first),
    };
    Some(Fork::hiding(real, decoy, test, test.holds(pins)))
}

fn forked_guard(
    dice: &mut Dice,
    pins: &[Pin],
    real: Reach,
    (own, other): (usize, usize),
) -> Option<Fork<Duel, Reach>> {
    let differs = |it: &Reach| ![0, real.pins(pins, other)].contains(&it.pins(pins, other));
    let decoy = (0..TRIES).map(|_| one_of(dice, &Reach::ALL)).find(differs)?;
    let duel = one_of(dice, &Duel::ALL);
    Some(Fork::hiding(real, decoy, duel, duel.holds(pins, own, other)))
}
