//! Which puzzles a dungeon has. Three zones make a chapter, which teaches an insight and a twist,
//! varies the one and lays the other over something new. No scene comes twice in it.

use std::collections::BTreeSet;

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
/// They take patience and no thought, so few chapters have one.
const BUSYWORK: &[PuzzleForm] = &[Arrow, Spiral, Jigsaw];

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
    /// Whether its lock points to the idea.
    pub has_tell: bool,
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
    crews_met: BTreeSet<PuzzleForm>,
}

impl Curriculum {
    pub fn new() -> Self {
        Self {
            twists: ShuffleBag::new(&LORE.kinds),
            insights: ShuffleBag::new(&LORE.kinds),
            crews: ShuffleBag::new(CREWS),
            deductions: ShuffleBag::new(DEDUCTIONS),
            crews_met: BTreeSet::new(),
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
        let [main, combined, rule, other] = self.kinds(dice, &twists);
        let insight = |kind: &'static InsightKind, scene: usize, twisted: usize, zone: usize| {
            let twists = twists.iter().copied().take(twisted).collect();
            let has_tell = zone < tier.tells;
            Lesson::Insight(Insight { kind, scene: &kind.scenes[scene], twists, has_tell })
        };
        // A second scene is the harder, so it is a first meeting only where no tell is due.
        let mut new = |kind, twisted, zone| {
            let is_hard = zone >= tier.tells && (tier.tells == 0 || dice.below(2) == 0);
            insight(kind, usize::from(is_hard), twisted, zone)
        };
        let [rule, other] = [new(rule, 0, 1), new(other, 0, 2)];
        let combined = new(combined, tier.twists[1], 2);
        let [first, second, spare] = distinct(&mut self.deductions, dice);
        let light = dice.pick(BUSYWORK).copied().filter(|_| dice.below(tier.busywork) == 0);
        let routine = |form, harder| Lesson::Routine { form, harder };
        let crews: [_; ZONES_TO_A_CHAPTER] = distinct(&mut self.crews, dice);
        let mut crew = |zone: usize| match (tier.crew.get(zone), crews[zone]) {
            (Some(&difficulty), form) => {
                Lesson::Crew { form, difficulty, is_first: self.crews_met.insert(form) }
            }
            _ => routine(if zone == 1 { spare } else { Riddle }, 0),
        };
        let taught = usize::from(tier.subtle);
        let mut zones = vec![
            ZoneLessons {
                tasks: [crew(0), insight(main, 0, 0, 0), routine(light.unwrap_or(first), 0)],
                gate: insight(twist, taught, 0, 0),
            },
            ZoneLessons {
                tasks: [crew(1), rule, routine(second, 1)],
                gate: insight(main, 1, tier.twists[0], 1),
            },
            ZoneLessons {
                tasks: [crew(2), other, insight(twist, 1 - taught, 0, 2)],
                gate: combined,
            },
        ];
        if let Some(last) = left.checked_sub(1).and_then(|last| zones.get_mut(last)) {
            last.tasks[2] = std::mem::replace(&mut last.gate, Lesson::Finale);
        }
        zones
    }

    /// Two that the twists can be laid over, one with a rule to find, and one that is not a number.
    fn kinds(&mut self, dice: &mut Dice, twists: &[&InsightKind]) -> [&'static InsightKind; 4] {
        let can_be_twisted = |kind: &InsightKind| {
            kind.scenes.iter().all(|it| kind.digits(it, twists).len() >= FEWEST_DIGITS)
        };
        let wants: [&dyn Fn(&InsightKind) -> bool; 4] =
            [&can_be_twisted, &can_be_twisted, &|it| it.has_rule, &|it| {
                it.digits(&it.scenes[0], &[]).is_empty()
            }];
        let mut taken = Vec::new();
        wants.map(|is_wanted| {
            let fits = |it: &InsightKind| {
                !it.trick.is_twist() && is_wanted(it) && !taken.contains(&&it.name)
            };
            let kind = self.insights.fitting(dice, fits);
            taken.push(&kind.name);
            kind
        })
    }
}

fn distinct<const N: usize>(bag: &mut ShuffleBag<PuzzleForm>, dice: &mut Dice) -> [PuzzleForm; N] {
    let mut taken = Vec::new();
    std::array::from_fn(|_| {
        let form = *bag.fitting(dice, |it| !taken.contains(it));
        taken.push(form);
        form
    })
}
