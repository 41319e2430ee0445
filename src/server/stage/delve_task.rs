//! The task that drives one delve's coordinator.

use std::sync::Arc;

use tokio::sync::mpsc;

use super::mailboxes::{BATCH, DelveCall, DelveSender, LiveDelves, RoomSender, Survey};
use super::room_task;
use super::services::Services;
use super::shell::Shell;
use crate::rules::{Id, QuickMap};
use crate::scheduler::{Coordinator, DelveDriver, DelveSetup, Driver, RoomMail, RoomStart};
use crate::server::loaded_delve::LoadedDelve;
use crate::server::locks::locked;
use crate::server::online::OnlinePlayer;
use crate::server::time::sleep_until;
use crate::store::Write;

#[derive(Default)]
struct DelveSide {
    rooms: QuickMap<Id, RoomSender>,
    wants_read: bool,
}

struct DelveTask {
    actor: Coordinator<Arc<OnlinePlayer>>,
    shell: Shell<DelveSide>,
    live: LiveDelves,
}

pub fn spawn(
    services: &Arc<Services>,
    live: &LiveDelves,
    delve: &LoadedDelve,
    setup: DelveSetup,
    seed: u64,
) -> DelveSender {
    let (sender, mailbox) = mpsc::unbounded_channel();
    let mut shell =
        Shell::new(services.clone(), delve.clone(), sender.clone(), DelveSide::default());
    let actor = Coordinator::new(setup, seed, &mut shell);
    tokio::spawn(Box::new(DelveTask { actor, shell, live: live.clone() }).run(mailbox));
    sender
}

impl DelveTask {
    async fn run(mut self: Box<Self>, mut mailbox: mpsc::UnboundedReceiver<DelveCall>) {
        let mut batch = Vec::new();
        loop {
            if std::mem::take(&mut self.shell.own.wants_read) {
                Box::pin(self.load()).await;
            } else if self.actor.is_idle()
                && mailbox.is_empty()
                && Box::pin(self.retire(&mailbox)).await
            {
                return;
            } else {
                let Self { actor, shell, .. } = &mut *self;
                let wake = shell.services.instant(actor.wake_at(shell.now().steady));
                tokio::select! {
                    _ = mailbox.recv_many(&mut batch, BATCH) => {}
                    result = shell.next_result() => actor.written(result, shell.read_clock()),
                    () = sleep_until(wake) => {}
                }
            }
            let now = self.shell.read_clock();
            while let Some(result) = self.shell.ready_result() {
                self.actor.written(result, now);
            }
            batch.drain(..).for_each(|call| self.take(call));
            self.actor.advance(&mut self.shell);
            self.shell.wake_sessions();
        }
    }

    fn take(&mut self, call: DelveCall) {
        match call {
            DelveCall::Mail(mail) => self.actor.post(mail),
            DelveCall::Survey(reply) => {
                let present = self.actor.present().cloned().collect();
                reply.send(Survey { present, shared: self.actor.shared().clone() }).ok();
            }
        }
    }

    async fn load(&mut self) {
        let (store, LoadedDelve { id, world, .. }) =
            (&self.shell.services.store, &self.shell.delve);
        let saved = store.play().saved_delve(*id, world).await;
        match &saved {
            Ok(saved) => store.note(Write::visit(*id, saved.turn)),
            Err(error) => tracing::error!(delve = %id, %error, "a delve cannot be read"),
        }
        self.shell.read_clock();
        self.actor.loaded(saved.ok(), &mut self.shell);
    }

    /// Stores the turn, then stops unless mail has come meanwhile.
    async fn retire(&self, mailbox: &mpsc::UnboundedReceiver<DelveCall>) -> bool {
        let Shell { services, delve, .. } = &self.shell;
        let turn = self.actor.turn(self.shell.now().steady);
        services.store.commit([Write::visit(delve.id, turn)]).await.ok();
        let mut live = locked(&self.live);
        mailbox.is_empty() && live.remove(&delve.id).is_some()
    }
}

impl DelveDriver<Arc<OnlinePlayer>> for Shell<DelveSide> {
    fn start_room(&mut self, start: RoomStart) {
        let (id, room) = (start.id.clone(), room_task::spawn(self, start));
        self.own.rooms.insert(id, room);
    }

    fn post(&mut self, room: &Id, mail: RoomMail<Arc<OnlinePlayer>>) {
        let is_last = matches!(mail, RoomMail::Stop);
        if let Some(sender) = self.own.rooms.get(room) {
            sender.send(mail).ok();
        }
        if is_last {
            self.own.rooms.remove(room);
        }
    }

    fn read(&mut self) {
        self.own.wants_read = true;
    }
}
