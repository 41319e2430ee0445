//! Sets one setting by name. Every source comes through here, so they take the same spellings.

use serde_json::Value;

use super::Settings;
use crate::rules::spelling::nearest;

/// One `key = value`, not yet checked.
pub struct Assignment {
    /// Where it was written, for messages.
    pub source: String,
    pub key: String,
    pub value: Written,
}

pub enum Written {
    Text(String),
    List(Vec<String>),
}

/// The dotted name of every setting.
pub fn keys() -> Vec<String> {
    let mut keys = Vec::new();
    for (name, value) in tree(&Settings::default()).as_object().into_iter().flatten() {
        match value.as_object() {
            Some(section) => keys.extend(section.keys().map(|key| format!("{name}.{key}"))),
            None => keys.push(name.clone()),
        }
    }
    keys
}

fn tree(settings: &Settings) -> Value {
    serde_json::to_value(settings).unwrap_or_default()
}

impl Assignment {
    /// The settings with this one changed. The error names the source, key, cause and fix.
    pub fn apply(&self, settings: &Settings) -> Result<Settings, String> {
        let key = self.key.trim().to_lowercase().replace('-', "_");
        let changed = if keys().contains(&key) {
            with_value(settings, &key, &self.value).map_err(|cause| format!("{key}: {cause}"))
        } else {
            Err(unknown(&key))
        };
        let checked = changed.and_then(|changed| changed.validate().map(|()| changed));
        checked.map_err(|message| format!("{}: {message}", self.source))
    }
}

fn with_value(settings: &Settings, key: &str, written: &Written) -> Result<Settings, String> {
    let pointer = format!("/{}", key.replace('.', "/"));
    let default = tree(&Settings::default()).pointer(&pointer).cloned().unwrap_or_default();
    let attempt = |value: Value| {
        let mut tree = tree(settings);
        if let Some(place) = tree.pointer_mut(&pointer) {
            *place = value;
        }
        serde_json::from_value::<Settings>(tree).map_err(|error| in_plain_words(&error))
    };
    let text = match written {
        Written::List(items) if default.is_array() => return attempt(items.as_slice().into()),
        Written::List(_) => return Err("it takes one value, not a list".into()),
        Written::Text(text) => text.as_str(),
    };
    match default {
        Value::Bool(_) => attempt(switch(text)?.into()),
        Value::Number(default) => attempt(number(text, !default.is_f64())?),
        Value::Array(_) => attempt(list(text).into()),
        Value::Null if text.is_empty() => attempt(Value::Null),
        // A setting with no default does not show its kind, so try text and then a number.
        Value::Null => attempt(text.into())
            .or_else(|refusal| number(text, true).and_then(attempt).map_err(|_| refusal)),
        _ => attempt(text.into()),
    }
}

fn switch(text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => Ok(true),
        "false" | "no" | "off" | "0" => Ok(false),
        _ => Err(format!("\"{text}\" is not true or false; write one of those")),
    }
}

fn number(text: &str, whole: bool) -> Result<Value, String> {
    let digits = text.trim().replace('_', "");
    if whole {
        let refusal = || format!("\"{text}\" is not a whole number; write digits alone, like 1500");
        return digits.parse::<u64>().map(Value::from).map_err(|_| refusal());
    }
    let finite = digits.parse::<f64>().ok().filter(|number| number.is_finite());
    let refusal = || format!("\"{text}\" is not a number; write it with no unit, like 6 or 0.5");
    finite.map(Value::from).ok_or_else(refusal)
}

/// `a,b`, or `["a", "b"]`.
fn list(text: &str) -> Vec<&str> {
    let text = text.trim();
    let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let items = inside.split(',').map(|item| item.trim().trim_matches(['"', '\'']));
    items.filter(|item| !item.is_empty()).collect()
}

fn in_plain_words(error: &serde_json::Error) -> String {
    let message = error.to_string();
    match message.rsplit_once(", expected ") {
        Some((_, "u32")) => format!("it must be a whole number from 0 to {}", u32::MAX),
        Some((_, "u64" | "usize")) => format!("it must be a whole number from 0 to {}", u64::MAX),
        _ => message,
    }
}

/// Names the nearest key, even when the right name stands in the wrong section.
fn unknown(key: &str) -> String {
    fn name(key: &str) -> &str {
        key.rsplit('.').next().unwrap_or(key)
    }
    let keys = keys();
    let whole = || keys.iter().map(String::as_str);
    let named = |wanted: &str| whole().find(|known| name(known) == wanted);
    let near_name = || nearest(name(key), whole().map(name)).and_then(named);
    match named(name(key)).or_else(|| nearest(key, whole())).or_else(near_name) {
        Some(known) => format!("there is no setting {key}; did you mean {known}?"),
        None => format!("there is no setting {key}; `runehold settings` lists them all"),
    }
}
