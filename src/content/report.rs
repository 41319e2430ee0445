//! Problems with a pack, and where in its files they are.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use annotate_snippets::Renderer;

use super::source::{Source, Span};
use super::{Puzzle, limits};
use crate::rules::Id;
use crate::rules::text::{clean, count};

/// The header, or one of the top-level arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Section {
    Header,
    Room,
    Puzzle,
    Riddle,
    Keeper,
    MultiPart,
    Item,
    Reward,
    LootTable,
    Object,
    Trap,
    Hazard,
    Interaction,
    Patrol,
}

impl Section {
    /// In the order declared: each with its key in a file, and what one entry is called.
    pub const ALL: [(Self, &str, &str); 14] = [
        (Self::Header, "dungeon", "dungeon"),
        (Self::Room, "rooms", "room"),
        (Self::Puzzle, "puzzles", "puzzle"),
        (Self::Riddle, "riddles", "riddle"),
        (Self::Keeper, "riddleNpcs", "keeper"),
        (Self::MultiPart, "multiPartPuzzles", "multi-part puzzle"),
        (Self::Item, "items", "item"),
        (Self::Reward, "rewards", "reward"),
        (Self::LootTable, "lootTables", "loot table"),
        (Self::Object, "objects", "object"),
        (Self::Trap, "traps", "trap"),
        (Self::Hazard, "hazards", "hazard"),
        (Self::Interaction, "interactions", "interaction"),
        (Self::Patrol, "patrols", "patrol"),
    ];

    pub fn key(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn noun(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub fn at(self, id: &str) -> Place {
        Place { section: self, id: id.to_owned(), path: String::new() }
    }
}

/// An entry of a pack, or a field of one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub section: Section,
    pub id: Id,
    /// Such as `solutions[1].dc`.
    pub path: String,
}

impl Place {
    pub fn of(puzzle: &Puzzle) -> Self {
        if puzzle.keeper.is_some() { Section::Keeper } else { Section::Puzzle }.at(&puzzle.def.id)
    }

    pub fn field(&self, name: &str) -> Self {
        let dot = if self.path.is_empty() || name.is_empty() { "" } else { "." };
        Self { section: self.section, id: self.id.clone(), path: [&self.path, dot, name].concat() }
    }

    /// An element of the list in field `name`.
    pub fn nth(&self, name: &str, index: usize) -> Self {
        self.field(&format!("{name}[{index}]"))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = if self.path.is_empty() { "" } else { ", " };
        write!(f, "{} \"{}\"{comma}{}", self.section.noun(), self.id, self.path)
    }
}

/// Where a JSON value is written, and each value inside it.
#[derive(Debug, Default)]
pub(super) struct Spot {
    pub span: Span,
    /// An error here has been reported, so whatever stands in for the value is not to be judged.
    pub faulty: bool,
    /// The elements of a list have no name.
    pub inner: Vec<(String, Spot)>,
}

impl Spot {
    pub fn on(span: Span) -> Self {
        Self { span, ..Self::default() }
    }

    /// The deepest value that `path` reaches, and whether it or what holds it is faulty.
    pub fn follow(&self, path: &str) -> (&Self, bool) {
        let mut spot = self;
        for step in path.split(['.', '[']).filter(|step| !step.is_empty()) {
            let next = match step.strip_suffix(']').and_then(|index| index.parse::<usize>().ok()) {
                Some(index) => spot.inner.get(index),
                None => spot.inner.iter().find(|(name, _)| name == step),
            };
            match next {
                Some((_, next)) if !spot.faulty => spot = next,
                _ => return (spot, spot.faulty),
            }
        }
        (spot, spot.holds_fault())
    }

    fn holds_fault(&self) -> bool {
        self.faulty || self.inner.iter().any(|(_, spot)| spot.holds_fault())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Severity {
    Error,
    Warning,
}

#[derive(Debug)]
struct Problem {
    source: Arc<Source>,
    /// `None` if it is with the file as a whole.
    span: Option<Span>,
    level: Severity,
    text: String,
}

impl Problem {
    fn line(&self) -> usize {
        self.span.as_ref().map_or(1, |span| self.source.line_at(span.start))
    }

    /// Editors and scripts read this form.
    fn headline(&self) -> String {
        let level = if self.level == Severity::Error { "error" } else { "warning" };
        clean(&format!("{}:{}: {level}: {}", self.source.name, self.line(), self.text))
    }

    fn draw(&self) -> String {
        let level = match self.level {
            Severity::Error => annotate_snippets::Level::ERROR,
            Severity::Warning => annotate_snippets::Level::WARNING,
        };
        let quote = self.span.as_ref().map(|span| self.source.quote(span));
        Renderer::plain().render(&[level.no_name().primary_title(self.headline()).elements(quote)])
    }
}

/// Prints as one line for each problem, in the order of the files, and then a count.
#[derive(Debug, Default)]
pub struct Report {
    problems: Vec<Problem>,
    errors: usize,
    warnings: usize,
    sources: HashMap<(Section, Id), (Arc<Source>, Spot)>,
}

impl Report {
    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn warnings(&self) -> usize {
        self.warnings
    }

    pub fn error(&mut self, place: &Place, message: impl fmt::Display) {
        self.judge(Severity::Error, place, &message);
    }

    pub fn warn(&mut self, place: &Place, message: impl fmt::Display) {
        self.judge(Severity::Warning, place, &message);
    }

    /// Such as `pack/rooms.json:12`.
    pub fn locate(&self, place: &Place) -> Option<String> {
        self.find(place)
            .map(|(source, span, _)| format!("{}:{}", source.name, source.line_at(span.start)))
    }

    /// Whether what was written there could not be read.
    pub fn is_faulty(&self, place: &Place) -> bool {
        self.find(place).is_some_and(|(.., faulty)| faulty)
    }

    fn find(&self, place: &Place) -> Option<(Arc<Source>, Span, bool)> {
        let (source, spot) = self.sources.get(&(place.section, place.id.clone()))?;
        let (spot, faulty) = spot.follow(&place.path);
        Some((source.clone(), spot.span.clone(), faulty))
    }

    fn judge(&mut self, level: Severity, place: &Place, message: &dyn fmt::Display) {
        let (source, span) = match self.find(place) {
            Some((.., true)) if !place.path.is_empty() => return,
            Some((source, span, _)) => (source, Some(span)),
            None => (Arc::new(Source::new("pack", String::new())), None),
        };
        self.add(level, &source, span, format_args!("{place}: {message}"));
    }

    pub(super) fn add(
        &mut self,
        level: Severity,
        source: &Arc<Source>,
        span: Option<Span>,
        text: impl fmt::Display,
    ) {
        let seen = if level == Severity::Error { &mut self.errors } else { &mut self.warnings };
        *seen += 1;
        if *seen <= limits::PROBLEMS {
            self.problems.push(Problem {
                source: source.clone(),
                span,
                level,
                text: text.to_string(),
            });
        }
    }

    pub(super) fn record(&mut self, entry: Place, source: &Arc<Source>, spot: Spot) {
        self.sources.insert((entry.section, entry.id), (source.clone(), spot));
    }

    /// Such as `1 error, 2 warnings`.
    pub fn tally(&self) -> String {
        format!(
            "{}, {}",
            count(self.errors as u64, "error"),
            count(self.warnings as u64, "warning")
        )
    }

    /// One line for each problem.
    pub fn lines(&self) -> Vec<String> {
        self.list(Problem::headline)
    }

    /// Each problem above a quotation that marks it, which wrapping would spoil.
    pub fn drawings(&self) -> Vec<String> {
        self.list(Problem::draw)
    }

    fn list(&self, show: fn(&Problem) -> String) -> Vec<String> {
        let mut problems: Vec<_> = self.problems.iter().collect();
        problems.sort_by_key(|problem| (&problem.source.name, problem.line()));
        let hidden = self.errors + self.warnings - problems.len();
        let more = (hidden > 0).then(|| format!("...and {hidden} more."));
        problems.into_iter().map(show).chain(more).collect()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines().iter().try_for_each(|line| writeln!(f, "{line}"))?;
        write!(f, "{}.", self.tally())
    }
}
