//! A crew's roster.

use crate::game::event::Job;
use crate::game::present::phrases::{handle, the};
use crate::game::query::{Here, crews};
use crate::game::state::{Attendance, CROWD, Crew, Hand};
use crate::game::view::{Attempts, Choice, CrewMember, Roster};
use crate::mechanisms::Viewer;
use crate::mechanisms::crew::ATTEMPTS;
use crate::rules::character::CharacterId;

/// "the Lantern Gate", "Pilot 3 (hard)".
pub fn job_name(here: Here, job: Job) -> String {
    match job {
        Job::Puzzle(puzzle) => the(here, puzzle),
        Job::Trial(it) => format!("{} ({})", it.level().title(), it.difficulty),
    }
}

pub fn attempts(here: Here, crew: Option<&Crew>) -> Option<Attempts> {
    let crew = crew.filter(|crew| crew.is_in_play())?;
    Some(Attempts { left: crews::standing(here, crew).attempts_left, most: ATTEMPTS })
}

/// Someone who watches from another room is no `who`. A puzzle may have no crew yet.
pub fn roster(here: Here, who: Option<CharacterId>, job: Job, crew: Option<&Crew>) -> Roster {
    let members = crew.into_iter().flat_map(|crew| {
        let labels = crews::standing(here, crew).shares;
        crew.hands.iter().take(CROWD).map(move |hand| member(here, who, crew, hand, &labels))
    });
    let (advice, actions) = who.map(|who| next_steps(here, who, job, crew)).unwrap_or_default();
    Roster { members: members.collect(), advice, actions }
}

fn member(
    here: Here,
    who: Option<CharacterId>,
    crew: &Crew,
    hand: &Hand,
    labels: &[String],
) -> CrewMember {
    let (claim, holds) = (crew.claim(hand.id), crew.viewer(hand.id) != Viewer::ANYONE);
    let state = match crews::attendance(here, hand) {
        Attendance::Able => (crew.is_in_play() && !holds).then_some("joins the next stage"),
        _ if here.ledger().is_benched(hand.id) => Some("benched"),
        _ => Some("away"),
    };
    let is_mate = who.is_some_and(|who| who != hand.id && crew.hand(who).is_some());
    let relieve =
        (is_mate && holds).then(|| Choice::new("Take over", format!("relieve {}", hand.name)));
    CrewMember {
        name: hand.name.clone(),
        you: who == Some(hand.id),
        shares: claim.shares(labels.len()).map(|share| labels[share].clone()).collect(),
        state: state.map(Into::into),
        actions: relieve.into_iter().collect(),
    }
}

fn next_steps(
    here: Here,
    who: CharacterId,
    job: Job,
    crew: Option<&Crew>,
) -> (Option<String>, Vec<Choice>) {
    let leave = Choice::new("Leave the crew", "crew leave");
    let (advice, actions) = match (crew.filter(|crew| crew.hand(who).is_some()), job) {
        (None, Job::Puzzle(puzzle)) => {
            let join = Choice::new("Join the crew", format!("solve {}", handle(here, puzzle)));
            (Some("It takes a crew, of any size.".to_owned()), vec![join])
        }
        (None, Job::Trial(_)) => (None, Vec::new()),
        (Some(crew), _) if !crew.is_in_play() => {
            let advice = match crews::able(here, crew).len() {
                0 | 1 => "Wait for friends, or begin alone and hold every share.",
                _ => "When everyone is in, begin: each is dealt a share.",
            };
            (Some(advice.to_owned()), vec![Choice::new("Begin", "begin"), leave])
        }
        (Some(crew), _) if crews::may_redeal(here, crew, who) => {
            let advice = "The crew has changed. Play on, or deal a new stage afresh.";
            (Some(advice.to_owned()), vec![Choice::new("Deal afresh", "begin afresh"), leave])
        }
        (Some(crew), _) if crew.viewer(who) == Viewer::ANYONE => {
            (Some("A stage is in play. You will be dealt in at the next.".to_owned()), vec![leave])
        }
        (Some(_), _) => (None, vec![leave]),
    };
    (advice, actions)
}
