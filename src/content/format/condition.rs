//! A condition as authors write it: an id, or several joined.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::rules::Id;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub enum Condition {
    Id(Id),
    All(Vec<Condition>),
    /// `any` is one of them.
    AtLeast(usize, Vec<Condition>),
}

const FORMS: &str = r#"write an id, {"all": [...]}, {"any": [...]} or {"atLeast": 2, "of": [...]}"#;

/// It always holds.
impl Default for Condition {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

impl From<Id> for Condition {
    fn from(id: Id) -> Self {
        Self::Id(id)
    }
}

impl Condition {
    /// Every id that it names, in the order written.
    pub fn ids(&self) -> Vec<&Id> {
        match self {
            Self::Id(id) => vec![id],
            Self::All(parts) | Self::AtLeast(_, parts) => {
                parts.iter().flat_map(Self::ids).collect()
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Asks for this as well.
    pub fn require(&mut self, id: Id) {
        match self {
            Self::All(parts) => parts.push(id.into()),
            other => *other = Self::All(vec![other.clone(), id.into()]),
        }
    }

    /// In how many ways it can be met, given how many there are for each id.
    pub fn ways(&self, of_id: &impl Fn(&Id) -> u64) -> u64 {
        match self {
            Self::Id(id) => of_id(id),
            Self::All(parts) => parts.iter().map(|it| it.ways(of_id)).fold(1, u64::saturating_mul),
            Self::AtLeast(count, parts) => {
                // The ways of meeting exactly so many of the parts seen so far.
                let mut meeting = vec![0_u64; count + 1];
                meeting[0] = 1;
                for ways in parts.iter().map(|it| it.ways(of_id)) {
                    for met in (1..=*count).rev() {
                        let more = meeting[met - 1].saturating_mul(ways);
                        meeting[met] = meeting[met].saturating_add(more);
                    }
                }
                meeting[*count]
            }
        }
    }
}

impl TryFrom<Value> for Condition {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let parts = |list: &Value| match list {
            Value::Array(parts) => parts.iter().cloned().map(Self::try_from).collect(),
            _ => Err(format!("the parts of a condition go in [square brackets]; {FORMS}")),
        };
        let at_least = |count: u64, parts: Vec<Self>| match parts.len() {
            0 => Err("this lists nothing, so it can never hold; add the ids".to_owned()),
            most if (1..=most as u64).contains(&count) => Ok(Self::AtLeast(count as usize, parts)),
            most => Err(format!("`atLeast` must be a whole number from 1 to {most}")),
        };
        let fields = match &value {
            Value::String(id) => return Ok(Self::Id(id.clone())),
            Value::Array(_) => return parts(&value).map(Self::All),
            Value::Object(fields) => fields,
            _ => return Err(format!("this is no condition; {FORMS}")),
        };
        let mut keys: Vec<_> = fields.keys().map(String::as_str).collect();
        keys.retain(|key| *key != "$comment");
        keys.sort_unstable();
        match keys[..] {
            ["all"] => parts(&value["all"]).map(Self::All),
            ["any"] => at_least(1, parts(&value["any"])?),
            ["atLeast", "of"] => {
                at_least(value["atLeast"].as_u64().unwrap_or(0), parts(&value["of"])?)
            }
            ["not" | "none"] => {
                Err("there is no \"not\", since progress only grows; for text that \
                                     stops applying, use `until`"
                    .to_owned())
            }
            _ => Err(format!("this is no condition; {FORMS}")),
        }
    }
}

impl From<Condition> for Value {
    fn from(condition: Condition) -> Self {
        match condition {
            Condition::Id(id) => id.into(),
            Condition::All(parts) => parts.into(),
            Condition::AtLeast(1, parts) => json!({"any": parts}),
            Condition::AtLeast(count, parts) => json!({"atLeast": count, "of": parts}),
        }
    }
}

impl JsonSchema for Condition {
    fn schema_name() -> Cow<'static, str> {
        "Condition".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let parts = json!({"type": "array", "items": generator.subschema_for::<Self>()});
        let count = json!({"type": "integer", "minimum": 1});
        let form = |fields: Value| {
            let names: Vec<_> = fields.as_object().into_iter().flat_map(|it| it.keys()).collect();
            json!({"type": "object", "required": names, "properties": fields})
        };
        json_schema!({
            "description": "The id of a puzzle solved, an object worked, an item found, an interaction \
                            done or a room seen; or several, joined. A list means all of them.",
            "anyOf": [
                {"type": "string"},
                parts,
                form(json!({"all": parts})),
                form(json!({"any": parts})),
                form(json!({"atLeast": count, "of": parts})),
            ],
        })
    }
}
