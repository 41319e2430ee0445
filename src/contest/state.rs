//! An event's log, folded.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use uuid::Uuid;

use super::clock::Clock;
use super::record::{Record, Setup, Step, TeamId};
use super::views::Phase;
use crate::game::Ruling;
use crate::rules::Id;
use crate::rules::character::CharacterId;

/// Older keys to the console stop working.
const KEYS_KEPT: usize = 20;

#[derive(Clone, Debug)]
pub struct Contest {
    pub setup: Setup,
    pub clock: Clock,
    pub teams: Vec<Team>,
    /// Those who have joined and have no team, the earliest first.
    pub waiting: Vec<CharacterId>,
    /// Of all who have ever joined.
    pub names: BTreeMap<CharacterId, Arc<str>>,
    pub barred: BTreeSet<CharacterId>,
    pub is_closed: bool,
    /// A puzzle, and an answer to it.
    pub accepted: Vec<(Id, String)>,
    /// Each key's digest, and its host.
    pub keys: Vec<(String, CharacterId)>,
    pub log: Vec<Arc<Record>>,
}

#[derive(Clone, Debug, Default)]
pub struct Team {
    pub name: String,
    /// The first is its captain.
    pub members: Vec<CharacterId>,
    pub delve: Option<Uuid>,
    pub rulings: Arc<[Ruling]>,
    pub penalty_minutes: u32,
    pub nudges: u32,
    /// Its request for help, until that is answered.
    pub request: Option<Arc<Record>>,
    pub opened: BTreeSet<Id>,
}

impl Team {
    /// False of one that everyone left before it played, whose place a new team may take.
    pub fn exists(&self) -> bool {
        !self.members.is_empty() || self.delve.is_some()
    }

    fn rule(&mut self, rulings: impl IntoIterator<Item = Ruling>) {
        if self.delve.is_some() {
            self.rulings = self.rulings.iter().cloned().chain(rulings).collect();
        }
    }
}

impl Contest {
    pub fn new(setup: Setup, log: impl IntoIterator<Item = Record>) -> Self {
        let clock = Clock::new(u64::from(setup.minutes) * 60_000);
        let (teams, waiting, names, barred, accepted, keys, empty) = Default::default();
        let mut contest = Self {
            setup,
            clock,
            teams,
            waiting,
            names,
            barred,
            is_closed: false,
            accepted,
            keys,
            log: empty,
        };
        log.into_iter().for_each(|record| contest.apply(record));
        contest
    }

    pub fn phase(&self) -> Phase {
        match &self.clock {
            clock if clock.is_over() => Phase::Over,
            clock if clock.is_running() => Phase::Running,
            clock if clock.has_started() => Phase::Paused,
            _ => Phase::Lobby,
        }
    }

    pub fn teams(&self) -> impl Iterator<Item = (TeamId, &Team)> + Clone {
        self.teams.iter().enumerate().filter(|(_, team)| team.exists())
    }

    pub fn team_of(&self, who: CharacterId) -> Option<TeamId> {
        self.teams.iter().position(|team| team.members.contains(&who))
    }

    pub fn team_in(&self, delve: Uuid) -> Option<TeamId> {
        self.teams.iter().position(|team| team.delve == Some(delve))
    }

    pub fn has(&self, who: CharacterId) -> bool {
        self.waiting.contains(&who) || self.team_of(who).is_some()
    }

    pub fn entrants(&self) -> impl Iterator<Item = CharacterId> {
        self.teams.iter().flat_map(|team| &team.members).chain(&self.waiting).copied()
    }

    pub fn name_of(&self, who: CharacterId) -> &str {
        self.names.get(&who).map_or("someone", |name| name)
    }

    /// The delve where someone who is taking part belongs.
    pub fn place_of(&self, who: CharacterId) -> Option<Uuid> {
        match self.phase() {
            Phase::Over => None,
            Phase::Lobby => self.has(who).then_some(self.setup.lobby),
            Phase::Running | Phase::Paused => self.teams[self.team_of(who)?].delve,
        }
    }

    pub fn apply(&mut self, record: Record) {
        let (record, before) = (Arc::new(record), self.clock.ruling());
        match record.step.clone() {
            Step::Joined(entrant) => {
                self.barred.remove(&entrant.id);
                self.waiting.push(entrant.id);
                self.names.insert(entrant.id, entrant.name.into());
            }
            Step::Left { who, barred } => {
                self.unseat(who);
                self.barred.extend(barred.then_some(who));
            }
            Step::Named { team, name } => self.team(team).name = name,
            Step::Placed { who, team } => {
                self.unseat(who);
                self.team(team).members.push(who);
            }
            Step::Housed { team, delve } => {
                let accepted = self.accepted.clone().into_iter();
                let accepted = accepted.map(|(puzzle, guess)| Ruling::Accept { puzzle, guess });
                let team = self.team(team);
                team.delve = Some(delve);
                team.rule(accepted.chain([Ruling::Clock(before)]));
            }
            Step::Sized { most } => self.setup.team_size = most,
            Step::Closed { on } => self.is_closed = on,

            Step::Started | Step::Resumed => self.clock.run(record.at),
            Step::Paused => self.clock.halt(record.at),
            Step::Interrupted { since } => {
                self.clock.halt(since);
                self.clock.run(record.at);
            }
            Step::Extended { minutes } => {
                self.clock.limit += u64::from(minutes) * 60_000;
                if self.clock.is_over() {
                    self.clock.run(record.at);
                }
            }
            Step::Ended(_) => self.clock.end(record.at),

            Step::Asked { team, .. } => self.team(team).request = Some(record.clone()),
            Step::Nudged { team: Some(team), .. } => {
                let team = self.team(team);
                (team.request, team.nudges) = (None, team.nudges + 1);
            }
            Step::Dismissed { team } => self.team(team).request = None,
            Step::Accepted { puzzle, guess } => {
                self.accepted.push((puzzle.clone(), guess.clone()));
                self.rule_all(&Ruling::Accept { puzzle, guess });
            }
            Step::Credited { team, puzzle } => self.team(team).rule([Ruling::Open { puzzle }]),
            Step::Opened { team, puzzle } => {
                self.team(team).opened.insert(puzzle.clone());
                self.team(team).rule([Ruling::Open { puzzle }]);
            }
            Step::Cleared { team, puzzle } => self.team(team).rule([Ruling::Clear { puzzle }]),
            Step::Penalised { team, minutes } => {
                let team = self.team(team);
                team.penalty_minutes = team.penalty_minutes.saturating_add_signed(minutes);
            }
            Step::Nudged { team: None, .. } | Step::Revealed { .. } | Step::Watched { .. } => {}

            Step::Keyed { host, digest } => {
                self.keys.drain(..self.keys.len().saturating_sub(KEYS_KEPT - 1));
                self.keys.push((digest, host));
            }
            Step::KeysRevoked => self.keys.clear(),
        }
        if self.clock.ruling() != before {
            self.rule_all(&Ruling::Clock(self.clock.ruling()));
        }
        self.log.push(record);
    }

    fn team(&mut self, team: TeamId) -> &mut Team {
        if self.teams.len() <= team {
            self.teams.resize_with(team + 1, Team::default);
        }
        &mut self.teams[team]
    }

    fn unseat(&mut self, who: CharacterId) {
        let lists = self.teams.iter_mut().map(|team| &mut team.members).chain([&mut self.waiting]);
        lists.for_each(|list| list.retain(|&it| it != who));
    }

    fn rule_all(&mut self, ruling: &Ruling) {
        self.teams.iter_mut().for_each(|team| team.rule([ruling.clone()]));
    }
}
