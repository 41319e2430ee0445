//! The events that this server holds, and who may be where because of them.

use std::sync::{Arc, Mutex, Weak};
use std::time::Instant;

use tokio::sync::{Mutex as AsyncMutex, Notify, OnceCell};

use super::locks::locked;
use super::lookout::Lookout;
use super::online::OnlinePlayer;
use crate::contest::views::Phase;
use crate::contest::{Contest, Footprint, Play, TeamId};
use crate::game::Ruling;
use crate::rules::character::CharacterId;
use crate::rules::spelling::squash;
use crate::rules::text::first_word;
use crate::store::{ContentHash, DelveId, Error, SavedContest, Store};
use crate::world::World;

pub struct LiveContest {
    pub code: String,
    pub content: ContentHash,
    /// As stored when the server started.
    pub alive: u64,
    /// All of it is committed.
    state: Mutex<Arc<Contest>>,
    /// How many commits its log has. It is held from a decision until its steps have been told.
    pub commits: AsyncMutex<u64>,
    pub world: OnceCell<Arc<World>>,
    /// By team.
    pub plays: Mutex<Vec<Play>>,
    pub reading: AsyncMutex<Reading>,
    pub lookout: Arc<Lookout>,
    /// Hosts who have typed `event watch`.
    pub watchers: Mutex<Vec<(Weak<OnlinePlayer>, TeamId)>>,
}

/// How far `plays` has been brought up to date.
#[derive(Default)]
pub struct Reading {
    pub at: Option<Instant>,
    pub cursor: u64,
    /// It was read after the event had ended.
    pub is_final: bool,
    pub unsaved: Vec<Footprint>,
    /// Teams that have finished, and have not been told their place.
    pub finishers: Vec<TeamId>,
}

impl LiveContest {
    pub fn new(saved: SavedContest, turn_seconds: f64) -> Arc<Self> {
        let (world, plays, reading, watchers) = Default::default();
        let contest = Arc::new(saved.contest);
        let live = Self {
            code: contest.setup.code.clone(),
            content: saved.content,
            alive: saved.alive,
            state: contest.clone().into(),
            commits: saved.commits.into(),
            lookout: Lookout::new(turn_seconds).into(),
            world,
            plays,
            reading,
            watchers,
        };
        live.set_state(contest);
        live.into()
    }

    pub fn state(&self) -> Arc<Contest> {
        locked(&self.state).clone()
    }

    pub fn set_state(&self, contest: Arc<Contest>) {
        self.lookout.want(matches!(contest.phase(), Phase::Running | Phase::Paused));
        *locked(&self.state) = contest;
    }

    pub fn is_finished(&self, team: TeamId) -> bool {
        locked(&self.plays).get(team).is_some_and(Play::is_finished)
    }
}

#[derive(Default)]
pub struct Contests {
    /// The oldest first.
    all: Mutex<Vec<Arc<LiveContest>>>,
    /// Tells that a clock may have started.
    pub stirred: Notify,
}

impl Contests {
    pub async fn load(store: &Store, turn_seconds: f64) -> Result<Self, Error> {
        let contests = Self::default();
        for code in store.contests().codes().await? {
            let saved = store.contests().contest(&code).await?;
            locked(&contests.all).extend(saved.map(|it| LiveContest::new(it, turn_seconds)));
        }
        Ok(contests)
    }

    pub fn add(&self, live: Arc<LiveContest>) {
        locked(&self.all).push(live);
    }

    pub fn remove(&self, code: &str) {
        locked(&self.all).retain(|it| it.code != code);
    }

    pub fn all(&self) -> Vec<Arc<LiveContest>> {
        locked(&self.all).clone()
    }

    /// The latest that fits.
    pub fn find(&self, fits: impl Fn(&Contest) -> bool) -> Option<Arc<LiveContest>> {
        locked(&self.all).iter().rfind(|it| fits(&it.state())).cloned()
    }

    /// The event whose code, or whole link, `text` begins with, and the rest.
    pub fn named<'t>(&self, text: &'t str) -> Option<(Arc<LiveContest>, &'t str)> {
        let (word, rest) = first_word(text);
        let code = squash(word.rsplit('=').next()?).to_uppercase();
        Some((self.find(|it| it.setup.code == code)?, rest))
    }

    /// The one that someone is taking part in, until it is over.
    pub fn entered_by(&self, who: CharacterId) -> Option<Arc<LiveContest>> {
        self.find(|it| it.phase() != Phase::Over && it.has(who))
    }

    /// The one whose lobby or team's delve this is.
    pub fn owning(&self, delve: DelveId) -> Option<Arc<LiveContest>> {
        self.find(|it| it.setup.lobby == delve || it.team_in(delve).is_some())
    }

    pub fn is_in_play(&self, delve: DelveId) -> bool {
        self.owning(delve).is_some_and(|it| it.state().phase() != Phase::Over)
    }

    pub fn rulings(&self, delve: DelveId) -> Option<Arc<[Ruling]>> {
        let contest = self.owning(delve)?.state();
        Some(contest.teams[contest.team_in(delve)?].rulings.clone())
    }

    /// The delve that someone must be in, until their team has finished.
    pub fn place_of(&self, who: CharacterId) -> Option<DelveId> {
        let live = self.entered_by(who)?;
        let contest = live.state();
        contest
            .place_of(who)
            .filter(|_| !contest.team_of(who).is_some_and(|team| live.is_finished(team)))
    }

    /// False of a lobby or a team's delve that is not theirs.
    pub fn admits(&self, delve: DelveId, who: &OnlinePlayer) -> bool {
        let Some(contest) = self.owning(delve).map(|it| it.state()) else { return true };
        let is_past = contest.phase() == Phase::Over && contest.setup.lobby != delve;
        is_past || contest.place_of(who.id) == Some(delve) || who.is_host()
    }

    pub fn check_travel(&self, who: &OnlinePlayer, to: DelveId) -> Result<(), &'static str> {
        match self.place_of(who.id) {
            Some(place) if place != to => {
                Err("You are taking part in an event, so no other delve is open to you until your \
                     team has finished. `event leave` takes you out of it.")
            }
            _ if !self.admits(to, who) => Err(
                "That delve belongs to an event, and you are not in its team. `event` says how to join one.",
            ),
            _ => Ok(()),
        }
    }

    /// Whether an event that is under way keeps these two from talking.
    pub fn keeps_apart(&self, one: CharacterId, other: CharacterId) -> bool {
        let is_under_way = |it: &Contest| matches!(it.phase(), Phase::Running | Phase::Paused);
        self.find(|it| is_under_way(it) && it.team_of(one) != it.team_of(other)).is_some()
    }
}
