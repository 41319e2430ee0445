//! The task that drives one room's actor.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use tokio::sync::mpsc;

use super::mailboxes::{BATCH, DelveCall, RoomSender};
use super::services::Services;
use super::shell::Shell;
use crate::game::event::{Company, Event};
use crate::game::view::Channel;
use crate::rules::Id;
use crate::rules::dice::Dice;
use crate::scheduler::{
    DelveMail, Driver, Request, RoomActor, RoomDriver, RoomMail, RoomStart, SavedRoom, Ticket,
};
use crate::server::loaded_delve::LoadedDelve;
use crate::server::online::OnlinePlayer;
use crate::server::outbox::{RoomLine, RoomNews};
use crate::server::time::sleep_until;
use crate::store::Scope;

struct LineToTask {
    room: RoomSender,
    /// Weak, since this waits in their own outbox.
    who: Weak<OnlinePlayer>,
}

impl RoomLine for LineToTask {
    fn ask(&self, request: Request) -> bool {
        let send = |who| self.room.send(RoomMail::Request(Ticket { who }, request)).is_ok();
        self.who.upgrade().is_some_and(send)
    }
}

struct RoomSide {
    id: Id,
    sender: RoomSender,
    dice: Dice,
    /// What the actor has asked to have read.
    wanted: Option<(u64, Vec<Arc<OnlinePlayer>>)>,
}

struct RoomTask {
    actor: RoomActor<Arc<OnlinePlayer>>,
    shell: Shell<RoomSide>,
}

pub fn spawn<T>(parent: &Shell<T>, start: RoomStart) -> RoomSender {
    let (sender, mailbox) = mpsc::unbounded_channel();
    let (id, dice) = (start.id.clone(), Dice::new(start.seed));
    let side = RoomSide { id, sender: sender.clone(), dice, wanted: None };
    let shell =
        Shell::new(parent.services.clone(), parent.delve.clone(), parent.coordinator.clone(), side);
    let actor = RoomActor::new(start, shell.now().steady);
    tokio::spawn(Box::new(RoomTask { actor, shell }).run(mailbox));
    sender
}

impl RoomTask {
    async fn run(
        mut self: Box<Self>,
        mut mailbox: mpsc::UnboundedReceiver<RoomMail<Arc<OnlinePlayer>>>,
    ) {
        let Self { actor, shell } = &mut *self;
        shell.services.metrics.rooms.inc();
        let mut batch = Vec::new();
        while !actor.can_stop() {
            if let Some((heard, players)) = shell.own.wanted.take() {
                let saved =
                    Box::pin(read(&shell.services, &shell.delve, &shell.own.id, heard, players))
                        .await;
                shell.read_clock();
                actor.loaded(saved, shell);
            } else {
                let wake = shell.services.instant(actor.wake_at(shell.now().steady));
                tokio::select! {
                    _ = mailbox.recv_many(&mut batch, BATCH) => {}
                    result = shell.next_result() => actor.written(result),
                    () = sleep_until(wake) => {}
                }
                shell.read_clock();
            }
            while let Some(result) = shell.ready_result() {
                actor.written(result);
            }
            batch.drain(..).for_each(|mail| actor.post(mail));
            actor.advance(shell);
            shell.wake_sessions();
        }
        mailbox.close();
        while let Some(mail) = mailbox.recv().await {
            actor.post(mail);
        }
        shell.services.metrics.rooms.dec();
        self.actor.stop(&mut self.shell);
    }
}

async fn read(
    services: &Services,
    delve: &LoadedDelve,
    room: &str,
    heard: u64,
    wanted: Vec<Arc<OnlinePlayer>>,
) -> Option<SavedRoom> {
    let saved = services.store.play().saved_room(delve.id, room, heard).await;
    let (state, facts) = saved
        .inspect_err(|error| tracing::error!(room, %error, "a room cannot be reloaded"))
        .ok()?;
    let mut players = HashMap::new();
    for who in wanted {
        match services.player(delve, &who).await {
            Ok(player) => drop(players.insert(who.id, player)),
            Err(error) => {
                tracing::error!(player = who.name, %error, "a character cannot be reloaded")
            }
        }
    }
    Some(SavedRoom { state, facts, players })
}

impl RoomDriver<Arc<OnlinePlayer>> for Shell<RoomSide> {
    fn seat(&mut self, who: &Arc<OnlinePlayer>) {
        let line = LineToTask { room: self.own.sender.clone(), who: Arc::downgrade(who) };
        who.outbox.tell(RoomNews::Entered(Box::new(line)));
    }

    fn post(&mut self, mail: DelveMail<Arc<OnlinePlayer>>) {
        self.coordinator.send(DelveCall::Mail(mail)).ok();
    }

    fn read(&mut self, heard: u64, players: Vec<Arc<OnlinePlayer>>) {
        self.own.wanted = Some((heard, players));
    }

    fn witness(&mut self, events: &[Event]) {
        for event in events {
            self.services.metrics.count(event);
            if let LoadedDelve { id, world, lookout: Some(lookout) } = &self.delve {
                lookout.witness((*id, world), &self.own.id, self.now().millis, event);
            }
            if let Event::Company(Company::Spoke(remark)) = event {
                let scope = match remark.channel {
                    Channel::Party => Scope::Delve(self.delve.id),
                    _ => Scope::Room(self.delve.id, &self.own.id),
                };
                self.services.scribe.record(scope, remark);
            }
        }
    }

    fn dice(&mut self) -> &mut Dice {
        &mut self.own.dice
    }
}
