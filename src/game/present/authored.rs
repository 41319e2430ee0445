//! An author's text and media, made ready for a viewer.

use std::borrow::Cow;

use crate::content::format::Media;
use crate::game::query::{Here, company};
use crate::game::state::{Shared, Tuning};
use crate::game::view::{MediaKind, MediaView, Note};
use crate::rules::character::CharacterId;
use crate::rules::text::list;

/// `{party}` names this many, and counts the rest.
const MOST_NAMED: usize = 8;

/// Who `{name}` and `{party}` stand for. Names are only letters and digits, so they add no markup.
pub struct Cast<'a> {
    /// With nobody, `{name}` is the party too.
    pub name: Option<&'a str>,
    pub party: &'a dyn Fn() -> Vec<String>,
}

impl Cast<'_> {
    pub fn fill<'t>(&self, text: &'t str) -> Cow<'t, str> {
        if !text.contains('{') || !text.contains("{name}") && !text.contains("{party}") {
            return text.into();
        }
        let mut names = (self.party)();
        names.sort_unstable();
        if names.len() > MOST_NAMED + 1 {
            let more = names.drain(MOST_NAMED..).count();
            names.push(format!("{more} others"));
        }
        let party = if names.is_empty() { "everyone".to_owned() } else { list(&names, "and") };
        text.replace("{name}", self.name.unwrap_or(&party)).replace("{party}", &party).into()
    }

    pub fn fill_note(&self, note: &mut Note) {
        for line in &mut note.lines {
            if let Cow::Owned(filled) = self.fill(&line.text) {
                line.text = filled;
            }
        }
    }
}

pub fn online(shared: &Shared) -> Vec<String> {
    shared.online().map(|it| it.name.clone()).collect()
}

pub fn everyone(here: Here) -> Vec<String> {
    let names = company::everyone(here).into_iter().filter_map(|who| company::name_of(here, who));
    names.map(str::to_owned).collect()
}

/// As this player reads it.
pub fn for_reader(here: Here, who: Option<CharacterId>, text: &str) -> String {
    by_name(here, who.and_then(|who| company::name_of(here, who)), text)
}

pub fn by_name(here: Here, name: Option<&str>, text: &str) -> String {
    Cast { name, party: &|| everyone(here) }.fill(text).into_owned()
}

/// An ending names those who were there for it, if that was stored.
pub fn for_ending(here: Here, finisher: &str, text: &str) -> String {
    let stored = &here.progress().finishers;
    let party = || if stored.is_empty() { everyone(here) } else { stored.clone() };
    Cast { name: Some(finisher), party: &party }.fill(text).into_owned()
}

/// For the journal, which must not change as people come and go.
pub fn recalled(name: Option<&str>, text: &str) -> String {
    Cast { name, party: &|| vec!["the party".to_owned()] }.fill(text).into_owned()
}

pub fn media(tuning: &Tuning, image: &Option<Media>, sound: &Option<Media>) -> Vec<MediaView> {
    let view = |(kind, media): (_, &Option<Media>)| {
        media.as_ref().map(|it| MediaView { kind, url: tuning.media_url(it), alt: it.alt.clone() })
    };
    [(MediaKind::Image, image), (MediaKind::Sound, sound)].into_iter().filter_map(view).collect()
}
