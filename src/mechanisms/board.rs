//! Any mechanism as players see it.

use serde::Serialize;

use super::crew::{CrewHead, CrewView};
use super::grid::GridView;
use super::{
    Kind, arrow, combination, crew_gauges, gauges, jigsaw, logic, manual, oracles, pattern, pilot,
    riddle, sequence, spiral,
};
use crate::rules::spelling::spelled_enum;

macro_rules! boards {
    ($($kind:ident($view:ty),)+) => {
        /// Any mechanism as players see it.
        #[derive(Clone, Debug, PartialEq, Hash, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(tag = "kind")]
        pub enum Board {
            $($kind($view),)+
            Grid(GridView),
        }

        impl Board {
            pub fn kind(&self) -> Kind {
                match self {
                    $(Self::$kind(_) => Kind::$kind,)+
                    Self::Grid(view) => view.mechanism,
                }
            }
        }

        $(impl From<$view> for Board {
            fn from(view: $view) -> Self {
                Self::$kind(view)
            }
        })+
    };
}

// The mechanisms with a view of their own, which every client must know how to draw.
boards! {
    Sequence(sequence::SequenceView),
    Combination(combination::CombinationView),
    Pattern(pattern::PatternView),
    Riddle(riddle::RiddleView),
    Logic(logic::LogicView),
    Gauges(gauges::GaugesView),
    Arrow(arrow::ArrowView),
    Spiral(spiral::SpiralView),
    Jigsaw(jigsaw::JigsawView),
    Pilot(CrewView<pilot::PilotStation>),
    Manual(CrewView<manual::ManualStation>),
    Oracles(CrewView<oracles::OraclesStation>),
    CrewGauges(CrewView<crew_gauges::BoilerStation>),
}

impl From<GridView> for Board {
    fn from(view: GridView) -> Self {
        Self::Grid(view)
    }
}

impl Board {
    pub fn crew(&self) -> Option<&CrewHead> {
        match self {
            Self::Pilot(CrewView { head, .. })
            | Self::Manual(CrewView { head, .. })
            | Self::Oracles(CrewView { head, .. })
            | Self::CrewGauges(CrewView { head, .. }) => Some(head),
            _ => None,
        }
    }

    /// The steps so far of the hint in hand.
    pub fn hint(&self) -> &[String] {
        if let Self::Grid(view) = self { &view.hint } else { &[] }
    }

    /// The moves made on a board that counts them for the ladder.
    pub fn moves(&self) -> u32 {
        match self {
            Self::Arrow(view) => view.moves,
            Self::Spiral(view) => view.moves,
            Self::Jigsaw(view) => view.moves,
            Self::Grid(view) => view.tally.moves,
            _ => 0,
        }
    }
}

spelled_enum! {
    /// What part of a board a player asks about.
    Slice, "a part of a board" {
        Row = "row",
        Column = "column",
        Ring = "ring",
        Cell = "cell",
        Around = "around",
        Remaining = "remaining",
    }
}
