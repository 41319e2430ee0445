//! How what is said now departs from what was recorded. Fields and commands may be gained, no more.

use std::fmt;

use serde_json::Value;

use crate::connection::text_of;

/// The coordinator says these while the player's room may be speaking too, so either can be first.
const NEWS_OF_THE_DELVE: [&str; 3] = ["parts solved", "[MULTI-PART PUZZLE", "The delve is now"];

#[derive(Debug, PartialEq)]
pub struct Difference {
    /// `line` of telnet text, a frame's type or `panel NAME`, and then the path to a field.
    pub at: String,
    /// Empty where there was nothing.
    pub was: String,
    pub now: String,
}

impl Difference {
    fn new(at: &str, was: Option<&Value>, now: Option<&Value>) -> Self {
        let show = |value: Option<&Value>| match value {
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
            None => String::new(),
        };
        Self { at: at.into(), was: show(was), now: show(now) }
    }

    /// Alike for differences that probably have one cause.
    pub fn kind(&self) -> String {
        let is_prose = !self.at.contains('.') || self.at.ends_with(".text");
        let (change, text) = match (self.was.as_str(), self.now.as_str()) {
            ("", now) => ("new", now),
            (was, "") => ("gone", was),
            (was, _) => ("changed", was),
        };
        let text = text.rsplit(r#""text":"#).next().filter(|_| is_prose).unwrap_or_default();
        let words = text.split(|it: char| !it.is_alphabetic()).filter(|word| word.len() > 1);
        format!("{} {change} {}", self.at, Vec::from_iter(words.take(3)).join(" "))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let indent = |text: &str| text.replace('\n', "\n         ");
        write!(out, "{}\n    was: {}\n    now: {}", self.at, indent(&self.was), indent(&self.now))
    }
}

/// Only the typist's messages have one order: others hear from their room and the coordinator.
pub fn in_messages(was: &[Value], now: &[Value], is_typist: bool) -> Vec<Difference> {
    if was.len() == now.len() && was.iter().zip(now).all(|(was, now)| is_kept(was, now)) {
        return Vec::new();
    }
    let mut new: Vec<_> = now.iter().collect();
    let mut gone: Vec<_> = was.iter().collect();
    gone.retain(|was| take_first(&mut new, |now| is_kept(was, now)).is_none());
    if gone.is_empty() && new.is_empty() {
        let is_news = |it| NEWS_OF_THE_DELVE.iter().any(|news| text_of(it).contains(news));
        if !is_typist || was.iter().any(is_news) {
            return Vec::new();
        }
        let list = |all: &[Value]| Vec::from_iter(all.iter().map(text_of)).join("\n");
        return vec![Difference { at: "order".into(), was: list(was), now: list(now) }];
    }
    let mut found = Vec::new();
    for was in gone {
        let now = take_first(&mut new, |now| type_of(now) == type_of(was));
        found.extend(in_value(type_of(was), was, now));
    }
    found.extend(new.into_iter().map(|now| Difference::new(type_of(now), None, Some(now))));
    found
}

pub fn in_value(at: &str, was: &Value, now: Option<&Value>) -> Vec<Difference> {
    match (was, now) {
        (_, Some(now)) if is_kept(was, now) => Vec::new(),
        (Value::Object(was), Some(Value::Object(now))) => was
            .iter()
            .flat_map(|(key, was)| in_value(&format!("{at}.{key}"), was, now.get(key)))
            .collect(),
        (Value::Array(was), Some(Value::Array(now))) if was.len() == now.len() => {
            was.iter().zip(now).flat_map(|(was, now)| in_value(at, was, Some(now))).collect()
        }
        _ => vec![Difference::new(at, Some(was), now)],
    }
}

fn is_kept(was: &Value, now: &Value) -> bool {
    match (was, now) {
        (Value::Object(was), Value::Object(now)) => {
            was.iter().all(|(key, was)| match (was, now.get(key)) {
                (Value::Array(was), Some(Value::Array(now))) if key == "commands" => {
                    was.iter().all(|was| now.iter().any(|now| is_kept(was, now)))
                }
                (_, now) => now.is_some_and(|now| is_kept(was, now)),
            })
        }
        (Value::Array(was), Value::Array(now)) => {
            was.len() == now.len() && was.iter().zip(now).all(|(was, now)| is_kept(was, now))
        }
        _ => was == now,
    }
}

fn type_of(message: &Value) -> &str {
    message["type"].as_str().unwrap_or("line")
}

fn take_first<'a>(all: &mut Vec<&'a Value>, fits: impl Fn(&Value) -> bool) -> Option<&'a Value> {
    all.iter().position(|it| fits(it)).map(|index| all.remove(index))
}

mod tests {
    use serde_json::json;

    use super::*;

    fn places(was: Value, now: Value, is_typist: bool) -> Vec<String> {
        let found = in_messages(was.as_array().unwrap(), now.as_array().unwrap(), is_typist);
        found.into_iter().map(|difference| difference.at).collect()
    }

    #[test]
    fn a_frame_may_gain_a_field_but_not_lose_or_change_one() {
        let frames = |exit| json!([{"type": "room", "exits": [exit]}]);
        let against = |exit| places(frames(json!({"to": null})), frames(exit), true);
        assert_eq!(against(json!({"to": null, "more": 1})), [""; 0]);
        assert_eq!(against(json!({})), ["room.exits.to"]);
        assert_eq!(against(json!({"to": "hall"})), ["room.exits.to"]);
    }

    #[test]
    fn the_list_of_commands_may_grow_but_not_shrink() {
        let frames = |commands| json!([{"type": "loggedIn", "commands": commands}]);
        let against = |now| places(frames(json!(["look", "say"])), frames(now), true);
        assert_eq!(against(json!(["look", "wave", "say"])), [""; 0]);
        assert_eq!(against(json!(["look", "wave"])), ["loggedIn.commands"]);
    }

    #[test]
    fn a_message_may_not_come_go_or_change_places() {
        assert_eq!(places(json!(["a"]), json!(["a", "a"]), false), ["line"]);
        assert_eq!(places(json!(["a", {"type": "roll"}]), json!(["a"]), false), ["roll"]);
        assert_eq!(places(json!(["a", "b"]), json!(["b", "a"]), true), ["order"]);
        assert_eq!(places(json!(["a", "b"]), json!(["b", "a"]), false), [""; 0]);
    }
}
