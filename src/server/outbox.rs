//! The queue from everyone else to one session. Putting something in never waits.

use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use super::link::Farewell;
use super::locked;
use super::stage::RoomHandle;
use crate::game::Shown;
use crate::game::view::View;

/// The limit applies to a session whose client is not reading. One that is only waiting for the
/// processor, as a crowd all speaks at once, may fall this many times further behind.
const LEEWAY: usize = 16;

pub const NOT_READING: &str = "Your client stopped reading, so the server has hung up.";

pub enum Event {
    Show(Arc<Shown>),
    Seat(SeatNews),
}

/// Where the session's character is, and what became of what it asked for.
pub enum SeatNews {
    /// Commands go to this room from now on.
    Seated(RoomHandle),
    /// The character has left their room; `Seated` or `Outside` follows.
    Moving,
    /// The character is in no delve, and all they did is stored.
    Outside,
    /// What was asked is over, and all its output has come.
    Done,
    /// What was asked had no effect, and is to be sent again.
    Again,
    /// The character may no longer be allowed in their delve.
    Expelled,
}

#[derive(Clone)]
pub struct Ending {
    pub farewell: Farewell,
    pub words: &'static str,
}

#[derive(Default)]
struct Inner {
    events: Vec<Event>,
    ending: Option<Ending>,
    waker: Option<Waker>,
}

pub struct Outbox {
    inner: Mutex<Inner>,
    limit: usize,
}

impl Outbox {
    pub fn new(limit: usize) -> Arc<Self> {
        Arc::new(Self { inner: Mutex::default(), limit })
    }

    /// Adds an event, and leaves waking the session to the caller.
    #[must_use]
    pub fn put(&self, event: Event) -> Option<Waker> {
        let mut inner = locked(&self.inner);
        let is_full = inner.events.len() >= self.limit.saturating_mul(LEEWAY);
        if is_full && matches!(event, Event::Show(_)) {
            inner.ending.get_or_insert(Ending { farewell: Farewell::Lost, words: NOT_READING });
        } else {
            inner.events.push(event);
        }
        inner.waker.take()
    }

    pub fn show(&self, view: impl Into<View>) {
        self.share(&Shown::new(view));
    }

    pub fn share(&self, shown: &Arc<Shown>) {
        wake(self.put(Event::Show(shown.clone())));
    }

    pub fn tell(&self, news: SeatNews) {
        wake(self.put(Event::Seat(news)));
    }

    /// Ends the session with these last words. The first reason given stands.
    pub fn end(&self, farewell: Farewell, words: &'static str) {
        let mut inner = locked(&self.inner);
        inner.ending.get_or_insert(Ending { farewell, words });
        wake(inner.waker.take());
    }

    pub fn ending(&self) -> Option<Ending> {
        locked(&self.inner).ending.clone()
    }

    /// Everything queued, and whether the session is to end.
    pub fn take(&self) -> (Vec<Event>, bool) {
        let mut inner = locked(&self.inner);
        (std::mem::take(&mut inner.events), inner.ending.is_some())
    }

    pub fn has_events(&self) -> impl Future<Output = ()> {
        self.until(|inner| !inner.events.is_empty())
    }

    pub fn has_events_or_ends(&self) -> impl Future<Output = ()> {
        self.until(|inner| !inner.events.is_empty() || inner.ending.is_some())
    }

    pub fn overflows_or_ends(&self) -> impl Future<Output = ()> {
        self.until(|inner| inner.events.len() > self.limit || inner.ending.is_some())
    }

    /// Only the session waits, and for one thing at a time.
    fn until(&self, condition: impl Fn(&Inner) -> bool) -> impl Future<Output = ()> {
        poll_fn(move |context| {
            let mut inner = locked(&self.inner);
            if condition(&inner) {
                return Poll::Ready(());
            }
            inner.waker = Some(context.waker().clone());
            Poll::Pending
        })
    }
}

fn wake(waker: Option<Waker>) {
    if let Some(waker) = waker {
        waker.wake();
    }
}
