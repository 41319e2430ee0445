use super::shapes::*;
use super::*;
use crate::rules::mural::Mural;

authored! {
    /// Rings of a picture to turn into line.
    #[derive(Default)]
    pub struct Spiral {
        /// Easy has 3 rings, normal 5 and hard 7. Default: easy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub difficulty: Option<Difficulty>,
    }
}

shown! {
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
        pub radius: f64,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpiralState {}
impl Rules for Spiral {
    type State = SpiralState;
    type View = SpiralView;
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
