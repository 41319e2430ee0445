//! Oracles: each of the crew hears an oracle's yes or no to every code that is tried. They work out
//! its rule from a card of possible ones, and together the one code that passes all.

mod draft;
mod questions;

use draft::Oracle;
use questions::{TOP, codes};
use serde::{Deserialize, Serialize};

use super::crew::{Crew, Stage, StageResult};
use super::{Difficulty, Instruction, Misread, Verb, Viewer, Wording};
use crate::rules::dice::Dice;
use crate::rules::text::list;
use crate::rules::wire;

pub type Oracles = Crew<Shrine>;

const NAMES: [&str; 6] = ["Owl", "Crow", "Heron", "Wren", "Swan", "Kite"];
/// Fewer rules could pin a code down only by being so strict that every probe got a no.
const FEWEST_ORACLES: usize = 4;
const PROBES: u32 = 6;

pub const PROBE: Verb = Verb {
    name: "probe",
    aliases: &[],
    arguments: "CODE",
    help: "Puts a code to a crew's oracles. Each answers only its own holder.",
};

pub const DECLARE: Verb = Verb {
    name: "declare",
    aliases: &[],
    arguments: "CODE",
    help: "Names the code that passes every oracle. A wrong one costs an attempt.",
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shrine {
    shares: usize,
    code: Vec<u8>,
    oracles: Vec<Oracle>,
    probes_left: u32,
    /// The shares take turns, so that each has a choice to make.
    probes_made: usize,
    tried: Vec<Offering>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offering {
    code: Vec<u8>,
    is_declared: bool,
}

wire! {
    pub struct OraclesStation {
        /// A code has this many digits, called A, B, C and D, each from 1 to `top`.
        pub length: u32,
        pub top: u32,
        pub probes_left: u32,
        /// Whether the next is the viewer's to choose.
        pub may_probe: bool,
        /// The share whose turn it is, as the roster names it: "the Owl".
        pub prober: String,
        pub tried: Vec<String>,
        pub oracles: Vec<OracleView>,
    }

    pub struct OracleView {
        pub name: String,
        /// What it said to each of `tried`.
        pub answers: Vec<bool>,
        /// It keeps exactly one of these.
        pub rules: Vec<OracleRule>,
    }

    pub struct OracleRule {
        pub text: String,
        /// Rules on one subject have the same number.
        pub subject: u32,
        /// Only a stage that teaches works this out for the player.
        pub ruled_out: bool,
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Answered {
    offering: Offering,
    /// Each oracle's share, and what it said.
    answers: Vec<(usize, bool)>,
}

fn written(code: &[u8]) -> String {
    code.iter().map(u8::to_string).collect()
}

impl Shrine {
    fn held(&self, viewer: Viewer) -> impl Iterator<Item = (&'static str, &Oracle)> {
        let all = NAMES.into_iter().zip(&self.oracles).enumerate();
        all.filter(move |(index, _)| viewer.holds(index % self.shares)).map(|(_, it)| it)
    }

    fn view_of(&self, name: &str, oracle: &Oracle, teaches: bool) -> OracleView {
        let rules = oracle.card.iter().zip(0..).flat_map(|(&question, subject)| {
            question.answers().into_iter().enumerate().map(move |(answer, text)| {
                let differs = |it: &Offering| {
                    (question.answer(&it.code) == answer) != oracle.passes(&it.code)
                };
                OracleRule { text, subject, ruled_out: teaches && self.tried.iter().any(differs) }
            })
        });
        let answers = self.tried.iter().map(|it| oracle.passes(&it.code)).collect();
        OracleView { name: name.to_owned(), answers, rules: rules.collect() }
    }
}

impl Stage for Shrine {
    type Move = Offering;
    type Detail = Answered;
    type Station = OraclesStation;

    const VERBS: &'static [Verb] = &[PROBE, DECLARE];
    const SYNONYMS: &'static [(&'static str, Verb)] =
        &[("try", PROBE), ("test", PROBE), ("ask", PROBE)];
    const SUMMARY: &'static str = "Work out each oracle's rule, and the code that suits them all.";
    const GOAL: &'static str = "Find the one code to which every oracle says yes. Each keeps one rule from its card, and says yes to any code that fits it. The crew has a few probes, and takes turns to choose them.";
    const USAGE: &'static str = "Type `probe CODE` to hear the oracles, and `declare CODE` when the crew is sure. `station` shows your share.";
    const LESSON: &'static [&'static str] = &[
        "On your turn, probe a code that would tell apart the rules on your card, and your friends' too.",
        "Cross out the rules that do not fit the answer. In this stage that is done for you.",
        "When one rule is left, tell the crew. Then declare the code that fits everyone's.",
    ];

    fn draft(dice: &mut Dice, shares: usize, difficulty: Difficulty) -> Option<Self> {
        let (code, oracles) = draft::oracles(dice, shares.max(FEWEST_ORACLES), difficulty)?;
        let probes_left = PROBES + u32::from(shares > FEWEST_ORACLES);
        Some(Self { shares, code, oracles, probes_left, probes_made: 0, tried: Vec::new() })
    }

    fn ways(&self, known: Viewer) -> u32 {
        let passes = |code: &Vec<u8>| self.held(known).all(|(_, oracle)| oracle.passes(code));
        codes(self.code.len()).filter(passes).count() as u32
    }

    fn label(&self, share: usize) -> String {
        let names: Vec<_> = self.held(Viewer::holding([share])).map(|(name, _)| name).collect();
        format!("the {}", list(&names, "and"))
    }

    fn brief(&self, viewer: Viewer) -> [String; 2] {
        let names: Vec<_> = self.held(viewer).map(|(name, _)| format!("the {name}")).collect();
        [
            format!("You hear {} answer each code.", list(&names, "and")),
            "The others do not, and hear oracles that you cannot.".to_owned(),
        ]
    }

    fn read(&self, verb: Verb, text: &str) -> Result<Offering, Misread> {
        let digit = |it: char| it.to_digit(10).filter(|it| (1..=TOP.into()).contains(it));
        let typed = text.chars().filter(|it| !" ,-".contains(*it));
        let code: Option<Vec<_>> = typed.map(|it| Some(digit(it)? as u8)).collect();
        let length = self.code.len();
        let code = code.filter(|code| code.len() == length).ok_or_else(|| {
            let example = &"1234"[..length];
            Misread::new(format!("A code is {length} digits from 1 to {TOP}: `{verb} {example}`."))
        })?;
        let is_declared = verb == DECLARE;
        match self.tried.iter().rfind(|it| it.code == code) {
            Some(before) if before.is_declared || !is_declared => {
                Err(Misread::new("That code has been tried. `station` shows what you heard."))
            }
            _ if !is_declared && self.probes_left == 0 => Err(Misread::new(
                "No probes are left. The oracles still answer a code that you `declare`, but a wrong one costs an attempt.",
            )),
            _ => Ok(Offering { code, is_declared }),
        }
    }

    fn workers(&self, made: &Offering) -> Option<Viewer> {
        (!made.is_declared).then(|| Viewer::holding([self.probes_made % self.shares]))
    }

    fn apply(&mut self, made: &Offering) -> (StageResult, Answered) {
        let result = match made.is_declared {
            false => StageResult::GoesOn,
            true if made.code == self.code => StageResult::Cleared,
            true => StageResult::Slip,
        };
        self.probes_left -= u32::from(!made.is_declared);
        self.probes_made += usize::from(!made.is_declared);
        self.tried.retain(|it| it.code != made.code);
        self.tried.push(made.clone());
        let answers = self.oracles.iter().enumerate();
        let answers = answers.map(|(index, it)| (index % self.shares, it.passes(&made.code)));
        (result, Answered { offering: made.clone(), answers: answers.collect() })
    }

    fn word(Answered { offering, answers }: &Answered, viewer: Viewer) -> Wording {
        let verb = if offering.is_declared { DECLARE } else { PROBE };
        let wording = Wording::new(verb.name, written(&offering.code));
        if offering.is_declared && answers.iter().all(|&(_, passes)| passes) {
            return wording.line("Every oracle says yes, aloud.");
        }
        let refused = "Some oracle refuses it. Whoever heard a no knows which.";
        let own = NAMES.iter().zip(answers).filter(|(_, (share, _))| viewer.holds(*share));
        own.fold(wording.line_if(offering.is_declared, refused), |wording, (name, &(_, passes))| {
            wording.line(format!("The {name} whispers {}.", if passes { "yes" } else { "no" }))
        })
    }

    fn solution(&self) -> Vec<Instruction> {
        vec![DECLARE.with(written(&self.code))]
    }

    fn station(&self, viewer: Viewer, teaches: bool) -> OraclesStation {
        OraclesStation {
            length: self.code.len() as u32,
            top: TOP.into(),
            probes_left: self.probes_left,
            may_probe: self.probes_left > 0 && viewer.holds(self.probes_made % self.shares),
            prober: self.label(self.probes_made % self.shares),
            tried: self.tried.iter().map(|it| written(&it.code)).collect(),
            oracles: self.held(viewer).map(|(name, it)| self.view_of(name, it, teaches)).collect(),
        }
    }
}
