//! Any mechanism: enums made from the registry, whose methods are those of [`Rules`].

use serde::{Deserialize, Serialize};

use super::crew::MOST_SHARES;
use super::{
    Board, Controls, Difficulty, Flaw, Instruction, Misread, Moment, MoveOutcome, Nudge, Reaction,
    Rules, Standing, Verb, Verdict, Viewer, Wording,
};
use crate::rules::Turn;
use crate::rules::spelling::spelled_enum;

macro_rules! any_mechanism {
    ($(
        $kind:ident = $name:literal $(| $other:literal)*, $module:ident::$data:ident,
        $(in $field:ident)? $(by $reference:ident)?;
    )+) => {
        spelled_enum! {
            /// A puzzle's `type`.
            Kind, "a puzzle type" { $($kind = $name $(| $other)*),+ }
        }

        #[derive(Clone, Debug, PartialEq)]
        pub enum Mechanism { $($kind(super::$module::$data)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum MechanismState { $($kind(<super::$module::$data as Rules>::State)),+ }

        #[derive(Clone, Debug, PartialEq)]
        pub enum Move { $($kind(<super::$module::$data as Rules>::Move)),+ }

        /// What a move did, for [`Mechanism::word`].
        #[derive(Clone, Debug, PartialEq)]
        pub enum Detail { $($kind(<super::$module::$data as Rules>::Detail)),+ }

        /// What a nudge did, for [`Mechanism::word_change`].
        #[derive(Clone, Debug, PartialEq)]
        pub enum MechanismChange { $($kind(<super::$module::$data as Rules>::Change)),+ }

        impl Kind {
            pub fn verbs(self) -> &'static [Verb] {
                match self { $(Self::$kind => super::$module::$data::VERBS),+ }
            }

            pub fn example(self) -> &'static str {
                match self { $(Self::$kind => super::$module::$data::EXAMPLE),+ }
            }

            pub fn is_board(self) -> bool {
                match self { $(Self::$kind => super::$module::$data::IS_BOARD),+ }
            }

            pub fn is_crew(self) -> bool {
                match self { $(Self::$kind => super::$module::$data::IS_CREW),+ }
            }

            pub fn gives_hints(self) -> bool {
                match self { $(Self::$kind => super::$module::$data::GIVES_HINTS),+ }
            }

            pub fn synonyms(self) -> &'static [(&'static str, Verb)] {
                match self { $(Self::$kind => super::$module::$data::SYNONYMS),+ }
            }

            pub fn track_summary(self) -> Option<&'static str> {
                match self { $(Self::$kind => super::$module::$data::TRACK),+ }
            }

            /// The mechanism that is dealt from a difficulty alone, unless this kind needs data.
            pub fn at(self, difficulty: Difficulty) -> Option<Mechanism> {
                match self { $(Self::$kind => Rules::from_difficulty(difficulty).map(Mechanism::$kind)),+ }
            }
        }

        // A state of another kind can come only from a damaged row; it plays as a fresh one.
        impl Mechanism {
            pub fn kind(&self) -> Kind {
                match self { $(Self::$kind(_) => Kind::$kind),+ }
            }

            pub fn fit_to_level(&mut self, number: u32) {
                match self { $(Self::$kind(data) => data.fit_to_level(number)),+ }
            }

            pub fn validate(&self) -> Vec<Flaw> {
                match self { $(Self::$kind(data) => data.validate()),+ }
            }

            pub fn deal(&self, seed: u64) -> MechanismState {
                match self { $(Self::$kind(data) => MechanismState::$kind(data.deal(seed))),+ }
            }

            pub fn verbs(&self) -> &'static [Verb] {
                match self { $(Self::$kind(data) => data.verbs()),+ }
            }

            pub fn read(&self, state: &MechanismState, verb: Verb, text: &str) -> Result<Move, Misread> {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => {
                        data.read(state, verb, text).map(Move::$kind)
                    })+
                    _ => self.read(&self.deal(0), verb, text),
                }
            }

            /// `made` must come from this mechanism's [`Self::read`] of this state.
            pub fn apply(&self, state: &mut MechanismState, made: &Move, at: Moment) -> MoveOutcome<Detail> {
                match (self, &mut *state, made) {
                    $((Self::$kind(data), MechanismState::$kind(state), Move::$kind(made)) => {
                        data.apply(state, made, at).map(Detail::$kind)
                    })+
                    $((Self::$kind(_), _, Move::$kind(_)))|+ => {
                        *state = self.deal(0);
                        self.apply(state, made, at)
                    }
                    _ => unreachable!("a {} was given another mechanism's move", self.kind()),
                }
            }

            /// `outcome` must come from this mechanism's [`Self::apply`].
            pub fn word(&self, outcome: &MoveOutcome<Detail>, viewer: Viewer) -> Wording {
                let mut wording = match (self, &outcome.detail) {
                    $((Self::$kind(data), Detail::$kind(detail)) => {
                        data.word(&outcome.with_detail(detail.clone()), viewer)
                    })+
                    _ => unreachable!("a {} was given another mechanism's outcome", self.kind()),
                };
                wording.tags.extend(outcome.feedback.map(|feedback| format!("Feedback: {feedback}")));
                wording
            }

            pub fn solution(&self, state: &MechanismState) -> Vec<Instruction> {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.solution(state),)+
                    _ => self.solution(&self.deal(0)),
                }
            }

            pub fn view(&self, state: &MechanismState, viewer: Viewer, turn: Turn) -> Board {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.view(state, viewer, turn).into(),)+
                    _ => self.view(&self.deal(0), viewer, turn),
                }
            }

            pub fn controls(&self) -> Controls {
                match self { $(Self::$kind(data) => data.controls()),+ }
            }

            pub fn begin(&self, state: &mut MechanismState, shares: usize) {
                match (self, &mut *state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.begin(state, shares),)+
                    _ => {
                        *state = self.deal(0);
                        self.begin(state, shares)
                    }
                }
            }

            pub fn sign(&self, state: &mut MechanismState, name: &str) {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.sign(state, name),)+
                    _ => {}
                }
            }

            pub fn standing(&self, state: &MechanismState) -> Standing {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.standing(state),)+
                    _ => self.standing(&self.deal(0)),
                }
            }

            pub fn workers(&self, state: &MechanismState, made: &Move) -> Option<Viewer> {
                match (self, state, made) {
                    $((Self::$kind(data), MechanismState::$kind(state), Move::$kind(made)) => {
                        data.workers(state, made)
                    })+
                    _ => None,
                }
            }

            pub fn deadline(&self, state: &MechanismState) -> Option<Turn> {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => data.deadline(state),)+
                    _ => None,
                }
            }

            pub fn nudge(&self, state: &mut MechanismState, nudge: Nudge, at: Moment)
            -> Option<Reaction<MechanismChange>> {
                match (self, state) {
                    $((Self::$kind(data), MechanismState::$kind(state)) => {
                        Some(data.nudge(state, nudge, at)?.map(MechanismChange::$kind))
                    })+
                    _ => None,
                }
            }

            pub fn word_change(&self, change: &MechanismChange, viewer: Viewer) -> Vec<String> {
                match (self, change) {
                    $((Self::$kind(data), MechanismChange::$kind(change)) => data.word_change(change, viewer),)+
                    _ => unreachable!("a {} was given another mechanism's change", self.kind()),
                }
            }
        }
    };
}

registry!(any_mechanism);

impl Kind {
    /// What players call it.
    pub fn title(self) -> &'static str {
        self.name().trim_start_matches("Crew")
    }
}

impl Mechanism {
    pub fn takes(&self, verb: Verb) -> bool {
        self.verbs().contains(&verb)
    }

    /// For a crew that makes no mistake: each stage's moves, with a share that can make each.
    pub fn stage_solutions(&self, seed: u64, shares: usize) -> Vec<Vec<(usize, Instruction)>> {
        let (mut state, mut stages, mut is_solved) = (self.deal(seed), Vec::new(), false);
        while !is_solved {
            self.begin(&mut state, shares);
            let mut moves = Vec::new();
            for line in self.solution(&state) {
                let Ok(made) = self.read(&state, line.verb, &line.text) else { return stages };
                let worker =
                    self.workers(&state, &made).and_then(|it| it.shares(MOST_SHARES).next());
                let outcome = self.apply(&mut state, &made, Moment { turn: 0, stretch: 1 });
                is_solved = outcome.verdict == Verdict::Solved;
                moves.push((worker.unwrap_or(0), line));
            }
            stages.push(moves);
        }
        stages
    }
}

/// Each verb once, in the registry's order, with the first kind that takes it.
pub fn verbs() -> Vec<(Verb, Kind)> {
    let mut all = Vec::new();
    for &kind in Kind::ALL {
        for &verb in kind.verbs() {
            if all.iter().all(|&(known, _)| known != verb) {
                all.push((verb, kind));
            }
        }
    }
    all
}
