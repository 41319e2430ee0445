//! Standing state for clients that show it. Only the panels that a change bears on are drawn
//! again, and only those that then differ are sent: whole, or as a patch.

use std::hash::BuildHasher;
use std::sync::{Arc, PoisonError};

use super::screens::room::RoomParts;
use super::screens::{journal, ladder, map, party, player, puzzle, room, things};
use super::teller::Teller;
use crate::game::query::{Here, puzzles};
use crate::game::state::Changed;
use crate::game::view::{Audience, LastSent, Panel, PanelName, Patch, SentPanel, Shown, View};
use crate::rules::character::CharacterId;

/// Whether a change can have altered one of a viewer's panels.
pub fn is_stale(name: PanelName, who: CharacterId, changed: &Changed, is_new_turn: bool) -> bool {
    let (in_room, is_own) = (!changed.players.is_empty(), changed.players.contains(&who));
    changed.delve
        || changed.new_viewer == Some(who)
        || match name {
            PanelName::Room => changed.surroundings || in_room,
            PanelName::Puzzles => changed.is_in_room() || is_new_turn,
            PanelName::Status => changed.surroundings || is_own || changed.company || is_new_turn,
            PanelName::Party => changed.roster || changed.presence || is_own,
            PanelName::Map => changed.roster || changed.presence,
            PanelName::Inventory => is_own,
            PanelName::Journal => false,
        }
}

/// The latest of each panel to be drawn for this input. Viewers whose panels are alike share one,
/// so that it is compared and encoded once.
pub struct Redraws<'a> {
    latest: [Option<Redraw>; PanelName::ALL.len()],
    room: RoomParts,
    copies: &'a mut LatestCopies,
}

/// The last of each panel that anyone in the room was given to keep. One that comes out the same
/// is dropped for it, so a crowd holds one copy, and an unchanged panel needs no patch worked out.
pub type LatestCopies = [Option<Arc<Panel>>; PanelName::ALL.len()];

struct Redraw {
    panel: Arc<Panel>,
    fingerprint: Option<u64>,
    whole: Option<Arc<Shown>>,
    /// What the last patch was made from, and what came of it: nothing, if the two are equal.
    patch: Option<(Arc<Panel>, Option<Arc<Shown>>)>,
}

impl<'a> Redraws<'a> {
    pub fn new(copies: &'a mut LatestCopies) -> Self {
        let room = RoomParts::after(copies[PanelName::Room as usize].clone());
        Self { latest: Default::default(), room, copies }
    }

    /// Brings one of a viewer's panels up to date.
    pub fn renew(
        &mut self,
        tell: &mut Teller,
        who: CharacterId,
        screen: &mut LastSent,
        name: PanelName,
    ) {
        self.draw(tell.here, who, name);
        let Some(drawing) = &mut self.latest[name as usize] else { return };
        let sent = &mut screen.panels[name as usize];
        let news = if tell.here.player(who).needs.patches {
            self.copies[name as usize] = Some(drawing.panel.clone());
            match std::mem::replace(sent, SentPanel::Copy(drawing.panel.clone())) {
                SentPanel::Copy(old) => drawing.patch_from(old),
                SentPanel::Nothing | SentPanel::Fingerprint(_) => Some(drawing.whole()),
            }
        } else {
            let print = drawing.fingerprint();
            let before = std::mem::replace(sent, SentPanel::Fingerprint(print));
            (!matches!(before, SentPanel::Fingerprint(old) if old == print))
                .then(|| drawing.whole())
        };
        news.into_iter().for_each(|view| tell.share(Audience::One(who), view));
    }

    fn draw(&mut self, here: Here, who: CharacterId, name: PanelName) {
        let latest = &mut self.latest[name as usize];
        if latest.is_some() && matches!(name, PanelName::Map | PanelName::Journal) {
            return;
        }
        let panel = panel(here, who, name, &mut self.room);
        if latest.as_ref().is_none_or(|latest| latest.panel != panel) {
            let is_alike = |it: &Arc<Panel>| Arc::ptr_eq(it, &panel) || *it == panel;
            let panel = self.copies[name as usize].take().filter(is_alike).unwrap_or(panel);
            *latest = Some(Redraw { panel, fingerprint: None, whole: None, patch: None });
        }
    }
}

impl Redraw {
    fn fingerprint(&mut self) -> u64 {
        let hash = || foldhash::quality::FixedState::default().hash_one(&self.panel);
        *self.fingerprint.get_or_insert_with(hash)
    }

    fn whole(&mut self) -> Arc<Shown> {
        self.whole
            .get_or_insert_with(|| Shown::new(View::Panel { panel: self.panel.clone() }))
            .clone()
    }

    fn patch_from(&mut self, old: Arc<Panel>) -> Option<Arc<Shown>> {
        if Arc::ptr_eq(&old, &self.panel) {
            return None;
        }
        let news = match self.patch.take() {
            Some((from, news)) if Arc::ptr_eq(&from, &old) => news,
            _ => match Patch::between(&old, &self.panel) {
                Some(patch) => (!patch.ops.is_empty()).then(|| Shown::new(View::Patch(patch))),
                None => Some(self.whole()),
            },
        };
        self.patch.insert((old, news)).1.clone()
    }
}

fn panel(here: Here, who: CharacterId, name: PanelName, parts: &mut RoomParts) -> Arc<Panel> {
    Arc::new(match name {
        PanelName::Room => Panel::Room(room::view(here, who, parts)),
        PanelName::Puzzles => {
            let own = puzzles::all(here).map(|id| puzzle::view(here, who, id));
            Panel::Puzzles(own.chain(ladder::trial(here, who)).collect())
        }
        PanelName::Status => Panel::Status(player::status(here, who)),
        PanelName::Party => Panel::Party(party::view(here, who)),
        PanelName::Inventory => Panel::Inventory(things::inventory(here, who)),
        PanelName::Map => Panel::Map(map::panel(here)),
        PanelName::Journal => return shared_journal(here),
    })
}

/// The journal that the delve's rooms share. It keeps its `Arc` while it stays the same.
fn shared_journal(here: Here) -> Arc<Panel> {
    let mut kept = here.shared().drawn.journal.lock().unwrap_or_else(PoisonError::into_inner);
    let panel = match kept.take() {
        Some((ledger, panel)) if ledger.is_copy_of(here.ledger()) => panel,
        last => {
            let drawn = Panel::Journal(journal::view(here));
            last.map(|(_, last)| last)
                .filter(|last| **last == drawn)
                .unwrap_or_else(|| Arc::new(drawn))
        }
    };
    kept.insert((here.ledger().clone(), panel)).1.clone()
}
