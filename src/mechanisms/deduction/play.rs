//! A move on a deduction board: reading it, making it and telling of it.

use super::clues::{Balk, Clues};
use super::orders::{self, Order};
use super::sheet::{Sheet, Stroke};
use super::solver::{self, Advice};
use super::work::{Hinted, Work};
use super::{HINT, UNDO, WIPE};
use crate::mechanisms::grid::Part;
use crate::mechanisms::{Instruction, Misread, MoveOutcome, Verb, Verdict, Wording};
use crate::rules::dice::Dice;
use crate::rules::text::{count, list};

/// More cells than this in one move are counted, not named.
const MOST_NAMED: usize = 6;
const HINT_STEPS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Play {
    Write(Verb, Vec<Order>),
    WipeAll,
    Undo,
    Hint,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Made {
    /// Each stroke with its cell's name, and what the board had to say of them.
    Wrote(Vec<(Stroke, String)>, Vec<String>),
    WipedAll,
    Undid(Vec<String>),
    Hinted(usize, String),
}

fn name(clues: &impl Clues, cell: usize) -> String {
    clues.grid().cell(cell).to_string()
}

fn stroke(
    clues: &impl Clues,
    sheet: &Sheet,
    verb: Verb,
    (cell, words): &Order,
) -> Result<Stroke, Option<String>> {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    clues.stroke(sheet, verb, *cell, &words).map_err(|balk| match balk {
        Balk::Unclear => None,
        Balk::Rule(why) => Some(format!("Cell {} {why}.", name(clues, *cell))),
    })
}

pub fn read<C: Clues>(clues: &C, work: &Work, verb: Verb, text: &str) -> Result<Play, Misread> {
    match &*text.trim().to_lowercase() {
        _ if clues.is_won(&work.sheet) => return Err(Misread::already_solved()),
        _ if verb == HINT => return Ok(Play::Hint),
        "" | "it" | "that" | "move" | "last" | "last move" if verb == UNDO => {
            return Ok(Play::Undo);
        }
        _ if verb == UNDO => {
            return Err(Misread::new("`undo` takes back one move. `wipe CELL` clears a cell."));
        }
        "all" | "board" | "the board" | "everything" if verb == WIPE => return Ok(Play::WipeAll),
        _ => {}
    }
    let orders = orders::read(clues.grid(), text, C::USAGE)?;
    let tried: Vec<_> =
        orders.iter().map(|order| stroke(clues, &work.sheet, verb, order)).collect();
    match &tried[..] {
        _ if tried.contains(&Err(None)) => Err(Misread::new(C::USAGE)),
        [Err(Some(why)), ..] if tried.iter().all(Result::is_err) => Err(Misread::new(why)),
        _ => Ok(Play::Write(verb, orders)),
    }
}

pub fn apply<C: Clues>(clues: &C, work: &mut Work, play: &Play) -> MoveOutcome<Made> {
    let made = match play {
        Play::Write(verb, orders) => return write(clues, work, *verb, orders),
        Play::WipeAll => {
            let start = clues.start(&mut Dice::new(work.seed));
            let entries =
                if C::ENTRIES_ARE_FINAL { work.sheet.entries.clone() } else { start.entries };
            work.replace::<C>(Sheet::unmarked(entries));
            Made::WipedAll
        }
        Play::Undo => Made::Undid(work.undo::<C>().into_iter().map(|it| name(clues, it)).collect()),
        Play::Hint => hint(clues, work),
    };
    MoveOutcome::new(Verdict::progress(clues.is_won(&work.sheet)), made)
}

/// A cell that a friend has just done is passed over, so that the rest still count.
fn write<C: Clues>(clues: &C, work: &mut Work, verb: Verb, orders: &[Order]) -> MoveOutcome<Made> {
    let (mut sheet, mut strokes, mut remarks, mut backlash) =
        (work.sheet.clone(), Vec::new(), Vec::new(), None);
    for order in orders {
        match stroke(clues, &sheet, verb, order) {
            Err(why) => remarks.extend(why),
            Ok(stroke) => {
                let before = sheet.clone();
                clues.write(&mut sheet, stroke);
                strokes.push((stroke, name(clues, stroke.cell())));
                let (remark, harm) = clues.remark(&before, &sheet, stroke).unzip();
                remarks.extend(remark);
                backlash = harm.flatten();
            }
        }
        if backlash.is_some() || clues.is_won(&sheet) {
            break;
        }
    }
    let verdict =
        if backlash.is_some() { Verdict::Setback } else { Verdict::progress(clues.is_won(&sheet)) };
    work.replace::<C>(sheet);
    work.moves = work.moves.saturating_add(strokes.len() as u32);
    work.slips = work.slips.saturating_add(backlash.is_some().into());
    remarks.drain(..remarks.len().saturating_sub(MOST_NAMED));
    MoveOutcome { backlash, ..MoveOutcome::new(verdict, Made::Wrote(strokes, remarks)) }
}

/// The line that makes these strokes, which all take one verb.
pub fn instruction<C: Clues>(clues: &C, strokes: &[Stroke]) -> Instruction {
    let each = |stroke: &Stroke| C::instruction(*stroke, &name(clues, stroke.cell()));
    let texts: Vec<_> = strokes.iter().map(|it| each(it).text).collect();
    each(&strokes[0]).verb.with(texts.join(", "))
}

fn hint<C: Clues>(clues: &C, work: &mut Work) -> Made {
    let start = clues.start(&mut Dice::new(work.seed));
    let Some(Advice { at, why, strokes }) = solver::advise(clues, &start, &work.sheet) else {
        return Made::Hinted(1, "Nothing more follows from the board as it stands.".to_owned());
    };
    let (grid, first) = (clues.grid(), name(clues, strokes[0].cell()));
    let place = match at {
        Part::Cell(cell) => format!("{cell} and the cells near it"),
        line => line.name().to_lowercase(),
    };
    let mut steps = match why {
        Some(why) => vec![format!("Look at {place}."), why],
        None => vec![
            format!("The board holds a mistake, in {place}."),
            format!("What was written at {first} is not true of the solution."),
        ],
    };
    steps.push(format!("The move is `{}`.", instruction(clues, &strokes)));
    let told =
        work.hinted.as_ref().filter(|it| it.strokes == strokes).map_or(0, |it| it.told.len());
    work.hints = work.hints.saturating_add((told == 0).into());
    steps.truncate(told + 1);
    let made = Made::Hinted(steps.len(), steps[steps.len() - 1].clone());
    work.hinted = Some(Hinted {
        strokes,
        cells: at.cells(grid).map(|it| grid.index(it)).collect(),
        told: steps,
    });
    made
}

pub fn word<C: Clues>(made: &Made) -> Wording {
    let some_of = |things: &[String]| match things.len() {
        0..=MOST_NAMED => list(things, "and"),
        many => count(many as u32, "cell"),
    };
    match made {
        Made::Wrote(strokes, remarks) => {
            let (verbs, things): (Vec<_>, Vec<_>) =
                strokes.iter().map(|(it, cell)| C::deed(*it, cell)).unzip();
            let deed = match verbs.first() {
                Some(verb) if things.len() <= MOST_NAMED && verbs.iter().all(|it| it == verb) => {
                    Wording::new(verb, some_of(&things))
                }
                _ => Wording::new(
                    "change",
                    some_of(&strokes.iter().map(|(_, it)| it.clone()).collect::<Vec<_>>()),
                ),
            };
            remarks.iter().fold(deed, Wording::line)
        }
        Made::WipedAll => Wording::new("wipe", "the board"),
        Made::Undid(cells) if cells.is_empty() => Wording::new("find", "nothing to undo"),
        Made::Undid(cells) => Wording::new("take", format!("back a move, at {}", some_of(cells))),
        Made::Hinted(step, text) => {
            Wording::new("ask", "for a hint").line(text).tag(format!("Hint {step}/{HINT_STEPS}"))
        }
    }
}
