//! The trial ladder: who takes up a board, their moves, and their wins.

use super::moves;
use crate::game::event::{Trialling, Win};
use crate::game::present::phrases;
use crate::game::present::screens::ladder::TRIAL;
use crate::game::present::teller::Teller;
use crate::game::query::company;
use crate::game::state::{Trial, TrialRecord};
use crate::game::view::{Audience, BoardUpdate, Cue, Note, PuzzleEvent, Tone, View};
use crate::mechanisms::{Viewer, ladder};
use crate::rules::text::{capitalise, count, list};

pub fn tell(tell: &mut Teller, event: &Trialling) {
    let here = tell.here;
    match *event {
        Trialling::TookUp { who, rung: (level, difficulty) } => {
            let name = tell.name(who);
            let news = format!(
                "{name} takes up trial {level} ({difficulty}). `trial join {name}` joins in."
            );
            tell.aside(who, Note::plain(news));
        }
        Trialling::Joined { who, friend } => {
            tell.deed(who, "join", &format!("{}'s trial", tell.name(friend)), Note::default());
        }
        Trialling::Left { who } => {
            let has_own = here.player(who).member.trial.is_some();
            let kept =
                if has_own { " Your own board is kept: `trial` takes it up again." } else { "" };
            tell.one(who, Note::plain(format!("You step away from the trial.{kept}")));
        }
        Trialling::Resumed { who } => {
            let state = if here.player(who).member.joined.is_some() {
                "still on"
            } else {
                "as you left it"
            };
            tell.advise(who, format!("Your trial is {state}: `trial` shows the board."));
        }
        Trialling::Moved { who, ref team, ref trial, ref outcome } => {
            let wording = trial.mechanism().word(outcome, Viewer::ANYONE);
            let then = moves::result(outcome.verdict, &wording, false);
            let deed = moves::deed(&wording, &then);
            tell.one(who, deed.to_doer());
            if team.len() > 1 {
                let friends = team.iter().copied().filter(|&friend| friend != who).collect();
                tell.send(Audience::These(friends), deed.to_onlooker(tell.name(who)));
            }
            let update = BoardUpdate::new(TRIAL, trial.view(), &outcome.bounced);
            tell.send(Audience::These(team.clone()), View::Board(update));
        }
        Trialling::Won { ref trial, ref names, ref wins } => {
            wins.iter().for_each(|win| won(tell, win));
            if !company::is_crowded(here) {
                let mut winners: Vec<_> = wins.iter().map(|win| win.who).collect();
                winners.sort_unstable();
                let news = format!("Won by {}: {}", list(names, "and"), result(trial));
                tell.send(Audience::AllButThese(winners), Note::plain(news));
            }
        }
        Trialling::WonWhileAway(ref win) => {
            tell.one(win.who, Note::plain("Your trial was won while you were away."));
            won(tell, win);
        }
    }
}

fn result(trial: &Trial) -> String {
    let (level, difficulty) = trial.rung();
    let TrialRecord { hints, slips, moves, millis, .. } = trial.record();
    let (time, slips) = (count(millis / 1000, "second"), (slips > 0).then(|| count(slips, "slip")));
    let how = match level.track {
        Some(_) => format!(
            "{time}, with {}",
            list(&[count(hints, "hint")].into_iter().chain(slips).collect::<Vec<_>>(), "and")
        ),
        None => format!("{} and {time}", count(moves, "move")),
    };
    format!("{}, {} ({difficulty}), in {how}.", level.title(), level.name())
}

fn won(tell: &mut Teller, &Win { who, ref trial, stars }: &Win) {
    let ((level, difficulty), result) = (trial.rung(), result(trial));
    let (tone, earned) = match stars {
        Some(stars) => (Tone::Good, format!("You have {stars} of 3 stars on this level.")),
        None => {
            let why =
                "You have not reached this board on your own `ladder`, so it earns you no star.";
            (Tone::Hint, why.to_owned())
        }
    };
    let (moves, seconds) =
        (trial.view().moves(), u32::try_from(trial.millis / 1000).unwrap_or(u32::MAX));
    let summary = format!("{result} {}", earned.replace('`', ""));
    let event =
        PuzzleEvent::TrialWon { level: level.number, difficulty, moves, seconds, stars, summary };
    let note = Note::default().tag(Tone::Good, "PUZZLE SOLVED", result).line(tone, earned);
    let note = note.cue(Cue::PuzzleSolved).event(event);
    if stars.is_none() {
        return tell.one(who, note);
    }
    let open = ladder::open_difficulties(&tell.here.player(who).character, level);
    let harder = open.iter().find(|&&it| it > difficulty).map(|it| format!("trial {level} {it}"));
    let next: Vec<_> = [format!("trial {}", level.next())].into_iter().chain(harder).collect();
    let note = note.how_to_type(format!("Next: {}.", phrases::commands(&next, "or")));
    tell.one(
        who,
        next.iter().fold(note, |note, command| note.choice(capitalise(command), command)),
    );
}
