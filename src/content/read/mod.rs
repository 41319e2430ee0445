//! From files to one [`Pack`]. A mistake is reported and worked round, so one run finds them all.

mod archive;
mod files;
mod origin;
mod shape;
mod syntax;
mod tidy;
mod unknown;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use jsonc_parser::ast;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

pub use archive::zipped;
pub use files::{File, files_at, is_dropping, may_hold_a_pack, paths_of};
pub use origin::{Origin, path_within};

use super::format::Pack;
use super::limits;
use super::report::{Place, Report, Section, Severity, Spot};
use super::source::{Source, Span};
use files::Unreadable;
use shape::{PACK, Shape};
use syntax::span_of;
use tidy::{Note, Tidier};

/// Every quoted word of what could not be read. Any of them may be an id that is defined there.
pub type Unread = HashSet<String>;

pub fn join(files: &[File], report: &mut Report) -> (Pack, Unread) {
    let first =
        Arc::new(Source::new(files.first().map_or("pack", |file| &file.name), String::new()));
    if files.iter().map(File::size).sum::<usize>() > limits::BYTES {
        report.add(Severity::Error, &first, None, files::too_big());
        return Default::default();
    }
    let mut joiner = Joiner {
        report,
        pack: Pack::default(),
        source: first.clone(),
        values: 0,
        counts: HashMap::new(),
        unread: Unread::new(),
    };
    let mut all_read = true;
    for file in files {
        let (source, decoded) = file.decode();
        joiner.source = Arc::new(source);
        if let Err(Unreadable { span, message }) = decoded.and_then(|()| joiner.read()) {
            joiner.report.add(Severity::Error, &joiner.source, span, message);
            let text = joiner.source.text.replace('\0', "");
            let words = text.split(['"', '\'', '“', '”']).take(limits::ENTRIES * 10);
            joiner
                .unread
                .extend(words.filter(|word| word.len() <= limits::NAME).map(str::to_owned));
            all_read = false;
        }
    }
    if all_read && !joiner.counts.contains_key(&Section::Header) {
        let message = "no file has a `dungeon` header; add to one of them \"dungeon\": \
                       {\"id\": ..., \"name\": ..., \"start\": ROOM, \"goal\": ROOM}";
        joiner.report.add(Severity::Error, &first, None, message);
    }
    (joiner.pack, joiner.unread)
}

struct Joiner<'a> {
    report: &'a mut Report,
    pack: Pack,
    /// The file being read.
    source: Arc<Source>,
    values: usize,
    counts: HashMap<Section, usize>,
    unread: Unread,
}

/// The sections whose ids must differ from this one's, since one field may name any of them.
fn rivals(section: Section) -> Vec<Section> {
    let families = [
        [Section::Puzzle, Section::Keeper, Section::MultiPart],
        [Section::Object, Section::Trap, Section::Hazard],
    ];
    families.into_iter().find(|family| family.contains(&section)).map_or(vec![section], Vec::from)
}

fn section_named(key: &str) -> Option<Section> {
    Section::ALL.iter().find(|(_, name, _)| *name == key).map(|(section, ..)| *section)
}

impl Joiner<'_> {
    fn add(&mut self, level: Severity, span: Span, text: impl std::fmt::Display) {
        self.report.add(level, &self.source, Some(span), text);
    }

    fn read(&mut self) -> Result<(), Unreadable> {
        let source = self.source.clone();
        let Some(root) = syntax::parse(&source.text, &mut self.values)? else {
            self.report.add(
                Severity::Warning,
                &source,
                None,
                "this file is empty; fill it or delete it",
            );
            return Ok(());
        };
        let ast::Value::Object(object) = &root else {
            let found = tidy::describe(&root);
            let message =
                format!("found {found}; a file is one object, such as {{\"rooms\": [...]}}");
            return Err(Unreadable::at(span_of(&root), message));
        };
        let keys = || object.properties.iter().map(|property| property.name.as_str());
        let has_id = keys().any(|key| matches!(key, "id" | "puzzleId" | "definitionId"));
        if has_id && keys().all(|key| section_named(key).is_none()) {
            self.entry(Section::Puzzle, &root);
            return Ok(());
        }
        self.sections(object)
    }

    fn sections(&mut self, object: &ast::Object) -> Result<(), Unreadable> {
        let mut seen = HashMap::new();
        for property in object.properties.iter().filter(|p| !tidy::is_null(&p.value)) {
            let (key, span) = (property.name.as_str(), span_of(&property.name));
            let Some(section) = section_named(key) else {
                if let Some(message) = unknown::unknown_field(&PACK, key) {
                    self.add(Severity::Warning, span, message);
                }
                continue;
            };
            if let Some(first) = seen.insert(section, self.source.line_at(span.start)) {
                self.add(Severity::Error, span.clone(), tidy::duplicate_key(key, key, first));
            }
            match &property.value {
                header if section == Section::Header => self.entry(section, header),
                ast::Value::Array(list) => {
                    let most =
                        if section == Section::Room { limits::ROOMS } else { limits::ENTRIES };
                    let total = self.counts.get(&section).unwrap_or(&0) + list.elements.len();
                    if total > most {
                        let message = format!("`{key}`: {}", tidy::too_many(total, most));
                        return Err(Unreadable::at(span, message));
                    }
                    let entries = list.elements.iter().filter(|node| !tidy::is_null(node));
                    entries.for_each(|node| self.entry(section, node));
                }
                other => {
                    let found = tidy::describe(other);
                    let message =
                        format!("`{key}`: found {found}; write a list in [square brackets]");
                    self.add(Severity::Error, span, message);
                    other.as_object().inspect(|_| self.entry(section, other));
                }
            }
        }
        Ok(())
    }

    fn entry(&mut self, section: Section, node: &ast::Value) {
        let shape = match PACK.field(section.key()).map(|field| &field.shape) {
            Some(Shape::List { of, .. }) => of,
            shape => shape.unwrap_or(&Shape::Free),
        };
        let count = self.counts.entry(section).or_default();
        *count += 1;
        let number = *count;
        let mut tidier = Tidier::new(&self.source);
        let (value, spot) = tidier.value(node, shape);
        let mut entry = Entry { value: value.unwrap_or_default(), spot, notes: tidier.notes };
        let place = section.at(&entry.id(number));
        let kept = entry.value.is_object() && self.is_first(&place, number, &entry.spot);
        if kept && self.keep(section, &mut entry).is_none() {
            self.unread.insert(place.id.clone());
        }
        for Note { level, span, path, message } in entry.notes {
            self.add(level, span, format_args!("{}: {message}", place.field(&path)));
        }
        if kept {
            self.report.record(place, &self.source, entry.spot);
        }
    }

    fn is_first(&mut self, place: &Place, number: usize, spot: &Spot) -> bool {
        let message = if place.section == Section::Header && number > 1 {
            let first = self.report.locate(&Section::Header.at(&self.pack.dungeon.id));
            first.map(|at| format!("the pack already has a `dungeon` header, at {at}; keep one"))
        } else {
            rivals(place.section).into_iter().find_map(|rival| {
                let (at, noun) =
                    (self.report.locate(&rival.at(&place.id).field("id"))?, rival.noun());
                Some(format!("duplicate id: the {noun} at {at} already has it; rename one of them"))
            })
        };
        let span = spot.follow("id").0.span.clone();
        message
            .map(|message| self.add(Severity::Error, span, format!("{place}: {message}")))
            .is_none()
    }

    fn keep(&mut self, section: Section, entry: &mut Entry) -> Option<()> {
        let pack = &mut self.pack;
        match section {
            Section::Header => pack.dungeon = entry.typed()?,
            Section::Room => pack.rooms.push(entry.typed()?),
            Section::Puzzle => pack.puzzles.push(entry.typed()?),
            Section::Riddle => pack.riddles.push(entry.typed()?),
            Section::Keeper => pack.riddle_npcs.push(entry.typed()?),
            Section::MultiPart => pack.multi_part_puzzles.push(entry.typed()?),
            Section::Item => pack.items.push(entry.typed()?),
            Section::Reward => pack.rewards.push(entry.typed()?),
            Section::LootTable => pack.loot_tables.push(entry.typed()?),
            Section::Object => pack.objects.push(entry.typed()?),
            Section::Trap => pack.traps.push(entry.typed()?),
            Section::Hazard => pack.hazards.push(entry.typed()?),
            Section::Interaction => pack.interactions.push(entry.typed()?),
            Section::Patrol => pack.patrols.push(entry.typed()?),
        }
        Some(())
    }
}

/// One room, puzzle or the like, tidied.
struct Entry {
    value: Value,
    spot: Spot,
    notes: Vec<Note>,
}

impl Entry {
    /// One without an id is known by its number.
    fn id(&mut self, number: usize) -> String {
        let (spot, faulty) = self.spot.follow("id");
        match self.value.get_mut("id") {
            Some(Value::String(id)) if id.trim().is_empty() => {
                if !faulty {
                    let message = "`id` is empty; give it one".to_owned();
                    let (span, path) = (spot.span.clone(), String::new());
                    self.notes.push(Note { level: Severity::Error, span, path, message });
                }
                *id = format!("#{number}");
                id.clone()
            }
            Some(Value::String(id)) => id.clone(),
            _ => format!("#{number}"),
        }
    }

    /// What a type refuses is noted and left out, and the rest is tried again.
    fn typed<T: DeserializeOwned>(&mut self) -> Option<T> {
        for _ in 0..limits::NESTING {
            let error = match serde_path_to_error::deserialize(&self.value) {
                Ok(typed) => return Some(typed),
                Err(error) => error,
            };
            let path = error.path().to_string();
            if let (spot, false) = self.spot.follow(&path) {
                let message = error.inner().to_string();
                self.notes.push(Note {
                    level: Severity::Error,
                    span: spot.span.clone(),
                    path,
                    message,
                });
            }
            let steps: Vec<_> = error.path().iter().collect();
            leave_out(&mut self.value, &mut self.spot, &steps)?;
        }
        None
    }
}

/// Removes the innermost field on a path.
fn leave_out(value: &mut Value, spot: &mut Spot, path: &[&Segment]) -> Option<()> {
    match path.split_first()? {
        (Segment::Seq { index }, rest) => {
            leave_out(value.get_mut(index)?, &mut spot.inner.get_mut(*index)?.1, rest)
        }
        (Segment::Map { key }, rest) => {
            let (_, spot) = spot.inner.iter_mut().find(|(name, _)| name == key)?;
            leave_out(value.get_mut(key)?, spot, rest).or_else(|| {
                spot.faulty = true;
                value.as_object_mut()?.shift_remove(key).map(drop)
            })
        }
        _ => None,
    }
}
