//! Entering and leaving delves.

use std::time::{Duration, Instant};

use super::{Refusal, Reply, Session};
use crate::game::view::{Note, Tone};
use crate::game::{Arrival, Leaving};
use crate::rules::character::CharacterId;
use crate::server::Hub;
use crate::server::stage::{Place, Request, Traveller};
use crate::store::{DelveId, DelveRecord, Write};

const FIRST_RETRY: Duration = Duration::from_millis(500);

/// Where a newcomer goes, with the writes that are still needed to make it.
pub async fn home(hub: &Hub, who: CharacterId) -> Reply<(DelveId, Vec<Write>)> {
    let (library, store) = (&hub.library, hub.store());
    if hub.options.game.private_delves {
        return Ok(library.begin(&library.edition(&library.home, store).await?, Some(who)).await);
    }
    Ok((library.shared(&library.home, false, store).await?, Vec::new()))
}

impl Session {
    /// Whether something has to be seen to before the next command.
    pub(super) fn is_unsettled(&self) -> bool {
        self.terminal.changed || self.terminal.seat.expelled || self.is_due_to_enter()
    }

    fn is_due_to_enter(&self) -> bool {
        !self.terminal.seat.in_delve() && self.retry.is_none_or(|(time, _)| time <= Instant::now())
    }

    pub(super) async fn settle_in(&mut self) {
        if std::mem::take(&mut self.terminal.changed) {
            self.update_needs();
        } else if std::mem::take(&mut self.terminal.seat.expelled) {
            if matches!(self.permitted(self.who.delve).await, Ok(None)) {
                self.leave(Leaving::Quit).await;
            }
        } else if self.retry.is_some() && self.hub.store().health().is_err() {
            self.retry = Some((Instant::now() + FIRST_RETRY, 0));
        } else {
            self.take_seat().await;
        }
    }

    /// Enters their delve, or says why not and sets a time to try again.
    async fn take_seat(&mut self) {
        let Err(refusal) = self.enter().await else { return self.retry = None };
        if self.retry.is_none() {
            self.terminal.refuse(refusal);
        }
        let failures = self.retry.map_or(0, |(_, failures)| (failures + 1).min(7));
        self.retry = Some((Instant::now() + FIRST_RETRY * (1 << failures), failures));
    }

    async fn enter(&mut self) -> Reply {
        let (hub, me) = (self.hub.clone(), self.who.me.clone());
        let record = match self.permitted(self.who.delve).await? {
            Some(record) => record,
            None => self.move_home().await?,
        };
        let dungeon = hub.library.dungeon(record.content, hub.store()).await?;
        let place = Place { id: record.id, dungeon };
        let player = hub.stage.player(&place, &me).await?;
        let how = std::mem::replace(&mut self.who.arrival, Arrival::Joined);
        let ticket = Some(self.terminal.seat.enter(&me));
        hub.stage.enter(&place, Traveller { who: me.clone(), player, how, ticket });
        me.status().place = Some(place);
        self.terminal.settle().await;
        if !self.terminal.seat.in_delve() {
            return Err(self.shut_out());
        }
        Ok(())
    }

    /// For someone whose delve has expired, or has put them out.
    async fn move_home(&mut self) -> Reply<DelveRecord> {
        let (delve, writes) = home(&self.hub, self.who.me.id).await?;
        self.set_course(delve, writes).await?;
        if self.who.previous_delve.is_some() {
            self.say("Your last delve is no longer open to you, so here is another.")?;
        }
        self.record().await
    }

    pub(super) fn shut_out(&self) -> Refusal {
        let cause = self.hub.store().health().err();
        let cause = cause.map_or("of a fault that has been logged".into(), |it| it.to_string());
        let words = format!("You cannot be in your delve just now, because {cause}.");
        let advice = "Nothing is lost, and you will be taken in as soon as it can be done.";
        Note::refusal(words).line(Tone::Plain, advice).into()
    }

    /// A delve, if it still exists and has not put this character out.
    pub async fn permitted(&mut self, delve: Option<DelveId>) -> Reply<Option<DelveRecord>> {
        let (store, me) = (self.hub.store(), &self.who.me);
        let Some(delve) = delve else { return Ok(None) };
        let Some(record) = store.delve(delve).await? else { return Ok(None) };
        let can_bar = record.leader.is_some_and(|leader| leader != me.id) && !me.is_host();
        Ok((!(can_bar && store.is_barred(delve, me.id).await?)).then_some(record))
    }

    /// The delve that they are in, as it is stored now.
    pub async fn record(&mut self) -> Reply<DelveRecord> {
        self.permitted(self.who.delve).await?.ok_or_else(|| "You are in no delve.".into())
    }

    async fn set_course(&mut self, delve: DelveId, mut writes: Vec<Write>) -> Reply {
        writes.push(Write::whereabouts(self.who.me.id, delve));
        self.hub.store().commit(writes).await?;
        self.who.previous_delve = self.who.delve.replace(delve);
        Ok(())
    }

    /// Commits `writes` together with the move, then goes.
    pub async fn travel(&mut self, delve: DelveId, writes: Vec<Write>) -> Reply {
        if self.who.delve == Some(delve) {
            return Err("You are already in that delve.".into());
        }
        self.set_course(delve, writes).await?;
        self.leave(Leaving::Quit).await;
        self.retry = None;
        self.take_seat().await;
        Ok(())
    }

    /// Returns once the character is in no room and all they did is stored.
    pub async fn leave(&mut self, why: Leaving) {
        self.terminal.settle().await;
        if self.terminal.seat.in_delve() {
            self.terminal.seat.ask(&self.who.me, Request::Leave(why));
            self.terminal.settle().await;
        }
        self.who.me.status().place = None;
    }
}
