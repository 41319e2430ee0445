//! Wardens, traps and hazards; being hurt, and getting over it.

use super::follow_ups::{self, check};
use super::stealth;
use crate::game::event::{Assailant, Checked, Danger, Foe, Harm};
use crate::game::present::phrases::{HUNTER, authored, clause, foe_clause, the, the_foe};
use crate::game::present::teller::Teller;
use crate::game::state::Target;
use crate::game::view::{Cue, Note, Tone};
use crate::rules::character::CharacterId;

pub fn tell(tell: &mut Teller, event: &Danger) {
    let here = tell.here;
    match *event {
        Danger::WardenCame => {
            let news = format!("{} into the room.", foe_clause(here, HUNTER, "stalk"));
            let note = Note::new(Tone::Bad, news).cue(Cue::Alert);
            for who in here.players().map(|player| player.id()) {
                tell.one(who, stealth::advised(here, who, HUNTER, note.clone()));
            }
        }
        Danger::WardenWent => {
            tell.room(Note::new(Tone::Good, format!("{} on.", foe_clause(here, HUNTER, "move"))));
        }
        Danger::Struck { who, by, save, harm } => struck(tell, who, by, save, harm),
        Danger::TriedToHide { who, check: Some(tried) } if !tried.passed() => {
            let then =
                Note::plain(check(tried)).line(Tone::Bad, "It is no use: the cover is too thin.");
            tell.deed(who, "try", "to hide", then);
        }
        Danger::TriedToHide { who, check: tried } => {
            tell.deed(who, "hide", "", Note::plain(tried.map(check).unwrap_or_default()));
            tell.advise(who, "No warden will see you until you move or touch a puzzle.");
        }
        Danger::BrokeCover { who } => tell.one(who, Note::plain("You come out of hiding.")),
        Danger::Attacked { who, foe, check: tried } => {
            let (tone, result) = match foe {
                _ if !tried.passed() => (Tone::Bad, "The blow glances off."),
                Foe::Keeper(_) => (Tone::Good, "It backs off, and sulks until its anger is spent."),
                Foe::Warden(_) | Foe::Patrol(_) => {
                    (Tone::Good, "It reels away into the walls, for a while.")
                }
            };
            tell.deed(
                who,
                "attack",
                &the_foe(here, foe),
                Note::plain(check(tried)).line(tone, result),
            );
        }
        Danger::TriedToDisarm { who, trap, check: tried, botched } => {
            let (tone, result) = match tried.passed() {
                true => (Tone::Good, "It is harmless now."),
                false if botched => (Tone::Bad, "Something slips."),
                false => (Tone::Plain, "It stays armed."),
            };
            let then = Note::plain(check(tried)).line(tone, result);
            tell.deed(who, "try", &format!("to disarm {}", the(here, trap)), then);
        }
        Danger::Sprang { who, trap, save, harm } => {
            let then = Note::default()
                .narration(Tone::Warning, authored(&here.world[trap].trigger_message));
            let spent = save
                .passed()
                .then(|| format!("{} spent, and nobody is hurt.", clause(here, trap, "are")));
            let then = then.line(Tone::Plain, check(save)).line(Tone::Good, authored(&spent));
            tell.deed(who, "spring", &the(here, trap), follow_ups::harm(here, then, harm));
        }
        Danger::Downed { who } => {
            tell.elsewhere(Note::new(
                Tone::Bad,
                format!("{} is down in {}.", tell.name(who), here.room.name),
            ));
        }
        Danger::Revived { who, health } => {
            tell.deed(who, "revive", tell.name(health.who), follow_ups::health(here, health));
        }
        Danger::Woke { who, minutes, here: stays } => {
            let own =
                format!("You wake in a safe place, {minutes} minutes later, with nothing lost.");
            tell.one(who, Note::plain(own));
            let news = if stays { "comes to" } else { "is borne away to safety" };
            tell.others(who, Note::plain(format!("{} {news}.", tell.name(who))));
        }
        Danger::Rested { minutes, health } => {
            tell.deed(
                health.who,
                "rest",
                &format!("for {minutes} minutes"),
                follow_ups::health(here, health),
            );
        }
        Danger::ToolkitFilled { who, mended } => {
            let mend = if mended { "mend and " } else { "" };
            tell.one(
                who,
                Note::new(Tone::Good, format!("In the sanctuary you {mend}refill your toolkit.")),
            );
        }
        Danger::CurseLifted { who } => {
            tell.one(who, Note::new(Tone::Good, "The keeper's curse lifts."))
        }
    }
}

fn struck(tell: &mut Teller, who: CharacterId, by: Assailant, save: Checked, harm: Option<Harm>) {
    let here = tell.here;
    let blow = match by {
        Assailant::Foe(foe) => {
            format!("{} at {}.", foe_clause(here, foe, "strike"), tell.name(who))
        }
        Assailant::Hazard(hazard) => (here.world[hazard].trigger_message.clone())
            .unwrap_or_else(|| format!("{}.", clause(here, Target::Hazard(hazard), "flare"))),
    };
    let unhurt = if save.passed() { " You are unhurt." } else { "" };
    let own = Note::new(Tone::Warning, format!("{blow} {}{unhurt}", check(save)));
    tell.one(who, follow_ups::harm(here, own, harm));
    tell.aside(who, Note { cue: None, ..follow_ups::harm(here, Note::default(), harm) });
}
