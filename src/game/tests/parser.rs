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
    party.ada("pet raven").has("You give the raven a friendly pat.").lacks("Did you mean");
    party
        .ada("ask owl about winter; say embla; say embla")
        .has("Who am I?")
        .once("only talk")
        .lacks("SOLVED");
    party.ada("answer she is called Embla").has("[RIDDLE SOLVED]");
}

#[test]
fn words_that_are_not_understood_stop_the_command() {
    let heave = approach("heave", "Force", 9, json!({"noiseLevel": 9}));
    let mut party = Party::in_hall(json!({"puzzles": [gate(vec![heave])]}));
    party.rolling(5).ada("force gate").has("You roll");
    for line in ["r thanks", "g whiz", "s of course", "i think", "hide and seek", "search me out"] {
        party.ada(line).has("nothing was done").lacks("You roll").lacks("Porch");
    }
    party.ada("r please").has("You roll");
}

#[test]
fn one_thing_is_used_only_on_the_other_that_is_named() {
    let mut party = Party::in_hall(json!({
        "items": [item("screwdriver", json!({})), item("bun", json!({"heals": "1d4"}))],
        "objects": [{"id": "vent", "name": "Vent", "type": "Door", "key": "screwdriver"}, {"id": "photo", "name": "Photo"}],
        "hall": {"items": ["screwdriver", "bun"]},
    }));
    party.ada("take all");
    party.ada("use screwdriver on photo").has("The Screwdriver does nothing for the Photo.");
    for line in [
        "use screwdriver on moon",
        "open vent with bun",
        "eat screwdriver",
        "use screwdriver on banner",
    ] {
        party.ada(line).lacks("You open");
    }
    party.ada("put the screwdriver in the vent").has("You open the Vent");
}

#[test]
fn an_answer_may_have_on_in_it() {
    let note = |text: &str| json!({"id": "p", "name": "Piano Note", "logicData": {"cipher": {"plaintext": text, "shift": 3}}});
    let mut party = Party::in_hall(json!({"puzzles": [note("The key is on the piano")]}));
    party.ada("answer the cat is on the piano").has("\"the cat is on the piano\"");
    party.ada("answer the key is on the piano").has("[PUZZLE SOLVED]");
    for line in ["answer look on the piano note", "answer look on the piano note on p"] {
        Party::in_hall(json!({"puzzles": [note("Look on the piano note")]}))
            .ada(line)
            .has("[PUZZLE SOLVED]");
    }
    Party::in_hall(json!({"puzzles": [note("Snow")]}))
        .ada("answer snow on piano")
        .has("[PUZZLE SOLVED]");
}

#[test]
fn lists_and_pronouns_cross_rooms() {
    let items = ["rope", "lamp", "hat"].map(|id| item(id, json!({})));
    let mut party =
        Party::in_hall(json!({"items": items, "hall": {"items": ["rope", "lamp", "hat"]}}));
    party.ada("take rope and moon").has("nothing like that").lacks("You take");
    party.ada("take all except the hat").has("You take the Lamp and the Rope.");
    party.ada("east; put them down").has("You drop the Lamp and the Rope.");
    party.ada("pick the rope up; west; give it to bo").has("You give the Rope to Bo.");
    party.ada("drop 0 rope; take all but hat").lacks("You drop").lacks("You take");
}

#[test]
fn namesakes_are_told_apart_by_their_places() {
    let lever = |id: &str, told: &str| json!({"id": id, "name": "Lever", "type": "Lever", "useMessage": told});
    let parts = json!({"objects": [lever("a", "A clank."), lever("b", "A hiss.")]});
    for line in [
        "pull second lever",
        "pull 2nd lever",
        "pull 2.lever",
        "pull lever 2",
        "pull lever; the second one",
    ] {
        Party::in_hall(parts.clone()).ada(line).has("A hiss.").lacks("A clank.");
    }
    let mut party = Party::in_hall(parts);
    party.ada("pull lever").has("Which one: the first Lever or the second Lever?");
    party.ada("pull third lever").lacks("You pull");
    party.ada("x first lever").has("pull first lever");
}

#[test]
fn a_line_of_several_commands_stops_at_the_first_that_fails() {
    let mut party = Party::in_gatehouse();
    party.ada("n;say never").has("is shut").has("The rest of that line").lacks("never");
    party.ada("ring lead, tin, silver").once("[Wrong step]").lacks("[Step");
    party
        .ada("ring tin, silver and lead then n then 7142")
        .has("[Step 3/3")
        .has("Counting House")
        .has("You enter 7");
    party.ada("s then n").has("Toll Porch").has("Counting House");
    party.ada("say one;two. three then n;s").has("one;two. three then n;s");
    party.ada("note red;then n").has("\"red;then n\"");
}

#[test]
fn a_name_with_a_separator_in_it_is_not_cut() {
    let object = |id: &str, name: &str| json!({"id": id, "name": name, "description": id});
    let mut party = Party::in_hall(
        json!({"objects": [object("saint", "St. Olaf"), object("valve", "Hold and Release Valve")]}),
    );
    party.ada("examine st. olaf").has("saint").lacks("command");
    party.ada("examine hold and release valve;s").has("valve").has("Porch");
}

#[test]
fn only_a_likely_slip_gets_a_suggestion() {
    let mut party = Party::in_gatehouse();
    party.ada("lol; wtf; meh; gud").has("Ada laughs").lacks("Did you mean");
    party.ada("nroth").has("\"north\"");
}

#[test]
fn new_words_take_nothing_from_released_ones() {
    use crate::mechanisms::ladder::Track;
    use crate::rules::vocabulary::{EVERYDAY, Meaning, PHRASES, SOCIALS};
    // The verbs of these games give way to the vocabulary wherever there is no such game.
    let yielding: Vec<_> =
        Track::all().flat_map(|it| it.kind().verbs()).map(|it| it.name).collect();
    let commands: Vec<_> = crate::game::commands().flat_map(Spec::words).collect();
    let mut words: Vec<_> = EVERYDAY
        .iter()
        .flat_map(|it| &it.words)
        .chain(SOCIALS.iter().flat_map(|it| &it.words))
        .collect();
    words.sort_unstable();
    let taken: Vec<_> = words
        .windows(2)
        .filter(|pair| {
            pair[0] == pair[1] || commands.contains(&&**pair[0]) && !yielding.contains(&&**pair[0])
        })
        .collect();
    assert!(taken.is_empty(), "{taken:?}");
    assert!(SOCIALS.len() >= 36);
    let lone = PHRASES.values().flatten().filter(|it| it.words.len() == 1 && it.words[0].len() > 2);
    let lone = lone.filter(|it| !matches!(it.meaning, Meaning::Courtesy)).map(|it| &it.words[0]);
    let begun: Vec<_> = lone
        .filter(|word| commands.iter().any(|it| it.starts_with(&**word) && it != word))
        .collect();
    assert!(begun.iter().all(|word| *word == "exit"), "{begun:?}");

    let ways = [("run", "Run the Gauntlet"), ("kick", "Kick It In"), ("climb", "Climb Across")];
    let ways = ways.map(|(id, name)| approach(id, "Endurance", 9, json!({"name": name})));
    let mut party = Party::in_hall(json!({"puzzles": [gate(ways.into())]}));
    for (line, name) in
        [("run gauntlet", "Run the"), ("kick gate", "Kick It"), ("climb across", "Climb Across")]
    {
        party.rolling(5).ada(line).has("You roll").has(name);
    }
    party.ada("sho hello").has("You tell the party");
}

#[test]
fn sentences_agree_with_their_subjects_and_their_readers() {
    let floor = json!({"id": "floor", "name": "Slabs", "sequenceData": {"requiredSequence": ["left", "right"], "wrongStepMessage": "You flounder back."}});
    let mut party = Party::in_hall(
        json!({"puzzles": [floor], "items": [item("batteries", json!({"key": true}))], "hall": {"items": ["batteries"]}}),
    );
    party.ada("take batteries").has("The Batteries are in the party pack");
    party.ada("step right").has("You flounder back.");
    party.saw("Bo").has("They flounder back.").lacks("You flounder");
    party.ada("step left, right; step left").has("The Slabs are solved already.");
    let riddle = json!({"riddles": [{"id": "r", "question": "?", "acceptedAnswers": ["a"]}], "puzzles": [{"id": "p", "name": "Door", "type": "Riddle", "riddleId": "r"}]});
    Party::in_hall(riddle).ada("answer a").once("That is the answer").has("[RIDDLE SOLVED]");
}

#[test]
fn a_mechanism_can_be_spoken_of_in_plain_words() {
    let valves = json!([{"name": "lift", "effects": [1]}, {"name": "spill", "effects": [-1]}]);
    let puzzles = json!([
        {"id": "pump", "name": "Pump", "gaugesData": {"gauges": ["Tank"], "valves": valves, "stages": [{"start": [2], "target": [9]}]}},
        {"id": "bank", "name": "Bank", "logicData": {"matching": {"pairs": {"ash": "wind", "alder": "river", "hazel": "squirrel"}}}},
    ]);
    let mut party = Party::in_hall(json!({"puzzles": puzzles}));
    party.ada("turn the lift valve up two notches; lift -1").has("lift by +2").has("lift by -1");
    party.ada("open spill valve").has("Do you mean \"adjust spill +1\"?").lacks("You adjust");
    party.ada("Yes.").has("spill by +1");
    party.ada("yes").lacks("You adjust");
    party.ada("ash goes with wind").has("ash with wind");
    party
        .ada("surely not alder and river; no")
        .has("Do you mean")
        .has("nothing has been done")
        .lacks("You ");
    party.ada("how does this thing work?; am i hurt?").has("Status").has("HP");
    party.ada("2nd").lacks("Yard");
}
