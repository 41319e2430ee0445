//! Parts to activate in order.

use indexmap::IndexMap;

use super::flaws::Flaws;
use super::shapes::{authored, is_default, is_yes, stored, yes};
use super::timers::turns_left;
use super::{
    Controls, Flaw, Instruction, Misread, Moment, MoveOutcome, Nudge, Reaction, Rules, Verb,
    Verdict, Viewer, Wording, names,
};
use crate::rules::text::list;
use crate::rules::wire;
use crate::rules::{QuickSet, Turn};

authored! {
    /// Parts to activate in the right order.
    pub struct Sequence {
        /// The steps in order, 1 to 32. A step may come more than once.
        pub required_sequence: Vec<String>,
        /// What each step does when it is right. A key that is not in the sequence is a decoy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub step_descriptions: IndexMap<String, String>,
        /// Whether a wrong step undoes the steps before it.
        #[serde(default = "yes", skip_serializing_if = "is_yes")]
        pub reset_on_wrong_step: bool,
        /// Whether any other puzzle action in the room breaks the run.
        #[serde(default, skip_serializing_if = "is_default")]
        pub requires_consecutive_steps: bool,
        /// Turns allowed between one step and the next. 0: no limit.
        #[serde(default, skip_serializing_if = "is_default")]
        pub max_turns_between_steps: u32,
        /// An object's id for each step: another name for it. The object need not exist.
        #[serde(default, skip_serializing_if = "is_default")]
        pub step_object_ids: IndexMap<String, String>,
        /// Told after a wrong step.
        #[serde(default, skip_serializing_if = "is_default")]
        pub wrong_step_message: Option<String>,
    }
}

impl Default for Sequence {
    fn default() -> Self {
        Self {
            required_sequence: Vec::new(),
            step_descriptions: IndexMap::new(),
            reset_on_wrong_step: true,
            requires_consecutive_steps: false,
            max_turns_between_steps: 0,
            step_object_ids: IndexMap::new(),
            wrong_step_message: None,
        }
    }
}

wire! {
    pub struct SequenceView {
        /// What `activate` takes, in an order that says nothing.
        pub parts: Vec<String>,
        /// The right steps so far.
        pub done: Vec<String>,
        pub total: u32,
        /// Whether a wrong step undoes the run.
        pub resets: bool,
        /// Whether other puzzle actions break the run.
        pub consecutive: bool,
        /// Turns allowed between steps.
        pub time_limit: Option<u32>,
        /// Turns left for the next step, while the timer runs.
        pub turns_left: Option<u32>,
    }
}

stored! {
    pub struct SequenceState {
        done: usize,
        deadline: Option<Turn>,
    }
}

pub const ACTIVATE: Verb = Verb {
    name: "activate",
    aliases: &[
        "pull", "press", "touch", "turn", "light", "flip", "throw", "strike", "sound", "slide",
        "step", "tread", "punch", "lift",
    ],
    arguments: "THING",
    help: "Works a step of a sequence, a lever or a button.",
};

/// A step or a decoy, as the pack spells it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step(String);

#[derive(Clone, Debug, PartialEq)]
pub struct Stepped {
    step: String,
    /// The right steps that came before it.
    after: usize,
}

/// Why a run was lost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Break {
    TooLate,
    Interrupted,
}

const MAX_STEPS: usize = 32;

/// A step as players read it: `iron-wheel` is "iron wheel".
fn label(step: &str) -> String {
    let is_gap = |c: char| c.is_whitespace() || matches!(c, '-' | '_');
    let words = step.split(is_gap).filter(|word| !word.is_empty());
    let wordy = words.clone().nth(1).is_some() && step.contains(char::is_alphabetic);
    if wordy { words.collect::<Vec<_>>().join(" ") } else { step.trim().to_owned() }
}

fn labels(steps: &[&String]) -> Vec<String> {
    steps.iter().map(|step| label(step)).collect()
}

impl Sequence {
    /// Each step once, in the order of its first use, and then the decoys.
    fn steps(&self) -> Vec<&String> {
        let all = self.required_sequence.iter().chain(self.step_descriptions.keys());
        let mut seen = QuickSet::with_capacity_and_hasher(all.size_hint().0, Default::default());
        all.filter(|step| seen.insert(*step)).collect()
    }

    fn parts(&self) -> Vec<String> {
        let steps = self.steps();
        let used = steps.iter().filter(|step| self.required_sequence.contains(step)).count();
        names::fairly(&labels(&steps), used)
    }

    fn find(&self, typed: &str) -> Option<&String> {
        if let Some(step) = self.required_sequence.iter().find(|step| *step == typed) {
            return Some(step).filter(|_| !typed.trim().is_empty());
        }
        let steps = self.steps();
        let labels = labels(&steps);
        let object = |step: &&String| self.step_object_ids.get(*step).cloned().unwrap_or_default();
        let objects: Vec<_> = steps.iter().map(object).collect();
        let index = names::exact(typed, &labels)
            .or_else(|| names::exact(typed, &objects))
            .or_else(|| names::find(typed, &labels))
            .or_else(|| names::find(typed, &objects))?;
        steps.get(index).copied().filter(|_| !typed.trim().is_empty())
    }

    fn word_wrong_step(&self, Stepped { step, after }: &Stepped) -> Wording {
        // A real step's description tells of success. A decoy's was written for this moment.
        let decoy =
            self.step_descriptions.get(step).filter(|_| !self.required_sequence.contains(step));
        let told = decoy.or(self.wrong_step_message.as_ref());
        let result = match (after, self.reset_on_wrong_step) {
            (0, _) => "The sequence does not begin there.",
            (_, true) => "The sequence resets.",
            (_, false) => "That is not next, but the steps so far still hold.",
        };
        Wording::new("activate", label(step))
            .line(told.map_or("", String::as_str))
            .line(result)
            .tag("Wrong step")
    }
}

impl Rules for Sequence {
    type State = SequenceState;
    type Move = Step;
    type Detail = Stepped;
    type Change = Break;
    type View = SequenceView;

    const VERBS: &'static [Verb] = &[ACTIVATE];
    const EXAMPLE: &'static str = r#"{"requiredSequence": ["first", "second"]}"#;

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        let steps = self.steps();
        if flaws.count("requiredSequence", self.required_sequence.len(), 1..=MAX_STEPS, "steps")
            && flaws.count("stepDescriptions", steps.len(), 1..=MAX_STEPS, "steps and decoys")
        {
            names::check(&mut flaws, "requiredSequence", &labels(&steps));
        }
        for step in self.step_object_ids.keys().filter(|step| !steps.contains(step)) {
            let message =
                format!("\"{step}\" is not a step; add it to requiredSequence or remove it");
            flaws.add("stepObjectIds", message);
        }
        flaws.0
    }

    fn deal(&self, _: u64) -> SequenceState {
        SequenceState::default()
    }

    fn read(&self, state: &SequenceState, _: Verb, text: &str) -> Result<Step, Misread> {
        if state.done >= self.required_sequence.len() {
            return Err(Misread::already_solved());
        }
        self.find(text).cloned().map(Step).ok_or_else(|| {
            let parts = list(&self.parts(), "or");
            Misread::new(format!("Name one part: {parts}. Type `activate PART`."))
        })
    }

    fn apply(
        &self,
        state: &mut SequenceState,
        Step(step): &Step,
        at: Moment,
    ) -> MoveOutcome<Stepped> {
        let stepped = Stepped { step: step.clone(), after: state.done };
        if self.required_sequence.get(state.done) != Some(step) {
            if self.reset_on_wrong_step {
                *state = SequenceState::default();
            }
            return MoveOutcome {
                is_guessable: true,
                ..MoveOutcome::new(Verdict::Setback, stepped)
            };
        }
        state.done += 1;
        let solved = state.done == self.required_sequence.len();
        state.deadline = at.after(self.max_turns_between_steps).filter(|_| !solved);
        MoveOutcome { is_guessable: true, ..MoveOutcome::new(Verdict::progress(solved), stepped) }
    }

    fn word(&self, outcome: &MoveOutcome<Stepped>, _: Viewer) -> Wording {
        if outcome.verdict == Verdict::Setback {
            return self.word_wrong_step(&outcome.detail);
        }
        let Stepped { step, after } = &outcome.detail;
        Wording::new("activate", label(step))
            .line(self.step_descriptions.get(step).map_or("", String::as_str))
            .tag(format!("Step {}/{} correct", after + 1, self.required_sequence.len()))
    }

    fn solution(&self, state: &SequenceState) -> Vec<Instruction> {
        let left = self.required_sequence.iter().skip(state.done);
        left.map(|step| ACTIVATE.with(label(step))).collect()
    }

    fn view(&self, state: &SequenceState, _: Viewer, turn: Turn) -> SequenceView {
        SequenceView {
            parts: self.parts(),
            done: self.required_sequence.iter().take(state.done).map(|step| label(step)).collect(),
            total: self.required_sequence.len() as u32,
            resets: self.reset_on_wrong_step,
            consecutive: self.requires_consecutive_steps,
            time_limit: Some(self.max_turns_between_steps).filter(|&turns| turns > 0),
            turns_left: turns_left(state.deadline, turn),
        }
    }

    fn controls(&self) -> Controls {
        let usage = "Type `activate PART`, one part at a time, in the right order.";
        Controls { parts: self.parts(), ..Controls::new(usage) }
    }

    fn deadline(&self, state: &SequenceState) -> Option<Turn> {
        state.deadline
    }

    fn nudge(
        &self,
        state: &mut SequenceState,
        nudge: Nudge,
        at: Moment,
    ) -> Option<Reaction<Break>> {
        let running = (1..self.required_sequence.len()).contains(&state.done);
        let cause = match nudge {
            Nudge::TimePassed if at.reached(state.deadline) => Break::TooLate,
            Nudge::Interrupted if running && self.requires_consecutive_steps => Break::Interrupted,
            _ => return None,
        };
        *state = SequenceState::default();
        Some(Reaction::harmless(cause))
    }

    fn word_change(&self, cause: &Break, _: Viewer) -> Vec<String> {
        let line = match cause {
            Break::TooLate => "The next step comes too late, and the sequence resets.",
            Break::Interrupted => "The run is broken, and the sequence resets.",
        };
        vec![line.to_owned()]
    }
}
