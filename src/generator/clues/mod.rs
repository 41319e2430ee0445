//! Answers, and the clues and hints that lead to them. No clue states an answer, and together a
//! puzzle's clues allow exactly one.

mod code;
mod deduction;
mod gauges;
mod order;
mod series;
mod shared;
#[cfg(test)]
mod tests;

pub use code::cipher;
pub use shared::{BareMechanism, in_words, joined, of_kind, some_of};

use serde_json::{Value, json};

use super::ingredients::{ControlText, PuzzleForm, Tier};
use crate::content::format::PuzzleDef;
use crate::mechanisms::{Kind, arrow::Arrow, jigsaw::Jigsaw, spiral::Spiral};
use crate::rules::dice::Dice;

/// A board or a crew puzzle, which the game deals from settings such as an author writes.
pub fn dealt(form: PuzzleForm, settings: Value) -> PuzzleDef {
    let name = format!("{form:?}");
    let field = format!("{}{}Data", name[..1].to_lowercase(), &name[1..]);
    let written = json!({"id": "", "name": "", "type": name, field: settings});
    serde_json::from_value(written).expect("every form is made by the generator's tests")
}

/// Any mechanism but a cipher or a riddle, which need words from a bag.
pub fn make(
    dice: &mut Dice,
    tier: &Tier,
    form: PuzzleForm,
    control: &ControlText,
) -> BareMechanism {
    let difficulty = Some(tier.board);
    match form {
        PuzzleForm::Sequence => order::sequence(dice, tier, control),
        PuzzleForm::Arrangement => order::arrangement(dice, tier, control),
        PuzzleForm::Matching => order::matching(dice, tier, control),
        PuzzleForm::Combination => code::combination(dice, tier, control),
        PuzzleForm::Pattern => code::pattern(dice, tier, control),
        PuzzleForm::Series => series::series(dice, tier),
        PuzzleForm::Gauges => gauges::gauges(dice, tier, control),
        PuzzleForm::Arrow => BareMechanism::without_clues(PuzzleDef {
            arrow_data: Some(Arrow { difficulty, four_way: tier.four_way, ..Arrow::default() }),
            ..of_kind(Kind::Arrow)
        }),
        PuzzleForm::Spiral => BareMechanism::without_clues(PuzzleDef {
            spiral_data: Some(Spiral { difficulty }),
            ..of_kind(Kind::Spiral)
        }),
        PuzzleForm::Jigsaw => BareMechanism::without_clues(PuzzleDef {
            jigsaw_data: Some(Jigsaw { difficulty }),
            ..of_kind(Kind::Jigsaw)
        }),
        PuzzleForm::Circuit
        | PuzzleForm::Minefield
        | PuzzleForm::Towers
        | PuzzleForm::Lamps
        | PuzzleForm::Pilot
        | PuzzleForm::Manual
        | PuzzleForm::Oracles
        | PuzzleForm::CrewGauges => {
            BareMechanism::without_clues(dealt(form, json!({"difficulty": difficulty})))
        }
        PuzzleForm::Cipher | PuzzleForm::Riddle | PuzzleForm::Obstacle => {
            BareMechanism::without_clues(PuzzleDef::default())
        }
    }
}
