use super::*;

fn verdict(accepted: &str, typed: &str) -> &'static str {
    let mut table = Table::with("riddle", json!({"acceptedAnswers": [accepted]}));
    match table.offer(typed).map(|made| made.verdict) {
        Ok(Verdict::Solved) => "accept",
        Ok(Verdict::Near) => "nudge",
        Ok(_) => "wrong",
        Err(_) => "no attempt",
    }
}

#[test]
fn the_listed_cases_hold() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../../../tests/cases/answers.json")).unwrap();
    assert!(cases.len() > 20);
    for case in cases {
        let text = |field| case[field].as_str().unwrap();
        assert_eq!(verdict(text("accepted"), text("typed")), text("verdict"), "{case}");
    }
}

#[test]
fn so_does_the_kind_of_each_case() {
    let accept = [
        ("an egg", "The EGG."),
        ("candle", "it's a candle"),
        ("candle", "Are you a candle?"),
        ("candle", "I think the answer is \"candle\""),
        ("your name", "my name"),
        ("man in the moon", "man in moon"),
        ("rain bow", "rainbow"),
        ("no one", "no-one"),
        ("Jötunn", "jotunn"),
        ("aegir", "Ægir"),
        ("thor", "Þor"),
        ("oar", "ＯＡＲ"),
        ("огонь", "ОГОНЬ"),
        ("火", "火"),
        ("7", "seven"),
        ("105", "a hundred and five"),
        ("two thousand and one", "2,001"),
        ("nine worlds", "9 worlds"),
        ("-15", "minus fifteen"),
        ("-15", "−15"),
        ("0.5", ".5"),
        ("15", "15."),
        ("15", "it is 15!"),
        ("1/2", "½"),
        ("r2d2", "R2-D2"),
        ("the", "The"),
        ("i am", "I am"),
        ("?", "?"),
        ("a", "is it a"),
        ("❤️", "❤"),
        ("❤", "❤️."),
        ("I ❤️ you", "i ❤ you"),
        ("1 🔥", "one 🔥"),
        ("1 🔥", "1 fire"),
        ("snow", "snow ❄️"),
        ("👍", "👍🏽"),
        ("F#", "f♯"),
        ("F#", "F sharp"),
        ("B♭", "Bb"),
        ("A♭ major", "a flat major"),
        ("C++", "c++!"),
        ("salt pepper", "salt+pepper"),
        ("World War II", "world war 2"),
        ("World War 2", "world war ii"),
        ("Henry VIII", "henry eight"),
    ];
    let nudge = [
        ("shadow", "shadwo"),
        ("map", "maps"),
        ("boxes", "box"),
        ("lighthouse", "lihgthose"),
        ("thirteen", "thirten"),
        ("the mountain", "a montain"),
        ("eternal 🔥", "eternal"),
    ];
    let wrong = [
        ("fire", "fine"),
        ("rain", "train"),
        ("footsteps", "no footsteps"),
        ("river", "river or wind"),
        ("15", "1 5"),
        ("15", "16"),
        ("12", "1/2"),
        ("123456", "123457"),
        ("sixteen", "fifteen"),
        ("-15", "15"),
        ("5", ".5"),
        ("a", "the"),
        ("a b c", "b c"),
        ("火", "货"),
        ("gate 12", "gate 13"),
        ("1 🔥", "1 💧"),
        ("eternal 🔥", "eternal 💧"),
        ("🔥💧", "💧🔥"),
        ("F#", "F"),
        ("F", "F#"),
        ("A♭", "flat"),
        ("C++", "C#"),
        ("World War II", "world war 1"),
        ("IV", "4"),
    ];
    let nothing = [("echo", ""), ("echo", " ... "), ("echo", "'"), ("echo", "-")];
    for (cases, wanted) in
        [(&accept[..], "accept"), (&nudge, "nudge"), (&wrong, "wrong"), (&nothing, "no attempt")]
    {
        for (accepted, typed) in cases {
            assert_eq!(verdict(accepted, typed), wanted, "{typed:?} for {accepted:?}");
        }
    }
}

#[test]
fn an_authored_reply_comes_before_a_near_miss() {
    let mut table = Table::of("riddle");
    for typed in ["A gull?", "backwish"] {
        let made = table.play(typed);
        assert_eq!((made.verdict, made.lines), (Verdict::Near, vec!["Lower.".to_owned()]));
    }
}

#[test]
fn typed_words_stay_in_the_quote_and_the_guess() {
    let made = Table::of("riddle").play("Is it `Two` Oars?");
    assert_eq!(made.quote.as_deref(), Some("Is it `Two` Oars?"));
    assert_eq!(made.guess.as_deref(), Some("2 oars"));
    assert!(!format!("{:?}", (made.deed, made.lines, made.tags)).to_lowercase().contains("oars"));
}

#[test]
fn an_author_can_ask_for_exact_accents() {
    let riddle = json!({"acceptedAnswers": ["får", "Öl"], "exactAccents": true});
    let verdict = |typed| Table::with("riddle", riddle.clone()).play(typed).verdict;
    assert_eq!(["Får!", "a fa\u{30a}r", "ÖL"].map(verdict), [Verdict::Solved; 3]);
    assert_eq!(["far", "fär", "ol"].map(verdict), [Verdict::Near; 3]);
}

#[test]
fn an_emoji_is_one_cell_or_one_dial_however_it_is_sent() {
    let grid =
        json!({"targetPattern": "❤️👨‍👩‍👧 👨‍👩‍👧❤", "gridWidth": 2, "gridHeight": 2, "elements": []});
    for typed in ["❤👨‍👩‍👧👨‍👩‍👧❤", "❤️ 👨‍👩‍👧 👨‍👩‍👧 ❤️"]
    {
        assert_eq!(Table::with("pattern", grid.clone()).play(typed).verdict, Verdict::Solved);
    }
    let lock = json!({"solution": "❤️🎂", "validCharacters": "❤️🎂⭐", "length": 2, "alternateSolutions": []});
    assert_eq!(Table::with("combination", lock).play("❤🎂").verdict, Verdict::Solved);
}
