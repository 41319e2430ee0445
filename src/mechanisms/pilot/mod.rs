//! Pilot: a crew steers one lantern through a maze. Each sees one layer of its shifting dangers, a
//! few shifts ahead, and holds some of the headings.

mod draft;
mod field;
mod maze;
mod station;

use field::{Heading, has};
use maze::DANGERS;
pub use maze::Maze;
pub use station::PilotStation;

use super::crew::{Crew, Stage, StageResult};
use super::{Difficulty, Instruction, Misread, Verb, Viewer, Wording};
use crate::rules::dice::Dice;
use crate::rules::text::list;

pub type Pilot = Crew<Maze>;

pub const STEER: Verb = Verb {
    name: "steer",
    aliases: &[],
    arguments: "WAY",
    help: "Moves a crew's lantern `north`, `east`, `south` or `west`, or has it `wait` while the dangers shift.",
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    heading: Heading,
    to: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Steered {
    Safely(Steering),
    Home(Steering),
    /// By the layers of these shares.
    Struck(Steering, Vec<usize>),
    /// It went back to this cell.
    Cornered(Steering, usize),
}

fn dangers(shares: impl Iterator<Item = usize>) -> String {
    list(&shares.map(|share| format!("the {}", DANGERS[share])).collect::<Vec<_>>(), "and")
}

impl Maze {
    fn steered_by(&self, viewer: Viewer) -> Vec<&'static str> {
        let is_held = |heading: &Heading| {
            viewer.shares(self.layers.len()).any(|it| self.layers[it].headings.contains(heading))
        };
        Heading::ALL.into_iter().filter(is_held).map(Heading::name).collect()
    }
}

impl Stage for Maze {
    type Move = Steering;
    type Detail = Steered;
    type Station = PilotStation;

    const VERBS: &'static [Verb] = &[STEER];
    const SYNONYMS: &'static [(&'static str, Verb)] =
        &[("move", STEER), ("fly", STEER), ("pilot", STEER)];
    const SUMMARY: &'static str = "Steer a lantern past dangers that only one of you sees.";
    const GOAL: &'static str = "Bring the lantern to the gate in the moves that are left. With each move every danger shifts one cell, and a danger that leaves one edge comes in at the other. The lantern must not end a move on one, or be left with no safe move.";
    const USAGE: &'static str =
        "Type `steer WAY`, for a way that is yours. `station` shows your share.";
    const LESSON: &'static [&'static str] = &[
        "Shift your own dangers in your head, and tell the crew which moves they close. For the first two moves that is worked out for you.",
        "One move is closed by nobody. Whoever holds it steers.",
    ];

    fn draft(dice: &mut Dice, shares: usize, difficulty: Difficulty) -> Option<Self> {
        draft::maze(dice, shares, difficulty)
    }

    fn ways(&self, known: Viewer) -> u32 {
        self.ways_from(&self.dangers(known), self.lantern(), self.made())
    }

    fn label(&self, share: usize) -> String {
        let headings = self.steered_by(Viewer::holding([share]));
        format!("the {} ({})", DANGERS[share], headings.join(", "))
    }

    fn brief(&self, viewer: Viewer) -> [String; 2] {
        let (seen, steered) = (dangers(viewer.shares(self.layers.len())), self.steered_by(viewer));
        [
            format!("You see {seen}, and can steer {}.", list(&steered, "or")),
            "The others cannot see those dangers, and see ones that you cannot.".to_owned(),
        ]
    }

    fn read(&self, _: Verb, text: &str) -> Result<Steering, Misread> {
        let (text, from) = (text.to_lowercase(), self.lantern());
        let words =
            text.split_whitespace().filter(|it| !["the", "lantern", "it", "to"].contains(it));
        let leads_to = |word: &str| {
            Heading::ALL
                .into_iter()
                .find(|it| it.step(from).is_some_and(|to| field::name(to) == word))
        };
        let heading = match words.collect::<Vec<_>>()[..] {
            [word] => Heading::read(word).or_else(|| leads_to(word)),
            _ => None,
        };
        let heading = heading.ok_or_else(|| {
            Misread::new("Steer one way at a time, as in `steer east` or `steer wait`.")
        })?;
        match self.moves(from, self.made()).find(|(it, _)| *it == heading) {
            Some((heading, to)) => Ok(Steering { heading, to }),
            None if heading.step(from).is_none() => Err(Misread::new("That is off the maze.")),
            None => Err(Misread::new("That would leave too few moves to reach the gate.")),
        }
    }

    fn workers(&self, made: &Steering) -> Option<Viewer> {
        let holds = |&share: &usize| self.layers[share].headings.contains(&made.heading);
        Some(Viewer::holding((0..self.layers.len()).filter(holds)))
    }

    fn apply(&mut self, &made: &Steering) -> (StageResult, Steered) {
        let strikes = |&share: &usize| has(self.layers[share].after(self.made() + 1), made.to);
        let struck: Vec<_> = (0..self.layers.len()).filter(strikes).collect();
        if !struck.is_empty() {
            return (StageResult::Slip, Steered::Struck(made, struck));
        }
        self.trail.push(made.to);
        if made.to == self.gate {
            return (StageResult::Cleared, Steered::Home(made));
        }
        let dangers = self.dangers(self.everyone());
        if self.safe_moves(&dangers, made.to, self.made()).next().is_some() {
            return (StageResult::GoesOn, Steered::Safely(made));
        }
        while self.made() > 0 && self.ways_from(&dangers, self.lantern(), self.made()) == 0 {
            self.trail.pop();
        }
        (StageResult::Slip, Steered::Cornered(made, self.lantern()))
    }

    fn word(detail: &Steered, _: Viewer) -> Wording {
        use Steered::{Cornered, Home, Safely, Struck};
        let (Safely(made) | Home(made) | Struck(made, _) | Cornered(made, _)) = detail;
        let cell = field::name(made.to);
        let wording = match made.heading {
            Heading::Wait => Wording::new("hold", format!("the lantern at {cell}")),
            heading => Wording::new("steer", format!("{} to {cell}", heading.name())),
        };
        match detail {
            Safely(_) => wording,
            Home(_) => wording.line("The lantern slips through the gate."),
            Struck(_, shares) => wording.line(format!(
                "That is where {} land. The move is undone, and nothing has shifted.",
                dangers(shares.iter().copied())
            )),
            Cornered(_, back) => wording.line(format!(
                "It is safe there, but every move from there is closed. The lantern and the dangers go back to where the way was lost, at {}.",
                field::name(*back)
            )),
        }
    }

    /// From a wrong turning, it goes on until the lantern is sent back.
    fn solution(&self) -> Vec<Instruction> {
        let (mut maze, dangers, mut lines) =
            (self.clone(), self.dangers(self.everyone()), Vec::new());
        while maze.lantern() != maze.gate {
            let (from, made) = (maze.lantern(), maze.made());
            let moves = maze.safe_moves(&dangers, from, made);
            let best = moves.max_by_key(|&(_, to)| maze.ways_from(&dangers, to, made + 1));
            let Some((heading, to)) = best else { break };
            maze.apply(&Steering { heading, to });
            lines.push(STEER.with(heading.name()));
        }
        lines
    }

    fn station(&self, viewer: Viewer, teaches: bool) -> PilotStation {
        station::of(self, viewer, teaches)
    }
}
