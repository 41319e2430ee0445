//! Notes, things shown, and who watches or follows whom.

use crate::game::event::{Sharing, Showing, Witnesses};
use crate::game::present::phrases::the;
use crate::game::present::screens::examine;
use crate::game::present::teller::{Doing, Teller};
use crate::game::query::company::name_of;
use crate::game::state::Target;
use crate::game::view::{Audience, Note, PuzzleEvent, Tone};
use crate::rules::character::CharacterId;

pub fn tell(tell: &mut Teller, event: &Sharing) {
    let (here, nothing) = (tell.here, Note::default());
    let called = |friend| name_of(here, friend).unwrap_or("your friend");
    match *event {
        Sharing::Wrote { who, number, ref text } => {
            let rest = &format!("note {number} in the journal:");
            let deed = Doing { verb: "write", rest, quote: Some(text), then: &nothing };
            tell.one(who, deed.to_doer());
            tell.aside_everywhere(who, deed.to_onlooker(tell.name(who)));
        }
        Sharing::Erased { who, number } => {
            tell.one(who, Note::plain(format!("You rub out note {number}.")))
        }
        Sharing::Showed { who, ref shown } => showed(tell, who, shown),
        Sharing::Watches { who, friend: None } => tell.one(who, Note::plain("You stop watching.")),
        Sharing::Watches { who, friend: Some(friend) } => {
            let when = if here.find_player(friend).is_some() {
                " once you are in different rooms"
            } else {
                ""
            };
            let note = Note::plain(format!(
                "You are watching {}, and will see their puzzle{when}.",
                called(friend)
            ));
            let note = note.event(PuzzleEvent::WatchBegun { friend: called(friend).to_owned() });
            tell.one(who, note.how_to_type("`unwatch` stops, and `party TEXT` talks to them."));
            tell.friend(
                friend,
                Note::plain(format!("{} is watching your puzzle.", tell.name(who))),
            );
        }
        Sharing::Follows { who, leader: None } => {
            tell.one(who, Note::plain("You follow nobody now."))
        }
        Sharing::Follows { who, leader: Some(leader) } => {
            let note =
                Note::plain(format!("You will follow {} from room to room.", called(leader)));
            tell.one(who, note.how_to_type("`unfollow` stops."));
            let name = tell.name(who);
            let note = Note::plain(format!("{name} is following you."));
            tell.friend(
                leader,
                note.choice(format!("Leave {name} behind"), format!("unfollow {name}")),
            );
        }
        Sharing::Dismissed { who, follower } => {
            tell.deed(who, "ask", &format!("{} not to follow", tell.name(follower)), nothing);
        }
        Sharing::Followed { who, leader } => {
            tell.one(who, Note::plain(format!("You follow {}.", tell.name(leader))))
        }
        Sharing::Away { who, is_away } => {
            let state = if is_away { "away from the keyboard" } else { "back" };
            tell.aside_everywhere(who, Note::plain(format!("{} is {state}.", tell.name(who))));
        }
    }
}

fn showed(tell: &mut Teller, who: CharacterId, Showing { target, to, .. }: &Showing) {
    let here = tell.here;
    let thing = if let Target::Exit(way) = target {
        format!("the way {way}")
    } else {
        the(here, target.clone())
    };
    let whom = match *to {
        Witnesses::Friend(friend) => name_of(here, friend).unwrap_or("your friend"),
        Witnesses::Room => "those here",
        Witnesses::Party => "the party",
    };
    tell.one(who, Note::plain(format!("You show {thing} to {whom}.")));
    let mut note = Note::new(Tone::Hint, format!("{} shows you {thing}:", tell.name(who)));
    let shown = examine::passed_on(here, who, target);
    note.lines.extend(shown.lines);
    note.media = shown.media;
    match *to {
        Witnesses::Friend(friend) => tell.friend(friend, note),
        Witnesses::Room => tell.send(Audience::AllBut(who), note),
        Witnesses::Party => {
            tell.elsewhere(note.clone());
            tell.others(who, note);
        }
    }
}
