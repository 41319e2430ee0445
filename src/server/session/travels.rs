//! Which delve a player is in, and entering and leaving them.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::dialogue::Dialogue;
use super::hearing::{Hearing, Whereabouts};
use crate::game::view::{Lasting, Note, Tone};
use crate::game::{Arrival, Leaving};
use crate::rules::character::CharacterId;
use crate::rules::spelling::squash;
use crate::scheduler::{Request, Traveller};
use crate::server::denial::{Denial, SessionResult};
use crate::server::guesses::Guesser;
use crate::server::hub::Hub;
use crate::server::library::Priority;
use crate::server::link::Signal;
use crate::server::loaded_delve::LoadedDelve;
use crate::server::online::OnlinePlayer;
use crate::server::refereeing;
use crate::server::throttle::Rate;
use crate::server::time::unix_millis;
use crate::store::{Account, DelveId, DelveRecord, Write};

pub const TUTORIAL: &str = "tutorial";
const FIRST_RETRY: Duration = Duration::from_millis(500);
/// Someone who enters delves faster than this has them parsed at a low priority.
const ORDINARY_ENTRIES: Rate = Rate::every(Duration::from_secs(10), 3);

/// Where a newcomer goes, with the writes that are still needed to make it.
pub async fn home(hub: &Hub, who: CharacterId) -> SessionResult<(DelveId, Vec<Write>)> {
    let (library, store) = (&hub.library, hub.store());
    if hub.options.game.private_delves {
        return Ok(library.begin(&library.edition(&library.home, store).await?, Some(who)));
    }
    Ok((library.shared(&library.home, false, store).await?, Vec::new()))
}

/// The delve that a code, or a whole link, is an invitation to.
pub async fn invited_to(hub: &Hub, address: IpAddr, typed: &str) -> SessionResult<DelveId> {
    if let Some((live, _)) = hub.contests.named(typed) {
        hub.guesses.judge(&[Guesser::Address(address)], true)?;
        return Ok(live.state().setup.lobby);
    }
    let code = squash(typed.rsplit('=').next().unwrap_or_default()).to_uppercase();
    let record = hub.store().delves().delve_by_code(&code).await?;
    hub.guesses.judge(&[Guesser::Address(address)], record.is_some())?;
    Ok(record.ok_or("No delve has that code. It may have been cancelled: ask for a new one.")?.id)
}

pub struct Travels {
    hub: Arc<Hub>,
    me: Arc<OnlinePlayer>,
    /// The delve they are in, or are to enter.
    pub delve: Option<DelveId>,
    pub previous_delve: Option<DelveId>,
    pub hearing: Hearing,
    /// How their next entry looks to the others.
    arrival: Arrival,
    /// When their entries into delves so far will have been paid for.
    entries_paid_by: Instant,
    /// While they cannot enter: when to try next, and how often it has failed.
    retry: Option<(Instant, u32)>,
}

impl Travels {
    pub fn new(
        hub: Arc<Hub>,
        me: Arc<OnlinePlayer>,
        account: &Account,
        arrival: Arrival,
        hearing: Hearing,
    ) -> Self {
        let (delve, previous_delve) = (account.delve, account.previous_delve);
        Self {
            hub,
            me,
            delve,
            previous_delve,
            hearing,
            arrival,
            entries_paid_by: Instant::now(),
            retry: None,
        }
    }

    pub fn retry_at(&self) -> Option<Instant> {
        self.retry.map(|(time, _)| time)
    }

    pub fn is_due_to_enter(&self, dialogue: &Dialogue) -> bool {
        !dialogue.room.in_delve() && self.retry_at().is_none_or(|time| time <= Instant::now())
    }

    /// After a failure, it waits until the store works again.
    pub async fn carry_on(&mut self, dialogue: &mut Dialogue) {
        if self.retry.is_some() && self.hub.store().health().is_err() {
            self.retry = Some((Instant::now() + FIRST_RETRY, 0));
        } else {
            self.try_to_enter(dialogue).await;
        }
    }

    /// Enters their delve, or says why not and sets a time to try again.
    async fn try_to_enter(&mut self, dialogue: &mut Dialogue) {
        let Err(denial) = self.enter(dialogue).await else { return self.retry = None };
        self.me.set_delve(None);
        if self.retry.is_none() {
            dialogue.refuse(denial);
        }
        let failures = self.retry.map_or(0, |(_, failures)| (failures + 1).min(7));
        self.retry = Some((Instant::now() + FIRST_RETRY * (1 << failures), failures));
    }

    /// It may end with them outside, if they are put out on the way. They then go elsewhere.
    async fn enter(&mut self, dialogue: &mut Dialogue) -> SessionResult {
        let (hub, me) = (self.hub.clone(), self.me.clone());
        self.hearing.leave_delve(&hub, &me, dialogue);
        self.hearing.prepare(&hub).await;
        let place = hub.contests.place_of(me.id);
        if let Some(place) = place.filter(|&place| self.delve != Some(place)) {
            self.set_course(place, Vec::new()).await?;
        }
        let record = match self.permitted(self.delve).await? {
            Some(record) => record,
            None => self.move_home(dialogue).await?,
        };
        let world = hub.library.world(record.content, self.count_entry(), hub.store()).await?;
        let event = hub.contests.owning(record.id);
        let lookout = event
            .as_ref()
            .filter(|it| it.state().setup.lobby != record.id)
            .map(|it| it.lookout.clone());
        let loaded = LoadedDelve { id: record.id, world, lookout };
        // From here on a kick, a ban or an event finds them. One that came before is found now.
        me.set_delve(Some(loaded.clone()));
        let is_misplaced = hub.contests.check_travel(&me, record.id).is_err();
        if self.is_barred(&record, true).await? || is_misplaced || me.outbox.parting().is_some() {
            me.set_delve(None);
            return Ok(());
        }
        let player = hub.stage.services.player(&loaded, &me).await?;
        let how = std::mem::replace(&mut self.arrival, Arrival::Joined);
        let unused = hub.commands.unused(loaded.world.dungeon.is_plain());
        dialogue.signal(&Signal::Delve {
            id: loaded.id.to_string(),
            unused,
            event: event.is_some(),
        });
        // Whether the prompt needs panels depends on the dungeon.
        (dialogue.time_left, dialogue.changed) = (None, true);
        let ticket = Some(dialogue.room.enter(&me, loaded.id));
        let (room, is_new) = (player.room().clone(), player.is_newcomer());
        let traveller = Traveller { who: me.clone(), player, how, ticket };
        hub.stage.enter(&loaded, traveller, || hub.contests.rulings(loaded.id));
        let seat = Whereabouts { delve: loaded.id, room: &room, is_new };
        self.hearing.catch_up(&hub, &me, dialogue, seat).await;
        let is_tutorial = loaded.world.dungeon.header.id == TUTORIAL && hub.library.has(TUTORIAL);
        if is_new && record.leader.is_none() && is_tutorial {
            offer_fresh_tutorial(&hub, loaded.id, dialogue).await;
        }
        dialogue.settle().await;
        if !dialogue.room.in_delve() && !dialogue.room.is_expelled() {
            return Err(self.shut_out());
        }
        if let Some(live) = event {
            let outcome = refereeing::outcome(&hub, &live, me.id).await;
            let greeting = || refereeing::greeting(&live.state(), me.id, unix_millis());
            outcome.or_else(greeting).into_iter().for_each(|note| dialogue.show(note));
        }
        Ok(())
    }

    fn count_entry(&mut self) -> Priority {
        let now = Instant::now();
        if ORDINARY_ENTRIES.wait(self.entries_paid_by, now, 1).is_some() {
            return Priority::Low;
        }
        self.entries_paid_by = ORDINARY_ENTRIES.charge(self.entries_paid_by, now, 1);
        Priority::Normal
    }

    /// For someone whose delve has expired, or has put them out.
    async fn move_home(&mut self, dialogue: &mut Dialogue) -> SessionResult<DelveRecord> {
        let earlier = self.way_back().await?;
        let (delve, writes) = match earlier {
            Some(delve) => (delve, Vec::new()),
            None => home(&self.hub, self.me.id).await?,
        };
        let was_put_out =
            self.hub.store().delves().is_barred(self.delve.unwrap_or_default(), self.me.id).await?;
        self.set_course(delve, writes).await?;
        if self.previous_delve.is_some() {
            let words = match earlier {
                Some(_) => {
                    "Your last delve is no longer open to you, so you are back in the one before."
                }
                None => "Your last delve is no longer open to you, so here is another.",
            };
            let why = match was_put_out && !dialogue.room.is_expelled() {
                true => "You were put out of your delve while you were away.",
                false => "",
            };
            dialogue.show(
                Note::new(Tone::Bad, why).line(Tone::Plain, words).lasting(Lasting::Diverted),
            );
        }
        self.record().await
    }

    /// The party's delve that they came from. Entering a run or an event has consequences, so
    /// nobody is moved into one.
    async fn way_back(&self) -> SessionResult<Option<DelveId>> {
        let is_ordinary = |it: &DelveRecord| {
            it.leader.is_some() && !it.is_run && self.hub.contests.owning(it.id).is_none()
        };
        Ok(self.permitted(self.previous_delve).await?.filter(is_ordinary).map(|it| it.id))
    }

    pub fn shut_out(&self) -> Denial {
        let cause = self.hub.store().health().err();
        let cause = cause.map_or("of a fault that has been logged".into(), |it| it.to_string());
        let words = format!("You cannot be in your delve just now, because {cause}.");
        let advice = "Nothing is lost, and you will be taken in as soon as it can be done.";
        Note::refusal(words).line(Tone::Plain, advice).into()
    }

    /// A delve, if it still exists and has not put this character out.
    pub async fn permitted(&self, delve: Option<DelveId>) -> SessionResult<Option<DelveRecord>> {
        let Some(delve) = delve else { return Ok(None) };
        let Some(record) = self.hub.store().delves().delve(delve).await? else { return Ok(None) };
        Ok((!self.is_barred(&record, record.has_barred).await?).then_some(record))
    }

    /// The store is asked only if anyone `may_be`.
    async fn is_barred(&self, delve: &DelveRecord, may_be: bool) -> SessionResult<bool> {
        let me = &self.me;
        if self.hub.contests.is_in_play(delve.id) || !self.hub.contests.admits(delve.id, me) {
            return Ok(!self.hub.contests.admits(delve.id, me));
        }
        let can_bar = delve.leader.is_some_and(|leader| leader != me.id) && !me.is_host();
        Ok(may_be && can_bar && self.hub.store().delves().is_barred(delve.id, me.id).await?)
    }

    /// The delve that they are in, as it is stored now.
    pub async fn record(&self) -> SessionResult<DelveRecord> {
        self.permitted(self.delve).await?.ok_or_else(|| "You are in no delve.".into())
    }

    async fn set_course(&mut self, delve: DelveId, mut writes: Vec<Write>) -> SessionResult {
        writes.push(Write::whereabouts(self.me.id, delve));
        self.hub.store().commit(writes).await?;
        self.previous_delve = self.delve.replace(delve);
        // A session that was taken over sat in another delve, so this one sees them come.
        if self.previous_delve != self.delve {
            self.arrival = Arrival::Joined;
        }
        Ok(())
    }

    /// Commits `writes` together with the move, then goes.
    pub async fn travel(
        &mut self,
        dialogue: &mut Dialogue,
        delve: DelveId,
        writes: Vec<Write>,
    ) -> SessionResult {
        self.set_course(delve, writes).await?;
        if let Some(left) = self.previous_delve.filter(|_| !dialogue.room.in_delve()) {
            self.hub.stage.give_up_seat(left, &self.me);
        }
        self.leave(dialogue, Leaving::Quit).await;
        self.retry = None;
        self.try_to_enter(dialogue).await;
        Ok(())
    }

    /// Returns once the character is in no room and all they did is stored.
    pub async fn leave(&mut self, dialogue: &mut Dialogue, why: Leaving) {
        dialogue.settle().await;
        if dialogue.room.in_delve() {
            dialogue.room.ask(Request::Leave(why));
            dialogue.settle().await;
        }
        self.me.set_delve(None);
        self.hearing.leave_delve(&self.hub, &self.me, dialogue);
    }
}

/// A tutorial that others have half done teaches a newcomer only the other half.
async fn offer_fresh_tutorial(hub: &Hub, shared: DelveId, dialogue: &mut Dialogue) {
    dialogue.outbox.has_arrival().await;
    if hub.stage.survey(shared).await.shared.is_begun() {
        let note = Note::new(Tone::Hint, "Others have begun this tutorial.").how_to_type(
            "Type `tutorial` for a fresh one of your own, or stay and play with them.",
        );
        dialogue.show(note.choice("Start a fresh one", "tutorial").lasting(Lasting::FreshTutorial));
    }
}
