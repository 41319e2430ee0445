//! One room at work. An input is parsed, acted on in a transaction, and presented.

use std::sync::Arc;
use std::time::Duration;

use super::act::{self, Committed, Transaction};
use super::event::{Event, Refusal, Sharing};
use super::exchange::{Departure, Outcome, RoomInput, RoomReport};
use super::parse::{self, Parsed};
use super::present::{Presenter, Told};
use super::query::Here;
use super::state::{LiveRoom, Now, Onward, RoomState, Shared, Tuning, Visit};
use super::view::Relay;
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::rules::dice::Dice;
use crate::world::{RoomId, TypedId, World};

const CATCH_UP_IN_A_PAUSE: Duration = Duration::from_secs(3);

pub struct Room {
    world: Arc<World>,
    tuning: Arc<Tuning>,
    pub(super) live: LiveRoom,
    presenter: Presenter,
}

impl Room {
    pub fn new(
        world: Arc<World>,
        tuning: Arc<Tuning>,
        id: &str,
        mut state: RoomState,
        shared: Shared,
    ) -> Self {
        // A delve keeps its dungeon, so only a damaged row can name a room that is not in it.
        let id = world.find(id).unwrap_or(RoomId::at(0));
        if !std::mem::replace(&mut state.stocked, true) {
            world[id].items.iter().for_each(|stack| state.floor.add(&stack.id, stack.amount()));
        }
        let (players, unheard, persisting) = Default::default();
        // Timers may have run out while it was empty.
        let live = LiveRoom {
            id,
            state,
            players,
            shared,
            unheard,
            turn: 0,
            deadline: Some(0),
            persisting,
        };
        Self { world, tuning, live, presenter: Presenter::default() }
    }

    /// Input about someone who is not here does nothing.
    pub fn handle(&mut self, input: RoomInput, now: Now, dice: &mut Dice) -> Outcome {
        let typist = match &input {
            RoomInput::Arrive { player, .. } => Some(player.id()),
            RoomInput::Command { who, .. } => Some(*who),
            RoomInput::Tick => self.next_roll(now).filter(|it| it.0.is_zero()).map(|it| it.1),
            _ => None,
        };
        if matches!(input, RoomInput::Tick) && self.is_behind_in_a_pause(now) {
            self.presenter.catch_up_by(now.turn);
        }
        let (Committed { rows, events, changed, facts, presences }, rest_of_line) =
            self.decide(input, typist, now, dice);
        let here = Here::new(&self.world, &self.tuning, &self.live, now);
        let Told { messages, relays } = self.presenter.present(here, typist, &events, &changed);
        let relays = relays.into_iter().map(|relay| match relay {
            Relay::Message(message) => RoomReport::Relay(message),
            Relay::Nearby { rooms, view } => RoomReport::Nearby { rooms, view },
        });
        let facts = facts.into_iter().map(RoomReport::Fact);
        let reports =
            facts.chain(relays).chain(presences.into_iter().map(RoomReport::Presence)).collect();
        let mut outcome = Outcome {
            changes: rows,
            events,
            messages,
            reports,
            departures: Vec::new(),
            rest_of_line,
        };
        changed.players.iter().rev().for_each(|&who| self.hand_over(who, &mut outcome));
        put_leaders_first(&mut outcome);
        outcome
    }

    fn decide(
        &mut self,
        input: RoomInput,
        typist: Option<CharacterId>,
        now: Now,
        dice: &mut Dice,
    ) -> (Committed, Option<Box<str>>) {
        let mut tx = Transaction::begin(&self.world, &self.tuning, &mut self.live, now, dice);
        act::catch_up(&mut tx);
        match input {
            RoomInput::Arrive { mut player, how } => {
                self.presenter
                    .admit(player.id(), player.screen.take().map(|it| *it).unwrap_or_default());
                act::arrive(&mut tx, player, how);
            }
            RoomInput::Command { who, line } => {
                obey(&mut tx, who, |here| parse::line(here, who, &line))
            }
            RoomInput::Order { who, order } => {
                obey(&mut tx, who, |here| Some(parse::order(here, who, order)))
            }
            RoomInput::Needs { who, needs } if tx.here().find_player(who).is_some() => {
                let was = tx.player(who).needs;
                // Stepping away, or back, tells nothing of their client.
                if was.away == needs.away {
                    self.presenter.forget_panels(who);
                }
                act::set_needs(&mut tx, who, needs);
            }
            RoomInput::Leave { who, why } if tx.here().find_player(who).is_some() => {
                act::leave(&mut tx, who, why)
            }
            RoomInput::Sync(shared) => act::sync(&mut tx, shared),
            RoomInput::Tick => typist.into_iter().for_each(|who| act::roll_on(&mut tx, who)),
            RoomInput::Needs { .. } | RoomInput::Leave { .. } => {}
        }
        let rest_of_line = typist.and_then(|who| act::rest_of_line(&mut tx, who));
        (act::finish(tx, typist), rest_of_line)
    }

    /// Lets a player go, if they are on their way.
    fn hand_over(&mut self, who: CharacterId, outcome: &mut Outcome) {
        let Some(onward) = self.live.players[&who].visit.onward.take() else { return };
        let Some(mut player) = self.live.players.shift_remove(&who) else { return };
        player.away_since = None;
        player.attention = std::mem::take(&mut player.attention).carried_on();
        (player.visit, player.screen) =
            (Visit::default(), Some(self.presenter.release(who).into()));
        let onward = match onward {
            Onward::ToRoom(how) => Some(how),
            Onward::OutOfDelve(why) => {
                outcome.reports.push(RoomReport::Left { who, why });
                None
            }
        };
        outcome.departures.push(Departure { player, onward });
    }

    /// The turn on which it wants a tick.
    pub fn deadline(&self) -> Option<Turn> {
        let soonest = self.live.deadline.into_iter().chain(self.presenter.deadline()).min();
        soonest.filter(|_| !self.is_empty())
    }

    /// How soon it wants a tick whatever the turn: for a roll that is waiting, or a crowd's panels.
    pub fn alarm(&self, now: Now) -> Option<Duration> {
        let for_panels = self.is_behind_in_a_pause(now).then_some(CATCH_UP_IN_A_PAUSE);
        self.next_roll(now).map(|(wait, _)| wait).into_iter().chain(for_panels).min()
    }

    /// The turn on which its panels would catch up is not coming.
    fn is_behind_in_a_pause(&self, now: Now) -> bool {
        self.presenter.deadline().is_some()
            && !self.is_empty()
            && Here::new(&self.world, &self.tuning, &self.live, now).ledger().is_paused()
    }

    fn next_roll(&self, now: Now) -> Option<(Duration, CharacterId)> {
        act::next_roll(Here::new(&self.world, &self.tuning, &self.live, now))
    }

    pub fn is_empty(&self) -> bool {
        self.live.players.is_empty()
    }
}

/// Otherwise a follower could get there first, and be told that their leader arrives.
fn put_leaders_first(Outcome { departures, events, .. }: &mut Outcome) {
    departures.sort_by_cached_key(|it| {
        let id = it.player.id();
        events.iter().position(
            |it| matches!(it, Event::Sharing(Sharing::Followed { who, .. }) if *who == id),
        )
    });
}

fn obey(tx: &mut Transaction, who: CharacterId, parse: impl FnOnce(Here) -> Option<Parsed>) {
    let parsed = match tx.here().find_player(who) {
        Some(player) if player.is_departing() => {
            Some(Parsed { attention: player.attention.clone(), intent: Err(Refusal::BorneAway) })
        }
        Some(_) => parse(tx.here()),
        None => None,
    };
    parsed.into_iter().for_each(|parsed| act::obey(tx, who, parsed));
}
