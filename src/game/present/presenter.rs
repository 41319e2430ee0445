//! Tells a room's events, and remembers what each viewer has been shown.

use std::sync::Arc;

use super::events::{
    company, crews, danger, growth, handling, leading, refusals, rolling, sharing, solving,
    staging, stealth, trade, trials,
};
use super::far_changes::{Drawings, Update};
use super::panels::{self, LatestCopies, Redraws};
use super::screens::room::{self, Viewpoint};
use super::screens::topics;
use super::teller::{Teller, Told};
use super::watches::Watches;
use crate::game::event::{Event, Solving, Staging, Topic};
use crate::game::query::company::is_crowded;
use crate::game::query::{Here, things};
use crate::game::state::{ByCharacter, Changed, Player};
use crate::game::view::{Audience, LastSent, Note, PanelName, RoomView, Shown, Tone, View};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::TypedId;

#[derive(Default)]
pub struct Presenter {
    screens: ByCharacter<LastSent>,
    /// Replies to `look` since the last change.
    looks: Vec<(Viewpoint, Arc<Shown>)>,
    /// The turn on which panels were last drawn, since timers count down in them.
    drawn_on: Turn,
    /// Some panels were passed over while the room was crowded.
    is_behind: bool,
    /// The turn on which they are all drawn, if nothing has had them drawn before.
    catch_up_on: Option<Turn>,
    /// While anyone here has panels.
    drawings: Option<Drawings>,
    copies: LatestCopies,
    watches: Watches,
}

impl Presenter {
    /// Takes over what a viewer's client holds, or starts them afresh.
    pub fn admit(&mut self, who: CharacterId, screen: LastSent) {
        self.screens.insert(who, screen);
    }

    pub fn release(&mut self, who: CharacterId) -> LastSent {
        LastSent { tip: None, ..self.screens.swap_remove(&who).unwrap_or_default() }
    }

    /// Their client has changed, so what it holds is not known.
    pub fn forget_panels(&mut self, who: CharacterId) {
        self.screens.entry(who).or_default().panels = Default::default();
    }

    /// The turn on which it wants a tick.
    pub fn deadline(&self) -> Option<Turn> {
        self.catch_up_on
    }

    /// Brings that deadline forward.
    pub fn catch_up_by(&mut self, turn: Turn) {
        self.catch_up_on = self.catch_up_on.map(|on| on.min(turn));
    }

    /// `here` is the room as the events have left it.
    pub fn present(
        &mut self,
        here: Here,
        typist: Option<CharacterId>,
        events: &[Event],
        changed: &Changed,
    ) -> Told {
        let mut tell = Teller { here, typist, told: Told::default() };
        if changed.is_in_room() {
            self.looks.clear();
        }
        // A board is drawn as it now stands, so of several moves in a line only the last draws it.
        let is_board =
            |event: &Event| matches!(event, Event::Solving(Solving::BoardChanged { .. }));
        let last_board = events.iter().rposition(is_board);
        for (index, event) in events.iter().enumerate() {
            if let Event::Looked { who, at: Topic::Arrival } = *event
                && events[index..].iter().any(is_a_scene)
                && things::tip(here, who).is_some()
            {
                self.look_without_tip(&mut tell, who);
            } else if !is_board(event) || Some(index) == last_board {
                self.tell(&mut tell, event);
            }
        }
        if changed.is_in_room() {
            self.renew_tips(&mut tell, changed);
            self.looks.clear();
        }
        let is_due = self.catch_up_on.is_some_and(|turn| turn <= here.now.turn);
        if changed.is_in_room() || changed.roster || is_due {
            self.renew_panels(&mut tell, changed, is_due);
        }
        self.watches.renew(&mut tell, changed.is_in_room());
        tell.told
    }

    fn tell(&mut self, tell: &mut Teller, event: &Event) {
        match event {
            Event::Refused { who, why } => tell.one(*who, refusals::word(tell.here, *who, why)),
            Event::Looked { who, at: Topic::Arrival } if self.is_described(tell.here, *who) => {
                self.glance(tell, *who)
            }
            Event::Looked { who, at: Topic::Room | Topic::Arrival } => self.look(tell, *who),
            Event::Looked { who, at } => {
                topics::view(tell.here, *who, at).into_iter().for_each(|view| tell.one(*who, view));
            }
            Event::Company(event) => company::tell(tell, event),
            Event::Sharing(event) => sharing::tell(tell, event),
            Event::Handling(event) => handling::tell(tell, event),
            Event::Staging(event) => staging::tell(tell, event),
            Event::Solving(event) => solving::tell(tell, event),
            Event::Rolling(event) => rolling::tell(tell, event),
            Event::Danger(event) => danger::tell(tell, event),
            Event::Stealth(event) => stealth::tell(tell, event),
            Event::Trade(event) => trade::tell(tell, event),
            Event::Growth(event) => growth::tell(tell, event),
            Event::Trialling(event) => trials::tell(tell, event),
            Event::Crewing(event) => crews::tell(tell, event),
            Event::Leading(event) => leading::tell(tell, event),
        }
    }

    /// Whether a player with `brief` has had this room as it stands. From now on they have.
    fn is_described(&mut self, here: Here, who: CharacterId) -> bool {
        here.player(who).needs.brief
            && here.has_light()
            && !self
                .screens
                .entry(who)
                .or_default()
                .described
                .insert((here.id.index(), things::change(here)))
    }

    fn glance(&mut self, tell: &mut Teller, who: CharacterId) {
        self.screens.entry(who).or_default().tip = things::tip(tell.here, who);
        let room = room::view(tell.here, who, &mut Default::default());
        tell.one(who, View::Room(Box::new(RoomView { brief: true, ..room })));
    }

    /// For an arrival that sets off a scene. The tip is told afterwards, as a new one is.
    fn look_without_tip(&mut self, tell: &mut Teller, who: CharacterId) {
        let brief = self.is_described(tell.here, who);
        let room = room::view(tell.here, who, &mut Default::default());
        tell.one(who, View::Room(Box::new(RoomView { brief, tip: None, tap_tip: None, ..room })));
        self.screens.entry(who).or_default().tip = None;
    }

    /// The commonest command of all, so its reply is kept, and with it its renderings.
    fn look(&mut self, tell: &mut Teller, who: CharacterId) {
        let viewpoint = Viewpoint::of(tell.here, who);
        self.screens.entry(who).or_default().tip = viewpoint.tip;
        self.is_described(tell.here, who);
        if !self.looks.iter().any(|(kept, _)| *kept == viewpoint) {
            let view = topics::view(tell.here, who, &Topic::Room);
            self.looks.extend(view.map(|view| (viewpoint.clone(), Shown::new(view))));
        }
        if let Some((_, view)) = self.looks.iter().find(|(kept, _)| *kept == viewpoint) {
            tell.share(Audience::One(who), view.clone());
        }
    }

    /// Tells each player their tip when it has changed.
    fn renew_tips(&mut self, tell: &mut Teller, changed: &Changed) {
        let here = tell.here;
        if here.room.tips.is_empty() {
            return;
        }
        for who in viewers(here, changed.surroundings, changed).map(Player::id) {
            let tip = things::tip(here, who);
            let before = std::mem::replace(&mut self.screens.entry(who).or_default().tip, tip);
            if let Some(nth) = tip.filter(|_| tip != before) {
                let tip = &here.room.tips[nth];
                tell.one(who, Note::new(Tone::Hint, &tip.text).or_tapping(tip.tap_text.as_deref()));
            }
        }
    }

    fn renew_panels(&mut self, tell: &mut Teller, changed: &Changed, is_due: bool) {
        let here = tell.here;
        // In a crowd, each arrival would otherwise redraw every screen.
        let is_for_all = is_due || changed.surroundings || changed.board || !is_crowded(here);
        let is_owed = !is_for_all && here.players().any(|it| it.needs.panels);
        self.catch_up_on = is_owed.then(|| self.catch_up_on.unwrap_or(here.now.turn + 1));
        let was_behind = std::mem::replace(&mut self.is_behind, !is_for_all);
        let is_new_turn = std::mem::replace(&mut self.drawn_on, here.now.turn) != here.now.turn;
        let mut viewers =
            viewers(here, is_for_all, changed).filter(|viewer| viewer.needs.panels).peekable();
        let may_have_moved = changed.roster || changed.delve || changed.presence;
        let last = self.drawings.take_if(|_| may_have_moved || was_behind);
        if viewers.peek().is_none() {
            return;
        }
        let drawings = self.drawings.get_or_insert_with(|| Drawings::of(here));
        let last = last.filter(|_| !changed.is_in_room() && !was_behind);
        let far_changes = last.as_ref().map(|last| drawings.since(last, here));
        let mut redraws = Redraws::new(&mut self.copies);
        for who in viewers.map(Player::id) {
            let screen = self.screens.entry(who).or_default();
            let is_stale =
                |&name: &_| was_behind || panels::is_stale(name, who, changed, is_new_turn);
            for name in PanelName::ALL.into_iter().filter(is_stale) {
                let sent = &mut screen.panels[name as usize];
                match far_changes.as_ref().map_or(Update::Redraw, |it| it.apply(here, name, sent)) {
                    Update::Unchanged => {}
                    Update::Patched(patch) => tell.share(Audience::One(who), patch),
                    Update::Redraw => redraws.renew(tell, who, screen, name),
                }
            }
        }
    }
}

fn is_a_scene(event: &Event) -> bool {
    use Staging::{Followed, Happened, Retold};
    matches!(event, Event::Staging(Followed { .. } | Happened { .. } | Retold { .. }))
}

/// Everyone who is staying, or only those of them who changed.
fn viewers<'a>(
    here: Here<'a>,
    all: bool,
    changed: &'a Changed,
) -> impl Iterator<Item = &'a Player> {
    let some = changed.players.iter().filter(move |_| !all).map(move |&who| here.player(who));
    here.players()
        .take(if all { usize::MAX } else { 0 })
        .chain(some)
        .filter(|it| !it.is_departing())
}
