//! Who may join which team, and dealing the rest into teams.

use super::naming::{team_called, team_name};
use super::record::{Entrant, Record, Step, TeamId};
use super::state::Contest;
use super::views::Phase;
use crate::rules::character::CharacterId;

pub const MOST_TEAMS: usize = 200;
pub const MOST_ENTRANTS: usize = 1200;
pub const LARGEST_TEAM: usize = 50;

/// For teams that are dealt, and so have chosen none.
const DEALT_NAMES: [&str; 16] = [
    "Ravens", "Otters", "Foxes", "Herons", "Badgers", "Lynxes", "Puffins", "Stoats", "Hares",
    "Owls", "Seals", "Wrens", "Wolves", "Bears", "Newts", "Eagles",
];

/// The steps to take, or a sentence that says why not.
pub type Decision = Result<Vec<Step>, String>;

/// Steps that are tried on a copy as they are chosen, since each depends on the last.
struct Plan {
    contest: Contest,
    steps: Vec<Step>,
}

impl Plan {
    fn new(contest: &Contest) -> Self {
        Self { contest: Contest { log: Vec::new(), ..contest.clone() }, steps: Vec::new() }
    }

    fn take(&mut self, step: Step) {
        self.contest.apply(Record { at: 0, host: None, step: step.clone() });
        self.steps.push(step);
    }

    fn admit(&mut self, who: Entrant) -> Result<(), String> {
        if !self.contest.has(who.id) {
            if self.contest.entrants().count() >= MOST_ENTRANTS {
                return Err(format!("This event is full: it has {MOST_ENTRANTS} players."));
            }
            self.take(Step::Joined(who));
        }
        Ok(())
    }

    /// Makes a team, with `who` as its captain.
    fn form(&mut self, who: CharacterId, name: String) -> Result<(), String> {
        let teams = &self.contest.teams;
        let team = teams.iter().position(|it| !it.exists()).unwrap_or(teams.len());
        if team >= MOST_TEAMS {
            return Err(format!(
                "This event has {MOST_TEAMS} teams, which is the most. Join one of them."
            ));
        }
        self.take(Step::Named { team, name });
        self.take(Step::Placed { who, team });
        Ok(())
    }

    fn form_unnamed(&mut self, who: CharacterId) -> Result<(), String> {
        let rounds = std::iter::once(String::new()).chain((2..).map(|round| format!(" {round}")));
        let mut names = rounds.flat_map(|round| DEALT_NAMES.map(|name| format!("{name}{round}")));
        let name = names.find(|name| team_called(&self.contest, name).is_none());
        self.form(who, name.unwrap_or_default())
    }

    /// The smallest of these that has room.
    fn smallest(&self, among: impl Fn(TeamId) -> bool) -> Option<TeamId> {
        let sizes = self.contest.teams().map(|(id, team)| (team.members.len(), id));
        let open = sizes.filter(|&(size, id)| size < self.contest.setup.team_size && among(id));
        open.min().map(|(_, id)| id)
    }
}

/// `team` may be empty. Someone who is late and names none goes to the smallest that is still playing.
pub fn join(
    contest: &Contest,
    who: Entrant,
    team: &str,
    is_playing: impl Fn(TeamId) -> bool,
) -> Decision {
    let (id, phase, mut plan) = (who.id, contest.phase(), Plan::new(contest));
    let (own, wanted) = (contest.team_of(id), team_called(contest, team));
    if phase == Phase::Over {
        return Err("That event is over.".into());
    }
    if contest.barred.contains(&id) {
        return Err("You are out of that event. Only its host can bring you back.".into());
    }
    if contest.is_closed && !contest.has(id) {
        return Err("That event is closed to newcomers. Its host can still bring you in.".into());
    }
    plan.admit(who)?;
    match wanted {
        _ if own.is_some() && (team.is_empty() || wanted == own) => {}
        _ if own.is_some() && phase != Phase::Lobby => {
            return Err(
                "The event has begun, so only the host can move you to another team.".into()
            );
        }
        Some(team) if contest.teams[team].members.len() >= contest.setup.team_size => {
            let (name, size) = (&contest.teams[team].name, contest.setup.team_size);
            return Err(format!(
                "{name} is full, with {size}. Choose another team, or a new name."
            ));
        }
        Some(team) if !is_playing(team) => {
            return Err(format!("{} has finished. Choose another team.", contest.teams[team].name));
        }
        Some(team) => plan.take(Step::Placed { who: id, team }),
        None if !team.is_empty() => plan.form(id, team_name(team)?)?,
        None if phase == Phase::Lobby => {}
        None => match plan.smallest(is_playing) {
            Some(team) => plan.take(Step::Placed { who: id, team }),
            None => plan.form_unnamed(id)?,
        },
    }
    Ok(plan.steps)
}

/// A host may fill a team past its size, and bring in someone who has not joined.
pub fn move_to(contest: &Contest, who: Entrant, team: &str) -> Decision {
    let (id, mut plan) = (who.id, Plan::new(contest));
    plan.admit(who)?;
    match team_called(contest, team) {
        Some(team) if contest.team_of(id) == Some(team) => {
            return Err(format!("{} is in that team already.", contest.name_of(id)));
        }
        Some(team) => plan.take(Step::Placed { who: id, team }),
        None => plan.form(id, team_name(team)?)?,
    }
    Ok(plan.steps)
}

pub fn rename(contest: &Contest, team: TeamId, typed: &str) -> Decision {
    let name = team_name(typed)?;
    match team_called(contest, &name).filter(|&other| other != team) {
        Some(_) => Err("Another team has that name.".into()),
        None => Ok(vec![Step::Named { team, name }]),
    }
}

/// Forms as few teams as will hold those who are waiting, and keeps all as even as they can be.
pub fn deal(contest: &Contest, mut waiting: Vec<CharacterId>) -> Decision {
    let (size, mut plan) = (contest.setup.team_size, Plan::new(contest));
    let room: usize =
        contest.teams().map(|(_, team)| size.saturating_sub(team.members.len())).sum();
    let captains = waiting.len().saturating_sub(room).div_ceil(size);
    for captain in waiting.drain(..captains) {
        plan.form_unnamed(captain)?;
    }
    for who in waiting {
        let team = plan.smallest(|_| true).ok_or("There is no room in any team.")?;
        plan.take(Step::Placed { who, team });
    }
    Ok(plan.steps)
}
