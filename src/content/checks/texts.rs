//! Text that would not be shown as its author means it.

use serde_json::Value;

use crate::content::format::{Pack, Theme};
use crate::content::report::{Place, Report, Section};
use crate::rules::layout::{Part, parts};
use crate::rules::spelling::squash;

/// What authors write for `{name}`, and for `{party}`.
const FOR_NAME: [&str; 6] = ["name", "player", "playername", "user", "username", "you"];
const FOR_PARTY: [&str; 6] = ["party", "names", "players", "team", "group", "everyone"];
const PHONE_COLUMNS: usize = 36;
/// Up to this, a little scrolling shows the rest.
const MOST_COLUMNS: usize = 60;

pub fn texts(pack: &Pack, report: &mut Report) {
    if !is_an_escape_room(pack) {
        return;
    }
    let Ok(pack) = serde_json::to_value(pack) else { return };
    for (section, key, _) in Section::ALL {
        let entries = pack[key].as_array().map_or(std::slice::from_ref(&pack[key]), Vec::as_slice);
        for entry in entries {
            walk(&section.at(entry["id"].as_str().unwrap_or_default()), entry, report);
        }
    }
}

/// Only such packs are judged, so that one written for the first release passes as it did.
fn is_an_escape_room(Pack { dungeon, interactions, .. }: &Pack) -> bool {
    !interactions.is_empty()
        || dungeon.theme == Theme::Plain
        || dungeon.banner.is_some()
        || dungeon.time_limit_minutes.is_some()
        || !dungeon.endings.is_empty()
}

fn walk(place: &Place, value: &Value, report: &mut Report) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, it)| walk(&place.field(name), it, report))
        }
        Value::Array(all) => all.iter().enumerate().for_each(|(nth, it)| {
            walk(&Place { path: format!("{}[{nth}]", place.path), ..place.clone() }, it, report)
        }),
        Value::String(text) => {
            let faults = [unfilled(place, text), too_wide(place, text), unclosed(text)];
            faults.into_iter().flatten().for_each(|fault| report.warn(place, fault));
        }
        _ => {}
    }
}

fn unfilled(place: &Place, text: &str) -> Option<String> {
    let is_alt = place.path.ends_with("image.alt") || place.path.ends_with("sound.alt");
    let mut blanks = text.split('{').skip(1).filter_map(|it| Some(it.split_once('}')?.0));
    blanks.find_map(|blank| {
        let meant = [FOR_NAME, FOR_PARTY].iter().find(|it| it.contains(&&*squash(blank)))?[0];
        let mend = match () {
            () if is_alt => "no name is put into an `alt`, so reword it".to_owned(),
            () if blank == meant => return None,
            () => format!("write {{{meant}}}"),
        };
        Some(format!("{{{blank}}} is shown as it is written; {mend}"))
    })
}

fn too_wide(place: &Place, text: &str) -> Option<String> {
    let lines: Vec<_> = text.lines().collect();
    let kept = parts(&lines).into_iter().flat_map(|part| match part {
        Part::Preformatted(lines) => lines,
        Part::Prose(_) => &[],
    });
    let is_banner = place.section == Section::Header && place.path == "banner";
    let kept: Vec<_> = if is_banner { lines.iter().collect() } else { kept.collect() };
    let widest = kept.iter().map(|it| it.trim_end().chars().count()).max()?;
    (widest > MOST_COLUMNS).then(|| {
        format!(
            "a line that keeps its spacing is {widest} columns wide, and a phone shows about \
             {PHONE_COLUMNS}; break it up"
        )
    })
}

fn unclosed(text: &str) -> Option<String> {
    let fences = text.lines().filter(|line| line.trim() == "```").count();
    let mend = "a line of three backticks has no partner, so no spacing is kept; add one after the last line";
    (fences % 2 == 1).then(|| mend.to_owned())
}
