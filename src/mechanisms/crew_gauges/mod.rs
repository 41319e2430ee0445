//! Gauges for a crew: each reads gauges of their own, and turns valves that move other people's.

mod pipes;

use pipes::{Pipes, TRAVEL};
use serde::{Deserialize, Serialize};

use super::crew::{Crew, Stage, StageResult};
use super::gauges::ADJUST;
use super::{Difficulty, Instruction, Misread, Verb, Viewer, Wording, names};
use crate::rules::dice::Dice;
use crate::rules::text::list;
use crate::rules::wire;

pub type CrewGauges = Crew<Boiler>;

const GAUGES: [&str; 6] = ["Steam", "Brine", "Oil", "Heat", "Draught", "Tar"];
const VALVES: [&str; 6] = ["A", "B", "C", "D", "E", "F"];
/// How near a needle comes to a hidden mark before that is seen.
const SIGHT: i32 = 1;

pub const VENT: Verb = Verb {
    name: "vent",
    aliases: &[],
    arguments: "",
    help: "Opens a crew's boiler. Unless every gauge is on target, it costs an attempt.",
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Boiler {
    shares: usize,
    pipes: Pipes,
    targets: Vec<i32>,
    /// Whether each gauge's mark has been seen. Above easy, the needle must first come near it.
    found: Vec<bool>,
    settings: Vec<i32>,
    /// Each valve's latest turn; 0 before its first.
    turned: Vec<i32>,
    /// Turns of a valve that one load of coal allows, and that are left of this one.
    turns: u32,
    turns_left: u32,
}

wire! {
    pub struct BoilerStation {
        pub gauges: Vec<BoilerGauge>,
        /// Every valve, since every turn is heard.
        pub valves: Vec<BoilerValve>,
        /// A valve turns this far each way from 0.
        pub travel: u32,
        /// A turn beyond these costs an attempt.
        pub turns_left: u32,
    }

    pub struct BoilerGauge {
        pub name: String,
        pub reading: i32,
        /// Absent while its mark is out of sight.
        pub target: Option<i32>,
        /// Whether it reads below its mark.
        pub low: bool,
        /// The latest turn of each valve that has moved it.
        pub seen: Vec<BoilerTurn>,
    }

    pub struct BoilerTurn {
        pub valve: String,
        pub notches: i32,
        pub change: i32,
    }

    pub struct BoilerValve {
        pub name: String,
        pub setting: i32,
        pub own: bool,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    Turn { valve: usize, notches: i32 },
    Vent,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Handled {
    made: Handling,
    is_overdrawn: bool,
    gauges: Vec<Needle>,
}

#[derive(Clone, Debug, PartialEq)]
struct Needle {
    share: usize,
    change: i32,
    reading: i32,
    target: i32,
}

impl Boiler {
    fn held(&self, viewer: Viewer) -> impl Iterator<Item = usize> {
        (0..self.settings.len()).filter(move |index| viewer.holds(index % self.shares))
    }

    fn named(&self, viewer: Viewer, names: [&str; 6]) -> String {
        list(&self.held(viewer).map(|index| names[index]).collect::<Vec<_>>(), "and")
    }

    fn valves(&self, viewer: Viewer) -> String {
        let noun = if self.held(viewer).count() == 1 { "valve" } else { "valves" };
        format!("{noun} {}", self.named(viewer, VALVES))
    }

    fn reading(&self, gauge: usize) -> i32 {
        self.targets[gauge] + self.pipes.error(gauge, &self.settings)
    }
}

impl Stage for Boiler {
    type Move = Handling;
    type Detail = Handled;
    type Station = BoilerStation;

    const VERBS: &'static [Verb] = &[ADJUST, VENT];
    const SYNONYMS: &'static [(&'static str, Verb)] = &[("turn", ADJUST), ("valve", ADJUST)];
    const SUMMARY: &'static str = "Your valve moves somebody else's needle.";
    const GOAL: &'static str = "Bring every gauge to its target, and then vent the boiler. A valve moves one or two gauges of another share, by the same amount each notch. There is coal for only so many turns, of any size. A mark that is out of sight shows once its needle has come within 1.";
    const USAGE: &'static str = "Type `adjust VALVE +1` or `adjust VALVE -2`, with the letter of your own, and `vent` when everyone is on target. `station` shows your share.";
    const LESSON: &'static [&'static str] = &[
        "Turn each valve one notch, one at a time, and see what it does to your gauge.",
        "Work out how many more notches you need, and ask whoever has that valve.",
        "If two valves move your gauge, let the one that a friend also needs be set first.",
    ];

    fn draft(dice: &mut Dice, shares: usize, difficulty: Difficulty) -> Option<Self> {
        let pipes = Pipes::draft(dice, shares, difficulty)?;
        let count = pipes.balance.len();
        // High enough that no setting takes a needle below 0.
        let spread =
            |effects: &Vec<i32>| effects.iter().map(|it| it.abs() * 2 * TRAVEL).sum::<i32>();
        let targets = pipes.effects.iter().map(|it| spread(it) + dice.below(20) as i32).collect();
        let turns = if difficulty == Difficulty::Hard { 3 * count + 1 } else { 4 * count } as u32;
        let found = vec![difficulty == Difficulty::Easy; count];
        if (0..count).any(|it| !found[it] && pipes.error(it, &vec![0; count]).abs() <= SIGHT) {
            return None;
        }
        let (settings, turned) = (vec![0; count], vec![0; count]);
        Some(Self { shares, pipes, targets, found, settings, turned, turns, turns_left: turns })
    }

    fn ways(&self, known: Viewer) -> u32 {
        self.pipes.ways(
            self.held(known).fold(0, |set, it| set | 1 << it),
            &mut self.settings.clone(),
            0,
        )
    }

    fn label(&self, share: usize) -> String {
        let viewer = Viewer::holding([share]);
        format!("{} ({})", self.named(viewer, GAUGES), self.valves(viewer))
    }

    fn brief(&self, viewer: Viewer) -> [String; 2] {
        let (gauges, valves) = (self.named(viewer, GAUGES), self.valves(viewer));
        [
            format!("You read {gauges}, and turn {valves}."),
            "The others cannot see what you read, and it is their valves that move it.".to_owned(),
        ]
    }

    fn read(&self, verb: Verb, text: &str) -> Result<Handling, Misread> {
        if verb == VENT {
            return match &*text.to_lowercase() {
                "" | "it" | "boiler" | "the boiler" => Ok(Handling::Vent),
                _ => Err(Misread::new("Type `vent` by itself.")),
            };
        }
        let valves: Vec<_> =
            VALVES[..self.settings.len()].iter().map(ToString::to_string).collect();
        let turning = names::turning(text).filter(|&(_, notches)| notches != 0);
        let found =
            turning.and_then(|(name, notches)| Some((names::find(&name, &valves)?, notches)));
        let (valve, notches) = found.ok_or_else(|| {
            Misread::new("Name a valve by its letter, and how far to turn it: `adjust A +1`.")
        })?;
        match self.settings[valve] {
            at if (at + notches).abs() > TRAVEL => Err(Misread::new(format!(
                "Valve {} stands at {at:+}, and turns no further than {TRAVEL} either way.",
                VALVES[valve]
            ))),
            _ => Ok(Handling::Turn { valve, notches }),
        }
    }

    fn workers(&self, made: &Handling) -> Option<Viewer> {
        match made {
            Handling::Turn { valve, .. } => Some(Viewer::holding([valve % self.shares])),
            Handling::Vent => None,
        }
    }

    fn apply(&mut self, &made: &Handling) -> (StageResult, Handled) {
        let before: Vec<_> = (0..self.targets.len()).map(|gauge| self.reading(gauge)).collect();
        let is_overdrawn = made != Handling::Vent && self.turns_left == 0;
        let result = match made {
            Handling::Vent if before == self.targets => StageResult::Cleared,
            Handling::Vent => StageResult::Slip,
            Handling::Turn { valve, notches } => {
                (self.settings[valve], self.turned[valve]) =
                    (self.settings[valve] + notches, notches);
                self.turns_left = self.turns_left.checked_sub(1).unwrap_or(self.turns);
                if is_overdrawn { StageResult::Slip } else { StageResult::GoesOn }
            }
        };
        for gauge in 0..self.found.len() {
            self.found[gauge] |= self.pipes.error(gauge, &self.settings).abs() <= SIGHT;
        }
        let needle = |(gauge, before): (usize, &i32)| {
            let (reading, target) = (self.reading(gauge), self.targets[gauge]);
            Needle { share: gauge % self.shares, change: reading - before, reading, target }
        };
        (
            result,
            Handled { made, is_overdrawn, gauges: before.iter().enumerate().map(needle).collect() },
        )
    }

    fn word(Handled { made, is_overdrawn, gauges }: &Handled, viewer: Viewer) -> Wording {
        let named = || GAUGES.into_iter().zip(gauges);
        let Handling::Turn { valve, notches } = *made else {
            let off = named().filter(|(_, it)| it.reading != it.target).map(|(name, _)| name);
            return Wording::new("vent", "the boiler").line(match &off.collect::<Vec<_>>()[..] {
                [] => "It sighs, and every needle rests on its mark.".to_owned(),
                off => format!("It shrieks and slams shut. Off target: {}.", list(off, "and")),
            });
        };
        let wording = Wording::new("adjust", format!("valve {} by {notches:+}", VALVES[valve]));
        let own = named().filter(|(_, it)| viewer.holds(it.share));
        let (moved, still): (Vec<_>, Vec<_>) = own.partition(|(_, it)| it.change != 0);
        let still: Vec<_> = still.into_iter().map(|(name, _)| name).collect();
        let wording = moved.iter().fold(
            wording.line_if(
                moved.is_empty() && !still.is_empty(),
                format!("No change in {}.", list(&still, "or")),
            ),
            |wording, (name, Needle { change, .. })| {
                let way = if *change > 0 { "rises" } else { "falls" };
                wording.line(format!("{name} {way} by {}.", change.abs()))
            },
        );
        wording.line_if(
            *is_overdrawn,
            "The coal had run out, and the boiler groans as it is stoked again.",
        )
    }

    fn solution(&self) -> Vec<Instruction> {
        let needed = self.pipes.balance.iter().zip(&self.settings).map(|(right, set)| right - set);
        let turns = VALVES.iter().zip(needed).filter(|(_, notches)| *notches != 0);
        let turns = turns.map(|(valve, notches)| ADJUST.with(format!("{valve} {notches:+}")));
        turns.chain([VENT.with("")]).collect()
    }

    fn station(&self, viewer: Viewer, _: bool) -> BoilerStation {
        let gauge = |gauge: usize| {
            let turns = VALVES.iter().zip(&self.turned).zip(&self.pipes.effects[gauge]);
            let seen = turns.map(|((valve, &notches), effect)| BoilerTurn {
                valve: valve.to_string(),
                notches,
                change: notches * effect,
            });
            BoilerGauge {
                name: GAUGES[gauge].to_owned(),
                reading: self.reading(gauge),
                target: self.found[gauge].then_some(self.targets[gauge]),
                low: self.reading(gauge) < self.targets[gauge],
                seen: seen.filter(|it| it.change != 0).collect(),
            }
        };
        let valves = self.settings.iter().enumerate().map(|(valve, &setting)| BoilerValve {
            name: VALVES[valve].to_owned(),
            setting,
            own: viewer.holds(valve % self.shares),
        });
        BoilerStation {
            gauges: self.held(viewer).map(gauge).collect(),
            valves: valves.collect(),
            travel: TRAVEL as u32,
            turns_left: self.turns_left,
        }
    }
}
