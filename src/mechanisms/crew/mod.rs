//! What the crew mechanisms share: stages that are dealt in shares, attempts, and the proof that
//! every share is needed. Who holds which share is the game's business.

mod stage;
mod view;

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
pub use stage::*;
pub use view::*;

use super::flaws::Flaws;
use super::shapes::{is_yes, yes};
use super::{
    Controls, Difficulty, Flaw, Instruction, Misread, Moment, MoveOutcome, Rules, Standing, Verb,
    Verdict, Viewer, Wording,
};
use crate::rules::Turn;
use crate::rules::dice::{Dice, seed_of};

pub const FEWEST_SHARES: usize = 2;
pub const MOST_SHARES: usize = 6;
/// Mistakes that lose a stage. A lost stage is never dealt again, so nothing is learnt by guessing.
pub const ATTEMPTS: u32 = 3;
const MOST_STAGES: u32 = 6;

/// A puzzle that is dealt to the people present, stage by stage, and needs each of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "camelCase", bound = "")]
#[schemars(rename = "Crew", bound = "")]
pub struct Crew<S> {
    /// Harder stages take deeper reasoning, and are no longer.
    #[serde(default = "easy")]
    pub difficulty: Difficulty,
    /// Stages to clear, 1 to 6.
    #[serde(default = "usual_stages")]
    pub stages: u32,
    /// Whether the first stage at easy teaches the game.
    #[serde(default = "yes", skip_serializing_if = "is_yes")]
    pub teach: bool,
    #[serde(skip)]
    game: PhantomData<S>,
}

fn easy() -> Difficulty {
    Difficulty::Easy
}

fn usual_stages() -> u32 {
    2
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CrewState<S> {
    seed: u64,
    /// Stages dealt, won or lost. It numbers the next.
    dealt: u32,
    cleared: u32,
    /// Mistakes in this stage, and in all.
    slips: u32,
    all_slips: u32,
    /// 0 between stages.
    shares: usize,
    stage: Option<S>,
}

/// What a move did to its stage, and then to the puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct CrewDetail<D> {
    /// Absent only for a move that was read in another state.
    own: Option<D>,
    result: StageResult,
    attempts_left: u32,
    cleared: u32,
}

impl<S: Stage> Crew<S> {
    /// Drafts stages until the solver passes one.
    fn deal_stage(&self, seed: u64, number: u32, shares: usize) -> S {
        let parts = [seed.to_string(), number.to_string(), shares.to_string()];
        let mut dice = Dice::new(seed_of(&parts.each_ref().map(String::as_str)));
        loop {
            let draft = S::draft(&mut dice, shares, self.difficulty.min(Difficulty::Hard));
            if let Some(stage) = draft.filter(|stage| needs_everyone(stage, shares)) {
                return stage;
            }
        }
    }
}

fn needs_everyone(stage: &impl Stage, shares: usize) -> bool {
    let all = Viewer::holding(0..shares);
    (0..shares).all(|share| stage.ways(all.without(share)) > ATTEMPTS) && stage.ways(all) == 1
}

impl<S: Stage> Rules for Crew<S> {
    type State = CrewState<S>;
    type Move = S::Move;
    type Detail = CrewDetail<S::Detail>;
    type Change = ();
    type View = CrewView<S::Station>;

    const VERBS: &'static [Verb] = S::VERBS;
    const TRACK: Option<&'static str> = Some(S::SUMMARY);
    const SYNONYMS: &'static [(&'static str, Verb)] = S::SYNONYMS;
    const IS_CREW: bool = true;

    fn from_difficulty(difficulty: Difficulty) -> Option<Self> {
        Some(Self { difficulty, stages: usual_stages(), teach: true, game: PhantomData })
    }

    /// A level is one stage, and the first teaches.
    fn fit_to_level(&mut self, number: u32) {
        (self.stages, self.teach) = (1, number == 1);
    }

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        if !(1..=MOST_STAGES).contains(&self.stages) {
            flaws
                .add("stages", format!("there are {} stages; use 1 to {MOST_STAGES}", self.stages));
        }
        flaws.0
    }

    fn deal(&self, seed: u64) -> CrewState<S> {
        CrewState { seed, dealt: 0, cleared: 0, slips: 0, all_slips: 0, shares: 0, stage: None }
    }

    fn begin(&self, state: &mut CrewState<S>, shares: usize) {
        (state.dealt, state.slips) = (state.dealt.saturating_add(1), 0);
        state.shares = shares.clamp(FEWEST_SHARES, MOST_SHARES);
        state.stage = Some(self.deal_stage(state.seed, state.dealt, state.shares));
    }

    fn standing(&self, state: &CrewState<S>) -> Standing {
        let shares = state.stage.iter().flat_map(|it| (0..state.shares).map(|at| it.label(at)));
        Standing {
            shares: shares.collect(),
            attempts_left: ATTEMPTS.saturating_sub(state.slips),
            slips: state.all_slips,
            hints: 0,
        }
    }

    fn read(&self, state: &CrewState<S>, verb: Verb, text: &str) -> Result<S::Move, Misread> {
        match &state.stage {
            Some(stage) => stage.read(verb, text),
            None if state.cleared >= self.stages => Err(Misread::already_solved()),
            None => Err(Misread::new("No stage is in play. `begin` deals one to the crew.")),
        }
    }

    fn workers(&self, state: &CrewState<S>, made: &S::Move) -> Option<Viewer> {
        state.stage.as_ref()?.workers(made)
    }

    fn apply(
        &self,
        state: &mut CrewState<S>,
        made: &S::Move,
        _: Moment,
    ) -> MoveOutcome<Self::Detail> {
        let (result, own) = state.stage.as_mut().map(|stage| stage.apply(made)).unzip();
        let result = result.unwrap_or(StageResult::GoesOn);
        let slip = u32::from(result == StageResult::Slip);
        (state.slips, state.all_slips) = (state.slips + slip, state.all_slips.saturating_add(slip));
        state.cleared += u32::from(result == StageResult::Cleared);
        let attempts_left = ATTEMPTS.saturating_sub(state.slips);
        if result == StageResult::Cleared || attempts_left == 0 {
            (state.stage, state.shares, state.slips) = (None, 0, 0);
        }
        let verdict = match result {
            StageResult::Slip => Verdict::Setback,
            _ => Verdict::progress(state.cleared >= self.stages),
        };
        MoveOutcome::new(verdict, CrewDetail { own, result, attempts_left, cleared: state.cleared })
    }

    fn word(&self, outcome: &MoveOutcome<Self::Detail>, viewer: Viewer) -> Wording {
        let CrewDetail { ref own, result, attempts_left, cleared } = outcome.detail;
        let wording =
            own.as_ref().map_or_else(|| Wording::new("wait", ""), |it| S::word(it, viewer));
        match result {
            StageResult::GoesOn => wording,
            StageResult::Slip if attempts_left == 0 => wording.tag("Stage lost"),
            StageResult::Slip => {
                wording.tag(format!("Attempts: {attempts_left}/{ATTEMPTS} remaining"))
            }
            StageResult::Cleared if self.stages == 1 => wording,
            StageResult::Cleared => {
                wording.tag(format!("Stage {cleared}/{} complete", self.stages))
            }
        }
    }

    fn solution(&self, state: &CrewState<S>) -> Vec<Instruction> {
        state.stage.as_ref().map(S::solution).unwrap_or_default()
    }

    fn view(&self, state: &CrewState<S>, viewer: Viewer, _: Turn) -> Self::View {
        let teaches = self.teach && self.difficulty == Difficulty::Easy && state.cleared == 0;
        let held = state.stage.as_ref().filter(|_| viewer != Viewer::ANYONE);
        let has_all = viewer == Viewer::holding(0..state.shares);
        let brief = |stage: &S| match stage.brief(viewer) {
            [have, _] if has_all => format!("{have} Every share is yours."),
            sentences => sentences.join(" "),
        };
        let lesson = S::LESSON.iter().filter(|_| teaches && held.is_some());
        CrewView {
            head: CrewHead {
                stage: self.stages.min(state.cleared + 1),
                stages: self.stages,
                deal: state.dealt,
                goal: S::GOAL.to_owned(),
                brief: held.map(brief),
                lesson: lesson.map(ToString::to_string).collect(),
            },
            station: state.stage.as_ref().map(|stage| stage.station(viewer, teaches)),
        }
    }

    fn controls(&self) -> Controls {
        Controls::new(S::USAGE)
    }
}
