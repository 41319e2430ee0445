//! What the coordinator sees to as turns pass: the countdown, timers, and who holds each secret.

use std::collections::BTreeMap;

use crate::content::format::{Occasion, ShownTo};
use crate::game::event::DelveEvent;
use crate::game::state::{Companion, Fact, Named, Shared, Tuning};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::{Flag, InteractionId, Sight, Trigger, World};

/// With this many minutes left, the party is warned.
const WARNINGS: [u32; 5] = [1, 5, 10, 15, 30];
/// How long a secret stays with someone who has lost the connection.
const GRACE_TURNS: Turn = 5;

/// A delve at one turn.
#[derive(Clone, Copy)]
pub struct Agenda<'a> {
    pub world: &'a World,
    pub tuning: &'a Tuning,
    pub shared: &'a Shared,
    pub turn: Turn,
}

/// Something to be done on a turn, which may have come.
pub struct Appointment {
    pub turn: Turn,
    pub fact: Option<Fact>,
    pub event: Option<DelveEvent>,
}

/// Since when each holder of a secret has not been online.
pub type Absences = BTreeMap<CharacterId, Turn>;

impl Agenda<'_> {
    /// The soonest. `warned` is the minutes left at the last warning.
    pub fn next(self, warned: Option<u32>, absences: &mut Absences) -> Option<Appointment> {
        let interactions = &self.world.interactions;
        let timers = interactions.unattended.iter().filter_map(|&id| self.timer(id));
        absences.retain(|&who, _| !self.shared.companion(who).is_some_and(|it| it.online));
        let secrets = interactions.secrets.iter().filter_map(|&id| self.secret(id, absences));
        timers.chain(secrets).chain(self.clock(warned)).min_by_key(|it| it.turn.max(self.turn))
    }

    fn now(self, fact: Fact, event: Option<DelveEvent>) -> Appointment {
        Appointment { turn: self.turn, fact: Some(fact), event }
    }

    fn clock(self, warned: Option<u32>) -> Option<Appointment> {
        let (ledger, limit) = (&self.shared.ledger, self.world.dungeon.header.time_limit_minutes);
        let limit = limit.filter(|_| ledger.rulings.clock.is_none());
        let Some(began) = ledger.clock_began(self.world) else {
            let starts = ledger.allows(self.world, Trigger::StartTimer(None));
            let event = limit.map(|_| DelveEvent::ClockStarted);
            return starts.then(|| self.now(Fact::TimerStarted { interaction: None }, event));
        };
        let limit =
            limit.filter(|_| !ledger.happenings.is_overtime && !self.shared.is_finished())?;
        let when = |left: u32| began + self.tuning.turns_in((limit - left) * 60);
        let mut warnings =
            WARNINGS.into_iter().filter(|&left| left < warned.unwrap_or(limit).min(limit));
        // Of several that are overdue, only the last is true.
        let warning =
            warnings.clone().find(|&left| when(left) <= self.turn).or(warnings.next_back());
        Some(match warning.filter(|_| self.turn < when(0)) {
            Some(minutes) => Appointment {
                turn: when(minutes),
                fact: None,
                event: Some(DelveEvent::TimeLeft { minutes }),
            },
            None => Appointment {
                turn: when(0),
                ..self.now(Fact::TimeRanOut, Some(DelveEvent::TimeRanOut))
            },
        })
    }

    fn timer(self, id: InteractionId) -> Option<Appointment> {
        let (world, ledger, name) = (self.world, &self.shared.ledger, self.world.written(id));
        let has_lapsed = || !world.shows(Sight::Interaction(id), &|it| ledger.is_set(world, it));
        if ledger.happenings.told.contains_key(name) || has_lapsed() {
            return None;
        }
        let happen = || {
            let by = ledger.happenings.causes.get(name).map(|(_, by)| by.clone());
            self.now(Fact::Did { interaction: name.clone(), by }, Some(DelveEvent::Happened(id)))
        };
        let Occasion::Timer(seconds) = world[id].on.occasion() else {
            return ledger.is_set(world, Flag::Done(id)).then(happen);
        };
        let start = Trigger::StartTimer(Some(id));
        let began = match (world.rule(start), ledger.happenings.timers.get(name)) {
            _ if self.shared.is_finished() => return None,
            (None, _) => ledger.clock_began(world)?,
            (Some(_), Some(&began)) => began,
            (Some(_), None) => {
                let fact = Fact::TimerStarted { interaction: Some(name.clone()) };
                return ledger.allows(world, start).then(|| self.now(fact, None));
            }
        };
        let turn = began + self.tuning.turns_in(seconds);
        // With nobody to hear it, as on opening, it waits.
        let is_heard = self.shared.online().next().is_some();
        (is_heard && ledger.allows(world, Trigger::Interact(id)))
            .then(|| Appointment { turn, ..happen() })
    }

    fn secret(self, id: InteractionId, absences: &mut Absences) -> Option<Appointment> {
        let (shared, name) = (self.shared, self.world.written(id));
        let (ledger, happenings) = (&shared.ledger, &shared.ledger.happenings);
        let doer = happenings.told.get(name)?.1.as_ref().map(|doer| doer.id);
        let can_tell = |it: &Companion| !it.away && !ledger.is_muted(it.id);
        let from = happenings.secrets.get(name);
        let turn = match from.map(|holder| (holder.id, shared.companion(holder.id))) {
            Some((_, Some(holder))) if holder.online && can_tell(holder) => return None,
            Some((_, Some(holder))) if holder.online => self.turn,
            Some((holder, _)) => *absences.entry(holder).or_insert(self.turn + GRACE_TURNS),
            None => self.turn,
        };
        let is_for_doer = self.world[id].shown_to == ShownTo::Doer;
        let burden = |who| happenings.secrets.values().filter(|holder| holder.id == who).count();
        let fitness = |it: &&Companion| {
            (from.is_none() && (doer == Some(it.id)) != is_for_doer, burden(it.id))
        };
        let is_willing = |it: &&Companion| can_tell(it) || from.is_none() && doer == Some(it.id);
        let to = shared.online().filter(is_willing).min_by_key(fitness)?;
        let to = Named { id: to.id, name: to.name.clone() };
        let event = DelveEvent::Entrusted { id, to: to.clone(), from: from.cloned() };
        Some(Appointment {
            turn,
            ..self.now(Fact::Entrusted { interaction: name.clone(), to }, Some(event))
        })
    }
}
