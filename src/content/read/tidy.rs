//! Turns JSON as an author wrote it into JSON as the types read it, noting every mistake.

use std::collections::HashMap;

use jsonc_parser::ast;
use serde_json::{Map, Value};

use super::shape::{Choice, RecordShape, Shape};
use super::syntax::span_of;
use super::unknown::unknown_field;
use crate::content::format::other_names;
use crate::content::limits;
use crate::content::report::{Severity, Spot};
use crate::content::source::{Source, Span};
use crate::rules::text::clean;

pub struct Note {
    pub level: Severity,
    pub span: Span,
    pub path: String,
    pub message: String,
}

pub struct Tidier<'a> {
    source: &'a Source,
    path: String,
    pub notes: Vec<Note>,
}

/// A value, unless it could not be read, and where it stood.
type Tidied = (Option<Value>, Spot);

impl<'a> Tidier<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, path: String::new(), notes: Vec::new() }
    }

    fn note(&mut self, level: Severity, span: &Span, message: String) {
        self.notes.push(Note { level, span: span.clone(), path: self.path.clone(), message });
    }

    fn refuse(&mut self, span: &Span, message: String) -> Tidied {
        self.note(Severity::Error, span, message);
        (None, Spot { faulty: true, ..Spot::on(span.clone()) })
    }

    fn inside<T>(&mut self, step: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.path.len();
        if outer > 0 && !step.starts_with('[') {
            self.path.push('.');
        }
        self.path.push_str(step);
        let result = work(self);
        self.path.truncate(outer);
        result
    }

    pub fn value(&mut self, node: &ast::Value, shape: &Shape) -> Tidied {
        use ast::Value::{Array, BooleanLit, NumberLit, Object, StringLit};
        let span = &span_of(node);
        let mismatch = || format!("found {}; write {}", describe(node), shape.wanted());
        let plain = match (node, shape) {
            (Array(list), Shape::List { of, most }) => return self.list(list, of, *most),
            (Array(list), Shape::Free) => return self.list(list, shape, limits::LIST),
            (Object(map), Shape::Map { keys, of }) => return self.map(map, keys.as_ref(), of),
            (Object(map), Shape::Free) => return self.map(map, None, shape),
            (Object(object), Shape::Record(record)) => return self.record(object, record),
            (StringLit(text), Shape::Text | Shape::Free) => self.text(span, &text.value),
            (StringLit(text), Shape::Choice(choice)) => choice.read(&text.value).map(Value::from),
            (StringLit(text), Shape::Record(record)) => {
                other_names::bare_field(&record.name).ok_or_else(mismatch).and_then(|field| {
                    Ok([(field, self.text(span, &text.value)?)].into_iter().collect())
                })
            }
            (BooleanLit(flag), Shape::Flag | Shape::Free) => Ok(flag.value.into()),
            (NumberLit(number), Shape::Free) => number.value.parse().map_err(|_| mismatch()),
            (NumberLit(number), Shape::Whole { min, max }) => (number.value.parse::<f64>().ok())
                .filter(|n| n.fract() == 0.0 && (*min as f64..=*max as f64).contains(n))
                .map(|n| Value::from(n as i64))
                .ok_or_else(mismatch),
            (StringLit(_), Shape::Whole { .. }) => Err(mismatch() + ", without quotes"),
            _ => Err(mismatch()),
        };
        match plain {
            Ok(value) => (Some(value), Spot::on(span.clone())),
            Err(message) => self.refuse(span, message),
        }
    }

    /// Text goes to terminals, so it may hold line breaks and no other control character.
    fn text(&mut self, span: &Span, text: &str) -> Result<Value, String> {
        if text.len() > limits::TEXT && text.chars().count() > limits::TEXT {
            return Err(format!("this text is too long; the limit is {} characters", limits::TEXT));
        }
        if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return Ok(text.into());
        }
        let text = text.replace("\r\n", "\n").replace('\t', " ");
        let kept = text.split('\n').map(|line| {
            let core = line.trim();
            if core.is_empty() {
                line.replace(|c| c != ' ', "")
            } else {
                line.replacen(core, &clean(core), 1).replace(char::is_control, "")
            }
        });
        let kept = kept.collect::<Vec<_>>().join("\n");
        if kept != text {
            let message = "control or invisible characters were left out of this text; delete them";
            self.note(Severity::Warning, span, message.to_owned());
        }
        Ok(kept.into())
    }

    fn list(&mut self, list: &ast::Array, of: &Shape, most: usize) -> Tidied {
        let mut spot = Spot::on(span_of(list));
        if list.elements.len() > most {
            return self.refuse(&spot.span, too_many(list.elements.len(), most));
        }
        let mut values = Vec::new();
        for node in list.elements.iter().filter(|node| !is_null(node)) {
            let step = format!("[{}]", values.len());
            let (value, inner) = self.inside(&step, |tidier| tidier.value(node, of));
            values.push(value.unwrap_or_else(|| of.placeholder()));
            spot.inner.push((String::new(), inner));
        }
        (Some(values.into()), spot)
    }

    fn map(&mut self, map: &ast::Object, keys: Option<&Choice>, of: &Shape) -> Tidied {
        let mut fields = Fields::on(span_of(map));
        if map.properties.len() > limits::LIST {
            return self.refuse(&fields.spot.span, too_many(map.properties.len(), limits::LIST));
        }
        for property in map.properties.iter().filter(|property| !is_null(&property.value)) {
            let (written, span) = (property.name.as_str(), &span_of(&property.name));
            let key = match keys {
                Some(choice) => choice.read(written).map(Value::from),
                None => self.text(span, written),
            };
            match key {
                Ok(key) => self.put(&mut fields, key.as_str().unwrap_or(written), property, of),
                Err(message) => {
                    fields.spot.inner.push((String::new(), self.refuse(span, message).1))
                }
            }
        }
        (Some(fields.values.into()), fields.spot)
    }

    fn record(&mut self, object: &ast::Object, record: &RecordShape) -> Tidied {
        let mut fields = Fields::on(span_of(object));
        for property in object.properties.iter().filter(|property| !is_null(&property.value)) {
            let written = property.name.as_str();
            if let Some(field) = record.field(written) {
                self.put(&mut fields, &field.name, property, &field.shape);
            } else if let Some(message) = unknown_field(record, written) {
                self.note(Severity::Warning, &span_of(&property.name), message);
            }
        }
        for field in record.fields.iter().filter(|field| field.required) {
            let name = &field.name;
            if !fields.written.contains_key(name) {
                let other = other_names::stand_in(&record.name, name);
                if let Some(property) = other.and_then(|other| object.get(other)) {
                    self.put(&mut fields, name, property, &field.shape);
                } else {
                    let message =
                        format!("`{name}` is missing; add it, as {}", field.shape.wanted());
                    let (_, spot) = self.refuse(&fields.spot.span, message);
                    fields.spot.inner.push((name.clone(), spot));
                }
            }
            fields.values.entry(name).or_insert_with(|| field.shape.placeholder());
        }
        (Some(fields.values.into()), fields.spot)
    }

    fn put(&mut self, fields: &mut Fields, name: &str, property: &ast::ObjectProp, shape: &Shape) {
        let (value, mut spot) = self.inside(name, |tidier| tidier.value(&property.value, shape));
        spot.span = span_of(property);
        let written = property.name.as_str();
        if let Some((first, line)) = fields.written.get(name) {
            if first == written || fields.values.get(name) != value.as_ref() {
                let message = duplicate_key(written, first, *line);
                self.note(Severity::Error, &spot.span, message);
            }
            return;
        }
        let line = self.source.line_at(spot.span.start);
        fields.written.insert(name.to_owned(), (written.to_owned(), line));
        fields.values.extend(value.map(|value| (name.to_owned(), value)));
        fields.spot.inner.push((name.to_owned(), spot));
    }
}

/// An object being put together.
struct Fields {
    values: Map<String, Value>,
    /// How each field was spelled, and on which line.
    written: HashMap<String, (String, usize)>,
    spot: Spot,
}

impl Fields {
    fn on(span: Span) -> Self {
        Self { values: Map::new(), written: HashMap::new(), spot: Spot::on(span) }
    }
}

pub fn is_null(node: &ast::Value) -> bool {
    matches!(node, ast::Value::NullKeyword(_))
}

pub fn too_many(found: usize, most: usize) -> String {
    format!("there are {found} entries; the limit is {most}")
}

pub fn duplicate_key(written: &str, first: &str, line: usize) -> String {
    let spelled = if first == written { String::new() } else { format!(" as `{first}`") };
    format!("duplicate key: `{written}` is already given{spelled} on line {line}; keep one")
}

pub fn describe(node: &ast::Value) -> String {
    let brief = |text: &str| text.chars().take(40).collect::<String>();
    match node {
        ast::Value::StringLit(text) => format!("the text \"{}\"", brief(&text.value)),
        ast::Value::NumberLit(number) => format!("the number {}", brief(number.value)),
        ast::Value::BooleanLit(flag) => flag.value.to_string(),
        ast::Value::Object(_) => "an object".to_owned(),
        ast::Value::Array(_) => "a list".to_owned(),
        ast::Value::NullKeyword(_) => "null".to_owned(),
    }
}
