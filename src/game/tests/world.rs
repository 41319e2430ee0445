use super::*;

#[test]
fn keys_go_in_the_party_pack_and_open_doors_for_anyone() {
    let mut party = Party::in_hall(json!({
        "objects": [{"id": "door", "name": "Oak Door", "type": "Door", "key": "key"},
            {"id": "chest", "name": "Chest", "type": "Container", "contents": ["key", {"id": "gem", "quantity": 2}]}],
        "items": [item("key", json!({})), item("gem", json!({}))],
        "cellar": {"objects": ["chest"]}, "hall": {"exits": {"north": {"to": "yard", "door": "door"}}},
    }));
    party.ada("north; open door").has("shut by the Oak Door").has("no key");
    party.bo("east; open chest; take all").has("Gem x2").has("party pack");
    party.bo("drop key").has("Keys stay in the party pack");
    party.leave("Bo", crate::game::Leaving::Quit);
    party.ada("unlock door; close door; north").has("with the Key").has("stays open").has("Yard");
}

#[test]
fn levers_and_buttons_fire_once() {
    let spawn = json!([{"type": "SpawnItem", "targetId": "gem"}]);
    let mut party = Party::in_hall(json!({
        "objects": [{"id": "lever", "name": "Lever", "type": "Lever", "useMessage": "Clank."}, {"id": "stud", "name": "Stud", "type": "Button", "effects": spawn}],
        "items": [item("gem", json!({}))], "hall": {"exits": {"north": {"to": "yard", "door": "lever"}}},
    }));
    party
        .ada("pull lever; pull lever")
        .once("Clank.")
        .has("pulled already")
        .has("\"north\" is open");
    party.saw("Bo").has("Ada pulls the Lever.");
    party
        .ada("push stud; press stud; take gem")
        .has("Nothing more happens")
        .has("You take the Gem.");
}

#[test]
fn items_change_hands_and_one_of_two_grabs_wins() {
    let mut party = Party::in_gatehouse();
    party.send("Ada", "take wire");
    party.send("Bo", "get copper");
    party.saw("Bo").has("Ada takes Copper Wire x2").has("nothing like that to take");
    party
        .ada("give 1 wire to bo; drop it")
        .has("You give the Copper Wire to Bo")
        .has("You drop the Copper Wire");
    party.restart();
    party.bo("i").has("Copper Wire").lacks("(2)");
    party.ada("i").lacks("Wire");
    party
        .ada("take frame; give wire to nobody")
        .has("cannot be carried")
        .has("Nobody else of that name");
}

#[test]
fn what_is_read_goes_in_the_shared_journal() {
    let mut party = Party::in_hall(
        json!({"objects": [{"id": "slate", "name": "Slate", "type": "Readable", "text": "Four, then two."}]}),
    );
    party.bo("journal").lacks("Four");
    party.ada("read slate").has("Four, then two.");
    party.bo("south; journal").has("Slate").has("Four, then two.");
}

fn trapped() -> Party {
    Party::in_hall(
        json!({"traps": [{"id": "dart", "name": "Dart Slit", "damage": 500, "searchDC": 9}]}),
    )
}

#[test]
fn a_hidden_trap_springs_once_on_the_way_on_and_never_downs() {
    let mut party = trapped();
    party.rolling(1).ada("look; disarm dart; south; north").has("no such trap").lacks("Dart Slit");
    party.ada("north").has("You spring the Dart Slit").has("(1/90)").has("Yard");
    party.saw("Bo").has("Ada springs");
    party.bo("north").lacks("Dart");
    trapped().rolling(6).ada("north").has("nobody is hurt");
}

#[test]
fn searching_gets_easier_and_a_found_trap_can_be_disarmed() {
    let mut party = trapped();
    party.rolling(3).ada("search; search").has("not as it seems").lacks("Dart");
    party.ada("search").has("A trap: Dart Slit");
    party.restart();
    party.ada("disarm trap").has("stays armed");
    party.bo("disarm slit").has("harmless");
    party.rolling(1).ada("north").lacks("spring");
}

#[test]
fn a_hidden_door_hides_its_exit_until_found() {
    let mut party = Party::in_hall(
        json!({"objects": [{"id": "panel", "name": "Loose Panel", "type": "Door", "hidden": true, "searchDC": 0}],
        "hall": {"exits": {"west": {"to": "yard", "door": "panel"}}}}),
    );
    party.ada("look; map; open panel").lacks("Loose").lacks("west");
    party.ada("search; open panel; west").has("Found: Loose Panel").has("Yard");
}

fn scalded() -> Party {
    let mut party = Party::in_hall(
        json!({"hazards": [{"id": "steam", "name": "Steam", "everyTurns": 2, "damage": 70}],
        "items": [item("salve", json!({"heals": 5}))], "hall": {"items": ["salve"]}}),
    );
    party.bo("take salve");
    party.rolling(1).wait(1).lacks("loses");
    party.wait(1).has("Ada loses 70 HP (20/90)").has("Bo is down");
    party
}

#[test]
fn a_downed_player_can_talk_and_be_revived() {
    let mut party = scalded();
    party.restart();
    party.bo("south; say ow").has("You are down").has("ow");
    party.ada("revive bo").has("Bo has 35/70 HP");
    party
        .bo("rest; use salve; east; rest; rest")
        .has("too dangerous")
        .has("40/70")
        .has("55/70")
        .has("once a turn");
    party.bo("west; south; rest").has("70/70");
}

#[test]
fn left_alone_they_wake_at_the_last_sanctuary_with_nothing_lost() {
    let mut party = scalded();
    party.ada("east");
    party.wait(4);
    assert_eq!(party.room_of("Bo"), "hall");
    party.wait(1);
    party.saw("Bo").has("You wake").has("Porch");
    party.bo("i; score").has("Salve").has("70/70").has("15 min");
}

#[test]
fn descriptions_and_tips_follow_the_state() {
    let mut party = Party::in_hall(json!({"puzzles": [lock("vault", json!({}))], "hall": {
        "changes": [{"when": "vault", "text": "Light pours in."}],
        "tips": [{"until": "vault", "text": "Try the lock."}, {"text": "Walk on."}]}}));
    party.ada("look").has("Dust").has("Try the lock.");
    party.bo("input 4231").once("Walk on.");
    party.ada("look").has("Light pours in.").lacks("Dust").has("Walk on.");
}
