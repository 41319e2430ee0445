//! Wording that the drawn and the spoken forms share.

use super::page::Page;
use super::style::Style;
use crate::content::format::Archetype;
use crate::game::view::{
    ApproachView, LadderView, LevelView, MapRoom, MapView, PatrolView, PuzzleView, RollView,
    Status, ThingView,
};
use crate::mechanisms::Board;
use crate::mechanisms::arrow::ArrowView;
use crate::mechanisms::combination::{CombinationView, summary};
use crate::mechanisms::gauges::{GaugeView, GaugesView, Valve};
use crate::mechanisms::grid::{GridView, Tally};
use crate::mechanisms::logic::LogicView;
use crate::mechanisms::pattern::PatternView;
use crate::mechanisms::sequence::SequenceView;
use crate::rules::odds::RollResult;
use crate::rules::text::{capitalise, count, list};

pub const MENU_USAGE: &str = "Type a number to try an approach, or `back` to leave it.";

pub fn status(status: Status) -> (Style, &'static str) {
    match status {
        Status::Locked => (Style::Warning, "Locked"),
        Status::Undiscovered | Status::Discovered => (Style::Plain, "Unsolved"),
        Status::InProgress => (Style::Warning, "In Progress"),
        Status::Failed => (Style::Bad, "Failed"),
        Status::Penalized => (Style::Bad, "Penalized"),
        Status::Solved => (Style::Good, "Solved"),
    }
}

/// `text` with a full stop, unless it has an ending already.
pub fn sentence(text: &str) -> String {
    let text = text.trim_end();
    let ended =
        text.is_empty() || text.trim_end_matches(['"', '”']).ends_with(['.', '!', '?', ':', '…']);
    format!("{text}{}", if ended { "" } else { "." })
}

/// "Copper Wire (2)", "lever (up)".
pub fn thing(page: &mut Page, style: Style, thing: &ThingView) {
    page.text(style, &thing.name);
    if thing.quantity > 1 {
        page.plain(&format!(" ({})", thing.quantity));
    }
    if let Some(state) = thing.state.as_deref().or(thing.unsolved.then_some("unsolved")) {
        page.plain(" (").plain(state).plain(")");
    }
}

/// How far a board has come.
pub struct BoardProgress {
    pub done: u32,
    pub total: u32,
    /// "arrows cleared", and the moves made.
    pub words: String,
}

pub fn progress(board: &Board) -> Option<BoardProgress> {
    let after = |what: &str, moves: u32, noun: &str| format!("{what}, {}", count(moves, noun));
    let (done, total, words) = match board {
        Board::Sequence(view) => (view.done.len() as u32, view.total, "steps".to_owned()),
        Board::Gauges(view) => {
            let green = view
                .gauges
                .iter()
                .filter(|gauge| (gauge.low..=gauge.high).contains(&gauge.reading));
            let stage = format!(", stage {} of {}", view.stage, view.stages);
            let words = format!("gauges on target{}", if view.stages > 1 { &stage } else { "" });
            (green.count() as u32, view.gauges.len() as u32, words)
        }
        Board::Grid(view) | Board::Arrow(ArrowView { grid: view, .. }) if view.tally.total > 0 => {
            let Tally { done, total, what, moves, move_noun } = &view.tally;
            (*done, *total, after(what, *moves, move_noun))
        }
        Board::Spiral(view) => (view.done, view.total, after("rings fused", view.moves, "twist")),
        Board::Jigsaw(view) => (view.done, view.total, after("tiles locked", view.moves, "swap")),
        _ => return None,
    };
    Some(BoardProgress { done, total, words })
}

pub fn grid_notes(page: &mut Page, view: &GridView) {
    for note in &view.notes {
        page.say(note);
    }
}

pub fn sequence(page: &mut Page, view: &SequenceView) {
    page.label("Parts").plain(&sentence(&view.parts.join(", ")));
    if !view.done.is_empty() {
        page.label("So far").plain(&sentence(&view.done.join(", ")));
    }
    if view.done.len() as u32 == view.total {
        return;
    }
    if view.consecutive {
        page.say("Any other work on a puzzle here breaks the run.");
    }
    if let (Some(limit), None) = (view.time_limit, view.turns_left) {
        page.say(&format!("Each step must follow the last within {}.", count(limit, "turn")));
    }
    step_timer(page, view);
}

pub fn step_timer(page: &mut Page, view: &SequenceView) {
    if let Some(left) = view.turns_left {
        page.line(Style::Warning, &format!("{} left for the next step.", count(left, "turn")));
    }
}

pub fn dials(view: &CombinationView) -> String {
    let symbols: Vec<_> = view.symbols.iter().flat_map(|symbol| symbol.chars()).collect();
    let feedback = if view.feedback { " A wrong code shows how close it is." } else { "" };
    format!("{}, each with {}.{feedback}", count(view.length, "dial"), summary(&symbols))
}

/// Whether the target shows, and what counts as a match.
pub fn pattern_terms(page: &mut Page, view: &PatternView) {
    match (view.turns_left, &view.target) {
        (Some(left), _) => {
            page.line(Style::Warning, &format!("It fades in {}.", count(left, "turn")))
        }
        (None, None) if view.timed => page.say("The pattern has faded. `solve` shows it again."),
        (None, None) => page.say("The pattern to match is not shown here."),
        (None, Some(_)) => page,
    };
    page.say(match (view.rotations, view.reflections) {
        (true, true) => "A turned or mirrored copy counts too.",
        (true, false) => "A turned copy counts too.",
        (false, true) => "A mirrored copy counts too.",
        (false, false) => "",
    });
}

/// Matching and arrangement, which are lists in every mode.
pub fn logic_lists(page: &mut Page, view: &LogicView) {
    match view {
        LogicView::Matching { symbols, partners, .. } => {
            page.label("Symbols").plain(&sentence(&symbols.join(", ")));
            page.label("Partners").plain(&sentence(&partners.join(", ")));
            pairs_so_far(page, view);
        }
        LogicView::Arrangement { items, rules } => {
            page.label("They stand").plain(&sentence(&items.join(", ")));
            for rule in rules {
                page.item().plain(rule).end();
            }
        }
        LogicView::Series { .. } | LogicView::Cipher { .. } => {}
    }
}

pub fn pairs_so_far(page: &mut Page, view: &LogicView) {
    let LogicView::Matching { symbols, paired, .. } = view else { return };
    let pair = |(symbol, partner): (&String, &Option<String>)| {
        Some(format!("{symbol} with {}", partner.as_ref()?))
    };
    let pairs: Vec<_> = symbols.iter().zip(paired).filter_map(pair).collect();
    if (1..symbols.len()).contains(&pairs.len()) {
        page.label("Paired").plain(&sentence(&pairs.join(", ")));
    }
}

pub fn target(gauge: &GaugeView) -> String {
    if gauge.low == gauge.high {
        gauge.low.to_string()
    } else {
        format!("{} to {}", gauge.low, gauge.high)
    }
}

/// The gauges that a valve moves, and by how much.
pub fn effects<'a>(view: &'a GaugesView, valve: &'a Valve) -> impl Iterator<Item = (&'a str, i32)> {
    let all = view.gauges.iter().zip(&valve.effects);
    all.map(|(gauge, &effect)| (gauge.name.as_str(), effect)).filter(|&(_, effect)| effect != 0)
}

pub fn time_allowed(limit: u32) -> String {
    format!("Once you begin, each stage must be done within {}.", count(limit, "turn"))
}

/// Time, noise, risk and needs, and then whatever else bears on the choice.
pub fn terms(approach: &ApproachView) -> Vec<(Style, String)> {
    let plain = |text| (Style::Plain, text);
    let noise = if approach.noise >= 7 { Style::Warning } else { Style::Plain };
    let each = if approach.archetype == Archetype::Destruction { " a blow" } else { "" };
    let mut terms = vec![
        plain(format!("Time: {}{each}", count(approach.minutes, "minute"))),
        (noise, format!("Noise: {}", approach.loudness)),
    ];
    terms.extend(approach.risk.iter().map(|risk| (Style::Warning, format!("Risk: {risk}"))));
    if !approach.needs.is_empty() {
        terms.push(plain(format!("Needs: {}", list(&approach.needs, "and"))));
    }
    terms.extend(approach.specialist.map(|who| (Style::Hint, format!("Specialist: {who}"))));
    terms.extend(approach.result.as_deref().map(capitalise).map(plain));
    if approach.penalty > 0 {
        terms.push((Style::Bad, format!("Harder by {}", approach.penalty)));
    }
    if approach.bonus > 0 {
        terms.push((Style::Hint, format!("Easier by {}", approach.bonus)));
    }
    if approach.archetype == Archetype::Destruction {
        terms.push(plain(format!("Hit points: {}", approach.target)));
    }
    if approach.progress > 0 {
        let left = rolls_left(approach.rolls_left);
        terms.push((
            Style::Hint,
            format!("So far: {} of {}{left}", approach.progress, approach.target),
        ));
    }
    terms
}

fn rolls_left(left: Option<u32>) -> String {
    left.map(|left| format!(", {} left", count(left, "roll"))).unwrap_or_default()
}

/// "Ada rolls 6 dice of MIGHT for Heave It Up, helped by Bo".
pub fn roller(roll: &RollView) -> String {
    let who = if roll.own { "You roll".to_owned() } else { format!("{} rolls", roll.roller) };
    let helped = if roll.helpers.is_empty() {
        String::new()
    } else {
        format!(", helped by {}", list(&roll.helpers, "and"))
    };
    let on = if roll.own { String::new() } else { format!(" ({})", roll.puzzle_name) };
    format!("{who} {} {} dice for {}{on}{helped}", roll.faces.len(), roll.attribute, roll.approach)
}

pub fn successes(roll: &RollView) -> String {
    format!("{} success{}", roll.successes, if roll.successes == 1 { "" } else { "es" })
}

/// Where the try stands after a roll.
pub fn tally(roll: &RollView) -> (Style, String) {
    let (progress, target) = (roll.progress, roll.target);
    let tally = if roll.destruction {
        format!("{progress} of {target} hit points worn down")
    } else {
        format!("{progress} in all against DC {target}")
    };
    match roll.result {
        RollResult::Continuing => {
            (Style::Plain, format!("{tally}{}.", rolls_left(roll.rolls_left)))
        }
        RollResult::Success => (Style::Good, format!("{tally}. Success!")),
        RollResult::Failure => (Style::Warning, format!("{tally}, and no rolls left.")),
        RollResult::Fumble => (Style::Bad, "No success and a 1: a fumble.".to_owned()),
    }
}

/// Who and what is in a room of the map.
pub fn room_notes(room: &MapRoom) -> Vec<String> {
    let named = |label, names: &[smol_str::SmolStr]| {
        (!names.is_empty()).then(|| format!("{label}: {}", names.join(", ")))
    };
    let notes = [
        room.sanctuary.then(|| "sanctuary".to_owned()),
        named("unsolved", &room.unsolved),
        named("players", &room.people),
        room.warden.then(|| "a warden is here".to_owned()),
    ];
    notes.into_iter().flatten().collect()
}

pub fn patrol(patrol: &PatrolView) -> String {
    let (turns, seconds) = (count(patrol.turns_left, "turn"), count(patrol.seconds_left, "second"));
    format!("{} {} in {turns} ({seconds}).", patrol.round, patrol.news)
}

/// "north to Porch (shut)", "east unexplored", for each exit that is `wanted`.
pub fn ways_out(map: &MapView, room: &MapRoom, wanted: impl Fn(usize) -> bool) -> Vec<String> {
    let exits = room.exits.iter().enumerate().filter(|(index, _)| wanted(*index));
    let ways = exits.map(|(_, exit)| {
        let beyond = map.rooms.iter().find(|other| exit.to.as_ref() == Some(&other.id));
        let to = match beyond {
            Some(beyond) => format!(" to {}", beyond.name),
            None if exit.to.is_none() && !exit.shut => " unexplored".to_owned(),
            None => String::new(),
        };
        format!("{}{to}{}", exit.direction, if exit.shut { " (shut)" } else { "" })
    });
    ways.collect()
}

/// The kind of mechanism, or failing that the category.
pub fn kind(puzzle: &PuzzleView) -> Option<(&'static str, &'static str)> {
    let kind = puzzle.board.as_ref().map(|board| ("Type: ", board.kind().title()));
    kind.or(puzzle.category.map(|category| ("Category: ", category.name())))
}

pub fn ladder_title(ladder: &LadderView) -> String {
    format!("The trial ladder: {}", count(ladder.stars, "star"))
}

pub fn open_at(level: &LevelView) -> String {
    let name = |difficulty| match level.half_done.contains(difficulty) {
        true => format!("{difficulty} (half done)"),
        false => difficulty.to_string(),
    };
    let open: Vec<_> = level.open.iter().map(name).collect();
    if open.is_empty() { "locked".to_owned() } else { open.join(", ") }
}

/// A row's cells after the first, each named by its column unless it is the only one.
pub fn cells(heading: &[String], row: &[String]) -> Vec<String> {
    let filled = row.iter().enumerate().skip(1).filter(|(_, cell)| !cell.is_empty());
    let named = filled.map(|(index, cell)| match heading.get(index) {
        Some(column) if row.len() > 2 && !column.is_empty() => format!("{column}: {cell}"),
        _ => cell.clone(),
    });
    named.collect()
}
