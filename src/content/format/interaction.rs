//! Interactions: what an author makes of a command, an arrival or a moment.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Condition, Effect, Media, pack_struct};
use crate::rules::Id;
use crate::rules::spelling::spelled_enum;

pack_struct! {
    #[derive(Default)]
    Interaction {
        id: Id,
        on: On,
        ..
        /// It happens only once this holds.
        when: Condition,
        /// It no longer happens once this holds. Only for one with no `effects`, that no condition names.
        until: Condition,
        text: String,
        /// Told to whoever tries while `when` does not hold.
        otherwise: Option<String>,
        /// They happen once.
        effects: Vec<Effect>,
        /// Told in place of `text` after the first time.
        again: Option<String>,
        /// Its heading in the journal. With one, its text goes there.
        name: Option<String>,
        shown_to: ShownTo,
        /// No button or list of topics gives it away.
        unlisted: bool,
        image: Option<Media>,
        sound: Option<Media>,
    }
}

pack_struct! {
    /// What sets an interaction off. It has one of `verb`, `enter`, `together` and `everyoneIn`, or
    /// else `after`, `afterSeconds` or both.
    #[derive(Default)]
    On {
        ..
        /// `use`, `give`, `ask`, `say`, a command that exists, or the author's own.
        verb: Phrases,
        /// An item that the party must have.
        item: Option<Id>,
        /// An object, a puzzle, a keeper, or an item that the party has.
        target: Option<Id>,
        /// What `ask` is about. The first is listed.
        topic: Phrases,
        /// What `say` must hold.
        phrase: Phrases,
        /// The only room in which it can be typed.
        room: Option<Id>,
        /// Being in this room.
        enter: Option<Id>,
        /// From when the delve's clock starts, or from `after`.
        #[schemars(range(min = 0, max = 86_400))]
        after_seconds: Option<u32>,
        after: Option<Condition>,
        /// Levers or buttons, to be worked by different players at about the same time.
        #[schemars(length(max = 6))]
        together: Vec<Id>,
        /// Default: 10.
        #[schemars(range(min = 1, max = 600))]
        within_seconds: Option<u32>,
        /// The whole party standing in this room.
        everyone_in: Option<Id>,
    }
}

spelled_enum! {
    #[derive(Default)]
    ShownTo, "an audience" {
        #[default]
        Room = "Room",
        /// Everyone, wherever they are.
        Party = "Party" | "Everyone",
        /// Only whoever set it off. It passes on if they leave.
        Doer = "Doer" | "One",
        /// Only one other player, if there is one. It passes on if they leave.
        Another = "Another" | "Other",
    }
}

/// One phrase, or several that mean the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "OneOrSeveral")]
#[schemars(with = "OneOrSeveral")]
pub struct Phrases(pub Vec<String>);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "write a text, or a list of texts")]
enum OneOrSeveral {
    One(String),
    Several(Vec<String>),
}

impl From<OneOrSeveral> for Phrases {
    fn from(written: OneOrSeveral) -> Self {
        match written {
            OneOrSeveral::One(phrase) => Self(vec![phrase]),
            OneOrSeveral::Several(phrases) => Self(phrases),
        }
    }
}

impl Phrases {
    pub fn first(&self) -> Option<&str> {
        self.0.first().map(|it| it.trim())
    }

    pub fn has(&self, phrase: &str) -> bool {
        self.0.iter().any(|it| it.trim().eq_ignore_ascii_case(phrase))
    }
}

/// The kinds of [`On`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occasion<'a> {
    Typed,
    Entering(&'a Id),
    Gathering(&'a Id),
    Together(&'a [Id]),
    /// So many seconds after the clock starts, or after a condition.
    Timer(u32),
    /// As soon as a condition holds.
    Consequence,
}

impl On {
    /// Every kind that its fields call for. In a sound pack that is one.
    pub fn occasions(&self) -> impl Iterator<Item = Occasion<'_>> {
        let later = self.after.as_ref().map(|_| Occasion::Consequence);
        let kinds = [
            self.verb.first().map(|_| Occasion::Typed),
            self.enter.as_ref().map(Occasion::Entering),
            self.everyone_in.as_ref().map(Occasion::Gathering),
            (!self.together.is_empty()).then_some(Occasion::Together(&self.together)),
            self.after_seconds.map(Occasion::Timer).or(later),
        ];
        kinds.into_iter().flatten()
    }

    pub fn occasion(&self) -> Occasion<'_> {
        self.occasions().next().unwrap_or(Occasion::Typed)
    }

    pub fn is_topic(&self) -> bool {
        self.topic.first().is_some()
    }

    pub fn is_password(&self) -> bool {
        self.phrase.first().is_some()
    }

    /// How it is typed, given what its item and its target are called.
    pub fn command(&self, item: Option<&str>, target: Option<&str>) -> String {
        let verb = self.verb.first().unwrap_or_default().to_lowercase();
        match (self.phrase.first(), self.topic.first(), item, target) {
            (Some(phrase), ..) => format!("say {phrase}"),
            (_, Some(topic), _, Some(target)) => format!("ask {target} about {topic}"),
            (.., Some(item), Some(target)) => match &*verb {
                "use" | "put" => format!("{verb} {item} on {target}"),
                "give" | "show" | "offer" | "hand" => format!("{verb} {item} to {target}"),
                "combine" => format!("{verb} {item} with {target}"),
                _ => format!("{verb} {target} with {item}"),
            },
            (.., Some(thing), None) | (.., None, Some(thing)) => format!("{verb} {thing}"),
            (.., None, None) => verb,
        }
    }

    pub fn window_seconds(&self) -> u32 {
        self.within_seconds.unwrap_or(10)
    }
}

impl Interaction {
    /// Only one player at a time is shown it.
    pub fn is_secret(&self) -> bool {
        matches!(self.shown_to, ShownTo::Doer | ShownTo::Another)
    }
}
