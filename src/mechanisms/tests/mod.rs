//! Sample mechanisms, and a table to play them on.

mod answers;
mod boards;
pub mod brute_force;
mod crews;
mod deduction;
mod flaws;
mod moves;
pub mod properties;

use serde_json::{Value, from_value, json};

use super::*;

macro_rules! from_json {
    ($($kind:ident = $($name:literal)|+, $data:path, $how:tt $field:ident;)+) => {
        pub fn mechanism(kind: Kind, data: Value) -> Mechanism {
            match kind { $(Kind::$kind => Mechanism::$kind(from_value(data).unwrap())),+ }
        }
    };
}
registry!(from_json);

pub const SAMPLES: [&str; 12] = [
    "sequence",
    "combination",
    "pattern",
    "riddle",
    "series",
    "cipher",
    "matching",
    "arrangement",
    "gauges",
    "arrow",
    "spiral",
    "jigsaw",
];

pub fn sample_data(name: &str) -> (Kind, Value) {
    let data = match name {
        "sequence" => json!({
            "requiredSequence": ["tin", "iron-wheel", "tin", "iron"],
            "stepDescriptions": {"tin": "It rings true.", "glass": "It only cracks."},
            "stepObjectIds": {"iron": "obj-black-anvil"},
        }),
        "combination" => json!({"solution": "4231", "separator": "-", "showPartialFeedback": true}),
        "pattern" => {
            json!({"targetPattern": r"//\ /\\ \\\", "gridWidth": 3, "gridHeight": 3, "elements": ["/", "\\"]})
        }
        "riddle" => json!({
            "question": "I follow the boat, and the boat never takes me aboard. What am I?",
            "acceptedAnswers": ["wake", "backwash"],
            "replies": [{"answers": ["gull", "backwish"], "text": "Lower."}],
        }),
        "series" => json!({"series": {"terms": [2, 3, 5, 8, 12], "acceptedAnswers": [17]}}),
        "cipher" => json!({"cipher": {"plaintext": "Lift the oar", "shift": 3, "given": "t"}}),
        "matching" => json!({"matching": {
            "pairs": {"sun": "gold", "new moon": "silver", "star": "cold iron"},
            "decoys": ["lead"],
            "showPartialFeedback": true,
        }}),
        "arrangement" => json!({"arrangement": {"order": ["hare", "red fox", "wolf"], "rules": [
            {"item": "wolf", "is": "notNextTo", "other": "hare"},
            {"item": "hare", "is": "at", "place": 1, "hidden": true},
        ]}}),
        "gauges" => json!({
            "gauges": ["Boiler", "Main"],
            "valves": [{"name": "a", "effects": [2, -1]}, {"name": "b", "effects": [0, 1]}],
            "stages": [{"start": [1, 5], "target": [5, 5]}, {"start": [9, 2], "target": [3, 4]}],
            "timeLimit": 5, "timeoutDamage": "1d6", "timeoutNoise": 7,
        }),
        _ => json!({}),
    };
    (name.parse().unwrap_or(Kind::Logic), data)
}

/// A sample with some of its fields replaced.
fn varied(name: &str, changes: Value) -> Mechanism {
    let (kind, mut data) = sample_data(name);
    let fields = if kind == Kind::Logic { &mut data[name] } else { &mut data };
    fields.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    mechanism(kind, data)
}

/// A move's outcome and its wording together.
#[derive(Debug)]
pub struct Played {
    pub verdict: Verdict,
    pub guess: Option<String>,
    pub bounced: Vec<String>,
    pub deed: (&'static str, String),
    pub quote: Option<String>,
    pub lines: Vec<String>,
    pub tags: Vec<String>,
}

pub struct Table {
    pub mechanism: Mechanism,
    pub state: MechanismState,
    pub at: Moment,
}

impl Table {
    pub fn dealt(mechanism: Mechanism, seed: u64) -> Self {
        assert_eq!(mechanism.validate(), []);
        Self { state: mechanism.deal(seed), mechanism, at: Moment { turn: 10, stretch: 1 } }
    }

    pub fn with(name: &str, changes: Value) -> Self {
        Self::dealt(varied(name, changes), 1)
    }

    pub fn of(name: &str) -> Self {
        Self::with(name, json!({}))
    }

    /// Plays what follows the usual verb.
    pub fn offer(&mut self, text: &str) -> Result<Played, Misread> {
        let outcome = self.apply(text)?;
        let Wording { deed, quote, lines, tags } = self.mechanism.word(&outcome, Viewer::ANYONE);
        let lines =
            lines.into_iter().map(|(Sentence::Narration(line) | Sentence::Speech(line))| line);
        let bounced = outcome.bounced.iter().map(ToString::to_string).collect();
        let MoveOutcome { verdict, guess, .. } = outcome;
        Ok(Played { verdict, guess, bounced, deed, quote, lines: lines.collect(), tags })
    }

    pub fn apply(&mut self, text: &str) -> Result<MoveOutcome<Detail>, Misread> {
        let made = self.mechanism.read(&self.state, self.mechanism.verbs()[0], text)?;
        Ok(self.mechanism.apply(&mut self.state, &made, self.at))
    }

    pub fn play(&mut self, text: &str) -> Played {
        self.offer(text).unwrap_or_else(|refusal| panic!("{text:?}: {}", refusal.message))
    }

    pub fn refusal(&mut self, text: &str) -> String {
        self.offer(text).expect_err(text).message
    }

    pub fn nudge(&mut self, nudge: Nudge) -> Option<Reaction<MechanismChange>> {
        self.mechanism.nudge(&mut self.state, nudge, self.at)
    }

    pub fn board(&self) -> Board {
        self.mechanism.view(&self.state, Viewer::ANYONE, self.at.turn)
    }

    pub fn view(&self) -> Value {
        serde_json::to_value(self.board()).unwrap()
    }

    /// The solver's moves, without their verb.
    pub fn solution(&self) -> Vec<String> {
        self.mechanism.solution(&self.state).into_iter().map(|step| step.text).collect()
    }

    /// Plays the solver's moves: none may go wrong, and only the last may solve it.
    pub fn solve(&mut self) {
        let mut verdicts: Vec<_> =
            self.solution().iter().map(|text| self.play(text).verdict).collect();
        assert_eq!(verdicts.pop(), Some(Verdict::Solved));
        assert!(verdicts.iter().all(|&verdict| verdict == Verdict::Progress), "{verdicts:?}");
    }
}
