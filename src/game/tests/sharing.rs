//! Notes, the journal, showing, watching, following, and finding the play.

use super::*;
use crate::game::{Leaving, Needs, Order};

fn with_a_lock() -> Party {
    Party::in_hall(json!({
        "puzzles": [lock("vault", json!({"clues": ["slate"], "hints": [{"text": "Count down."}]}))],
        "objects": [
            {"id": "slate", "name": "Slate", "type": "Readable", "text": "Four comes first."},
            {"id": "chart", "name": "Chart", "type": "Readable", "text": "Then 231.", "splitClueFor": "vault"},
        ],
    }))
}

#[test]
fn a_note_is_the_partys_is_only_text_and_survives_a_restart() {
    let mut party = with_a_lock();
    party.bo("south");
    party
        .ada("note the `door` is red")
        .has("You write note 1 in the journal: \"the `door` is red\"");
    party.saw("Bo").has("Ada writes note 1");
    party.ada("show note 1 to bo").has("has your notes already");
    party.restart();
    party.bo("journal").has("1. Ada: \"the `door` is red\"");
    party.bo("erase 1").has("You have no note of that number");
    party.ada(&format!("note {}", "x".repeat(301))).has("at most 300");
    party.order("Bo", Order::Mute { who: Table::id("Ada"), name: "Ada".into(), on: true });
    party.ada("note again").has("muted");
    party.bo("journal").lacks("is red");
    party.ada("erase 1; erase 1").once("You rub out");
    let many: Vec<_> = (0..41).map(|number| format!("note {number}")).collect();
    party.bo(&many.join("; ")).has("note 41 in").once("You have 40 notes");
}

#[test]
fn the_journal_leads_with_what_is_unsolved_and_can_be_searched() {
    let page = |n: u32| json!({"id": format!("p{n}"), "name": format!("Page {n}"), "text": format!("Word{n} here.")});
    let puzzles =
        [lock("vault", json!({"clues": ["p0"]})), lock("safe", json!({"clues": ["p11"]}))];
    let mut party = Party::in_hall(
        json!({"puzzles": puzzles, "objects": (0..12).map(page).collect::<Vec<_>>()}),
    );
    (0..12).for_each(|n| drop(party.ada(&format!("read p{n}"))));
    party.ada("input 4231 on safe");
    party
        .ada("journal")
        .has("Vault Lock")
        .has("Word0 ")
        .has("Word10 ")
        .lacks("Word3 ")
        .lacks("Word11 ")
        .has("8 earlier clues");
    party.ada("journal all").has("Word3 ").has("Word11 ").has("Safe Lock, by Ada");
    party.ada("journal WORD3.").has("Word3 ").lacks("Word0").lacks("Vault");
    party.ada("journal moon").has("Nothing in it has \"moon\"");
}

#[test]
fn a_clue_can_be_shown_from_anywhere_but_a_split_one_must_be_copied() {
    let mut party = with_a_lock();
    party.bo("south");
    party.ada("show slate to bo").has("You show the Slate to Bo.");
    party.saw("Bo").has("Ada shows you the Slate:").has("Four comes first.");
    party.bo("show ada the slate");
    party.saw("Ada").has("Four comes first.");
    party.ada("read chart; show chart to party").has("too fine to show");
    party.bo("show chart to ada").has("too fine to show").lacks("231");
    party.ada("copy chart; show chart to party");
    party.saw("Bo").has("Then 231.");
    party.bo("show vault to ada").has("nothing like that to show");
}

#[test]
fn a_watcher_sees_each_move_from_another_room_until_they_stop() {
    let mut party = with_a_lock();
    party.bo("south; watch ada").has("Ada is in Hall, at:").has("Vault Lock").lacks("input CODE");
    party.ada("input 1111; hint");
    party
        .saw("Bo")
        .once("At the Vault Lock: Ada enters 1-1-1-1")
        .has("Count down.")
        .lacks("is in Hall");
    party.leave("Bo", Leaving::Dropped);
    party.join("Bo", Build::Scholar);
    party.saw("Bo").once("Ada is in Hall, at:");
    party.ada("east");
    party.saw("Bo").has("Ada is in Cellar, with nothing to solve.");
    party.bo("unwatch");
    party.ada("west; input 2222");
    party.saw("Bo").lacks("Vault");
}

#[test]
fn a_follower_keeps_up_with_steps_chains_and_journeys() {
    let mut party = Party::in_hall(json!({}));
    party.bo("follow ada").has("You will follow Ada");
    party.ada("follow bo");
    for (line, room) in
        [("east", "cellar"), ("w;s", "porch"), ("go to cellar", "cellar"), ("run wn", "yard")]
    {
        party.ada(line);
        assert_eq!([party.room_of("Ada"), party.room_of("Bo")], [room; 2], "{line}");
    }
    party.restart();
    party.ada("south");
    party.saw("Bo").has("You follow Ada.").has("Hall");
    party.ada("unfollow; unfollow bo; south");
    assert_eq!(party.room_of("Bo"), "hall");
    party.bo("follow ada").has("Porch");
}

#[test]
fn a_follower_never_gets_there_first() {
    let mut party = Party::in_hall(json!({}));
    party.bo("follow ada");
    for way in ["east", "west", "south", "north"] {
        party.ada(way).has("Bo arrives");
        party.saw("Bo").has("With you: Ada").lacks("Ada arrives");
    }
}

#[test]
fn a_speedwalk_stops_at_danger_and_where_there_is_no_way() {
    let mut party = Party::at_start(corridor(json!({"hazards": [{"id": "gas", "name": "Gas"}]})));
    party.ada("3n;say there").has("Hall").has("not safe").lacks("Yard").lacks("You say");
    let mut party = Party::at_start(corridor(json!({})));
    party.ada("1n2e").has("Cellar").has("You stop here");
    party.ada("41n; 0n").has("1 to 40 steps").lacks("Hall");
    party.bo("run ne").has("Cellar");
}

#[test]
fn brief_leaves_out_only_what_has_been_described() {
    let mut party = Party::at_start(corridor(json!({})));
    party.set_needs("Ada", Needs { brief: true, ..Needs::default() });
    party.ada("north").has("A banner hangs");
    party.ada("south; north").has("Hall").has("Exits").lacks("A banner hangs");
    party.ada("look").has("A banner hangs");
}

#[test]
fn regroup_goes_to_those_who_play_and_not_to_those_who_idle() {
    let mut party = Party::at_start(corridor(json!({})));
    ["Cy", "Di", "Ed"].into_iter().for_each(|name| party.join(name, Build::Tank));
    party.ada("north; east");
    party.bo("north; north; regroup").has("Cellar");
    party.bo("regroup").has("The play is here");
    party.bo("where cy").has("Cy is in Porch, 2 rooms away: west then south.");
}

#[test]
fn what_now_names_what_is_open_and_gives_nothing_away() {
    let mut party = with_a_lock();
    party
        .ada("south; what now")
        .has("The Vault Lock is unsolved, in Hall")
        .has("Nobody has gone east from Hall");
    party
        .ada("what do I do?")
        .has("The Slate is unread")
        .lacks("Four")
        .lacks("Yard")
        .lacks("Count down");
    party.ada("where is the slate").has("The Slate is in Hall, 1 room away: north.");
}
