//! The queue from everyone else to one session. Putting something in never waits.

use std::future::poll_fn;
use std::sync::{Arc, Mutex};
use std::task::{Poll, Waker};

use super::locks::locked;
use super::options::Limits;
use super::parting::Parting;
use crate::game::view::{Chat, Panel, View};
use crate::game::{Leaving, Shown};
use crate::scheduler::Request;
use crate::store::DelveId;

/// The limits apply to a session whose client is not reading. One that is only waiting for the
/// processor, as a crowd all speaks at once, may fall this many times further behind.
const LEEWAY: usize = 16;
/// From this weight on, panels that have been superseded are taken out. A client that keeps up
/// gets every one, and its queue is never searched.
const BEHIND_BYTES: usize = 128 * 1024;
const USUAL_AT_MOST: usize = 32;

pub enum Delivery {
    Show(Arc<Shown>),
    News(RoomNews),
}

/// One session's way to its room.
pub trait RoomLine: Send + Sync {
    /// False if the room has stopped. Otherwise `Done` or `Again` follows.
    fn ask(&self, request: Request) -> bool;
}

/// Where the session's character is, and what became of what it asked for.
pub enum RoomNews {
    /// Commands go to this room from now on.
    Entered(Box<dyn RoomLine>),
    /// The character has left their room; `Entered` or `Outside` follows.
    Moving,
    /// The character is in no delve, and all they did is stored.
    Outside,
    /// To be run next, as if it had been typed.
    Then(Box<str>),
    /// What was asked is over, and all its output has come.
    Done,
    /// What was asked had no effect, and is to be sent again.
    Again,
    /// The character must leave this delve, whatever their session is doing.
    Expelled(DelveId, Leaving),
}

#[derive(Default)]
struct Inner {
    events: Vec<Delivery>,
    /// How many were last taken, and so are made room for.
    usual: usize,
    /// The weight of the views among them.
    bytes: usize,
    parting: Option<Parting>,
    /// The session has to read on, and may not wait for its client.
    is_urgent: bool,
    waker: Option<Waker>,
}

impl Inner {
    fn drop_superseded(&mut self, by: &Panel) {
        self.events.retain(|event| match event {
            Delivery::Show(earlier) if by.supersedes(&earlier.view) => {
                self.bytes -= earlier.weight;
                false
            }
            _ => true,
        });
    }
}

pub struct Outbox {
    inner: Mutex<Inner>,
    most_events: usize,
    most_bytes: usize,
}

impl Outbox {
    pub fn new(limits: &Limits) -> Arc<Self> {
        let (most_events, most_bytes) = (limits.queued_messages, limits.queued_bytes);
        Arc::new(Self { inner: Mutex::default(), most_events, most_bytes })
    }

    /// Adds an event, and leaves waking the session to the caller.
    #[must_use]
    pub fn put(&self, event: Delivery) -> Option<Waker> {
        let mut inner = locked(&self.inner);
        if let Delivery::Show(shown) = &event {
            if let View::Panel { panel } = &shown.view
                && (inner.bytes + shown.weight > BEHIND_BYTES.min(self.most_bytes)
                    || inner.events.len() >= self.most_events)
            {
                inner.drop_superseded(panel);
            }
            if self.exceeds(&inner, LEEWAY) {
                inner.parting.get_or_insert(Parting::NotReading);
                return inner.waker.take();
            }
            inner.bytes += shown.weight;
        }
        let room = if inner.events.is_empty() { inner.usual.min(USUAL_AT_MOST) } else { 0 };
        inner.events.reserve(room);
        inner.events.push(event);
        inner.waker.take()
    }

    /// Whether more waits than so many times either limit.
    fn exceeds(&self, inner: &Inner, times: usize) -> bool {
        inner.events.len() > self.most_events.saturating_mul(times)
            || inner.bytes > self.most_bytes.saturating_mul(times)
    }

    pub fn show(&self, view: impl Into<View>) {
        self.share(&Shown::new(view));
    }

    pub fn share(&self, shown: &Arc<Shown>) {
        wake(self.put(Delivery::Show(shown.clone())));
    }

    pub fn tell(&self, news: RoomNews) {
        wake(self.put(Delivery::News(news)));
    }

    /// Ends the session for this cause. The first given stands.
    pub fn end(&self, parting: Parting) {
        let mut inner = locked(&self.inner);
        inner.parting.get_or_insert(parting);
        wake(inner.waker.take());
    }

    pub fn set_urgent(&self, is_urgent: bool) {
        locked(&self.inner).is_urgent = is_urgent;
    }

    pub fn parting(&self) -> Option<Parting> {
        locked(&self.inner).parting
    }

    /// Everything queued, and whether the session is to end.
    pub fn take(&self) -> (Vec<Delivery>, bool) {
        let mut inner = locked(&self.inner);
        inner.bytes = 0;
        if !inner.events.is_empty() {
            inner.usual = inner.events.len();
        }
        (std::mem::take(&mut inner.events), inner.parting.is_some())
    }

    /// Whether this very remark is waiting to be shown.
    pub fn holds(&self, chat: &Chat) -> bool {
        locked(&self.inner).events.iter().any(|event| match event {
            Delivery::Show(shown) => {
                matches!(&shown.view, View::Chat(it) if it.is_the_same_remark(chat))
            }
            Delivery::News(_) => false,
        })
    }

    /// Resolves once a room has taken the character in, or has failed to.
    pub fn has_arrival(&self) -> impl Future<Output = ()> {
        let is_arrival = |event: &Delivery| {
            matches!(event, Delivery::News(RoomNews::Entered(_) | RoomNews::Outside))
        };
        self.until(move |inner| inner.events.iter().any(is_arrival))
    }

    pub fn has_events(&self) -> impl Future<Output = ()> {
        self.until(|inner| !inner.events.is_empty())
    }

    pub fn has_events_or_ends(&self) -> impl Future<Output = ()> {
        self.until(|inner| !inner.events.is_empty() || inner.parting.is_some())
    }

    pub fn overflows_or_ends(&self) -> impl Future<Output = ()> {
        self.until(|inner| self.exceeds(inner, 1) || inner.parting.is_some())
    }

    pub fn is_urgent(&self) -> impl Future<Output = ()> {
        self.until(|inner| inner.is_urgent)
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

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;
    use crate::game::view::{MapView, Note};

    fn panel(panel: Panel) -> View {
        View::Panel { panel: Arc::new(panel) }
    }

    fn map(dungeon: String) -> View {
        panel(Panel::Map(MapView { dungeon, rooms: Vec::new(), patrols: Vec::new(), plain: false }))
    }

    fn views(outbox: &Outbox) -> Vec<View> {
        let view =
            |event| if let Delivery::Show(it) = event { Some(it.view.clone()) } else { None };
        outbox.take().0.into_iter().filter_map(view).collect()
    }

    #[test]
    fn a_client_that_is_behind_gets_all_the_text_and_the_last_of_each_panel() {
        let outbox = Outbox::new(&Limits::default());
        let large = |step: u32| map(format!("{step:50000}"));
        let (party, note) = (panel(Panel::Party(Vec::new())), View::from(Note::plain("A bell.")));
        outbox.show(party.clone());
        outbox.show(large(0));
        outbox.show(note.clone());
        (1..=1000).for_each(|step| outbox.show(large(step)));
        assert!(outbox.overflows_or_ends().now_or_never().is_none());
        assert!(views(&outbox) == [party, note, large(1000)]);
    }

    #[test]
    fn a_client_that_keeps_up_gets_every_panel() {
        let outbox = Outbox::new(&Limits::default());
        let both = [map("one".into()), map("two".into())];
        for _ in 0..10_000 {
            both.iter().for_each(|view| outbox.show(view.clone()));
            assert_eq!(views(&outbox), both);
        }
    }

    #[test]
    fn a_few_long_messages_overflow_and_the_queue_ends_even_if_nobody_looks() {
        let (limits, text) = (Limits::default(), "x".repeat(2000));
        let outbox = Outbox::new(&limits);
        let show = |count| (0..count).for_each(|_| outbox.show(Note::plain(&text)));
        show(50);
        assert!(outbox.overflows_or_ends().now_or_never().is_none());
        show(50);
        assert!(outbox.overflows_or_ends().now_or_never().is_some() && outbox.parting().is_none());
        show(10_000);
        assert_eq!(outbox.parting(), Some(Parting::NotReading));
        assert!(views(&outbox).len() * text.len() < LEEWAY * limits.queued_bytes);
    }
}
