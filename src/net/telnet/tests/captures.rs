//! What seven real clients sent, played back.

use serde_json::Value;

use super::*;

struct Capture {
    client: String,
    scenario: String,
    /// Each step's name and the client's bytes.
    steps: Vec<(String, Vec<u8>)>,
}

fn captures() -> Vec<Capture> {
    let file = include_str!("../../../../tests/cases/telnet-clients.json");
    let file: Value = serde_json::from_str(file).unwrap();
    let step = |step: &Value| {
        (step["step"].as_str().unwrap().into(), hex(step["client_hex"].as_str().unwrap()))
    };
    let mut all = Vec::new();
    for (client, record) in file["clients"].as_object().unwrap() {
        for (scenario, steps) in record["scenarios"].as_object().unwrap() {
            let steps = steps.as_array().unwrap().iter().map(step).collect();
            all.push(Capture { client: client.clone(), scenario: scenario.clone(), steps });
        }
    }
    assert!(all.len() > 40);
    all
}

fn scenario(name: &'static str) -> impl Iterator<Item = Capture> {
    captures().into_iter().filter(move |capture| capture.scenario == name)
}

#[test]
fn every_capture_means_the_same_whole_byte_by_byte_and_at_every_split() {
    for Capture { client, scenario, steps } in captures() {
        let bytes: Vec<u8> = steps.into_iter().flat_map(|(_, bytes)| bytes).collect();
        let whole = rig::play([&bytes[..]]);
        assert_eq!(rig::play(bytes.chunks(1)), whole, "{client} {scenario}");
        for at in 0..bytes.len() {
            let (first, second) = bytes.split_at(at);
            assert_eq!(rig::play([first, second]), whole, "{client} {scenario} split at {at}");
        }
    }
}

#[test]
fn each_line_is_what_the_person_typed() {
    let mut checked = 0;
    for Capture { client, steps, .. } in scenario("standard") {
        let mut rig = Rig::new();
        for (step, bytes) in steps {
            rig.hear(&bytes);
            let wanted: &[&str] = match (client.as_str(), step.as_str()) {
                // TinyFugue mangles these itself, and TinTin++ splits at a semicolon.
                ("tf5", _) if !step.is_ascii() || step.contains("Up") => {
                    rig.lines();
                    continue;
                }
                ("tintin++", "type say a;b") => &["say a", "b"],
                (_, "type say a;b") => &["say a;b"],
                (_, "type look, Enter" | "type lookx, Backspace, Enter") => &["look"],
                (_, "empty line") => &[""],
                (_, "password Enter") => &["secret"],
                (_, "type non-ASCII: say café 世界 😀") => &["say café 世界 😀"],
                (_, "type aé, Backspace, b, Enter") => &["ab"],
                (_, "type x, Up, Left, Enter") => &["x"],
                (_, "paste three lines") => &["n", "s", "e"],
                (_, "type z after resize") => &["z"],
                _ => &[],
            };
            assert_eq!(rig.typed(), wanted, "{client}: {step}");
            checked += wanted.len();
        }
    }
    assert!(checked > 70);
}

#[test]
fn each_client_is_recognised() {
    for Capture { client, steps, .. } in scenario("standard") {
        let mut rig = Rig::new();
        for (_, bytes) in &steps[..2] {
            rig.hear(bytes);
        }
        let (width, colour, unicode, panels, mark) = match client.as_str() {
            "tintin++" => (100, true, true, false, Some(END_OF_RECORD)),
            "tf5" => (99, true, false, false, Some(END_OF_RECORD)),
            "telnetlib3" => (100, true, true, true, Some(END_OF_RECORD)),
            "netcat-openbsd" => (80, false, true, false, None),
            _ => (100, true, true, false, Some(GO_AHEAD)),
        };
        let profile = Profile { width: Some(width), colour, unicode, reader: false };
        let found = (rig.profile(), rig.telnet.abilities().panels, rig.telnet.prompt_mark());
        assert_eq!(found, (profile, panels, mark), "{client}");
    }
}

#[test]
fn odd_window_sizes_are_read_and_swallow_nothing() {
    for Capture { client, steps, .. } in scenario("odd_window_sizes") {
        for (step, bytes) in steps {
            let mut rig = Rig::new();
            rig.hear(&[&bytes[..], b"look\r\n"].concat());
            let usual = if client == "tf5" { 79 } else { 80 };
            let width = if step.contains("255x40") { 250 } else { usual };
            assert_eq!(rig.profile().width, Some(width), "{client}: {step}");
            assert_eq!(rig.typed(), ["look"], "{client}: {step}");
        }
    }
}
