//! The coordinator at work: it hears every room, and tells the whole delve of what no single room
//! can know.

use std::sync::Arc;

use super::act::{Decided, DelveState, LiveDelve};
use super::exchange::{DelveInput, DelveOutcome, RoomReport};
use super::present;
use super::state::{Now, Replay, Shared, Tuning};
use super::view::{Audience, Message};
use crate::rules::Turn;
use crate::world::World;

pub struct Delve {
    world: Arc<World>,
    tuning: Arc<Tuning>,
    live: LiveDelve,
}

impl Delve {
    pub fn new(world: Arc<World>, tuning: Arc<Tuning>, state: DelveState, replay: Replay) -> Self {
        Self { world, tuning, live: LiveDelve::new(state, replay) }
    }

    pub fn shared(&self) -> &Shared {
        self.live.shared()
    }

    /// The turn on which it wants a tick.
    pub fn deadline(&self) -> Option<Turn> {
        self.live.deadline()
    }

    pub fn handle(&mut self, input: DelveInput, now: Now) -> DelveOutcome {
        let mut messages = Vec::new();
        self.live.begin(now);
        match input {
            DelveInput::Report(reports) => {
                for report in reports {
                    messages.extend(self.take(report));
                    self.tell_events(&mut messages);
                }
            }
            DelveInput::Rulings(rulings) => self.live.obey(&self.world, &rulings),
            DelveInput::Tick => self.live.complete_all(&self.world),
        }
        let Decided { rows, is_news } = self.live.finish(&self.world, &self.tuning);
        self.tell_events(&mut messages);
        DelveOutcome { changes: rows, shared: is_news.then(|| self.shared().clone()), messages }
    }

    /// Returns what a room asked to have passed on.
    fn take(&mut self, report: RoomReport) -> Option<Message> {
        match report {
            RoomReport::Fact(entry) => self.live.hear(&self.world, &entry),
            RoomReport::Presence(companion) => self.live.enlist(companion.id, Some(companion)),
            RoomReport::Left { who, why } => self.live.leave(who, why),
            RoomReport::Relay(message) => return Some(message),
            RoomReport::Nearby { rooms, view } => {
                let near =
                    self.shared().online().filter(|companion| rooms.contains(&companion.room));
                let near: Vec<_> = near.map(|companion| companion.id).collect();
                return (!near.is_empty()).then_some(Message { to: Audience::These(near), view });
            }
        }
        None
    }

    fn tell_events(&mut self, messages: &mut Vec<Message>) {
        for event in self.live.take_events() {
            messages.extend(present::delve_event(&self.world, &self.tuning, self.shared(), &event));
        }
    }
}
