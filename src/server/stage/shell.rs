//! What both kinds of task do for their actor: the clock, writes and their results, and sessions.

use std::collections::VecDeque;
use std::sync::Arc;
use std::task::Waker;

use super::mailboxes::DelveSender;
use super::services::Services;
use crate::game::{Change, Shown};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::scheduler::{ClockTime, Driver, GameFault, Notice, Participant, SteadyTime};
use crate::server::loaded_delve::LoadedDelve;
use crate::server::online::OnlinePlayer;
use crate::server::outbox::{Delivery, RoomNews};
use crate::store::{Error, Lane, Receipt, Write};

/// `T` is what only one kind of task needs.
pub struct Shell<T> {
    pub services: Arc<Services>,
    pub delve: LoadedDelve,
    pub coordinator: DelveSender,
    pub own: T,
    now: ClockTime,
    lane: Lane,
    receipts: VecDeque<Receipt>,
    /// Sessions are woken once for a whole batch, so that each makes one write to its socket.
    wakers: Vec<Waker>,
}

impl<T> Shell<T> {
    pub fn new(
        services: Arc<Services>,
        delve: LoadedDelve,
        coordinator: DelveSender,
        own: T,
    ) -> Self {
        let (lane, receipts, wakers) = Default::default();
        Self { now: services.now(), services, delve, coordinator, own, lane, receipts, wakers }
    }

    /// Call it after every wait.
    pub fn read_clock(&mut self) -> SteadyTime {
        self.now = self.services.now();
        self.now.steady
    }

    /// Call it before every wait.
    pub fn wake_sessions(&mut self) {
        self.wakers.drain(..).for_each(Waker::wake);
    }

    /// Waits for the result of the oldest write. It is safe to cancel.
    pub async fn next_result(&mut self) -> Result<(), String> {
        let Some(receipt) = self.receipts.front_mut() else { return std::future::pending().await };
        let result = receipt.await;
        self.retire_receipt(result)
    }

    pub fn ready_result(&mut self) -> Option<Result<(), String>> {
        let result = self.receipts.front_mut()?.check()?;
        Some(self.retire_receipt(result))
    }

    fn retire_receipt(&mut self, result: Result<(), Error>) -> Result<(), String> {
        self.receipts.pop_front();
        // The old lane fails all that was built on this write. The actor now starts afresh.
        result.inspect_err(|_| self.lane = Lane::default()).map_err(|error| error.to_string())
    }
}

impl Participant for Arc<OnlinePlayer> {
    fn id(&self) -> CharacterId {
        self.id
    }
}

impl<T> Driver<Arc<OnlinePlayer>> for Shell<T> {
    fn now(&self) -> ClockTime {
        self.now
    }

    fn show(&mut self, to: &Arc<OnlinePlayer>, view: &Arc<Shown>) {
        self.wakers.extend(to.outbox.put(Delivery::Show(view.clone())));
    }

    fn notify(&mut self, to: &Arc<OnlinePlayer>, notice: Notice) {
        to.outbox.tell(match notice {
            Notice::Moving => RoomNews::Moving,
            Notice::Outside => RoomNews::Outside,
            Notice::Then(line) => RoomNews::Then(line),
            Notice::Done => RoomNews::Done,
            Notice::Again => RoomNews::Again,
        });
    }

    fn write(&mut self, turn: Turn, changes: Vec<Change>) {
        let LoadedDelve { id, world, .. } = &self.delve;
        let writes = changes
            .into_iter()
            .map(|change| Write::change(*id, &world.dungeon.header.id, turn, change));
        self.receipts.push_back(self.services.store.submit(&self.lane, writes.collect()));
    }

    fn can_save(&self) -> bool {
        self.services.store.health().is_ok()
    }

    fn log(&mut self, fault: GameFault) {
        let delve = self.delve.id;
        match fault {
            GameFault::Panic(_) => {
                self.services.metrics.panics.inc();
                tracing::error!(%delve, "the game panicked; going back to what is stored");
            }
            GameFault::DamagedRoom(room, error) => {
                tracing::error!(%delve, room, %error, "a stored room cannot be read");
            }
        }
    }
}
