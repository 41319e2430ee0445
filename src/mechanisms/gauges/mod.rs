//! Coupled valves and the gauges they move.
//!
//! A move that would take a gauge off its scale is refused, so every move can be undone, and a
//! stage that can be solved from its start can be solved from wherever players leave it.

mod search;

use super::flaws::Flaws;
use super::shapes::{authored, is_default, stored};
use super::timers::turns_left;
use super::{
    Controls, Difficulty, Flaw, Instruction, Misread, Moment, MoveOutcome, Nudge, Reaction, Rules,
    Verb, Verdict, Viewer, Wording, names,
};
use crate::rules::Turn;
use crate::rules::dice::Formula;
use crate::rules::text::list;
use crate::rules::wire;

authored! {
    /// Valves that each move several gauges. Bring every gauge to its target, stage by stage.
    pub struct Gauges {
        /// The gauges' names, 1 to 5.
        #[serde(default)]
        pub gauges: Vec<String>,
        /// 1 to 6.
        #[serde(default)]
        pub valves: Vec<Valve>,
        /// 1 to 6, played in order. For a crew, use the type CrewGauges to give their number.
        #[serde(default)]
        pub stages: Vec<GaugeStage>,
        /// Gauges read from 0 to this: at most 20, or 10 with five gauges.
        #[serde(default = "usual_scale", skip_serializing_if = "is_usual_scale")]
        pub scale: u32,
        /// How far from its target a gauge may be and still count.
        #[serde(default, skip_serializing_if = "is_default")]
        pub tolerance: u32,
        /// Turns allowed for each stage, from the first adjustment. 0: no limit.
        #[serde(default, skip_serializing_if = "is_default")]
        pub time_limit: u32,
        /// Told when time runs out and the puzzle starts again.
        #[serde(default, skip_serializing_if = "is_default")]
        pub timeout_message: Option<String>,
        /// Dealt to everyone in the room when time runs out, such as "2d6".
        #[serde(default, skip_serializing_if = "is_default")]
        pub timeout_damage: Option<Formula>,
        /// The noise when time runs out, 0 to 10.
        #[serde(default, skip_serializing_if = "is_default")]
        pub timeout_noise: u32,
        /// Deals gauges and valves to a crew, as the type CrewGauges does, in place of any given here.
        #[serde(default, skip_serializing_if = "is_default")]
        pub crew: bool,
        /// With `crew`.
        #[serde(default, skip_serializing_if = "is_default")]
        pub difficulty: Option<Difficulty>,
    }

    #[derive(Default, Hash)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    pub struct Valve {
        /// What players type after `adjust`, such as "a".
        pub name: String,
        /// What one notch up does to each gauge, in the order of `gauges`.
        pub effects: Vec<i32>,
    }

    #[derive(Default)]
    pub struct GaugeStage {
        /// What each gauge reads as the stage begins.
        pub start: Vec<u32>,
        /// What each gauge must read.
        pub target: Vec<u32>,
        /// Told when the stage is done.
        #[serde(default, skip_serializing_if = "is_default")]
        pub message: Option<String>,
    }
}

fn usual_scale() -> u32 {
    10
}

fn is_usual_scale(scale: &u32) -> bool {
    *scale == usual_scale()
}

impl Default for Gauges {
    fn default() -> Self {
        Self {
            gauges: Vec::new(),
            valves: Vec::new(),
            stages: Vec::new(),
            scale: usual_scale(),
            tolerance: 0,
            time_limit: 0,
            timeout_message: None,
            timeout_damage: None,
            timeout_noise: 0,
            crew: false,
            difficulty: None,
        }
    }
}

wire! {
    pub struct GaugesView {
        pub gauges: Vec<GaugeView>,
        /// `adjust NAME +1` adds a valve's effects; it is refused if a gauge would leave the scale.
        pub valves: Vec<Valve>,
        /// Gauges read from 0 to this.
        pub scale: u32,
        /// From 1.
        pub stage: u32,
        pub stages: u32,
        pub moves: u32,
        /// Turns allowed for a stage.
        pub time_limit: Option<u32>,
        /// While the timer runs.
        pub turns_left: Option<u32>,
    }

    pub struct GaugeView {
        pub name: String,
        pub reading: u32,
        /// The green band, ends included.
        pub low: u32,
        pub high: u32,
        pub band: GaugeBand,
    }

    #[derive(Copy)]
    pub enum GaugeBand {
        /// Green.
        Optimal,
        /// Yellow: within 2 of the green band.
        Borderline,
        /// Red.
        Critical,
    }
}

stored! {
    pub struct GaugesState {
        /// Stages done.
        stage: usize,
        readings: Vec<u32>,
        moves: u32,
        deadline: Option<Turn>,
    }
}

pub const ADJUST: Verb = Verb {
    name: "adjust",
    aliases: &[],
    arguments: "VALVE +N",
    help: "Turns a valve up or down. On anything else it tries a Finesse approach.",
};

#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    valve: usize,
    notches: i32,
    /// What the gauges come to.
    readings: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adjusted {
    valve: usize,
    notches: i32,
    /// The stage that it finished, from 0.
    finished: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedOut;

const MAX_GAUGES: usize = 5;
const FORM: &str = "Type `adjust VALVE +1` or `adjust VALVE -2`, with any number of notches.";

impl GaugeBand {
    pub fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Borderline => "borderline",
            Self::Critical => "critical",
        }
    }

    pub fn colour(self) -> &'static str {
        match self {
            Self::Optimal => "green",
            Self::Borderline => "yellow",
            Self::Critical => "red",
        }
    }
}

impl Gauges {
    fn valve_names(&self) -> Vec<String> {
        self.valves.iter().map(|valve| valve.name.clone()).collect()
    }

    fn meets(&self, readings: &[u32], stage: &GaugeStage) -> bool {
        readings
            .iter()
            .zip(&stage.target)
            .all(|(reading, target)| reading.abs_diff(*target) <= self.tolerance)
    }

    /// The readings after a turn of a valve, or the gauge that would leave the scale.
    fn turned(&self, readings: &[u32], valve: &Valve, notches: i32) -> Result<Vec<u32>, usize> {
        let moved =
            readings.iter().zip(&valve.effects).enumerate().map(|(gauge, (&reading, &effect))| {
                let reading = i64::from(reading) + i64::from(effect) * i64::from(notches);
                u32::try_from(reading).ok().filter(|&reading| reading <= self.scale).ok_or(gauge)
            });
        moved.collect()
    }

    fn check_shape(&self, flaws: &mut Flaws) {
        let gauges = self.gauges.len();
        if flaws.count("gauges", gauges, 1..=MAX_GAUGES, "names") {
            names::check(flaws, "gauges", &self.gauges);
        }
        if flaws.count("valves", self.valves.len(), 1..=6, "valves") {
            names::check(flaws, "valves", &self.valve_names());
        }
        flaws.count("stages", self.stages.len(), 1..=6, "stages");
        let most = if gauges == MAX_GAUGES { 10 } else { 20 };
        if !(1..=most).contains(&self.scale) {
            flaws.add(
                "scale",
                format!("scale is {}; with these gauges use 1 to {most}", self.scale),
            );
        }
        if self.timeout_noise > 10 {
            flaws.add(
                "timeoutNoise",
                format!("timeoutNoise is {}; use 0 to 10", self.timeout_noise),
            );
        }
        for Valve { name, effects } in &self.valves {
            if effects.len() != gauges || effects.iter().all(|&effect| effect == 0) {
                flaws.add(
                    "valves",
                    format!(
                        "valve \"{name}\" needs {gauges} effects, one for each gauge, and not all 0"
                    ),
                );
            }
        }
        for (number, stage) in (1..).zip(&self.stages) {
            for (name, readings) in [("start", &stage.start), ("target", &stage.target)] {
                if readings.len() != gauges || readings.iter().any(|&reading| reading > self.scale)
                {
                    flaws.add("stages", format!("the {name} of stage {number} needs {gauges} readings, each from 0 to {}", self.scale));
                }
            }
        }
    }

    fn gauge(&self, name: &str, reading: u32, target: u32) -> GaugeView {
        GaugeView {
            name: name.to_owned(),
            reading,
            low: target.saturating_sub(self.tolerance),
            high: target.saturating_add(self.tolerance).min(self.scale),
            band: match reading.abs_diff(target).saturating_sub(self.tolerance) {
                0 => GaugeBand::Optimal,
                1..=2 => GaugeBand::Borderline,
                _ => GaugeBand::Critical,
            },
        }
    }
}

impl Rules for Gauges {
    type State = GaugesState;
    type Move = Adjustment;
    type Detail = Adjusted;
    type Change = TimedOut;
    type View = GaugesView;

    const VERBS: &'static [Verb] = &[ADJUST];
    const EXAMPLE: &'static str = r#"{"gauges": ["Steam"], "valves": [{"name": "a", "effects": [1]}], "stages": [{"start": [2], "target": [5]}]}"#;

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        if self.gauges.is_empty() && self.valves.is_empty() && self.stages.is_empty() {
            flaws.add("gauges", "give gauges, valves and stages; or add \"crew\": true, to have them dealt to a crew");
            return flaws.0;
        }
        self.check_shape(&mut flaws);
        if !flaws.0.is_empty() {
            return flaws.0;
        }
        for (number, stage) in (1..).zip(&self.stages) {
            if self.meets(&stage.start, stage) {
                flaws.add(
                    "stages",
                    format!("stage {number} starts on its target; change its start"),
                );
            } else if self.search(&stage.start, stage).is_none() {
                flaws.add("stages", format!("no turns of the valves take stage {number} from its start to its target within the scale; change one of them, or the valves' effects"));
            }
        }
        flaws.0
    }

    fn deal(&self, _: u64) -> GaugesState {
        let readings = self.stages.first().map(|stage| stage.start.clone()).unwrap_or_default();
        GaugesState { readings, ..GaugesState::default() }
    }

    fn read(&self, state: &GaugesState, _: Verb, text: &str) -> Result<Adjustment, Misread> {
        if state.stage >= self.stages.len() {
            return Err(Misread::already_solved());
        }
        let names = self.valve_names();
        let refuse =
            |cause| Misread::new(format!("{cause} The valves are {}. {FORM}", list(&names, "and")));
        let turning = names::turning(text).filter(|&(_, notches)| notches != 0);
        let (name, notches) =
            turning.ok_or_else(|| refuse("Name a valve and how far to turn it."))?;
        let valve = names::find(&name, &names).ok_or_else(|| refuse("There is no such valve."))?;
        let readings = self.turned(&state.readings, &self.valves[valve], notches).map_err(|gauge| {
            Misread::new(format!(
                "That would take {} off its scale of 0 to {}. Turn it less, or another valve first.",
                self.gauges.get(gauge).map_or("a gauge", String::as_str),
                self.scale,
            ))
        })?;
        Ok(Adjustment { valve, notches, readings })
    }

    fn apply(
        &self,
        state: &mut GaugesState,
        made: &Adjustment,
        at: Moment,
    ) -> MoveOutcome<Adjusted> {
        state.readings.clone_from(&made.readings);
        state.moves = state.moves.saturating_add(1);
        let met = self.meets(&state.readings, &self.stages[state.stage]);
        let finished = met.then_some(state.stage);
        let adjusted = Adjusted { valve: made.valve, notches: made.notches, finished };
        if !met {
            state.deadline = state.deadline.or(at.after(self.time_limit));
            return MoveOutcome::new(Verdict::Progress, adjusted);
        }
        state.stage += 1;
        let next = self.stages.get(state.stage);
        state.deadline = next.and(at.after(self.time_limit));
        if let Some(next) = next {
            state.readings.clone_from(&next.start);
        }
        MoveOutcome::new(Verdict::progress(next.is_none()), adjusted)
    }

    fn word(&self, outcome: &MoveOutcome<Adjusted>, _: Viewer) -> Wording {
        let Adjusted { valve, notches, finished } = outcome.detail;
        let name = &self.valves[valve].name;
        let noun = if name.chars().count() <= 2 { "valve " } else { "" };
        let wording = Wording::new("adjust", format!("{noun}{name} by {notches:+}"));
        let Some(stage) = finished else { return wording };
        let message = self.stages[stage].message.as_deref();
        let wording = wording.line(message.unwrap_or("Every gauge settles in the green."));
        match self.stages.len() {
            1 => wording,
            stages => wording.tag(format!("Stage {}/{stages} complete", stage + 1)),
        }
    }

    fn solution(&self, state: &GaugesState) -> Vec<Instruction> {
        let stages = self.stages.iter().enumerate().skip(state.stage);
        let turns = stages.flat_map(|(index, stage)| {
            let start = if index == state.stage { &state.readings } else { &stage.start };
            self.search(start, stage).unwrap_or_default()
        });
        turns.map(|(valve, notches)| ADJUST.with(format!("{} {notches:+}", valve.name))).collect()
    }

    fn view(&self, state: &GaugesState, _: Viewer, turn: Turn) -> GaugesView {
        let stage = state.stage.min(self.stages.len().saturating_sub(1));
        let targets = self.stages.get(stage).map_or(&[][..], |stage| &stage.target);
        let gauges = self.gauges.iter().zip(&state.readings).zip(targets);
        GaugesView {
            gauges: gauges
                .map(|((name, &reading), &target)| self.gauge(name, reading, target))
                .collect(),
            valves: self.valves.clone(),
            scale: self.scale,
            stage: stage as u32 + 1,
            stages: self.stages.len() as u32,
            moves: state.moves,
            time_limit: Some(self.time_limit).filter(|&turns| turns > 0),
            turns_left: turns_left(state.deadline, turn),
        }
    }

    fn controls(&self) -> Controls {
        let usage = format!("Bring every gauge to its target. {FORM}");
        Controls { parts: self.valve_names(), ..Controls::new(usage) }
    }

    fn deadline(&self, state: &GaugesState) -> Option<Turn> {
        state.deadline
    }

    fn nudge(
        &self,
        state: &mut GaugesState,
        nudge: Nudge,
        at: Moment,
    ) -> Option<Reaction<TimedOut>> {
        if nudge != Nudge::TimePassed || !at.reached(state.deadline) {
            return None;
        }
        *state = self.deal(0);
        Some(Reaction { change: TimedOut, damage: self.timeout_damage, noise: self.timeout_noise })
    }

    fn word_change(&self, _: &TimedOut, _: Viewer) -> Vec<String> {
        let told =
            self.timeout_message.as_deref().unwrap_or("Time runs out, and the pressure blows off.");
        vec![told.to_owned(), "The gauges swing back to where they began.".to_owned()]
    }
}
