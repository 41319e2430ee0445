//! What to say of a field that the format does not have.

use super::shape::{PACK, RecordShape, Shape};
use crate::content::format::other_names;
use crate::content::limits;
use crate::rules::spelling::{nearest, squash};

/// Shorter names, such as `id` and `on`, begin or end too many words by chance.
const SHORTEST_PART: usize = 4;
const CONDITIONS: [&str; 6] = ["when", "if", "after", "condition", "requires", "needs"];

/// The warning for a name that is no field of `record`, unless it is one that is ignored.
pub fn unknown_field(record: &RecordShape, written: &str) -> Option<String> {
    if other_names::ignored(&record.name).any(|name| name == written) {
        return None;
    }
    let written: String = written.chars().take(limits::NAME).collect();
    let header = match PACK.field("dungeon").map(|field| &field.shape) {
        Some(Shape::Record(header)) => Some(header),
        _ => None,
    };
    let inside = header.filter(|_| record.name == PACK.name);
    let is_in_header = header.is_some_and(|header| header.name == record.name);
    let advice = if inside.is_some_and(|header| header.field(&written).is_some()) {
        "; it belongs inside `dungeon`, so move it there".to_owned()
    } else if is_in_header && written != "dungeon" && PACK.field(&written).is_some() {
        "; it belongs beside `dungeon`, so move it out".to_owned()
    } else if record.name == "Exit" && CONDITIONS.contains(&&*written) {
        "; the condition that opens an exit is its `gate`".to_owned()
    } else if let Some(name) = near(record, &written) {
        format!("; did you mean `{name}`?")
    } else if let Some(name) = inside.and_then(|header| near(header, &written)) {
        format!("; did you mean `{name}`, inside `dungeon`?")
    } else {
        "; delete it, or look up the fields in the authoring guide".to_owned()
    };
    Some(format!("unknown field `{written}` is ignored{advice}"))
}

/// The field that `written` is a slip for, or else the start or the end of.
fn near<'a>(record: &'a RecordShape, written: &str) -> Option<&'a str> {
    let squashed = squash(written);
    let names = || record.fields.iter().map(|field| field.name.as_str());
    let is_longer_form = |name: &&str| {
        let word_starts = name.match_indices(char::is_uppercase).map(|(at, _)| name.split_at(at));
        let mut parts = word_starts.flat_map(|(start, end)| [start, end]);
        squashed.len() >= SHORTEST_PART && parts.any(|part| part.eq_ignore_ascii_case(&squashed))
    };
    let longer = || names().filter(is_longer_form).min_by_key(|name| name.len());
    nearest(&squashed, names()).or_else(longer)
}
