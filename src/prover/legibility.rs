//! Whether a puzzle's clues are there to be read: that they have text, and that it shows for as long
//! as it is needed. Release 0.1.0 let such faults through, so in what it could express they are warnings.

use super::closure::{Assumption, Closure};
use super::graph::Graph;
use crate::content::clues::{self, ClueText, TextPart};
use crate::content::format::{Condition, Passage};
use crate::content::{Dungeon, Place, Puzzle, Report, Section};
use crate::mechanisms::Mechanism;
use crate::rules::spelling::squash;
use crate::world::{Flag, ObjectId, Sight, Thing, Trigger, World};

/// Each question is a pass over the steps. This bounds the total.
const MOST_STEPS_READ: usize = 200_000_000;
/// A shorter answer may stand in a text by chance.
const TELLING_LENGTH: usize = 3;

struct Fault {
    message: String,
    /// The pack has said just where the clue is, so there is no doubt.
    is_certain: bool,
}

/// For the puzzles that the walkthrough thinks through.
pub fn check<'p>(graph: &Graph, puzzles: impl Iterator<Item = &'p Puzzle>, report: &mut Report) {
    let mut questions = 0..MOST_STEPS_READ / graph.steps.len().max(1);
    for puzzle in puzzles {
        let def = &puzzle.def;
        if def.clues.is_empty() && (def.changes.is_empty() || !needs_a_clue(puzzle)) {
            let is_blank =
                def.description.trim().is_empty() && def.image.is_none() && def.sound.is_none();
            if is_blank && puzzle.hints.is_empty() && keeps_its_secret(puzzle) {
                let message = "nothing tells players the answer; put a clue in its `description`, or name in `clues` what has one";
                report.warn(&Place::of(puzzle), message);
            }
            continue;
        }
        let solved = graph.find(Flag::Solved(graph.world.id(puzzle)));
        let mut before = None;
        let mut can_come_first = |trigger| {
            if before.is_none() && questions.next().is_some() {
                before = Some(Closure::new(graph, Assumption::BeforeTheEnd, solved.as_slice()));
            }
            let holds = |flag| {
                before.as_ref().zip(graph.find(flag)).is_some_and(|(it, node)| it.holds(node))
            };
            graph.world.condition(trigger).holds(&holds)
        };
        let mut judge = |id: &str| {
            let text = clues::locate(&graph.world.dungeon, puzzle, id).pop()?;
            fault(graph.world, puzzle, &text, &mut can_come_first)
        };
        let found = if def.clues.is_empty() {
            let (section, owner) = (Section::Puzzle, def.id.clone());
            let own = ClueText { section, owner, part: TextPart::Whole };
            fault(graph.world, puzzle, &own, &mut can_come_first)
        } else {
            fault_in(&def.clues, &mut judge)
        };
        match found {
            Some(Fault { message, is_certain: true }) => {
                report.error(&Place::of(puzzle).field("clues"), message)
            }
            Some(Fault { message, .. }) => report.warn(&Place::of(puzzle).field("clues"), message),
            None => {}
        }
    }
}

/// Whether playing the mechanism tells too little to solve it.
fn keeps_its_secret(puzzle: &Puzzle) -> bool {
    matches!(&puzzle.mechanism, Some(Mechanism::Combination(lock)) if !lock.show_partial_feedback)
}

/// Whether its answer is the author's to hint at, as no board's is, nor a riddle's beyond its question.
fn needs_a_clue(puzzle: &Puzzle) -> bool {
    use Mechanism::{Combination, Pattern, Sequence};
    matches!(puzzle.mechanism, Some(Combination(_) | Pattern(_) | Sequence(_)))
}

/// The clue may be in a person's greeting, so none may replace that before the solve.
fn fault_in_greetings(
    world: &World,
    text: &ClueText,
    can_come_first: &mut impl FnMut(Trigger) -> bool,
) -> Option<Fault> {
    let is_whole = (text.section, text.part) == (Section::Object, TextPart::Whole);
    let person: ObjectId = world.find(&text.owner).filter(|_| is_whole)?;
    let nth = (0..world[person].greetings.len())
        .find(|&nth| can_come_first(Trigger::Show(Sight::Greeting(person, nth))))?;
    let message = format!(
        "the greeting of {} can change before this is solved, by its `greetings[{nth}]`; put the \
         clue in a topic, and name that",
        text.section.at(&text.owner)
    );
    Some(Fault { message, is_certain: true })
}

/// One, unless enough of the clues have none.
fn fault_in(clues: &Condition, judge: &mut impl FnMut(&str) -> Option<Fault>) -> Option<Fault> {
    let (spare, parts) = match clues {
        Condition::Id(id) => return judge(id),
        Condition::All(parts) => (0, parts),
        Condition::AtLeast(count, parts) => (parts.len() - count, parts),
    };
    parts.iter().filter_map(|part| fault_in(part, judge)).nth(spare)
}

fn fault(
    world: &World,
    puzzle: &Puzzle,
    text: &ClueText,
    can_come_first: &mut impl FnMut(Trigger) -> bool,
) -> Option<Fault> {
    if let Some(fault) = fault_in_greetings(world, text, can_come_first) {
        return Some(fault);
    }
    let dungeon = &world.dungeon;
    let (place, (first, changes)) = (text.section.at(&text.owner), text.descriptions(dungeon));
    let is_certain = matches!(text.part, TextPart::Passage(_));
    let fault = |message| Some(Fault { message, is_certain });
    if first.trim().is_empty() && changes.is_empty() && text.lasting(dungeon).is_empty() {
        return keeps_its_secret(puzzle).then(|| {
            fault(format!("{place} has no text, so it gives nothing away; write the clue in it"))
        })?;
    }
    let owner = match text.section {
        _ if changes.is_empty() => return None,
        Section::Room => Thing::Room(world.find(&text.owner)?),
        Section::Item => Thing::Item(world.find(&text.owner)?),
        Section::Puzzle | Section::Keeper => Thing::Puzzle(world.find(&text.owner)?),
        _ => Thing::Object(world.find(&text.owner)?),
    };
    let sight = |nth| Sight::Description(owner, nth);
    let mut bearers = bearers(dungeon, puzzle, text);
    let latest = *bearers.last()?;
    bearers.retain(|it| it.is_none_or(|nth| can_come_first(Trigger::Show(sight(nth)))));
    let Some((&earliest, &last)) = bearers.first().zip(bearers.last()) else {
        // What follows the solve may well repeat the answer.
        let follows =
            |it: &Passage| it.when.iter().any(|when| when.ids().contains(&&puzzle.def.id));
        let nth = latest
            .filter(|&nth| !is_certain && keeps_its_secret(puzzle) && !follows(&changes[nth]))?;
        return fault(format!(
            "the answer stands only in {}, which cannot show until this is solved; change its `when`",
            place.nth("changes", nth)
        ));
    };
    let later = (earliest.map_or(0, |nth| nth + 1)..changes.len())
        .filter(|&nth| !bearers.contains(&Some(nth)));
    let withdrawn = last
        .filter(|&nth| changes[nth].until.is_some())
        .map(|nth| (nth, "until", Trigger::Withdraw(sight(nth))));
    let mut erasers =
        withdrawn.into_iter().chain(later.map(|nth| (nth, "when", Trigger::Show(sight(nth)))));
    let (nth, field, _) = erasers.find(|&(.., trigger)| can_come_first(trigger))?;
    fault(format!(
        "the clue in {place} can be gone before this is solved, by its `changes[{nth}].{field}`; add \
         \"{}\" to that condition, or put the clue in a detail or an object's `text`, and name that",
        puzzle.def.id
    ))
}

/// Which of its owner's descriptions have the clue, `None` being the first. Empty if it is in text that lasts.
fn bearers(dungeon: &Dungeon, puzzle: &Puzzle, text: &ClueText) -> Vec<Option<usize>> {
    match text.part {
        TextPart::Detail => return Vec::new(),
        TextPart::Passage(nth) => return vec![Some(nth)],
        TextPart::Whole => {}
    }
    let answers = match &puzzle.mechanism {
        Some(Mechanism::Combination(lock)) => std::slice::from_ref(&lock.solution),
        Some(Mechanism::Riddle(riddle)) => &riddle.accepted_answers[..],
        _ => &[],
    };
    let answers: Vec<_> =
        answers.iter().map(|it| squash(it)).filter(|it| it.len() >= TELLING_LENGTH).collect();
    let has_it = |text: &str| answers.iter().any(|answer| squash(text).contains(answer));
    let ((first, changes), mut lasting) = (text.descriptions(dungeon), text.lasting(dungeon));
    // What a solve tells is no clue to it.
    lasting.retain(|it| Some(*it) != puzzle.def.solved_message.as_deref().map(str::trim));
    let all = [(None, first)]
        .into_iter()
        .chain(changes.iter().enumerate().map(|(nth, it)| (Some(nth), &*it.text)));
    let spelling_it: Vec<_> = all.filter(|(_, text)| has_it(text)).map(|(nth, _)| nth).collect();
    match spelling_it.is_empty() {
        _ if lasting.iter().any(|it| has_it(it)) => Vec::new(),
        // Writing on a thing is there to be a clue. What else a room or a puzzle has seldom is.
        true if matches!(text.section, Section::Item | Section::Object) && !lasting.is_empty() => {
            Vec::new()
        }
        true => vec![None],
        false => spelling_it,
    }
}
