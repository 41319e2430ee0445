use super::*;
use crate::rules::dice::Formula;

#[test]
fn a_step_answers_to_all_its_names() {
    for (typed, step) in [
        ("tin", "tin"),
        ("The TIN bell", "tin"),
        ("iron", "iron"),
        ("iron-wheel", "iron wheel"),
        ("the great iron wheel", "iron wheel"),
        ("wheel", "iron wheel"),
        ("obj-black-anvil", "iron"),
        ("anvil", "iron"),
        ("gla", "glass"),
    ] {
        assert_eq!(Table::of("sequence").play(typed).deed.1, step, "{typed}");
    }
    for typed in ["", "the", "copper", "tin glass", "tinder"] {
        assert!(Table::of("sequence").refusal(typed).contains("iron wheel"), "{typed}");
    }
}

#[test]
fn a_wrong_step_resets_and_never_reads_as_success() {
    let mut table = Table::of("sequence");
    let right = table.play("tin");
    assert_eq!((&right.tags[0][..], &right.lines[0][..]), ("Step 1/4 correct", "It rings true."));
    let wrong = table.play("tin");
    assert_eq!(wrong.verdict, Verdict::Setback);
    assert_eq!(
        (wrong.tags, wrong.lines),
        (vec!["Wrong step".into()], vec!["The sequence resets.".into()])
    );
    assert_eq!(table.play("glass").lines[0], "It only cracks.");
    assert_eq!(table.solution().len(), 4);

    let mut forgiving = Table::with("sequence", json!({"resetOnWrongStep": false}));
    forgiving.play("tin");
    forgiving.play("glass");
    assert_eq!(forgiving.play("wheel").tags, ["Step 2/4 correct"]);
}

#[test]
fn a_run_breaks_on_time_or_interruption_only_if_authored() {
    let mut patient = Table::of("sequence");
    patient.play("tin");
    assert_eq!(
        (patient.nudge(Nudge::Interrupted), patient.mechanism.deadline(&patient.state)),
        (None, None)
    );

    let mut table = Table::with(
        "sequence",
        json!({"maxTurnsBetweenSteps": 2, "requiresConsecutiveSteps": true}),
    );
    assert_eq!(table.nudge(Nudge::Interrupted), None);
    table.play("tin");
    assert!(table.nudge(Nudge::Interrupted).is_some());
    table.at.stretch = 3;
    assert_eq!(table.play("tin").tags, ["Step 1/4 correct"]);
    assert_eq!(table.view()["turnsLeft"], 6);
    table.at.turn += 6;
    assert_eq!(table.nudge(Nudge::TimePassed), None);
    table.at.turn += 1;
    assert!(table.nudge(Nudge::TimePassed).is_some());
    assert_eq!(table.state, table.mechanism.deal(0));
}

#[test]
fn a_code_is_one_guess_however_it_is_spaced() {
    let mut table = Table::of("combination");
    for typed in ["1234", "1-2-3-4", " 1 2 3 4", "1,2,3,4"] {
        let made = table.play(typed);
        assert_eq!((made.verdict, made.guess.as_deref()), (Verdict::Wrong, Some("1-2-3-4")));
        assert_eq!(made.tags, ["Feedback: 2 in place, 2 elsewhere"]);
    }
    for typed in ["", "123", "12345", "12x4"] {
        assert!(table.refusal(typed).contains("4 digits"), "{typed}");
    }
    assert!(
        Table::with("combination", json!({"showPartialFeedback": false}))
            .play("1234")
            .tags
            .is_empty()
    );
}

#[test]
fn codes_honour_case_alternates_and_runes() {
    let lock = |case| json!({"solution": "aB", "validCharacters": "abAB", "caseSensitive": case, "alternateSolutions": ["BB"]});
    let verdicts = |case| {
        ["aB", "Ab", "BB"].map(|typed| {
            Table::with("combination", lock(case)).play(typed).verdict == Verdict::Solved
        })
    };
    assert_eq!((verdicts(false), verdicts(true)), ([true; 3], [true, false, true]));
    let mut runes = Table::with("combination", json!({"solution": "ᚠᚱ", "validCharacters": "ᚠᚱᛊ"}));
    assert_eq!(runes.play("fr").verdict, Verdict::Solved);
}

#[test]
fn cells_are_read_with_or_without_separators() {
    for typed in [r"///\\\\\\", r"/ / / \ \ \ \ \ \", r"//\,/\\,\\\"] {
        let right = typed.contains(',');
        assert_eq!(Table::of("pattern").play(typed).verdict == Verdict::Solved, right, "{typed}");
    }
    assert!(Table::of("pattern").refusal(r"/\/\//\/").starts_with("That is 8 cells."));
    let words = json!({"targetPattern": "red redder blue red", "gridWidth": 2, "gridHeight": 2, "elements": ["red", "redder", "blue"]});
    for typed in ["REDredderbluered", "red redder / blue red"] {
        assert_eq!(Table::with("pattern", words.clone()).play(typed).verdict, Verdict::Solved);
    }
    let runes = json!({"targetPattern": "ᚠᚱᚱ", "gridHeight": 1, "elements": []});
    assert_eq!(Table::with("pattern", runes).play("f r r").verdict, Verdict::Solved);
}

#[test]
fn a_timed_pattern_shows_once_and_then_on_request() {
    let mut table = Table::with("pattern", json!({"patternDisplayDuration": 2}));
    let showing = |table: &Table| table.view()["target"].is_array();
    assert!(!showing(&table));
    assert!(table.nudge(Nudge::Examined).is_some() && showing(&table));
    table.at.turn += 3;
    assert!(table.nudge(Nudge::TimePassed).is_some() && !showing(&table));
    assert!(
        table.nudge(Nudge::Examined).is_none() && table.board().describe(Slice::Row, "1").is_err()
    );
    assert!(table.nudge(Nudge::Studied).is_some());
    assert_eq!(
        table.board().describe(Slice::Column, "B").unwrap(),
        "Column b: slash, backslash, backslash."
    );

    let mut hidden =
        Table::with("pattern", json!({"patternDisplayDuration": 2, "showTargetPattern": false}));
    assert!(hidden.nudge(Nudge::Studied).is_none() && !showing(&hidden));
}

#[test]
fn series_and_ciphers_take_answers_in_words() {
    assert_eq!(Table::of("series").play("seventeen").verdict, Verdict::Solved);
    assert_eq!(Table::of("series").play("16").verdict, Verdict::Wrong);
    let mut cipher = Table::of("cipher");
    assert_eq!(
        (&cipher.view()["ciphertext"], &cipher.view()["key"]),
        (&json!("OLIW WKH RDU"), &json!([["W", "T"]]))
    );
    assert_eq!(cipher.play("LIFT THE OAR!").verdict, Verdict::Solved);
    let mirror =
        Table::with("cipher", json!({"shift": 0, "alphabet": "zyxwvutsrqponmlkjihgfedcba"}));
    assert_eq!(mirror.view()["ciphertext"], "ORUG GSV LZI");
}

#[test]
fn pairs_are_judged_only_as_a_full_set() {
    let mut table = Table::of("matching");
    assert_eq!(table.play("sun with lead").verdict, Verdict::Progress);
    table.play("lead moon");
    assert_eq!(table.view()["paired"], json!([null, "lead", null]));
    assert_eq!(table.play("sun=gold, the star to iron").tags, ["Feedback: 2 of 3 pairs right"]);
    assert!(table.refusal("sun").contains("new moon"));
    assert_eq!(table.play("sun gold new moon silver star cold iron").verdict, Verdict::Solved);
}

#[test]
fn an_arrangement_names_everything_once() {
    let mut table = Table::of("arrangement");
    assert_eq!(table.view()["rules"], json!(["Wolf is not next to hare."]));
    for typed in ["hare wolf", "hare hare wolf", "hare fox wolf bear"] {
        assert!(table.refusal(typed).contains("once"));
    }
    assert_eq!(table.play("wolf, fox, hare").verdict, Verdict::Wrong);
    assert_eq!(table.play("the hare then red fox and wolf").verdict, Verdict::Solved);
}

#[test]
fn valves_move_coupled_gauges_through_stages() {
    for typed in ["a +1", "A+1", "a 1", "valve a up", "a up by 1 notch", "a + 1"] {
        let mut table = Table::of("gauges");
        assert_eq!(table.play(typed).deed.1, "valve a by +1");
        assert_eq!(
            table.view()["gauges"][0],
            json!({"name": "Boiler", "reading": 3, "low": 5, "high": 5, "band": "borderline"})
        );
    }
    let mut table = Table::of("gauges");
    assert!(table.refusal("a -1").contains("Boiler off its scale"));
    for typed in ["a", "c +1", "a 0", "+1", "a +99999999999"] {
        assert!(table.refusal(typed).contains("a and b"), "{typed}");
    }
    table.play("a +2");
    assert_eq!(table.play("b 2").tags, ["Stage 1/2 complete"]);
    assert_eq!(table.solution(), ["a -3", "b -1"]);
}

#[test]
fn running_out_of_time_hurts_and_starts_the_gauges_again() {
    let mut table = Table::of("gauges");
    assert_eq!(table.mechanism.deadline(&table.state), None);
    table.play("a +1");
    table.at.turn += 4;
    table.play("b +1");
    assert_eq!(table.view()["turnsLeft"], 1);
    table.at.turn += 2;
    let reaction = table.nudge(Nudge::TimePassed).unwrap();
    assert_eq!((reaction.damage, reaction.noise), (Some(Formula::new(1, 6)), 7));
    assert_eq!(table.state, table.mechanism.deal(0));
}

#[test]
fn a_keeper_speaks_its_replies_but_not_the_advice_on_a_near_miss() {
    let mut table = Table::of("riddle");
    let mut lines = |typed| {
        let outcome = table.apply(typed).unwrap();
        table.mechanism.word(&outcome, Viewer::ANYONE).lines
    };
    assert_eq!(lines("gull"), [Sentence::Speech("Lower.".into())]);
    assert_eq!(lines("oar"), [Sentence::Speech("That is not the answer.".into())]);
    assert!(matches!(lines("wakes")[..], [Sentence::Narration(_)]));
}

#[test]
fn only_a_wrong_guess_has_feedback() {
    let feedback = |name, typed| Table::of(name).apply(typed).unwrap().feedback;
    assert_eq!(
        feedback("combination", "1234"),
        Some(Feedback::Places { in_place: 2, elsewhere: 2 })
    );
    assert_eq!(feedback("combination", "4231"), None);
    let set = "sun gold, moon lead, star iron";
    assert_eq!(feedback("matching", set), Some(Feedback::Pairs { right: 2, total: 3 }));
}

#[test]
fn a_state_of_another_kind_plays_as_a_fresh_one() {
    let mut table = Table { state: Table::of("arrow").state, ..Table::of("sequence") };
    assert_eq!(table.play("tin").tags, ["Step 1/4 correct"]);
    assert_eq!(table.view()["done"], json!(["tin"]));
}

#[test]
fn verbs_of_one_name_are_one_verb() {
    let listed: Vec<_> = verbs().iter().map(|(verb, _)| format!("{verb:?}")).collect();
    for verb in Kind::ALL.iter().flat_map(|kind| kind.verbs()) {
        assert!(listed.contains(&format!("{verb:?}")), "`{verb}` is declared twice");
    }
}
