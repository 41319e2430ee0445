//! Which puzzles a dungeon has. Three zones make a chapter, which takes a few kinds and develops them:
//! it teaches each, varies it, and then lays one over another.

use super::ingredients::PuzzleForm::{self, *};
use super::ingredients::Tier;
use super::lore::{InsightKind, LORE, Scene, Trick};
use super::shuffle_bag::ShuffleBag;
use crate::mechanisms::Difficulty;
use crate::rules::dice::Dice;

pub const ZONES_TO_A_CHAPTER: usize = 3;
/// With fewer digits to choose from, a code could be guessed.
const FEWEST_DIGITS: usize = 3;

const CREWS: &[PuzzleForm] = &[Pilot, Manual, Oracles, CrewGauges];
const DEDUCTIONS: &[PuzzleForm] = &[
    Circuit,
    Minefield,
    Towers,
    Lamps,
    Circuit,
    Minefield,
    Towers,
    Lamps,
    Sequence,
    Combination,
    Pattern,
    Cipher,
    Matching,
    Arrangement,
    Series,
    Gauges,
];
/// They take patience and no thought, so one chapter in this many has one.
const BUSYWORK: (usize, &[PuzzleForm]) = (6, &[Arrow, Spiral, Jigsaw]);

#[derive(Clone)]
pub enum Lesson {
    /// `harder` by so many tiers than the dungeon's own.
    Routine {
        form: PuzzleForm,
        harder: usize,
    },
    Crew {
        form: PuzzleForm,
        difficulty: Difficulty,
        is_first: bool,
    },
    Insight(Insight),
    Finale,
}

#[derive(Clone)]
pub struct Insight {
    pub kind: &'static InsightKind,
    pub scene: &'static Scene,
    pub twists: Vec<&'static InsightKind>,
}

/// The puzzles of one zone.
pub struct ZoneLessons {
    /// A zone with only two tasks leaves out the last.
    pub tasks: [Lesson; 3],
    pub gate: Lesson,
}

pub struct Curriculum {
    twists: ShuffleBag<InsightKind>,
    insights: ShuffleBag<InsightKind>,
    crews: ShuffleBag<PuzzleForm>,
    deductions: ShuffleBag<PuzzleForm>,
}

impl Curriculum {
    pub fn new() -> Self {
        Self {
            twists: ShuffleBag::new(&LORE.kinds),
            insights: ShuffleBag::new(&LORE.kinds),
            crews: ShuffleBag::new(CREWS),
            deductions: ShuffleBag::new(DEDUCTIONS),
        }
    }

    /// The last chapter has as many zones as are `left`, and ends in the finale.
    pub fn chapter(&mut self, dice: &mut Dice, tier: &Tier, left: usize) -> Vec<ZoneLessons> {
        let twist = self.twists.fitting(dice, |it| it.trick.is_twist());
        // Reversing can be done before or after changing each digit, so the two need no order.
        let backwards = LORE.kinds.iter().filter(|it| it.trick == Trick::Backwards);
        let backwards =
            backwards.filter(|_| matches!(twist.trick, Trick::Slipped | Trick::Shortfall));
        let twists: Vec<_> = [twist].into_iter().chain(backwards).collect();
        let can_be_twisted = |kind: &InsightKind| {
            !kind.trick.is_twist()
                && kind.scenes.iter().all(|it| kind.digits(it, &twists).len() >= FEWEST_DIGITS)
        };
        let main = self.insights.fitting(dice, can_be_twisted);
        let other = self
            .insights
            .fitting(dice, |it| !it.trick.is_twist() && it.digits(&it.scenes[0], &[]).is_empty());
        let insight = |kind: &'static InsightKind, scene: usize, twisted: usize| {
            let twists = twists.iter().copied().take(twisted).collect();
            Lesson::Insight(Insight { kind, scene: &kind.scenes[scene], twists })
        };
        let (crew, form) = (*self.crews.draw(dice), *self.deductions.draw(dice));
        let crew = |nth: usize| match tier.crew.get(nth) {
            Some(&difficulty) => Lesson::Crew { form: crew, difficulty, is_first: nth == 0 },
            None => Lesson::Routine { form: if nth == 1 { form } else { Riddle }, harder: 0 },
        };
        let light = dice.pick(BUSYWORK.1).copied().filter(|_| dice.below(BUSYWORK.0) == 0);
        let routines = [
            Lesson::Routine { form: light.unwrap_or(form), harder: 0 },
            Lesson::Routine { form, harder: 1 },
        ];
        // With no twist to lay over it, a third meeting would be the first again.
        let combined = if tier.twists[1] == 0 {
            insight(twist, 1, 0)
        } else {
            insight(main, 0, tier.twists[1])
        };
        let closing = if tier.twists[1] == 0 {
            Lesson::Routine { form: Riddle, harder: 0 }
        } else {
            insight(twist, 1, 0)
        };
        let [first, second] = routines;
        let mut zones = vec![
            ZoneLessons {
                tasks: [crew(0), insight(main, 0, 0), first],
                gate: insight(twist, 0, 0),
            },
            ZoneLessons {
                tasks: [crew(1), insight(other, 0, 0), second],
                gate: insight(main, 1, tier.twists[0]),
            },
            ZoneLessons { tasks: [crew(2), insight(other, 1, 0), closing], gate: combined },
        ];
        if let Some(last) = left.checked_sub(1).and_then(|last| zones.get_mut(last)) {
            last.tasks[2] = std::mem::replace(&mut last.gate, Lesson::Finale);
        }
        zones
    }
}
