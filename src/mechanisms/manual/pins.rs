//! The device's row of pins, and what a page can say about them. A set of pins is a bit for each.

use serde::{Deserialize, Serialize};

pub const COLOURS: [&str; 3] = ["red", "blue", "green"];
pub const SIGNS: [&str; 3] = ["sun", "moon", "star"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub colour: usize,
    pub sign: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Feature {
    Colour(usize),
    Sign(usize),
}

impl Feature {
    pub fn name(self) -> &'static str {
        match self {
            Self::Colour(it) => COLOURS[it],
            Self::Sign(it) => SIGNS[it],
        }
    }

    pub fn fits(self, pin: Pin) -> bool {
        self == Self::Colour(pin.colour) || self == Self::Sign(pin.sign)
    }

    fn places(self, pins: &[Pin]) -> impl DoubleEndedIterator<Item = usize> {
        (0..pins.len()).filter(move |&place| self.fits(pins[place]))
    }
}

/// Picks one pin.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pick {
    First(Feature),
    Second(Feature),
    Last(Feature),
}

impl Pick {
    pub fn place(self, pins: &[Pin]) -> Option<usize> {
        match self {
            Self::First(it) => it.places(pins).next(),
            Self::Second(it) => it.places(pins).nth(1),
            Self::Last(it) => it.places(pins).next_back(),
        }
    }

    pub fn words(self) -> String {
        match self {
            Self::First(it) => format!("the first {} pin", it.name()),
            Self::Second(it) => format!("the second {} pin", it.name()),
            Self::Last(it) => format!("the last {} pin", it.name()),
        }
    }
}

/// A question about the whole row.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Test {
    More(Feature, Feature),
    Odd(Feature),
    SideBySide(Feature),
}

impl Test {
    pub fn holds(self, pins: &[Pin]) -> bool {
        match self {
            Self::More(many, few) => many.places(pins).count() > few.places(pins).count(),
            Self::Odd(it) => it.places(pins).count() % 2 == 1,
            Self::SideBySide(it) => pins.windows(2).any(|two| two.iter().all(|&pin| it.fits(pin))),
        }
    }

    pub fn words(self) -> String {
        match self {
            Self::More(many, few) => {
                format!("there are more {} pins than {} pins", many.name(), few.name())
            }
            Self::Odd(it) => format!("the number of {} pins is odd", it.name()),
            Self::SideBySide(it) => format!("two {} pins stand side by side", it.name()),
        }
    }
}

/// A question about the pins that two beasts sit on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Duel {
    Before,
    OneColour,
    OneSign,
    Near,
}

impl Duel {
    pub const ALL: [Self; 4] = [Self::Before, Self::OneColour, Self::OneSign, Self::Near];

    pub fn holds(self, pins: &[Pin], own: usize, other: usize) -> bool {
        match self {
            Self::Before => own < other,
            Self::OneColour => pins[own].colour == pins[other].colour,
            Self::OneSign => pins[own].sign == pins[other].sign,
            Self::Near => own.abs_diff(other) <= 2,
        }
    }

    pub fn words(self, own: &str, other: &str) -> String {
        match self {
            Self::Before => format!("the {own} sits on a lower number than the {other}"),
            Self::OneColour => format!("the {own} and the {other} sit on the same colour"),
            Self::OneSign => format!("the {own} and the {other} sit on the same sign"),
            Self::Near => format!("the {own} sits at most 2 away from the {other}"),
        }
    }
}

/// Some pins, counted from the one that a beast sits on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reach {
    Itself,
    Before,
    After,
    Beside,
    TwoAway,
    WithBefore,
    WithAfter,
    AllBefore,
    AllAfter,
    Colour,
    Sign,
    OtherOfColour,
    OtherOfSign,
}

impl Reach {
    #[rustfmt::skip]
    pub const ALL: [Self; 13] = [
        Self::Itself, Self::Before, Self::After, Self::Beside, Self::TwoAway, Self::WithBefore,
        Self::WithAfter, Self::AllBefore, Self::AllAfter, Self::Colour, Self::Sign,
        Self::OtherOfColour, Self::OtherOfSign,
    ];

    pub fn pins(self, pins: &[Pin], beast: usize) -> u8 {
        let reaches = |&place: &usize| {
            let (pin, own) = (pins[place], pins[beast]);
            match self {
                Self::Itself => place == beast,
                Self::Before => place + 1 == beast,
                Self::After => place == beast + 1,
                Self::Beside => place.abs_diff(beast) == 1,
                Self::TwoAway => place.abs_diff(beast) == 2,
                Self::WithBefore => (place..=place + 1).contains(&beast),
                Self::WithAfter => (beast..=beast + 1).contains(&place),
                Self::AllBefore => place < beast,
                Self::AllAfter => place > beast,
                Self::Colour => pin.colour == own.colour,
                Self::Sign => pin.sign == own.sign,
                Self::OtherOfColour => pin.colour == own.colour && place != beast,
                Self::OtherOfSign => pin.sign == own.sign && place != beast,
            }
        };
        (0..pins.len()).filter(reaches).fold(0, |set, place| set | 1 << place)
    }

    pub fn words(self, beast: &str) -> String {
        match self {
            Self::Itself => format!("the {beast}'s pin"),
            Self::Before => format!("the pin just before the {beast}'s"),
            Self::After => format!("the pin just after the {beast}'s"),
            Self::Beside => format!("each pin next to the {beast}'s"),
            Self::TwoAway => format!("each pin exactly 2 away from the {beast}'s"),
            Self::WithBefore => format!("the {beast}'s pin and the one just before it"),
            Self::WithAfter => format!("the {beast}'s pin and the one just after it"),
            Self::AllBefore => format!("every pin before the {beast}'s"),
            Self::AllAfter => format!("every pin after the {beast}'s"),
            Self::Colour => format!("the {beast}'s pin and all others of its colour"),
            Self::Sign => format!("the {beast}'s pin and all others with its sign"),
            Self::OtherOfColour => {
                format!("the pins that share the {beast}'s colour, but not its own pin")
            }
            Self::OtherOfSign => {
                format!("the pins that share the {beast}'s sign, but not its own pin")
            }
        }
    }
}
