//! A grid to reproduce.

use unicode_segmentation::UnicodeSegmentation;

use super::flaws::Flaws;
use super::grid::{Grid, MAX_SIDE};
use super::punctuation::spoken;
use super::shapes::{authored, is_default, is_yes, stored, yes};
use super::timers::turns_left;
use super::{
    Controls, Flaw, Instruction, Misread, Moment, MoveOutcome, Nudge, Reaction, Rules, Verb,
    Verdict, Viewer, Wording, names,
};
use crate::rules::Turn;
use crate::rules::names::composed;
use crate::rules::text::{count, list};
use crate::rules::typing::is_selector;
use crate::rules::wire;

authored! {
    /// A grid to reproduce.
    pub struct Pattern {
        /// Every cell, row by row. Spaces between cells are optional.
        pub target_pattern: String,
        /// 1 to 12.
        pub grid_width: u32,
        /// 1 to 12.
        pub grid_height: u32,
        /// What a cell may hold: symbols or single words. Default: the characters of the target.
        #[serde(default, skip_serializing_if = "is_default", alias = "patternElements")]
        pub elements: Vec<String>,
        /// If false, players must learn the pattern from a clue.
        #[serde(default = "yes", skip_serializing_if = "is_yes")]
        pub show_target_pattern: bool,
        /// Turns that the pattern shows for; `solve` shows it again. 0: always.
        #[serde(default, skip_serializing_if = "is_default")]
        pub pattern_display_duration: u32,
        /// Half turns count, and quarter turns on a square grid.
        #[serde(default, skip_serializing_if = "is_default")]
        pub accept_rotations: bool,
        /// Mirror images count, left to right or top to bottom.
        #[serde(default, skip_serializing_if = "is_default")]
        pub accept_reflections: bool,
    }
}

impl Default for Pattern {
    fn default() -> Self {
        Self {
            target_pattern: String::new(),
            grid_width: 0,
            grid_height: 0,
            elements: Vec::new(),
            show_target_pattern: true,
            pattern_display_duration: 0,
            accept_rotations: false,
            accept_reflections: false,
        }
    }
}

wire! {
    pub struct PatternView {
        pub width: u32,
        pub height: u32,
        pub elements: Vec<String>,
        /// The cells to copy, row by row, only while they are on show.
        pub target: Option<Vec<String>>,
        /// Whether the target fades, and `solve` shows it again.
        pub timed: bool,
        /// Turns until it fades.
        pub turns_left: Option<u32>,
        /// The cells as they were last set, row by row.
        pub entered: Option<Vec<String>>,
        pub rotations: bool,
        pub reflections: bool,
    }
}

stored! {
    pub struct PatternState {
        /// Whether a timed target has ever been on show.
        seen: bool,
        fades: Option<Turn>,
        /// Indexes into the elements.
        entered: Option<Vec<usize>>,
    }
}

pub const PATTERN: Verb = Verb {
    name: "pattern",
    aliases: &[],
    arguments: "CELLS",
    help: "Sets a pattern's cells, row by row.",
};

/// An index into the elements for every cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Cells(Vec<usize>);

/// What became of a timed target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Showing {
    Shown,
    Faded,
}

const MAX_ELEMENTS: usize = 26;
const LONGEST_ELEMENT: usize = 12;

/// What to show and accept for each element where there is only ASCII.
pub fn in_ascii(elements: &[String]) -> Vec<String> {
    if elements.iter().all(|element| element.is_ascii()) {
        return elements.to_vec();
    }
    let plain: Vec<_> =
        elements.iter().map(|text| deunicode::deunicode(text).replace(' ', "")).collect();
    let letters = || ('A'..='Z').take(elements.len()).map(String::from).collect();
    if distinct(&plain) { plain } else { letters() }
}

fn distinct(spellings: &[String]) -> bool {
    let clashes = |(index, text): (usize, &String)| {
        text.is_empty()
            || spellings[..index].iter().any(|other| other.to_lowercase() == text.to_lowercase())
    };
    !spellings.iter().enumerate().any(clashes)
}

/// Cuts `text` into `spellings`, longest first, passing over separators.
fn cut(text: &str, spellings: &[String]) -> Option<Vec<usize>> {
    let fold = |text: &str| {
        let text = composed(&text.replace(is_selector, ""));
        if distinct(spellings) { text.to_lowercase() } else { text }
    };
    let (text, spellings): (_, Vec<_>) = (fold(text), spellings.iter().map(|s| fold(s)).collect());
    // For each place from which the rest can be read: the element there, and the next place.
    let mut reads: Vec<Option<(Option<usize>, usize)>> = vec![None; text.len()];
    for (at, c) in text.char_indices().rev() {
        let readable = |next: usize| reads.get(next).is_none_or(Option::is_some);
        let fits = |&(_, s): &(usize, &String)| {
            !s.is_empty() && text[at..].starts_with(s.as_str()) && readable(at + s.len())
        };
        let element = spellings.iter().enumerate().filter(fits).max_by_key(|(_, s)| s.len());
        let separator = (c.is_whitespace() || ",;|/-".contains(c)) && readable(at + c.len_utf8());
        reads[at] = element
            .map(|(index, s)| (Some(index), at + s.len()))
            .or(separator.then_some((None, at + c.len_utf8())));
    }
    let (mut cells, mut at) = (Vec::new(), 0);
    while let Some(&read) = reads.get(at) {
        let (element, next) = read?;
        cells.extend(element);
        at = next;
    }
    Some(cells)
}

impl Pattern {
    fn grid(&self) -> Grid {
        Grid::new(self.grid_width as usize, self.grid_height as usize)
    }

    fn elements(&self) -> Vec<String> {
        if !self.elements.is_empty() {
            return self.elements.clone();
        }
        let used = self.target_pattern.graphemes(true).filter(|it| !matches!(it.trim(), "" | ","));
        let used = used.map(|symbol| (symbol.replace(is_selector, ""), symbol));
        used.collect::<std::collections::BTreeMap<_, _>>().into_values().map(String::from).collect()
    }

    /// Cells may be typed in full, as an ASCII terminal or a screen reader gives them, or by
    /// their initials.
    fn cells(&self, text: &str) -> Option<Vec<usize>> {
        let elements = self.elements();
        let respelled = |spell: fn(&str) -> String| {
            let spellings: Vec<_> = elements.iter().map(|element| spell(element)).collect();
            cut(text, &spellings).filter(|_| distinct(&spellings))
        };
        cut(text, &elements)
            .or_else(|| cut(text, &in_ascii(&elements)))
            .or_else(|| respelled(spoken))
            .or_else(|| respelled(|word| word.graphemes(true).take(1).collect()))
    }

    fn target(&self) -> Vec<usize> {
        self.cells(&self.target_pattern).unwrap_or_default()
    }

    fn timed(&self) -> bool {
        self.show_target_pattern && self.pattern_display_duration > 0
    }

    fn accepts(&self, cells: &[usize]) -> bool {
        let (grid, target) = (self.grid(), self.target());
        let (turns, mirrors) = (self.accept_rotations, self.accept_reflections);
        // Every symmetry of a rectangle is some of: flip across, flip down, swap the axes.
        (0..8).map(|bits| (bits & 1 != 0, bits & 2 != 0, bits & 4 != 0)).any(
            |(across, down, swap)| {
                let allowed = match (across, down, swap) {
                    (false, false, false) => true,
                    (_, _, true) if grid.width != grid.height => false,
                    (true, true, false) | (true, false, true) | (false, true, true) => turns,
                    (_, _, false) => mirrors,
                    (_, _, true) => turns && mirrors,
                };
                allowed
                    && grid.cells().all(|cell| {
                        let x = if across { grid.width - 1 - cell.column } else { cell.column };
                        let y = if down { grid.height - 1 - cell.row } else { cell.row };
                        let (x, y) = if swap { (y, x) } else { (x, y) };
                        cells.get(grid.index(cell)) == target.get(y * grid.width + x)
                    })
            },
        )
    }

    fn written(&self, cells: &[usize]) -> String {
        let elements = self.elements();
        let short = elements.iter().all(|element| element.graphemes(true).count() == 1);
        let cells = names::pick(&elements, cells);
        let rows =
            cells.chunks(self.grid().width).map(|row| row.join(if short { "" } else { " " }));
        rows.collect::<Vec<_>>().join(" ")
    }

    fn form(&self) -> String {
        let elements = self.elements();
        let plain = in_ascii(&elements);
        let or_plain = if plain == elements {
            String::new()
        } else {
            format!(" (typed as {})", list(&plain, "or"))
        };
        format!(
            "Type `pattern CELLS`: {}, row by row, each {}{or_plain} (spaces are optional).",
            count(self.grid().area() as u64, "cell"),
            list(&elements, "or"),
        )
    }

    fn check_elements(&self, flaws: &mut Flaws) {
        let elements = self.elements();
        if !flaws.count("elements", elements.len(), 1..=MAX_ELEMENTS, "symbols") {
            return;
        }
        for (index, element) in elements.iter().enumerate() {
            let untypable = element.contains(|c: char| c.is_whitespace() || c.is_control());
            if untypable || !(1..=LONGEST_ELEMENT).contains(&element.chars().count()) {
                let message = format!(
                    "{element:?} cannot be a cell; use 1 to {LONGEST_ELEMENT} characters with no spaces"
                );
                flaws.add("elements", message);
            } else if elements[..index].contains(element) {
                flaws.add("elements", format!("\"{element}\" is listed twice; remove one"));
            }
        }
    }
}

impl Rules for Pattern {
    type State = PatternState;
    type Move = Cells;
    type Detail = ();
    type Change = Showing;
    type View = PatternView;

    const VERBS: &'static [Verb] = &[PATTERN];
    const EXAMPLE: &'static str =
        r#"{"targetPattern": "xoox", "gridWidth": 2, "gridHeight": 2, "elements": ["x", "o"]}"#;

    fn validate(&self) -> Vec<Flaw> {
        let mut flaws = Flaws::default();
        flaws.count("gridWidth", self.grid_width as usize, 1..=MAX_SIDE, "columns");
        flaws.count("gridHeight", self.grid_height as usize, 1..=MAX_SIDE, "rows");
        self.check_elements(&mut flaws);
        if !flaws.0.is_empty() {
            return flaws.0;
        }
        let grid @ Grid { width, height } = self.grid();
        match self.cells(&self.target_pattern).map(|cells| cells.len()) {
            None => flaws.add(
                "targetPattern",
                format!("targetPattern has a cell that is not {}; add it to elements or change the cell", list(&self.elements(), "or")),
            ),
            Some(found) if found != grid.area() => flaws.add(
                "targetPattern",
                format!(
                    "targetPattern has {}, but a {width}x{height} grid needs {}; {} {}, or change gridWidth and gridHeight",
                    count(found as u64, "cell"),
                    grid.area(),
                    if found < grid.area() { "add" } else { "remove" },
                    found.abs_diff(grid.area()),
                ),
            ),
            Some(_) => {}
        }
        flaws.0
    }

    fn deal(&self, _: u64) -> PatternState {
        PatternState::default()
    }

    fn read(&self, _: &PatternState, _: Verb, text: &str) -> Result<Cells, Misread> {
        let refuse = |cause: &str| Misread::new(format!("{cause} {}", self.form()));
        let cells =
            self.cells(text).ok_or_else(|| refuse("That has a symbol the grid does not take."))?;
        if cells.len() != self.grid().area() {
            return Err(refuse(&format!("That is {}.", count(cells.len() as u64, "cell"))));
        }
        Ok(Cells(cells))
    }

    fn apply(&self, state: &mut PatternState, Cells(cells): &Cells, _: Moment) -> MoveOutcome<()> {
        let right = self.accepts(cells);
        state.entered = Some(cells.clone());
        if right {
            state.fades = None;
        }
        MoveOutcome::judged(right, self.written(cells), ())
    }

    fn word(&self, outcome: &MoveOutcome<()>, _: Viewer) -> Wording {
        Wording::new("set", "the pattern")
            .line_if(outcome.verdict == Verdict::Wrong, "The pattern does not match.")
    }

    fn solution(&self, _: &PatternState) -> Vec<Instruction> {
        vec![PATTERN.with(self.written(&self.target()))]
    }

    fn view(&self, state: &PatternState, _: Viewer, turn: Turn) -> PatternView {
        let elements = self.elements();
        let turns_left = turns_left(state.fades, turn);
        let on_show = self.show_target_pattern && (!self.timed() || turns_left.is_some());
        PatternView {
            width: self.grid_width,
            height: self.grid_height,
            target: on_show.then(|| names::pick(&elements, &self.target())),
            timed: self.timed(),
            turns_left,
            entered: state.entered.as_ref().map(|cells| names::pick(&elements, cells)),
            rotations: self.accept_rotations,
            reflections: self.accept_reflections,
            elements,
        }
    }

    fn controls(&self) -> Controls {
        Controls::new(self.form())
    }

    fn deadline(&self, state: &PatternState) -> Option<Turn> {
        state.fades
    }

    fn nudge(
        &self,
        state: &mut PatternState,
        nudge: Nudge,
        at: Moment,
    ) -> Option<Reaction<Showing>> {
        let shows = nudge == Nudge::Studied || (nudge == Nudge::Examined && !state.seen);
        if shows && self.timed() {
            state.seen = true;
            state.fades = at.after(self.pattern_display_duration);
            Some(Reaction::harmless(Showing::Shown))
        } else if nudge == Nudge::TimePassed && at.reached(state.fades) {
            state.fades = None;
            Some(Reaction::harmless(Showing::Faded))
        } else {
            None
        }
    }

    fn word_change(&self, showing: &Showing, _: Viewer) -> Vec<String> {
        match showing {
            Showing::Shown => Vec::new(),
            Showing::Faded => vec!["The pattern fades. `solve` shows it again.".to_owned()],
        }
    }
}
