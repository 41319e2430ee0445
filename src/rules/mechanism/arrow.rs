use super::shapes::*;
use super::*;
use crate::rules::mural::Mural;

authored! {
    /// A grid of arrows. Each flies off when nothing is in its way.
    #[derive(Default)]
    pub struct Arrow {
        /// Easy is 5 by 4, normal 6 by 5, hard 8 by 7; expert is 8 by 7 in four directions. Default: easy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub difficulty: Option<Difficulty>,
        /// Your own board, up to 12 by 12: `<`, `>`, `^`, `v`, and `.` for a gap.
        #[serde(default, skip_serializing_if = "is_default")]
        pub rows: Vec<String>,
    }
}

shown! {
    pub struct ArrowView {
        /// One character a cell: `<`, `>`, `^`, `v`, or `.` once it is clear.
        pub rows: Vec<String>,
        /// Arrows cleared, of `total`.
        pub done: u32,
        pub total: u32,
        /// Taps, bounces included.
        pub moves: u32,
        /// Stretched behind the grid, and covered wherever an arrow remains.
        pub mural: Mural,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArrowState {}
impl Rules for Arrow {
    type State = ArrowState;
    type View = ArrowView;
    fn validate(&self) -> Vec<Flaw> {
        todo!()
    }
    fn deal(&self, _: u64) -> Self::State {
        todo!()
    }
    fn play(&self, _: &mut Self::State, _: Verb, _: &str, _: Moment) -> Result<Move, Refusal> {
        todo!()
    }
    fn solution(&self, _: &Self::State) -> Vec<String> {
        todo!()
    }
    fn view(&self, _: &Self::State, _: Turn) -> Self::View {
        todo!()
    }
    fn controls(&self) -> Controls {
        todo!()
    }
}
