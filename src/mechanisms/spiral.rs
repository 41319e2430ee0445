//! Rings to turn until the marks on their edges line up.

use std::f64::consts::TAU;
use std::ops::Range;

use super::shapes::{authored, is_default, stored};
use super::{
    Controls, Difficulty, Flaw, Instruction, Misread, Moment, MoveOutcome, Rules, Verb, Verdict,
    Viewer, Wording, names,
};
use crate::rules::Turn;
use crate::rules::dice::Dice;
use crate::rules::mural::{self, Mural};
use crate::rules::wire;

authored! {
    /// Rings of a picture to turn into line.
    #[derive(Default)]
    pub struct Spiral {
        /// Easy has 3 rings, normal 5 and hard 7. Default: easy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub difficulty: Option<Difficulty>,
    }
}

wire! {
    pub struct SpiralView {
        /// Notch 1 is at the top and they run clockwise, the way that `twist 2 +1` turns.
        pub notches: u32,
        /// Ring 1, the fixed outermost one, comes first.
        pub rings: Vec<RingView>,
        /// Seams fused, of `total`.
        pub done: u32,
        pub total: u32,
        pub moves: u32,
        /// The picture as it stands, each ring turned about its centre.
        pub mural: Mural,
    }

    /// A ring lines up when its `outer` marks equal the `inner` marks of the ring around it.
    pub struct RingView {
        /// A letter, or `.` for none, at each notch. Empty for ring 1.
        pub outer: String,
        /// Empty for the innermost ring.
        pub inner: String,
        /// Whether it has fused with the ring around it, and turns with it.
        pub fused: bool,
        /// Whether it is ring 1 or joined to it.
        pub fixed: bool,
        /// Of its outer edge, in mural cells. Ring 1 takes in the corners.
        #[cfg_attr(test, ts(type = "number"))]
        pub radius: ordered_float::OrderedFloat<f64>,
    }
}

stored! {
    pub struct SpiralState {
        /// The marks where each ring meets the next, as they stand when solved.
        seams: Vec<String>,
        /// How far clockwise each ring is turned. Neighbours that are equal have fused.
        turned: Vec<usize>,
        moves: u32,
        seed: u64,
    }
}

pub const TWIST: Verb = Verb {
    name: "twist",
    aliases: &["rotate"],
    arguments: "RING N",
    help: "Turns a ring of a spiral by N notches, as in `twist 2 +3`.",
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Twist {
    ring: usize,
    notches: i32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Twisted {
    notches: i32,
    /// The rings that turned, and those that they are now one with.
    before: Range<usize>,
    after: Range<usize>,
}

pub const NO_MARK: char = '.';
const FORM: &str = "Type `twist RING N`: `twist 2 +1` moves each mark of ring 2 to the next notch up (clockwise), and `twist 2 -1` back.";

/// `marks` after a clockwise turn.
fn rotated(marks: &str, notches: usize) -> String {
    let mut marks: Vec<_> = marks.chars().collect();
    let by = notches % marks.len().max(1);
    marks.rotate_right(by);
    String::from_iter(marks)
}

/// A shuffle of `marks` that matches itself at no other turn.
fn seam(marks: &str, dice: &mut Dice) -> String {
    let mut marks: Vec<_> = marks.chars().collect();
    loop {
        dice.shuffle(&mut marks);
        let seam = String::from_iter(&marks);
        if (1..marks.len()).all(|notches| rotated(&seam, notches) != seam) {
            return seam;
        }
    }
}

/// The ring, counted from 0, that holds a cell of the mural.
pub fn ring_at(rings: usize, x: usize, y: usize) -> usize {
    let (across, down) = mural::from_centre(x, y);
    let distance = across.hypot(down);
    (1..rings).rev().find(|&ring| distance < radius(rings, ring)).unwrap_or(0)
}

fn radius(rings: usize, ring: usize) -> f64 {
    let (across, down) = (mural::WIDTH as f64 / 2.0, mural::HEIGHT as f64 / 2.0);
    if ring == 0 {
        across.hypot(down).ceil()
    } else {
        down * (rings - ring) as f64 / (rings - 1) as f64
    }
}

impl SpiralState {
    fn notches(&self) -> usize {
        self.seams.first().map_or(1, |seam| seam.len().max(1))
    }

    /// The rings that turn together with `ring`.
    fn group(&self, ring: usize) -> Range<usize> {
        let apart = |other: &usize| self.turned[*other] != self.turned[ring];
        let start = (0..ring).rev().find(apart).map_or(0, |other| other + 1);
        start..(ring..self.turned.len()).find(apart).unwrap_or(self.turned.len())
    }

    fn twist(&mut self, ring: usize, notches: i32) {
        let all = self.notches();
        let group = self.group(ring);
        for turned in &mut self.turned[group] {
            *turned = (*turned + notches.rem_euclid(all as i32) as usize) % all;
        }
    }

    fn first_loose(&self) -> Option<usize> {
        self.turned.iter().position(|&turned| turned != 0)
    }

    fn read(&self, text: &str) -> Result<Twist, Misread> {
        let refuse = |cause: &str| Misread::new(format!("{cause} {FORM}"));
        let unclear = || refuse("Name a ring and how far to turn it.");
        let (name, notches) = names::turning(text).ok_or_else(unclear)?;
        let number = name.trim_start_matches("the ").trim_start_matches("ring").trim();
        let ring = number.parse::<usize>().map_err(|_| unclear())?.wrapping_sub(1);
        if ring >= self.turned.len() {
            Err(refuse(&format!("The rings are 1 to {}, from the outside in.", self.turned.len())))
        } else if self.group(ring).start == 0 {
            let loose = self.first_loose().ok_or_else(Misread::already_solved)? + 1;
            Err(Misread::new(format!(
                "Ring {} is fixed. Ring {loose} is the first that still turns.",
                ring + 1
            )))
        } else if notches % self.notches() as i32 == 0 {
            Err(refuse("That would leave it where it is."))
        } else {
            Ok(Twist { ring, notches: notches % self.notches() as i32 })
        }
    }

    fn mural(&self) -> Mural {
        let whole = Mural::new(self.seed);
        if self.first_loose().is_none() {
            return whole;
        }
        let angle = |&turned: &usize| (turned as f64 * TAU / self.notches() as f64).sin_cos();
        let angles: Vec<_> = self.turned.iter().map(angle).collect();
        whole.rearranged(|x, y| {
            let (sin, cos) = angles[ring_at(angles.len(), x, y)];
            let (across, down) = mural::from_centre(x, y);
            mural::to_cell(across * cos + down * sin, down * cos - across * sin)
        })
    }
}

fn rings_named(group: &Range<usize>) -> String {
    match group.len() {
        1 => format!("ring {}", group.end),
        2 => format!("rings {} and {}", group.start + 1, group.end),
        _ => format!("rings {} to {}", group.start + 1, group.end),
    }
}

impl Rules for Spiral {
    type State = SpiralState;
    type Move = Twist;
    type Detail = Twisted;
    type Change = ();
    type View = SpiralView;

    const VERBS: &'static [Verb] = &[TWIST];
    const IS_BOARD: bool = true;

    fn from_difficulty(difficulty: Difficulty) -> Option<Self> {
        Some(Self { difficulty: Some(difficulty) })
    }

    fn validate(&self) -> Vec<Flaw> {
        Vec::new()
    }

    fn deal(&self, seed: u64) -> SpiralState {
        // Harder boards have more marks of fewer kinds, so no one mark gives the turn away.
        let (rings, marks) = match self.difficulty {
            None | Some(Difficulty::Easy) => (3, "OXH....."),
            Some(Difficulty::Normal) => (5, "OOXXH....."),
            Some(Difficulty::Hard | Difficulty::Expert) => (7, "OOOXXX......"),
        };
        let dice = &mut Dice::new(seed);
        let seams = (1..rings).map(|_| seam(marks, dice)).collect();
        let mut turned = vec![0];
        while turned.len() < rings {
            let next = 1 + dice.below(marks.len() - 1);
            if turned.last() != Some(&next) {
                turned.push(next);
            }
        }
        SpiralState { seams, turned, moves: 0, seed }
    }

    fn read(&self, state: &SpiralState, _: Verb, text: &str) -> Result<Twist, Misread> {
        state.read(text)
    }

    fn apply(&self, state: &mut SpiralState, made: &Twist, _: Moment) -> MoveOutcome<Twisted> {
        let Twist { ring, notches } = *made;
        let before = state.group(ring);
        state.twist(ring, notches);
        state.moves = state.moves.saturating_add(1);
        let verdict = Verdict::progress(state.first_loose().is_none());
        MoveOutcome::new(verdict, Twisted { notches, before, after: state.group(ring) })
    }

    fn word(&self, outcome: &MoveOutcome<Twisted>, _: Viewer) -> Wording {
        let Twisted { notches, before, after } = &outcome.detail;
        let line = if after == before {
            "Nothing lines up.".to_owned()
        } else if after.start == 0 {
            format!("The marks line up: {} are fused and fixed.", rings_named(after))
        } else {
            format!("The marks line up: {} are fused and turn as one.", rings_named(after))
        };
        Wording::new("twist", format!("{} by {notches:+}", rings_named(before))).line(line)
    }

    fn solution(&self, state: &SpiralState) -> Vec<Instruction> {
        let all = state.notches() as i32;
        let loose =
            state.turned.windows(2).zip(2..).filter(|(pair, _)| pair[1] != 0 && pair[0] != pair[1]);
        let twist = |(pair, ring): (&[usize], u32)| {
            let back = pair[1] as i32;
            TWIST.with(format!("{ring} {:+}", if back * 2 < all { -back } else { all - back }))
        };
        loose.map(twist).collect()
    }

    fn view(&self, state: &SpiralState, _: Viewer, _: Turn) -> SpiralView {
        let count = state.turned.len();
        let ring = |(ring, &turned): (usize, &usize)| {
            let marks = |seam: usize| state.seams.get(seam).map(|seam| rotated(seam, turned));
            let group = state.group(ring);
            RingView {
                outer: ring.checked_sub(1).and_then(marks).unwrap_or_default(),
                inner: marks(ring).unwrap_or_default(),
                fused: group.start < ring,
                fixed: group.start == 0,
                radius: radius(count, ring).into(),
            }
        };
        let rings: Vec<_> = state.turned.iter().enumerate().map(ring).collect();
        SpiralView {
            notches: state.notches() as u32,
            done: rings.iter().filter(|ring| ring.fused).count() as u32,
            total: state.seams.len() as u32,
            rings,
            moves: state.moves,
            mural: state.mural(),
        }
    }

    fn controls(&self) -> Controls {
        let usage = format!(
            "Ring 1, the outermost, is fixed. Turn each other ring until its outer marks match the inner marks of the ring around it. {FORM}"
        );
        Controls::new(usage)
    }
}
