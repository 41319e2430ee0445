use super::*;
use crate::game::catalogue::Spec;

#[test]
fn case_articles_abbreviations_it_and_again() {
    let mut party = Party::in_gatehouse();
    for line in [
        "EXAMINE THE BELL FRAME",
        "x frame",
        "exa bel",
        "look at the bells",
        "l bell-frame",
        "inspect the big old frame",
    ] {
        party.ada(line).has("Three bells of one size");
    }
    party.ada("x wire; pick up it").has("You take Copper Wire x2");
    party.ada("drop 1 wire; again; g").has("You carry nothing like that");
    party.bo("take wires").has("x2");
    party.ada("'hello; :waves").has("hello").has("Ada waves");
}

#[test]
fn a_noun_that_only_the_description_has_can_be_examined() {
    Party::in_gatehouse().ada("read notice").has("A notice tells carters").lacks("Rain drums");
}

#[test]
fn which_one_is_answered_in_a_word_or_a_number() {
    let gem = |id: &str, name| json!({"id": id, "name": name});
    let mut party = Party::in_hall(
        json!({"items": [gem("r", "Red Gem"), gem("b", "Blue Gem")], "hall": {"items": ["r", "b"]}}),
    );
    party.ada("take gem").has("Which one: Blue Gem or Red Gem?");
    party.ada("the red one").has("You take the Red Gem");
    party.ada("take gem; drop gem; 2").has("You drop the Red Gem");
    party.ada("x gem; south").has("Porch");
}

#[test]
fn a_move_finds_its_puzzle_by_aim_by_focus_or_by_asking() {
    let limited = || json!({"maxAttempts": 3});
    let mut party =
        Party::in_hall(json!({"puzzles": [lock("red", limited()), lock("blue", limited())]}));
    party.ada("input 1111").has("Which one").lacks("[Attempts");
    party.ada("blue").has("[Attempts: 2/3");
    party.bo("input 4231 on red").has("Red Lock, solved");
    party.bo("input 4231").has("Blue Lock, solved");
}

#[test]
fn a_mistake_gets_a_suggestion_and_does_nothing() {
    let mut party = Party::in_gatehouse();
    party.ada("activte tin").has("Did you mean \"activate\"?").lacks("[Step");
    party.ada("hlep").has("\"help\"");
    party.ada("take wier").has("Did you mean Copper Wire?");
    party.ada("tin").has("activate").lacks("[Step");
    party.ada("input 1234").has("Nothing here takes").has("activate");
    assert_eq!(party.ada("# a comment").0, "");
}

#[test]
fn no_two_commands_share_a_word() {
    let mut words: Vec<_> = crate::game::commands().flat_map(Spec::words).collect();
    words.sort_unstable();
    let shared: Vec<_> = words.windows(2).filter(|pair| pair[0] == pair[1]).collect();
    assert!(shared.is_empty(), "{shared:?}");
}

#[test]
fn no_line_panics_and_every_line_gets_a_reply() {
    let tails = [
        "",
        " it",
        " the",
        " all",
        " 0",
        " 99999999999999999999",
        " a1 on ",
        " on on on",
        " İ to İ",
        " 世界 with é",
        " `x`",
        " 1 on trial",
        " to",
        " -",
    ];
    for place in ["", "activate tin; activate silver; activate lead; n; input 7142; e", "trial"] {
        for word in crate::game::commands().flat_map(Spec::words) {
            let mut party = Party::in_gatehouse();
            party.ada(place);
            for tail in tails {
                let line = format!("{word}{tail}");
                assert!(!party.play("Ada", &line).is_empty(), "no reply to {line:?}");
            }
        }
    }
}

#[test]
fn ways_can_be_named_as_people_name_them() {
    let letters = json!({"maxAttempts": 1, "combinationData": {"solution": "ZZZZ", "validCharacters": "EHMOZ"}});
    let mut party = Party::in_hall(
        json!({"puzzles": [lock("vault", letters)], "hall": {"exits": {"up": "cellar"}}}),
    );
    party.ada("go home").has("Which way?").lacks("[Attempts");
    party.ada("go back").has("Porch");
    party.ada("go inside; climb the ladder").has("Hall").has("Cellar");
    party.bo("enter zzzz").has("[PUZZLE SOLVED]");
}

#[test]
fn keepers_and_scenery_can_be_spoken_to_in_plain_words() {
    let mut party = Party::in_hall(json!({
        "riddles": [{"id": "r", "question": "Who am I?", "acceptedAnswers": ["Embla"]}],
        "riddleNpcs": [{"id": "owl", "name": "Owl", "riddleId": "r", "blocksPassage": true, "blockedDirection": "north"}],
        "hall": {"details": {"raven": "It croaks a date."}},
    }));
    party.ada("talk to raven").has("It croaks a date.");
    party.ada("pet raven").has("examine raven").lacks("Did you mean");
    party
        .ada("ask owl about winter; say embla; say embla")
        .has("Who am I?")
        .once("only talk")
        .lacks("SOLVED");
    party.ada("answer she is called Embla").has("[RIDDLE SOLVED]");
}
