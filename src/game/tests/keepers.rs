use super::*;

pub fn keeper(consequence: &str) -> Party {
    Party::in_hall(json!({
        "riddles": [{"id": "r", "question": "What breaks when named?", "acceptedAnswers": ["silence"], "correctMessage": "Just so.",
            "wrongMessage": "No.", "replies": [{"answers": ["a secret"], "text": "Close, but a secret can be kept."}]}],
        "riddleNpcs": [{"id": "owl", "name": "Brass Owl", "riddleId": "r", "greetingMessage": "Halt.", "solvedMessage": "Go by.",
            "maxWrongAnswers": 2, "failureConsequence": consequence, "blocksPassage": true, "blockedDirection": "North",
            "solutions": [approach("shove", "Force", 3, json!({"noiseLevel": 7}))]}],
    }))
}

#[test]
fn a_keeper_asks_blocks_nudges_and_yields() {
    let mut party = keeper("Reset");
    party.ada("north").has("shut by the Brass Owl");
    party
        .ada("talk to owl")
        .has("Halt.")
        .has("What breaks when named?")
        .has("[Attempts: 2/2 remaining]");
    party.ada("answer secret").has("Close, but").lacks("[Attempts");
    party.ada("answer silense; answer ???").lacks("[Attempts").lacks("SOLVED");
    party.ada("answer glass").has("No.").has("[Attempts: 1/2 remaining]");
    party.saw("Bo").has("Ada answers").has("glass");
    party.restart();
    party.bo("examine owl").has("[Attempts: 1/2 remaining]").lacks("silence");
    party
        .bo("answer The SILENCE!")
        .has("Just so.")
        .once("[RIDDLE SOLVED]")
        .lacks("[PUZZLE SOLVED]");
    party.ada("talk owl; north").has("Go by.").has("Yard");
    assert_eq!(party.disk.character(Table::id("Ada")).record.wrong_answers, 1);
}

#[test]
fn each_consequence_passes_and_the_count_starts_again() {
    for (consequence, turns, news) in
        [("Reset", 5, "silent"), ("Disappear", 10, "vanished"), ("BecomeHostile", 10, "hostile")]
    {
        let mut party = keeper(consequence);
        party.rolling(6).ada("answer one; answer two").has("[PUZZLE FAILED]").has(news);
        party.restart();
        party.wait(turns - 1);
        party.bo("answer silence; north").has(news).lacks("SOLVED").lacks("Yard");
        party.wait(1).has("[Attempts: 2/2 remaining]");
        party.bo("answer silence").has("[RIDDLE SOLVED]");
    }
}

#[test]
fn a_hostile_keeper_hurts_those_in_its_room_each_turn() {
    let mut party = keeper("BecomeHostile");
    party.rolling(2).ada("answer one; answer two");
    party.bo("south");
    party.wait(2).has("Ada loses 4 HP (86/90)").has("(82/90)");
    party.saw("Bo").lacks("loses");
    party.rolling(6).ada("attack owl").has("backs off");
    party.rolling(2).wait(2).lacks("loses");
}

#[test]
fn a_curse_takes_one_die_from_the_last_to_answer_for_twenty_turns() {
    let mut party = keeper("ApplyPenalty");
    party.bo("answer one");
    party.ada("answer two").has("curses Ada");
    party.ada("interact owl; x owl").has("82%").has("[Attempts: 2/2 remaining]");
    party.wait(20).has("curse lifts");
    party.ada("interact owl").has("87%");
}

#[test]
fn a_keeper_can_be_gone_round_for_half() {
    keeper("Reset")
        .rolling(9)
        .ada("force owl; north")
        .has("[PUZZLE SOLVED]")
        .has("[+12 Legend]")
        .has("Yard");
}

#[test]
fn a_keeper_leaves_only_once_it_is_answered() {
    let mut party = Party::in_hall(json!({
        "riddles": [{"id": "r", "question": "What breaks when named?", "acceptedAnswers": ["silence"]}],
        "riddleNpcs": [{"id": "owl", "name": "Brass Owl", "riddleId": "r", "until": "cellar", "rewardId": "purse"}],
        "rewards": [{"id": "purse", "currency": 11}],
    }));
    party.ada("east; west; talk owl").has("What breaks");
    party.ada("answer silence").has("11 coins");
    party.ada("look").lacks("Owl");
    party.ada("talk owl").has("Nobody of that name is here").lacks("says");
}
