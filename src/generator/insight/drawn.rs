//! What a trick makes of a scene: an answer, and words for the scene's slots.

use crate::content::format::PuzzleDef;
use crate::generator::clues::{in_words, joined, of_kind};
use crate::generator::lore::Label;
use crate::mechanisms::Kind;
use crate::mechanisms::combination::{CodeReply, Combination};
use crate::mechanisms::pattern::Pattern;
use crate::mechanisms::sequence::Sequence;
use crate::rules::text::list;

pub const DIGITS: &str = "0123456789";
pub const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub enum Answer {
    Code {
        code: String,
        symbols: String,
    },
    /// Row by row, whether each cell is lit.
    Cells(Vec<Vec<bool>>),
    Steps {
        order: Vec<String>,
        decoys: Vec<String>,
    },
}

pub struct Drawn {
    pub answer: Answer,
    pub slots: Vec<(&'static str, String)>,
    /// For a clue that is made once for each: a sign, and the label that it goes with.
    pub each: Vec<(String, Option<&'static Label>)>,
    /// Wrong codes that are to be expected, with their replies.
    pub near_misses: Vec<(String, &'static str)>,
}

pub fn row(cells: &[bool]) -> String {
    cells.iter().map(|&lit| if lit { 'X' } else { '.' }).collect()
}

impl Drawn {
    pub fn new(answer: Answer) -> Self {
        let slot = match &answer {
            Answer::Code { code, .. } => ("count", in_words(code.len()).to_owned()),
            Answer::Cells(rows) => ("first", format!("\"{}\"", row(&rows[0]))),
            Answer::Steps { order, .. } => ("first", order[0].clone()),
        };
        Self { answer, slots: vec![slot], each: Vec::new(), near_misses: Vec::new() }
    }

    pub fn code(code: &str, symbols: &str) -> Self {
        Self::new(Answer::Code { code: code.to_owned(), symbols: symbols.to_owned() })
    }

    pub fn with(mut self, slot: &'static str, words: impl Into<String>) -> Self {
        self.slots.push((slot, words.into()));
        self
    }

    /// The slots for what stands for each place of a code, and the working that a hint gives.
    pub fn showing(self, signs: &[String], working: String) -> Self {
        let has_commas = signs.iter().any(|sign| sign.contains(',') || sign.contains(" and "));
        self.with("signs", if has_commas { signs.join("; then ") } else { list(signs, "and") })
            .with("sentences", signs.join(" "))
            .with("lines", signs.join("\n"))
            .with("working", working)
    }

    /// Its mechanism, and the hint that gives the answer.
    pub fn mechanism(&self) -> (PuzzleDef, String) {
        match &self.answer {
            Answer::Code { code, symbols } => {
                let misses =
                    self.near_misses.iter().filter(|(miss, text)| miss != code && !text.is_empty());
                let replies = misses.map(|(miss, text)| CodeReply {
                    answers: vec![miss.clone()],
                    text: (*text).to_owned(),
                });
                let (solution, valid_characters) = (code.clone(), symbols.clone());
                let lock = Combination {
                    solution,
                    valid_characters,
                    replies: replies.collect(),
                    ..Combination::default()
                };
                (
                    PuzzleDef { combination_data: Some(lock), ..of_kind(Kind::Combination) },
                    format!("Type `input {code}`."),
                )
            }
            Answer::Cells(rows) => {
                let written: Vec<_> = rows.iter().map(|cells| row(cells)).collect();
                let pattern = Pattern {
                    target_pattern: written.concat(),
                    grid_width: rows[0].len() as u32,
                    grid_height: rows.len() as u32,
                    elements: vec![".".to_owned(), "X".to_owned()],
                    show_target_pattern: false,
                    ..Pattern::default()
                };
                (
                    PuzzleDef { pattern_data: Some(pattern), ..of_kind(Kind::Pattern) },
                    format!("Type `pattern {}`.", written.join(" ")),
                )
            }
            Answer::Steps { order, decoys } => {
                let told =
                    |step: &String| (step.clone(), "Something behind it springs back.".to_owned());
                let step_descriptions = decoys.iter().map(told).collect();
                let sequence = Sequence {
                    required_sequence: order.clone(),
                    step_descriptions,
                    ..Sequence::default()
                };
                let commands = joined(order.iter().map(|step| format!("`activate {step}`")), ", ");
                (
                    PuzzleDef { sequence_data: Some(sequence), ..of_kind(Kind::Sequence) },
                    format!("Type {commands}."),
                )
            }
        }
    }
}
