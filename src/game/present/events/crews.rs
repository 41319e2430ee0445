//! What a crew does, as each member and each onlooker may hear of it.

use super::{follow_ups, moves};
use crate::game::event::{CrewMove, Crewing, Job};
use crate::game::present::phrases::handle;
use crate::game::present::screens::crew::job_name;
use crate::game::present::screens::examine;
use crate::game::present::screens::ladder::TRIAL;
use crate::game::present::teller::Teller;
use crate::game::query::{Here, company, crews};
use crate::game::state::{Crew, CrewId};
use crate::game::view::{Audience, BoardUpdate, Cue, Lasting, Note, PuzzleEvent, Tone, View};
use crate::mechanisms::{Board, Verdict, Viewer};
use crate::rules::character::CharacterId;
use crate::rules::text::{count, list};
use crate::world::PuzzleId;

/// More than this are a crowd, and not friends who were meant to play.
const MOST_LEFT_OUT: usize = 6;

pub fn tell(tell: &mut Teller, event: &Crewing) {
    let here = tell.here;
    let found =
        |id: CrewId| crews::by_id(here, id).and_then(|it| Some((it, crews::job(here, it)?)));
    match *event {
        Crewing::Joined { who, crew, calls } => {
            found(crew).into_iter().for_each(|(crew, job)| joined(tell, who, crew, job, calls));
        }
        Crewing::Left { who, job } => {
            tell.deed(
                who,
                "leave",
                &format!("the crew of {}", job_name(here, job)),
                Note::default(),
            );
        }
        Crewing::WalkedOff { who } => {
            tell.one(
                who,
                Note::new(
                    Tone::Warning,
                    "You leave your crew. Your share is yours again if you come back and join.",
                ),
            );
        }
        Crewing::CameBack { who, job } => {
            let command = match job {
                Job::Puzzle(puzzle) => format!("solve {}", handle(here, puzzle)),
                Job::Trial(rung) => format!("trial {rung}"),
            };
            let note = Note::new(
                Tone::Hint,
                format!("Your stage of {} is still in play.", job_name(here, job)),
            );
            tell.one(
                who,
                note.how_to_type(format!("`{command}` takes it up.")).choice("Join again", command),
            );
        }
        Crewing::Resumed { who } => {
            tell.one(who, Note::new(Tone::Hint, "You are still in your crew."));
            if let Some(station) = examine::station(here, who) {
                tell.one(who, View::Station(Box::new(station)));
            }
        }
        Crewing::Chose { who, crew } => {
            let Some((crew, job)) = found(crew) else { return };
            let news = format!("{} takes the crew to {}.", tell.name(who), job_name(here, job));
            let mates = crews::present(here, crew).into_iter().filter(|&it| it != who).collect();
            let board = examine::station(here, who).and_then(|it| it.board);
            let goal = board.as_ref().and_then(Board::crew).map_or("", |head| &head.goal);
            tell.send(Audience::These(mates), Note::plain(news).how_to_type(goal));
        }
        Crewing::Dealt { who, crew } => {
            found(crew).into_iter().for_each(|(crew, job)| dealt(tell, who, crew, job));
        }
        Crewing::Moved(ref made) => moved(tell, made),
        Crewing::Relieved { who, idler } => {
            let (name, idle) = (tell.name(who), tell.name(idler));
            let back = format!(
                "{name} has the crew take over your share. Do anything, and it is yours again."
            );
            tell.one(idler, Note::new(Tone::Warning, back).choice("I am back", "station"));
            tell.others(idler, Note::plain(format!("The crew takes over from {idle}.")));
        }
        Crewing::Passed { crew, to, shares, is_return } => {
            found(crew).into_iter().for_each(|(crew, _)| passed(tell, crew, to, shares, is_return));
        }
        Crewing::SolvedTogether => {
            tell.room(Note::new(Tone::Good, "Each of the crew earns a quarter more Legend."))
        }
        Crewing::TrialWon { crew, rung, ref team, slips, millis } => {
            let Some((crew, next)) = found(crew) else { return };
            let (slips, seconds) = (count(slips, "slip"), count(millis / 1000, "second"));
            let (name, team) = (job_name(here, Job::Trial(rung)), list(team, "and"));
            let result = format!("{name}, by {team}: {slips}, {seconds}.");
            let note = Note::default().cue(Cue::PuzzleSolved).tag(Tone::Good, "TRIAL WON", &result);
            let onward = format!(
                "`begin` deals {}, and `best {rung}` shows the records.",
                job_name(here, next)
            );
            let note = note.how_to_type(onward).choice("Records", format!("best {rung}"));
            let mut members = crews::present(here, crew);
            members.sort_unstable();
            tell.send(Audience::These(members.clone()), note);
            if !company::is_crowded(here) {
                tell.send(Audience::AllButThese(members), Note::plain(format!("Won: {result}")));
            }
        }
    }
}

fn joined(tell: &mut Teller, who: CharacterId, crew: &Crew, job: Job, calls: bool) {
    let (here, name, what) = (tell.here, tell.name(who), job_name(tell.here, job));
    tell.one(who, Note::plain(format!("You join the crew of {what}.")));
    if calls {
        let call = Note::new(
            Tone::Hint,
            format!("{name} is forming a crew for {what}, in {}.", here.room.name),
        );
        let call = call.how_to_type(format!("`crew {name}` joins it, from anywhere."));
        let call = call.choice("Join the crew", format!("crew with {name}"));
        return tell.aside_everywhere(who, call.lasting(Lasting::Crew));
    }
    let news = Note::plain(format!("{name} joins the crew of {what}."));
    let is_waiting = crew.is_in_play() && crew.viewer(who) == Viewer::ANYONE;
    let advice =
        "They are dealt in at the next stage, or at once if a holder types `begin afresh`.";
    tell.aside(who, news.how_to_type(if is_waiting { advice } else { "" }));
}

fn dealt(tell: &mut Teller, who: CharacterId, crew: &Crew, job: Job) {
    let here = tell.here;
    let team: Vec<_> = crew.holders().map(|hand| &hand.name).collect();
    let (name, what) = (tell.name(who), job_name(here, job));
    let news = Note::plain(format!("{name} begins a stage of {what}, for {}.", list(&team, "and")));
    match job {
        Job::Puzzle(_) => tell.room(news),
        Job::Trial(_) => tell.send(Audience::These(crews::present(here, crew)), news),
    }
    for member in crew.holders().map(|hand| hand.id) {
        let Some(station) = examine::station(here, member) else { continue };
        let head = station.board.as_ref().and_then(|board| board.crew());
        let steps = head.into_iter().flat_map(|head| &head.lesson).zip(1..);
        let lesson = steps
            .fold(Note::default(), |note, (step, nth)| note.how_to_type(format!("{nth}. {step}")));
        tell.one(member, lesson);
        tell.one(member, View::Station(Box::new(station)));
    }
    if let (Job::Puzzle(puzzle), [_]) = (job, &team[..]) {
        tell.one(who, left_out(here, puzzle));
    }
}

/// For someone who has begun alone, with friends standing by.
fn left_out(here: Here, puzzle: PuzzleId) -> Note {
    let idle = here.players().filter(|it| crews::of(here, it.id()).is_none() && !it.needs.away);
    let names: Vec<_> = idle.map(|it| it.name()).collect();
    if names.is_empty() || names.len() > MOST_LEFT_OUT {
        return Note::default();
    }
    let (whom, have) = (list(&names, "and"), if names.len() == 1 { "has" } else { "have" });
    let news = format!("{whom} {have} not joined, so this stage is yours alone.");
    let typed = handle(here, puzzle);
    Note::new(Tone::Hint, news)
        .how_to_type(format!(
            "They can join with `solve {typed}`, and then `begin afresh` deals again."
        ))
        .choice("Deal again", "begin afresh")
}

fn moved(tell: &mut Teller, made: &CrewMove) {
    let CrewMove { who, job, ref outcome, ref viewers, ends_stage, ref noise, .. } = *made;
    let (here, name, verdict) = (tell.here, tell.name(who), outcome.verdict);
    let Some(mechanism) = crews::mechanism(here, job) else { return };
    let told = |hearer: Option<CharacterId>, viewer: Viewer| {
        let wording = mechanism.word(outcome, viewer);
        let mut then = moves::result(verdict, &wording, false);
        then = follow_ups::noise(here, then, noise.as_ref());
        if ends_stage && verdict != Verdict::Solved && hearer.is_some() {
            let next = if verdict == Verdict::Setback { "a new stage" } else { "the next stage" };
            then = then.how_to_type(format!("`begin` deals {next}."));
        }
        if let Job::Puzzle(id) = job {
            let (puzzle, success) = (here.world.written(id).clone(), verdict == Verdict::Solved);
            then = then.event(PuzzleEvent::PuzzleAttempted { puzzle, solution: None, success });
        }
        let deed = moves::deed(&wording, &then);
        if hearer == Some(who) { deed.to_doer() } else { deed.to_onlooker(name) }
    };
    for &(member, viewer) in viewers {
        tell.one(member, told(Some(member), viewer));
    }
    if let Job::Puzzle(_) = job {
        let mut members: Vec<_> = viewers.iter().map(|&(member, _)| member).collect();
        members.sort_unstable();
        tell.send(Audience::AllButThese(members), told(None, Viewer::ANYONE));
        tell.watchers(&[], || told(None, Viewer::ANYONE));
    }
    if let Some(crew) = crews::by_id(here, made.crew).filter(|_| !ends_stage) {
        crew.holders().for_each(|hand| redraw(tell, crew, hand.id));
    }
}

fn redraw(tell: &mut Teller, crew: &Crew, who: CharacterId) {
    let here = tell.here;
    let Some((mechanism, state)) = crews::board(here, crew) else { return };
    let id = match crews::job(here, crew) {
        Some(Job::Puzzle(puzzle)) => here.world.written(puzzle),
        _ => TRIAL,
    };
    let board = mechanism.view(state, crew.viewer(who), here.now.turn);
    tell.one(who, View::Board(BoardUpdate::new(id, board, &[])));
}

fn passed(tell: &mut Teller, crew: &Crew, to: CharacterId, shares: Viewer, is_return: bool) {
    let (here, labels) = (tell.here, crews::standing(tell.here, crew).shares);
    let what = list(&shares.shares(labels.len()).map(|it| &labels[it]).collect::<Vec<_>>(), "and");
    // Of a pair, the other may still be playing it.
    if crew.claim(to).shares(labels.len()).all(|it| !shares.holds(it)) {
        return;
    }
    let how = if is_return { "back" } else { "over" };
    let mates = crews::present(here, crew).into_iter().filter(|&it| it != to).collect();
    tell.send(
        Audience::These(mates),
        Note::plain(format!("{} takes {how} {what}.", tell.name(to))),
    );
    let note = Note::new(Tone::Warning, format!("You take {how} {what}."));
    tell.one(to, note.how_to_type("`station` shows all that you hold."));
}
