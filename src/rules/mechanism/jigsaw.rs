use super::shapes::*;
use super::*;
use crate::rules::mural::Mural;

authored! {
    /// Tiles of a picture to swap into place.
    #[derive(Default)]
    pub struct Jigsaw {
        /// Easy is 3 by 2, normal 4 by 3 and hard 6 by 5. Default: easy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub difficulty: Option<Difficulty>,
    }
}

shown! {
    pub struct JigsawView {
        pub width: u32,
        pub height: u32,
        /// As they lie, row by row.
        pub tiles: Vec<TileView>,
        pub frame: FrameView,
        /// Tiles locked, of `total`.
        pub done: u32,
        pub total: u32,
        pub moves: u32,
        /// The picture as it stands: each tile's piece lies where the tile does.
        pub mural: Mural,
    }

    /// In its place, each edge's letter matches the tile or frame that it touches.
    #[derive(Copy)]
    pub struct TileView {
        pub top: char,
        pub right: char,
        pub bottom: char,
        pub left: char,
        pub locked: bool,
    }

    /// A letter for each column or row, left to right and top to bottom.
    pub struct FrameView {
        pub top: String,
        pub right: String,
        pub bottom: String,
        pub left: String,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JigsawState {}
impl Rules for Jigsaw {
    type State = JigsawState;
    type View = JigsawView;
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
