//! The lines that many kinds of event end with: checks, harm, noise, clues and changed DCs.

use crate::game::event::{Checked, DcChange, FollowUp, Harm, HitPoints, Noise};
use crate::game::present::phrases::{self, handle, the};
use crate::game::present::reasons;
use crate::game::query::Here;
use crate::game::query::approaches::SHOCK;
use crate::game::query::dangers::DOWNED_TURNS;
use crate::game::view::{Cue, Note, PuzzleEvent, Tone};
use crate::rules::text::count;
use crate::world::ApproachId;

/// A sentence that shows the dice.
pub fn check(Checked { attribute, check }: Checked) -> String {
    format!("{attribute} check: {check}.")
}

pub fn health(here: Here, HitPoints { who, hp }: HitPoints) -> Note {
    let player = here.player(who);
    Note::new(Tone::Good, format!("{} has {hp}/{} HP.", player.name(), player.character.max_hp()))
}

/// A puzzle's id and its approach's, as scripts know them.
pub fn ids(here: Here, approach: ApproachId) -> (String, String) {
    let (puzzle, approach) = here.world.approach(approach);
    (puzzle.def.id.clone(), approach.solution_id.clone())
}

pub fn all(here: Here, note: Note, then: &[FollowUp]) -> Note {
    then.iter().fold(note, |note, follow_up| one(here, note, follow_up))
}

fn one(here: Here, note: Note, follow_up: &FollowUp) -> Note {
    match *follow_up {
        FollowUp::Hurt(it) => harm(here, note, Some(it)),
        FollowUp::Noise(ref it) => noise(here, note, Some(it)),
        FollowUp::Clue(ref text) => note.tag(Tone::Hint, "HINT REVEALED", text),
        FollowUp::Revealed(id) => {
            let (approach, (puzzle, solution)) = (&here.world[id], ids(here, id));
            let (at, typed) = (the(here, id.puzzle), handle(here, id.puzzle));
            note.line(Tone::Plain, &approach.discovery_hint)
                .line(
                    Tone::Good,
                    format!("A new way at {at}: {}. See `interact {typed}`.", approach.name),
                )
                .cue(Cue::SolutionRevealed)
                .event(PuzzleEvent::SolutionRevealed { puzzle, solution })
        }
        FollowUp::Penalised(change) => {
            let ((puzzle, solution), typed) =
                (ids(here, change.approach), handle(here, change.approach.puzzle));
            let advice =
                format!("The other ways are no harder, and `repair {typed}` can undo the harm.");
            note.line(Tone::Bad, dc_change(here, change))
                .line(Tone::Hint, advice)
                .event(PuzzleEvent::SolutionPenalized { puzzle, solution, dc: change.now })
        }
        FollowUp::Eased(change) => note.line(Tone::Good, dc_change(here, change)),
        FollowUp::Shorted(id) => {
            let (name, typed) = (&here.world[id].name, handle(here, id.puzzle));
            let cost = format!("each try costs {SHOCK} HP until someone can `insulate {typed}`");
            note.line(Tone::Bad, format!("{name} has shorted: {cost}."))
        }
        FollowUp::Shocked => note.line(Tone::Bad, "The shorted wiring bites."),
        FollowUp::ToolkitBroke(who) => {
            let name = here.player(who).name();
            note.line(Tone::Bad, format!("{name}'s toolkit overloads. Any sanctuary will mend it."))
        }
        FollowUp::UsedUp { ref piles, charges: 0 } if piles.is_empty() => note,
        FollowUp::UsedUp { ref piles, charges } => {
            let mut names: Vec<_> = piles.iter().map(|&pile| phrases::pile(here, pile)).collect();
            names.extend((charges > 0).then(|| count(charges, "toolkit charge")));
            note.line(Tone::Plain, format!("Used up: {}.", names.join(", ")))
        }
    }
}

fn dc_change(here: Here, DcChange { approach, was, now }: DcChange) -> String {
    let name = &here.world[approach].name;
    match now == was {
        true => format!("{name} stays at DC {now}."),
        false => format!("{name} is now DC {now} (was {was})."),
    }
}

pub fn harm(here: Here, note: Note, harm: Option<Harm>) -> Note {
    let Some(Harm { lost, left: HitPoints { who, hp } }) = harm else { return note };
    let (name, most) = (here.player(who).name(), here.player(who).character.max_hp());
    let cue = note.cue.unwrap_or(Cue::Hurt);
    let note = note.line(Tone::Bad, format!("{name} loses {lost} HP ({hp}/{most}).")).cue(cue);
    if hp > 0 {
        return note;
    }
    let wait = phrases::turns(here, DOWNED_TURNS);
    let otherwise = format!("if not, they wake at a sanctuary in {wait}, with nothing lost");
    note.line(Tone::Bad, format!("{name} is down. A friend can `revive {name}`; {otherwise}."))
}

pub fn noise(here: Here, note: Note, noise: Option<&Noise>) -> Note {
    let Some(Noise { rise, level, cause }) = noise else { return note };
    let (cue, cause) = (note.cue.unwrap_or(Cue::Alert), reasons::noise(here.world, cause));
    let news = format!("{cause}. The alert stands at {level} of 10.");
    note.tag(Tone::Warning, format!("Alert Level: +{rise}"), news).cue(cue)
}
