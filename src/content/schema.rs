//! The JSON Schema for any file of a pack: the format's own, widened to all that the loader accepts.

use serde_json::{Map, Value, json};

use super::format::{Pack, other_names};

pub fn schema() -> String {
    let mut pack = schemars::schema_for!(Pack).to_value();
    let root = pack.as_object_mut().expect("a struct's schema is an object");
    let (draft, mut types) =
        (root.shift_remove("$schema"), root.shift_remove("$defs").unwrap_or_default());
    root.retain(|key, _| key != "required" && key != "title");
    types["Pack"] = pack;
    for (name, schema) in types.as_object_mut().into_iter().flatten() {
        widen(name, schema);
    }
    let whole = json!({
        "$schema": draft,
        "title": "A file of a Runehold pack",
        "allowComments": true,
        "allowTrailingCommas": true,
        "if": one_of_these(names_for("PuzzleDef", "id")),
        "then": {"$ref": "#/$defs/PuzzleDef"},
        "else": {"$ref": "#/$defs/Pack"},
        "$defs": types,
    });
    format!("{whole:#}\n")
}

fn widen(name: &str, schema: &mut Value) {
    let Some(object) = schema.as_object_mut() else { return };
    if let Some(spellings) = object.shift_remove("x-spellings") {
        object.shift_remove("x-kind");
        let spellings: Vec<Vec<String>> = serde_json::from_value(spellings).unwrap_or_default();
        let patterns: Vec<_> = spellings.iter().flatten().map(|name| any_case(name)).collect();
        let other = json!({"type": "string", "pattern": format!("^({})$", patterns.join("|"))});
        *schema = json!({"anyOf": [schema.take(), other]});
    } else if object.contains_key("properties") {
        widen_record(name, object);
        if other_names::bare_field(name).is_some() {
            *schema = json!({"anyOf": [{"type": "string"}, schema.take()]});
        }
    }
}

fn widen_record(name: &str, record: &mut Map<String, Value>) {
    let required = record.shift_remove("required").map(serde_json::from_value::<Vec<String>>);
    let required = required.and_then(Result::ok).unwrap_or_default();
    let mut fields = Map::new();
    for (field, schema) in record["properties"].as_object_mut().into_iter().flatten() {
        for inner in ["items", "additionalProperties"] {
            schema.get_mut(inner).into_iter().for_each(allow_null);
        }
        if !required.contains(field) {
            allow_null(schema);
        }
        fields.insert(field.clone(), schema.clone());
        for other in other_names::synonyms(name, field).iter().filter(|other| *other != field) {
            let synonym = fields.entry(*other).or_insert(schema.clone());
            synonym["doNotSuggest"] = true.into();
            allow_null(synonym);
        }
    }
    for ignored in other_names::ignored(name) {
        fields.entry(ignored).or_insert(json!({"doNotSuggest": true}));
    }
    record["properties"] = fields.into();
    record.insert("additionalProperties".into(), false.into());
    let (plain, spelled): (Vec<_>, Vec<_>) =
        required.iter().map(|field| names_for(name, field)).partition(|names| names.len() == 1);
    if !plain.is_empty() {
        record.insert("required".into(), plain.concat().into());
    }
    if !spelled.is_empty() {
        record.insert("allOf".into(), spelled.into_iter().map(one_of_these).collect());
    }
}

/// Every field that satisfies the need for this one.
fn names_for<'a>(owner: &str, field: &'a str) -> Vec<&'a str> {
    let others =
        other_names::synonyms(owner, field).iter().copied().filter(|other| *other != field);
    [field].into_iter().chain(others).chain(other_names::stand_in(owner, field)).collect()
}

fn one_of_these(fields: Vec<&str>) -> Value {
    json!({"anyOf": fields.iter().map(|field| json!({"required": [field]})).collect::<Value>()})
}

fn allow_null(schema: &mut Value) {
    let Some(object) = schema.as_object_mut() else { return };
    if let Some(kind) = object.get_mut("type").filter(|kind| kind.is_string()) {
        *kind = json!([kind.take(), "null"]);
    } else if let Some(target) = object.shift_remove("$ref") {
        object.insert("anyOf".into(), json!([{"$ref": target}, {"type": "null"}]));
    }
}

/// A pattern for a name in any case, with or without its accents, and with any separators.
fn any_case(name: &str) -> String {
    let class = |letter: char| {
        let plain = deunicode::deunicode_char(letter).filter(|_| !letter.is_ascii());
        let forms = format!("{letter}{}", plain.unwrap_or_default());
        format!("[{}{}]", forms.to_uppercase(), forms.to_lowercase())
    };
    name.chars().filter(|c| c.is_alphanumeric()).map(class).collect::<Vec<_>>().join("[ _-]?")
}
