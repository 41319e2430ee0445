use super::shapes::*;
use super::*;

authored! {
    /// A grid to reproduce.
    pub struct Pattern {
        /// Every cell, row by row. Spaces between cells are optional.
        pub target_pattern: String,
        /// 1 to 12.
        pub grid_width: u32,
        /// 1 to 12.
        pub grid_height: u32,
        /// What a cell may hold: symbols or single words. Default: the characters of the target.
        #[serde(default, skip_serializing_if = "is_default", alias = "patternElements")]
        pub elements: Vec<String>,
        /// If false, players must learn the pattern from a clue.
        #[serde(default = "yes", skip_serializing_if = "is_yes")]
        pub show_target_pattern: bool,
        /// Turns that the pattern shows for; `solve` shows it again. 0: always.
        #[serde(default, skip_serializing_if = "is_default")]
        pub pattern_display_duration: u32,
        /// Half turns count, and quarter turns on a square grid.
        #[serde(default, skip_serializing_if = "is_default")]
        pub accept_rotations: bool,
        /// Mirror images count, left to right or top to bottom.
        #[serde(default, skip_serializing_if = "is_default")]
        pub accept_reflections: bool,
    }
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            target_pattern: String::new(),
            grid_width: 0,
            grid_height: 0,
            elements: Vec::new(),
            show_target_pattern: true,
            pattern_display_duration: 0,
            accept_rotations: false,
            accept_reflections: false,
        }
    }
}

shown! {
    pub struct PatternView {
        pub width: u32,
        pub height: u32,
        pub elements: Vec<String>,
        /// The cells to copy, row by row, only while they are on show.
        pub target: Option<Vec<String>>,
        /// Whether the target fades, and `solve` shows it again.
        pub timed: bool,
        /// Turns until it fades.
        pub turns_left: Option<u32>,
        /// The cells as they were last set, row by row.
        pub entered: Option<Vec<String>>,
        pub rotations: bool,
        pub reflections: bool,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PatternState {}
impl Rules for Pattern {
    type State = PatternState;
    type View = PatternView;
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
