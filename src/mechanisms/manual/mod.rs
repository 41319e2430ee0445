//! Manual: one of the crew has a device, and everyone has pages of its rulebook. Each pull changes
//! the device and turns the pages.

mod draft;
mod pages;
mod pins;

use pages::{BEASTS, Setting};
use pins::{COLOURS, SIGNS};
use serde::{Deserialize, Serialize};

use super::crew::{ATTEMPTS, Crew, Stage, StageResult};
use super::{Difficulty, Instruction, Misread, Verb, Viewer, Wording, digit};
use crate::rules::dice::Dice;
use crate::rules::text::list;
use crate::rules::wire;

pub type Manual = Crew<Device>;

const PULLS: usize = 3;
const FEWEST_PAGES: usize = 3;
/// The share that is the device. It has the first page too, so its holder does more than describe.
const DEVICE: usize = 0;

pub const UNPIN: Verb = Verb {
    name: "unpin",
    aliases: &[],
    arguments: "N",
    help: "Pulls a pin from a crew's device: the one that no page guards.",
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Device {
    shares: usize,
    /// The present one first. A wrong pull uses one up too, so it teaches nothing of the next.
    settings: Vec<Setting>,
    pulled: usize,
}

wire! {
    pub struct ManualStation {
        /// Only for whoever has the device.
        pub pins: Option<Vec<PinView>>,
        pub pin_count: u32,
        /// Right pulls so far, and needed.
        pub pulled: u32,
        pub pulls: u32,
        /// It falls with each pull, right or wrong.
        pub setting: u32,
        pub pages: Vec<PageView>,
    }

    /// One that cannot be read is a "sooty" "pin".
    pub struct PinView {
        pub colour: String,
        pub sign: String,
    }

    pub struct PageView {
        pub beast: String,
        /// What it knows of a sooty pin.
        pub counts: Option<String>,
        /// Where its beast sits.
        pub seat: String,
        /// What it guards.
        pub guard: String,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pulled {
    place: usize,
    is_last: bool,
    /// The pages that guarded it.
    guards: Vec<Guard>,
}

#[derive(Clone, Debug, PartialEq)]
struct Guard {
    page: usize,
    share: usize,
    /// The page that it refers to, and where that beast sat.
    refers: usize,
    seat: usize,
}

impl Device {
    fn holder(&self, page: usize) -> usize {
        if page == 0 { DEVICE } else { 1 + (page - 1) % (self.shares - 1) }
    }

    fn pages(&self, viewer: Viewer) -> impl Iterator<Item = usize> {
        (0..self.shares.max(FEWEST_PAGES)).filter(move |&page| viewer.holds(self.holder(page)))
    }

    fn to_come(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().take(PULLS - self.pulled)
    }

    fn holdings(&self, viewer: Viewer) -> String {
        let beasts: Vec<_> = self.pages(viewer).map(|page| BEASTS[page]).collect();
        let device = if viewer.holds(DEVICE) { "the device, with " } else { "" };
        let noun = if beasts.len() == 1 { "page" } else { "pages" };
        format!("{device}the {} {noun}", list(&beasts, "and"))
    }
}

impl Stage for Device {
    type Move = usize;
    type Detail = Pulled;
    type Station = ManualStation;

    const VERBS: &'static [Verb] = &[UNPIN];
    const SYNONYMS: &'static [(&'static str, Verb)] = &[("pull", UNPIN), ("remove", UNPIN)];
    const SUMMARY: &'static str = "One has the device, and each has a page of its rules.";
    const GOAL: &'static str = "Pull the one pin that no page guards, three times. Pins count from 1. Each is red, blue or green, with a sun, a moon or a star, and if soot hides that, the pages tell it. After each pull the pins change and the pages turn.";
    const USAGE: &'static str =
        "Whoever has the device pulls a pin with `unpin N`. `station` shows your share.";
    const LESSON: &'static [&'static str] = &[
        "Whoever has the device tells the crew each pin's colour and sign.",
        "Work out which pin your beast sits on, and tell the crew: another page needs it.",
        "Hear where the beast that your page names sits, and tell the crew which pins you guard.",
        "One pin is left. Whoever has the device pulls it.",
    ];

    fn draft(dice: &mut Dice, shares: usize, difficulty: Difficulty) -> Option<Self> {
        let drafts =
            std::iter::repeat_with(|| draft::setting(dice, shares.max(FEWEST_PAGES), difficulty));
        let settings = drafts.flatten().take(PULLS + ATTEMPTS as usize - 1).collect();
        Some(Self { shares, settings, pulled: 0 })
    }

    /// It grants the crew the missing page's beast, so there are at least this many.
    fn ways(&self, known: Viewer) -> u32 {
        let usable = if known.holds(DEVICE) { known } else { Viewer::ANYONE };
        self.to_come().map(|setting| setting.unguarded(self.pages(usable)).len() as u32).product()
    }

    fn label(&self, share: usize) -> String {
        self.holdings(Viewer::holding([share]))
    }

    fn brief(&self, viewer: Viewer) -> [String; 2] {
        let lack = match viewer.holds(DEVICE) {
            true => "The others cannot see the pins, and have the rest of the pages.",
            false => "The others cannot read that, and one of them has the device with the pins.",
        };
        [format!("You have {}.", self.holdings(viewer)), lack.to_owned()]
    }

    fn read(&self, _: Verb, text: &str) -> Result<usize, Misread> {
        let (text, pins) = (text.to_lowercase(), self.settings[0].pins.len());
        let words = text.split([' ', '#']).filter(|it| !["", "the", "pin", "number"].contains(it));
        let number = match words.collect::<Vec<_>>()[..] {
            [word] => word.parse().ok().or_else(|| Some(digit(word)?.to_digit(10)? as usize)),
            _ => None,
        };
        number.filter(|it| (1..=pins).contains(it)).map(|number| number - 1).ok_or_else(|| {
            Misread::new(format!("Name one pin by its number, from `unpin 1` to `unpin {pins}`."))
        })
    }

    fn workers(&self, _: &usize) -> Option<Viewer> {
        Some(Viewer::holding([DEVICE]))
    }

    fn apply(&mut self, &place: &usize) -> (StageResult, Pulled) {
        let setting = self.settings.remove(0);
        let guarding = (0..setting.pages.len()).filter(|&it| setting.guarded(it) & 1 << place != 0);
        let guard = |page: usize| {
            let refers = setting.pages[page].refers;
            Guard { page, share: self.holder(page), refers, seat: setting.seat(refers) }
        };
        let guards: Vec<_> = guarding.map(guard).collect();
        self.pulled += usize::from(guards.is_empty());
        let result = match () {
            () if !guards.is_empty() => StageResult::Slip,
            () if self.pulled == PULLS => StageResult::Cleared,
            () => StageResult::GoesOn,
        };
        (result, Pulled { place, is_last: self.pulled == PULLS, guards })
    }

    fn word(Pulled { place, is_last, guards }: &Pulled, viewer: Viewer) -> Wording {
        let wording = Wording::new("pull", format!("pin {}", place + 1));
        if guards.is_empty() {
            let then = if *is_last { "the device falls open" } else { "the pins and pages change" };
            return wording.line(format!("It slides out, and {then}."));
        }
        let explained = |wording: Wording, &Guard { page, share, refers, seat }: &Guard| {
            let why = format!(", since the {} sat on pin {}", BEASTS[refers], seat + 1);
            let why = if viewer.holds(share) { &why } else { "" };
            wording.line(format!("The {} page guarded it{why}.", BEASTS[page]))
        };
        guards.iter().fold(wording.line("It jams, and the pins and pages change."), explained)
    }

    fn solution(&self) -> Vec<Instruction> {
        let loose = self.to_come().flat_map(|setting| setting.unguarded(0..setting.pages.len()));
        loose.map(|place| UNPIN.with(place + 1)).collect()
    }

    fn station(&self, viewer: Viewer, _: bool) -> ManualStation {
        let setting = &self.settings[0];
        let pins = setting.pins.iter().enumerate().map(|(place, pin)| {
            let is_sooty = setting.sooty == Some(place);
            let (colour, sign) =
                if is_sooty { ("sooty", "pin") } else { (COLOURS[pin.colour], SIGNS[pin.sign]) };
            PinView { colour: colour.to_owned(), sign: sign.to_owned() }
        });
        let page = |page| {
            let [seat, guard] = setting.words(page);
            PageView { beast: BEASTS[page].to_owned(), counts: setting.counts(page), seat, guard }
        };
        ManualStation {
            pins: viewer.holds(DEVICE).then(|| pins.collect()),
            pin_count: setting.pins.len() as u32,
            pulled: self.pulled as u32,
            pulls: PULLS as u32,
            setting: self.settings.len() as u32,
            pages: self.pages(viewer).map(page).collect(),
        }
    }
}
