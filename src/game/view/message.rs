//! A view on its way to those who are to see it.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};

use super::{Panel, PanelName, View};
use crate::rules::Id;
use crate::rules::character::CharacterId;

#[derive(Debug)]
pub struct Message {
    pub to: Audience,
    /// The same `Arc` comes again when nothing has changed, so its renderings can be kept with it.
    pub view: Arc<Shown>,
}

/// A view, and a place for the renderer to keep what it made of it.
#[derive(Debug)]
pub struct Shown {
    pub view: View,
    /// Its [`View::weight`].
    pub weight: usize,
    pub renderings: Renderings,
}

/// A view's bytes, each under the key of the kind of client that they are for.
#[derive(Debug, Default)]
pub struct Renderings {
    /// Most rooms need only one, and a crowd can read it without taking turns at a lock.
    pub first: OnceLock<(u64, bytes::Bytes)>,
    pub others: Mutex<Vec<(u64, bytes::Bytes)>>,
}

impl Shown {
    pub fn new(view: impl Into<View>) -> Arc<Self> {
        let view = view.into();
        Arc::new(Self { weight: view.weight(), view, renderings: Default::default() })
    }
}

/// From a room, "all" is whoever stood in it for this input, arrivals and departures included.
/// From the coordinator, it is whoever is online in the delve.
#[derive(Clone, Debug, PartialEq)]
pub enum Audience {
    One(CharacterId),
    All,
    AllBut(CharacterId),
    /// Sorted.
    AllButThese(Vec<CharacterId>),
    These(Vec<CharacterId>),
}

impl Audience {
    pub fn includes(&self, who: CharacterId) -> bool {
        match self {
            Self::One(one) => *one == who,
            Self::All => true,
            Self::AllBut(one) => *one != who,
            Self::AllButThese(these) => these.binary_search(&who).is_err(),
            Self::These(these) => these.contains(&who),
        }
    }
}

/// What a room has to tell those beyond it. The coordinator knows who they are.
#[derive(Debug)]
pub enum Relay {
    Message(Message),
    /// For those who stand in these rooms.
    Nearby {
        rooms: Vec<Id>,
        view: Arc<Shown>,
    },
}

/// What one player's client was last sent.
#[derive(Clone, Debug, Default)]
pub struct LastSent {
    /// The place of the room's tip that they last saw.
    pub tip: Option<usize>,
    /// With `brief`: the place of each room that has been described to them, and of its change.
    pub described: BTreeSet<(usize, Option<usize>)>,
    pub panels: [SentPanel; PanelName::ALL.len()],
}

#[derive(Clone, Debug, Default)]
pub enum SentPanel {
    #[default]
    Nothing,
    /// Enough to tell that it has changed.
    Fingerprint(u64),
    /// Enough to tell how.
    Copy(Arc<Panel>),
}
