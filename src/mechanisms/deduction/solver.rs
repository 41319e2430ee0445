//! Working a board out by its techniques: to grade it, to count its solutions, and to give a hint.

use super::WIPE;
use super::clues::{Clues, Finding, Technique};
use super::sheet::{Sheet, Stroke};
use crate::mechanisms::Difficulty;
use crate::mechanisms::grid::Part;
use crate::rules::dice::Dice;

/// The guesses that a search for solutions may make.
const MOST_GUESSES: u32 = 300;

/// Deduces all that these techniques can, and returns the strokes in order.
pub fn work<C: Clues>(clues: &C, sheet: &mut Sheet, grade: Difficulty) -> Vec<Stroke> {
    let mut made = Vec::new();
    'sweeps: loop {
        for technique in C::TECHNIQUES.iter().filter(|it| it.grade <= grade) {
            let before = made.len();
            for site in 0..sheet.entries.len() {
                let strokes = (technique.find)(clues, sheet, site).map(|it| it.strokes);
                for stroke in strokes.into_iter().flatten() {
                    clues.write(sheet, stroke);
                    made.push(stroke);
                }
            }
            if made.len() > before {
                continue 'sweeps;
            }
        }
        return made;
    }
}

/// How far a grade gets from the start.
pub fn worked<C: Clues>(clues: &C, grade: Difficulty) -> Sheet {
    let mut sheet = clues.start(&mut Dice::new(0));
    work(clues, &mut sheet, grade);
    sheet
}

pub fn finishes<C: Clues>(clues: &C, grade: Difficulty) -> bool {
    let sheet = worked(clues, grade);
    clues.is_worked_out(&sheet) && clues.is_won(&sheet)
}

pub fn takes_just<C: Clues>(clues: &C, grade: Difficulty) -> bool {
    let easier = Difficulty::ALL.iter().rfind(|&&it| it < grade);
    easier.is_none_or(|&it| !clues.is_won(&worked(clues, it))) && finishes(clues, grade)
}

/// Up to two solutions, by guessing. `guesses` covers every way on from a sheet.
pub fn search<C: Clues>(
    clues: &C,
    stuck: &Sheet,
    guesses: impl Fn(&Sheet) -> Vec<Vec<Stroke>>,
) -> Option<Vec<Sheet>> {
    let (mut open, mut found) = (vec![stuck.clone()], Vec::new());
    for _ in 0..MOST_GUESSES {
        let Some(mut sheet) = open.pop().filter(|_| found.len() < 2) else { return Some(found) };
        work(clues, &mut sheet, Difficulty::Normal);
        if clues.is_worked_out(&sheet) {
            found.extend(clues.is_won(&sheet).then_some(sheet));
            continue;
        }
        open.extend(guesses(&sheet).into_iter().map(|strokes| after(clues, &sheet, &strokes)));
    }
    None
}

fn after<C: Clues>(clues: &C, sheet: &Sheet, strokes: &[Stroke]) -> Sheet {
    let mut sheet = sheet.clone();
    strokes.iter().for_each(|&stroke| clues.write(&mut sheet, stroke));
    sheet
}

/// What to do next.
pub struct Advice {
    pub at: Part,
    /// `None` for a mistake.
    pub why: Option<String>,
    pub strokes: Vec<Stroke>,
}

/// The strokes that rub out each mistake.
pub fn mendings<C: Clues>(clues: &C, sheet: &Sheet) -> Vec<Stroke> {
    let answer = worked(clues, Difficulty::Hard);
    let wrong = (0..sheet.entries.len()).filter(|&cell| clues.is_mistake(sheet, &answer, cell));
    wrong.filter_map(|cell| clues.stroke(sheet, WIPE, cell, &[]).ok()).collect()
}

/// A mistake, or else the easiest deduction that the sheet does not show yet.
pub fn advise<C: Clues>(clues: &C, start: &Sheet, sheet: &Sheet) -> Option<Advice> {
    if let Some(&stroke) = mendings(clues, sheet).first() {
        let at = Part::Row(clues.grid().cell(stroke.cell()).row);
        return Some(Advice { at, why: None, strokes: vec![stroke] });
    }
    let mut sheet = sheet.clone();
    loop {
        let (technique, Finding { at, mut strokes, why }) = best(clues, &sheet)?;
        let has_entries = strokes.iter().any(|&it| it.is_entry() && !sheet.has(it));
        // What the players have put right themselves is taken as known, without troubling them.
        if !has_entries && strokes.iter().any(|&it| it.is_entry() && !start.has(it)) {
            drop(why);
            sheet = after(clues, &sheet, &strokes);
            continue;
        }
        strokes.retain(|it| it.is_entry() == has_entries);
        let why = format!("{} {}: {}", why(), technique.name, technique.sentence);
        return Some(Advice { at, why: Some(why), strokes });
    }
}

/// Of the easiest technique's findings, one that makes an entry, or else the one that leads furthest.
fn best<'a, C: Clues>(
    clues: &'a C,
    sheet: &'a Sheet,
) -> Option<(&'static Technique<C>, Finding<'a>)> {
    C::TECHNIQUES.iter().find_map(|technique| {
        let yields = |finding: &Finding| match finding.strokes[0] {
            Stroke::Put(..) => usize::MAX,
            Stroke::Mark(..) => {
                let then =
                    work(clues, &mut after(clues, sheet, &finding.strokes), Difficulty::Normal);
                then.into_iter().filter(|it| it.is_entry()).count()
            }
        };
        let findings =
            (0..sheet.entries.len()).rev().filter_map(|site| (technique.find)(clues, sheet, site));
        Some((technique, findings.max_by_key(yields)?))
    })
}
