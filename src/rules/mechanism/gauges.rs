use super::shapes::*;
use super::*;

authored! {
    /// Valves that each move several gauges. Bring every gauge to its target, stage by stage.
    pub struct Gauges {
        /// The gauges' names, 1 to 5.
        pub gauges: Vec<String>,
        /// 1 to 6.
        pub valves: Vec<Valve>,
        /// 1 to 6, played in order.
        pub stages: Vec<Stage>,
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
    }

    #[derive(Default)]
    #[cfg_attr(test, derive(ts_rs::TS))]
    pub struct Valve {
        /// What players type after `adjust`, such as "a".
        pub name: String,
        /// What one notch up does to each gauge, in the order of `gauges`.
        pub effects: Vec<i32>,
    }

    #[derive(Default)]
    pub struct Stage {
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
        }
    }
}

shown! {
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GaugesState {}
impl Rules for Gauges {
    type State = GaugesState;
    type View = GaugesView;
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
