//! What each field of a pack may hold, worked out from the format's own types.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::content::format::{Pack, other_names};
use crate::content::limits;

#[derive(Debug)]
pub enum Shape {
    Text,
    Flag,
    Whole {
        min: i64,
        max: i64,
    },
    Choice(Choice),
    List {
        of: Box<Shape>,
        most: usize,
    },
    Map {
        keys: Option<Choice>,
        of: Box<Shape>,
    },
    Record(RecordShape),
    /// Left for the type itself to judge.
    Free,
}

#[derive(Debug)]
pub struct Choice {
    /// Such as "a direction".
    pub kind: String,
    /// Every spelling of each value, the usual one first.
    pub values: Vec<Vec<String>>,
}

#[derive(Debug)]
pub struct RecordShape {
    /// The name of the type.
    pub name: String,
    pub fields: Vec<FieldShape>,
}

#[derive(Debug)]
pub struct FieldShape {
    pub name: String,
    pub shape: Shape,
    pub required: bool,
}

pub static PACK: LazyLock<RecordShape> = LazyLock::new(|| {
    let root = schemars::schema_for!(Pack).to_value();
    RecordShape::new("Pack", &root, &root)
});

fn members(schema: &Value) -> Vec<&Value> {
    let lists = ["anyOf", "oneOf"].into_iter().filter_map(|key| schema[key].as_array());
    lists.flatten().filter(|member| member["type"] != "null").collect()
}

impl RecordShape {
    /// The fields of all variants of an enum count as optional fields of the whole.
    fn new(name: &str, schema: &Value, root: &Value) -> Self {
        let required = schema["required"].as_array();
        let mut fields: Vec<FieldShape> = Vec::new();
        let parts = std::iter::once(schema).chain(members(schema));
        for (name, inner) in parts.filter_map(|part| part["properties"].as_object()).flatten() {
            match fields.iter_mut().find(|field| field.name == *name) {
                Some(shared) => shared.shape = Shape::Free,
                None => fields.push(FieldShape {
                    name: name.clone(),
                    shape: Shape::new("", inner, root),
                    required: required.is_some_and(|names| names.iter().any(|n| n == name)),
                }),
            }
        }
        Self { name: name.to_owned(), fields }
    }

    /// The field that goes by this name.
    pub fn field(&self, written: &str) -> Option<&FieldShape> {
        self.fields.iter().find(|field| field.name == written).or_else(|| {
            let names = other_names::synonyms(&self.name, written);
            self.fields.iter().find(|field| names.contains(&field.name.as_str()))
        })
    }
}

impl Shape {
    fn new(name: &str, schema: &Value, root: &Value) -> Self {
        if let Some(name) = schema["$ref"].as_str().and_then(|to| to.strip_prefix("#/$defs/")) {
            return Self::new(name, &root["$defs"][name], root);
        }
        if let Ok(values) = serde_json::from_value(schema["x-spellings"].clone()) {
            let kind = schema["x-kind"].as_str().unwrap_or_default().to_owned();
            return Self::Choice(Choice { kind, values });
        }
        let inner = |key: &str| Box::new(Self::new("", &schema[key], root));
        let kind = match schema["type"].as_array().map(Vec::as_slice) {
            Some([kind, null]) if null == "null" => kind,
            _ => &schema["type"],
        };
        match (kind.as_str(), members(schema).as_slice()) {
            (Some("string"), _) => Self::Text,
            (Some("boolean"), _) => Self::Flag,
            (Some("integer"), _) => Self::Whole {
                min: schema["minimum"].as_i64().unwrap_or(i32::MIN.into()),
                max: schema["maximum"].as_i64().unwrap_or(i32::MAX.into()),
            },
            (Some("array"), _) => Self::List {
                of: inner("items"),
                most: schema["maxItems"].as_u64().map_or(limits::LIST, |most| most as usize),
            },
            (Some("object"), []) if schema["properties"].is_null() => {
                let keys = match *inner("propertyNames") {
                    Self::Choice(choice) => Some(choice),
                    _ => None,
                };
                Self::Map { keys, of: inner("additionalProperties") }
            }
            (Some("object"), _) => Self::Record(RecordShape::new(name, schema, root)),
            (None, [only]) => Self::new(name, only, root),
            (None, all @ [_, ..]) if all.iter().all(|member| member["type"] == "object") => {
                Self::Record(RecordShape::new(name, schema, root))
            }
            _ => Self::Free,
        }
    }

    /// Fills the place of a value that was missing or wrong, so that the rest can be checked.
    pub fn placeholder(&self) -> Value {
        match self {
            Self::Text | Self::Free => json!(""),
            Self::Flag => json!(false),
            Self::Whole { min, .. } => json!(min.max(&0)),
            Self::Choice(choice) => json!(choice.values.iter().flatten().next()),
            Self::List { .. } => json!([]),
            Self::Map { .. } => json!({}),
            Self::Record(record) => {
                let required = record.fields.iter().filter(|field| field.required);
                required.map(|field| (field.name.clone(), field.shape.placeholder())).collect()
            }
        }
    }

    /// What to write, in words.
    pub fn wanted(&self) -> String {
        match self {
            Self::Text => "text in double quotes".to_owned(),
            Self::Flag => "true or false, without quotes".to_owned(),
            Self::Whole { min, .. } if *min == i64::from(i32::MIN) => "a whole number".to_owned(),
            Self::Whole { min, max } => format!("a whole number from {min} to {max}"),
            Self::Choice(choice) => choice.wanted(),
            Self::List { .. } => "a list in [square brackets]".to_owned(),
            Self::Record(record) if record.name == "Media" => {
                r#"an object with `file` and `alt`, as {"file": "media/hall.png", "alt": "A hall."}"#.to_owned()
            }
            Self::Map { .. } | Self::Record(_) => "an object in {curly brackets}".to_owned(),
            Self::Free => "a value".to_owned(),
        }
    }
}

impl Choice {
    /// The usual spelling of the value that `text` names, or what is wrong with it.
    pub fn read(&self, text: &str) -> Result<&str, String> {
        let spellings: Vec<_> = (self.values.iter())
            .flat_map(|names| names.iter().map(|name| (name.as_str(), names[0].as_str())))
            .collect();
        crate::rules::spelling::lookup(text, &spellings)
            .ok_or_else(|| format!("\"{text}\" is not {}; use {}", self.kind, self.wanted()))
    }

    fn wanted(&self) -> String {
        let usual: Vec<_> = self.values.iter().filter_map(|names| names.first()).collect();
        format!("one of {}", crate::rules::text::list(&usual, "or"))
    }
}
