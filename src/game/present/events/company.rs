//! Comings, goings and talk.

use super::staging::is_too_long_for_a_glance;
use crate::content::format::Direction;
use crate::game::event::{Company, Halt, Remark};
use crate::game::present::screens::recap;
use crate::game::present::teller::Teller;
use crate::game::query::puzzles;
use crate::game::state::{Arrival, Leaving};
use crate::game::view::{Channel, Note, PuzzleEvent, Tone, View};
use crate::rules::character::CharacterId;

pub fn tell(tell: &mut Teller, event: &Company) {
    let here = tell.here;
    match *event {
        Company::Enrolled { who } => {
            let header = &here.world.dungeon.header;
            let intro = header.intro.as_ref().unwrap_or(&header.description);
            // At an event's start it comes unasked.
            let note = Note { scene: is_too_long_for_a_glance(intro), ..Note::default() };
            tell.one(who, note.banner(header.banner.as_deref()).line(Tone::Plain, intro));
        }
        Company::Arrived { who, ref how } => arrival(tell, who, how),
        Company::Discovered { who } => {
            let found = |puzzle| PuzzleEvent::PuzzleDiscovered {
                puzzle: here.world.written(puzzle).clone(),
                room: here.room.id.clone(),
            };
            tell.one(
                who,
                Note { events: puzzles::all(here).map(found).collect(), ..Note::default() },
            );
        }
        Company::Walked { who, direction, after } => {
            if let Some(leader) = after.map(|it| here.player(it)) {
                let news = format!("{} follows {} {direction}.", tell.name(who), leader.name());
                return tell.aside(who, Note::plain(news));
            }
            tell.aside(who, Note::plain(format!("{} goes {direction}.", tell.name(who))));
        }
        Company::Halted { who, short_of, why } => {
            let why = match why {
                Halt::Danger => "it is not safe to hurry on",
                Halt::Trap => "a trap guards the way",
                Halt::Warden => "a warden is in the next room",
                Halt::Paused => "the delve is paused",
                Halt::Shut if short_of.is_some() => "the way has shut",
                Halt::Shut => "the next step is by no open way",
            };
            let Some(goal) = short_of.map(|room| &here.world[room]) else {
                return tell.one(who, Note::new(Tone::Warning, format!("You stop here: {why}.")));
            };
            let note = Note::new(Tone::Warning, format!("You stop short of {}: {why}.", goal.name));
            tell.one(who, note.choice("Go on", format!("go to {}", goal.id)));
        }
        Company::TookSideWay { who } => tell.deed(who, "take", "the side way", Note::default()),
        Company::Regrouped { who, ref friend } => {
            tell.deed(who, "hurry", &format!("off to find {friend}"), Note::default());
        }
        Company::Left { who, why } => {
            let news = match why {
                Leaving::Quit => "leaves the delve.",
                Leaving::Dropped => "has lost the connection. Their seat is held.",
                Leaving::Quietly => return,
            };
            tell.aside_everywhere(who, Note::plain(format!("{} {news}", tell.name(who))));
        }
        Company::Finished => {
            if let Some(ending) = recap::ending(here) {
                tell.elsewhere(View::Ending(ending.clone()));
                tell.room(View::Ending(ending));
            }
        }
        Company::Spoke(ref remark @ Remark { who, channel, .. }) => {
            let speaker = tell.name(who);
            let chat = |own| View::Chat(remark.chat(speaker, None, own));
            tell.one(who, chat(true));
            tell.others(who, chat(false));
            if channel == Channel::Party {
                tell.elsewhere(chat(false));
            }
        }
        Company::SpokeAtRiddle { who } => {
            let advice = "Talk is only talk. To try something on the riddle, type `answer TEXT`.";
            tell.one(who, Note::default().how_to_type(advice));
        }
    }
}

fn arrival(tell: &mut Teller, who: CharacterId, how: &Arrival) {
    let name = tell.name(who);
    let news = match how {
        Arrival::Resumed | Arrival::TookOver => return,
        Arrival::Joined => {
            return tell.aside_everywhere(who, Note::plain(format!("{name} joins the delve.")));
        }
        Arrival::Walked(Direction::Up) => format!("{name} arrives from below."),
        Arrival::Walked(Direction::Down) => format!("{name} arrives from above."),
        Arrival::Walked(way) => format!("{name} arrives from the {}.", way.opposite()),
        Arrival::Slipped => format!("{name} slips in."),
        Arrival::Woke => format!("{name} wakes here, bruised and whole."),
    };
    tell.aside(who, Note::plain(news));
}
