//! Parts to activate in order.

use indexmap::IndexMap;

use super::moves::{Flaws, turns_left};
use super::shapes::{authored, is_default, is_yes, shown, stored, yes};
use super::{Controls, Flaw, Moment, Move, Nudge, Reaction, Refusal, Rules, Verb, Verdict, names};
use crate::rules::Turn;
use crate::rules::text::list;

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

shown! {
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

const MAX_STEPS: usize = 32;

/// A step as players read it: `iron-wheel` is "iron wheel".
fn label(step: &str) -> String {
    let spaced = step.replace(['-', '_'], " ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let wordy = words.len() > 1 && step.contains(char::is_alphabetic);
    if wordy { words.join(" ") } else { step.trim().to_owned() }
}

fn labels(steps: &[&String]) -> Vec<String> {
    steps.iter().map(|step| label(step)).collect()
}

impl Sequence {
    /// Each step once, in the order of its first use, and then the decoys.
    fn steps(&self) -> Vec<&String> {
        let all = self.required_sequence.iter().chain(self.step_descriptions.keys());
        all.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    fn parts(&self) -> Vec<String> {
        let steps = self.steps();
        let used = steps.iter().filter(|step| self.required_sequence.contains(step)).count();
        names::fairly(&labels(&steps), used)
    }

    fn find(&self, typed: &str) -> Option<&String> {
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

    fn right_step(&self, state: &mut SequenceState, step: &str, at: Moment) -> Move {
        let total = self.required_sequence.len();
        state.done += 1;
        let solved = state.done == total;
        state.deadline = at.after(self.max_turns_between_steps).filter(|_| !solved);
        Move::new(Verdict::progress(solved), "activate", label(step))
            .line(self.step_descriptions.get(step).map_or("", String::as_str))
            .tag(format!("Step {}/{total} correct", state.done))
    }

    fn wrong_step(&self, state: &mut SequenceState, step: &String) -> Move {
        // A real step's description tells of success. A decoy's was written for this moment.
        let decoy =
            self.step_descriptions.get(step).filter(|_| !self.required_sequence.contains(step));
        let told = decoy.or(self.wrong_step_message.as_ref());
        let outcome = match (state.done, self.reset_on_wrong_step) {
            (0, _) => "The sequence does not begin there.",
            (_, true) => "The sequence resets.",
            (_, false) => "That is not next, but the steps so far still hold.",
        };
        if self.reset_on_wrong_step {
            *state = SequenceState::default();
        }
        Move::new(Verdict::Setback, "activate", label(step))
            .line(told.map_or("", String::as_str))
            .line(outcome)
            .tag("Wrong step")
    }
}

impl Rules for Sequence {
    type State = SequenceState;
    type View = SequenceView;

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

    fn play(
        &self,
        state: &mut SequenceState,
        _: Verb,
        text: &str,
        at: Moment,
    ) -> Result<Move, Refusal> {
        let next = self.required_sequence.get(state.done).ok_or_else(Refusal::already_solved)?;
        let step = self.find(text).ok_or_else(|| {
            let parts = list(&self.parts(), "or");
            Refusal::new(format!("Name one part: {parts}. Type `activate PART`."))
        })?;
        Ok(if step == next {
            self.right_step(state, step, at)
        } else {
            self.wrong_step(state, step)
        })
    }

    fn solution(&self, state: &SequenceState) -> Vec<String> {
        let left = self.required_sequence.iter().skip(state.done);
        left.map(|step| format!("activate {}", label(step))).collect()
    }

    fn view(&self, state: &SequenceState, turn: Turn) -> SequenceView {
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
        Controls { parts: self.parts(), ..Controls::new(&[Verb::Activate], usage) }
    }

    fn deadline(&self, state: &SequenceState) -> Option<Turn> {
        state.deadline
    }

    fn nudge(&self, state: &mut SequenceState, nudge: Nudge, at: Moment) -> Option<Reaction> {
        let running = (1..self.required_sequence.len()).contains(&state.done);
        let line = match nudge {
            Nudge::TimePassed if at.reached(state.deadline) => {
                "The next step comes too late, and the sequence resets."
            }
            Nudge::Interrupted if running && self.requires_consecutive_steps => {
                "The run is broken, and the sequence resets."
            }
            _ => return None,
        };
        *state = SequenceState::default();
        Some(Reaction::saying(line))
    }
}
