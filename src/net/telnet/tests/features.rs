//! Detection, the clean prompt, MSSP, MCCP2 and GMCP.

use super::*;
use crate::content::format::{Biome, Direction};
use crate::game::Needs;
use crate::game::view::{Channel, Chat, ExitView, Panel, RoomView};
use crate::rules::character::Build;
use crate::scheduler::table::Table;
use crate::server::link::{Input, Preferences, Signal};
use crate::server::parting::Parting;
use crate::world::fixture;

#[test]
fn terminal_names_decide_colour_unicode_and_reader() {
    for (names, wanted) in [
        (&["dumb"][..], (false, true, false)),
        (&["xterm-mono"], (false, true, false)),
        (&["Mudlet", "ANSI-TRUECOLOR", "MTTS 2349"], (true, true, false)),
        (&["x", "y", "mtts 0"], (false, false, false)),
        (&["x", "y", "MTTS 65"], (false, false, true)),
    ] {
        let Profile { colour, unicode, reader, .. } = Rig::named(names).profile();
        assert_eq!((colour, unicode, reader), wanted, "{names:?}");
    }
}

#[test]
fn a_client_is_left_on_the_terminal_type_that_it_prefers() {
    let endless: Vec<_> = (0..100).map(|number| number.to_string()).collect();
    let endless: Vec<_> = endless.iter().map(String::as_str).collect();
    for (answers, asked) in [
        (&["ANSI", "VT100", "VT52", "VTNT", "VTNT"][..], 1),
        (&["VT220", "VT100", "VT52", "VT52", "VT220", "VT100"], 5),
        (&["VT220", "VT52", "VT220", "VT52"], 3),
        (&["xterm", "XTERM", "xterm"], 2),
        (&["Mudlet", "ANSI-TRUECOLOR", "MTTS 2349", "MTTS 2349"], 3),
        // These two cannot be brought back.
        (&["VT220", "VT52", "VT52", "VT52", "VT52"], 4),
        (&endless, 16),
    ] {
        let mut rig = Rig::new();
        let mut sent = rig.hear(&[IAC, WILL, TTYPE]);
        sent.extend(answers.iter().flat_map(|name| rig.hear(&sub(TTYPE, format!("\0{name}")))));
        assert_eq!(sent, sub(TTYPE, [1]).repeat(asked), "{answers:?}");
    }
}

#[test]
fn an_offer_to_take_a_translation_table_is_passed_over() {
    for (message, answer) in [
        ("\x01[TTABLE]\x01;ascii;UTF-8", "\x02UTF-8"),
        ("\x01[TTABLE ]\x01 UTF-8", "\x02UTF-8"),
        ("\x01[TTABLE]\x01;ascii", "\x03"),
        ("\x01[TTABLE]", "\x03"),
        ("\x01", "\x03"),
        ("\x04\x01;a;b", "\x05"),
    ] {
        assert_eq!(Rig::new().hear(&sub(CHARSET, message)), sub(CHARSET, answer), "{message:?}");
    }
}

#[test]
fn the_charset_is_agreed_whoever_asks() {
    let mut rig = Rig::new();
    assert_eq!(rig.hear(&[IAC, DO, CHARSET]), sub(CHARSET, "\x01;UTF-8"));
    rig.hear(&sub(CHARSET, "\x03"));
    assert!(!rig.profile().unicode);
    assert_eq!(rig.hear(&sub(CHARSET, "\x01 ascii utf-8")), sub(CHARSET, "\x02UTF-8"));
    assert!(rig.profile().unicode);
}

#[test]
fn settings_outrank_detection_and_only_real_changes_are_reported() {
    let mut rig = Rig::named(&["x", "y", "MTTS 69"]);
    let (width, colour, reader) = (Some(0), Some(true), Some(false));
    rig.telnet.prefer(&Preferences { width, colour, reader, ..Preferences::default() });
    assert_eq!(rig.profile(), Profile { colour: true, ..Profile::PLAIN });

    let mut rig = Rig::new();
    rig.hear(&[&sub(NAWS, [0, 60, 0, 24]).repeat(9)[..], b"look\n"].concat());
    assert_eq!(rig.inputs, [Input::Changed, Input::Line("look".into())]);
}

#[test]
fn news_starts_on_a_line_of_its_own_and_the_prompt_comes_again() {
    let mut rig = Rig::new();
    rig.ask(Asks::Command, "> ");
    assert_eq!(rig.tell("Ada arrives."), b"\r\nAda arrives.\r\n");
    assert_eq!(rig.ask(Asks::Command, "> "), b"> ");
    // A panel has nothing to read, so it leaves the prompt alone.
    assert_eq!(rig.show(View::Panel { panel: std::sync::Arc::new(Panel::Party(Vec::new())) }), b"");
}

#[test]
fn on_a_bare_terminal_news_goes_in_above_a_half_typed_line() {
    let mut rig = Rig::named(&["xterm"]);
    rig.hear(&sub(NAWS, [0, 80, 0, 24]));
    rig.ask(Asks::Command, "> ");
    let sent = String::from_utf8(rig.tell("Ada arrives.")).unwrap();
    assert_eq!(sent, "\x1b[s\r\n\x1b[1A\x1b[1LAda arrives.\r\n\x1b[u\x1b[1B");
    assert_eq!(rig.ask(Asks::Command, "> "), b"\x1b[s\x1b[1G> \xff\xf9\x1b[u");
    // More than a screenful cannot go above the prompt.
    assert_eq!(count(&rig.tell(&"word ".repeat(500)), b"\x1b[s"), 0);
}

#[test]
fn mssp_tells_the_census() {
    let sent = Rig::new().hear(&[IAC, DO, MSSP]);
    let [TelnetEvent::Subnegotiation { option: MSSP, payload }] = &events(&sent)[..] else {
        panic!()
    };
    assert!(payload.starts_with(b"\x01NAME\x02The Hold\x01PLAYERS\x023\x01UPTIME\x021700\x01"));
}

#[test]
fn compression_is_capped_and_its_place_comes_back() {
    let service = rig::service(1);
    let (mut first, mut second) = (Rig::open(service.clone()).0, Rig::open(service.clone()).0);
    assert_eq!(first.hear(&[IAC, DO, MCCP2]), sub(MCCP2, []));
    assert_eq!(second.hear(&[IAC, DO, MCCP2]), [IAC, WONT, MCCP2]);
    assert_eq!(count(&Rig::open(service).1, &[MCCP2]), 0);

    // The rig inflates each batch and compares it with what went in.
    let noise = (0..200_000_u64)
        .map(|n| (n.wrapping_mul(n).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as u8);
    assert_eq!(first.batch(|_, out| out.extend(noise)).len(), 200_000);
    assert_eq!(first.hear(&[IAC, DONT, MCCP2]), [IAC, WONT, MCCP2]);
    assert_eq!(first.tell("Plain again."), b"Plain again.\r\n");
    assert_eq!(count(&second.hear(&[IAC, DO, MCCP2]), &sub(MCCP2, [])), 1);
}

fn hall() -> RoomView {
    let direction = Direction::Northeast;
    RoomView {
        brief: false,
        media: Vec::new(),
        dark: false,
        plain: false,
        id: "hall".into(),
        number: 2,
        name: "Hall".into(),
        dungeon: "Crypt".into(),
        dungeon_id: "crypt".into(),
        description: "Bare.".into(),
        biome: Biome::Roots,
        sanctuary: false,
        exits: vec![ExitView {
            warden: false,
            direction,
            leads_to: None,
            number: 3,
            shut_by: None,
            puzzle: false,
        }],
        things: Default::default(),
        people: Vec::new(),
        crowd: 0,
        tip: None,
        tap_tip: None,
    }
}

fn gmcp(bytes: &[u8]) -> Vec<String> {
    let messages = events(bytes).into_iter().filter_map(|event| match event {
        TelnetEvent::Subnegotiation { option: GMCP, payload } => String::from_utf8(payload).ok(),
        _ => None,
    });
    messages.collect()
}

#[test]
fn gmcp_follows_the_clients_list() {
    const ROOM: &str = r#"Room.Info {"num":1115060536,"name":"Hall","area":"Crypt","environment":"Roots","exits":{"ne":1115060537},"details":["indoors"]}"#;
    let (speaker, text) = ("Ada".into(), "hi".into());
    let chat = View::Chat(Chat {
        channel: Channel::Say,
        speaker,
        own: false,
        to: None,
        text,
        at: 0,
        ago: None,
    });
    let (name, commands) = ("Bo".into(), Vec::new());
    let login = Signal::LoggedIn { name, guest: true, bound: false, token: None, commands, at: 0 };
    let mut rig = Rig::new();
    assert!(gmcp(&rig.show(chat.clone())).is_empty());

    rig.hear(&[IAC, DO, GMCP]);
    let padding = r#""Some.Other.Module 1","#.repeat(50);
    rig.hear(&sub(GMCP, format!(r#"Core.Supports.Set [{padding}"Char.Login 1","comm 1"]"#)));
    assert!(gmcp(&rig.batch(|telnet, out| telnet.signal(&login, out))).is_empty());
    assert!(gmcp(&rig.show(View::Room(Box::new(hall())))).is_empty());
    let said = gmcp(&rig.show(chat.clone())).concat();
    assert!(said.starts_with(r#"Comm.Channel.Text {"channel":"say","talker":"Ada","text":"Ada"#));

    let caught_up = rig.hear(&sub(GMCP, r#"core.supports.add ["Room 1", "Char 1"]"#));
    assert_eq!(gmcp(&caught_up), [r#"Char.Name {"name":"Bo","fullname":"Bo"}"#, ROOM]);
    assert_eq!(gmcp(&rig.show(View::Room(Box::new(hall())))), [ROOM]);
    assert!(rig.show(View::Panel { panel: std::sync::Arc::new(Panel::Room(hall())) }).is_empty());

    rig.hear(&sub(GMCP, r#"Core.Supports.Remove ["Comm"]"#));
    assert!(gmcp(&rig.show(chat)).is_empty());
    assert!(rig.hear(&sub(GMCP, "Core.Supports.Set {oops")).is_empty());
    assert_eq!(gmcp(&rig.hear(&sub(GMCP, "Core.Ping 20"))), ["Core.Ping"]);
    let last = rig.batch(|telnet, out| telnet.farewell(Parting::Quit, out));
    assert_eq!(gmcp(&last), [r#"Core.Goodbye "quit""#]);
}

#[test]
fn a_first_add_is_the_whole_list() {
    let mut rig = Rig::new();
    rig.hear(&[IAC, DO, GMCP]);
    rig.hear(&sub(GMCP, r#"Core.Supports.Add ["Room 1"]"#));
    rig.hear(&sub(GMCP, r#"Core.Supports.Add ["Comm 1"]"#));
    assert!(
        rig.show(View::Panel { panel: std::sync::Arc::new(Panel::Party(Vec::new())) }).is_empty()
    );
    assert_eq!(gmcp(&rig.show(View::Room(Box::new(hall())))).len(), 1);
}

#[test]
fn no_two_rooms_of_a_hundred_dungeons_share_a_number() {
    let mut rig = Rig::new();
    rig.hear(&[IAC, DO, GMCP]);
    let mut seen = std::collections::HashSet::new();
    for (dungeon, number) in (0..100).flat_map(|dungeon| (1..=20).map(move |it| (dungeon, it))) {
        let room = RoomView { dungeon_id: format!("crypt-{dungeon}"), number, ..hall() };
        let sent = gmcp(&rig.show(View::Room(Box::new(room)))).concat();
        let info: serde_json::Value = serde_json::from_str(&sent["Room.Info ".len()..]).unwrap();
        let num = i32::try_from(info["num"].as_u64().unwrap()).unwrap();
        assert!(num > 0 && seen.insert(num), "{sent}");
    }
}

#[test]
fn a_countdown_is_written_over_in_place_and_a_wide_table_goes_below_the_prompt() {
    let mut rig = Rig::named(&["xterm"]);
    rig.hear(&sub(NAWS, [0, 80, 0, 24]));
    rig.ask(Asks::Command, "[10:00] > ");
    assert_eq!(count(&rig.tell(&format!("```\n{}\n```", "é".repeat(79))), b"\x1b[s"), 1);
    assert_eq!(rig.ask(Asks::Command, "[09:58] > "), b"\x1b[s\x1b[1G[09:58] > \xff\xf9\x1b[u");
    assert_eq!(count(&rig.tell(&format!("```\n{}\n```", "x".repeat(81))), b"\x1b[s"), 0);
}

#[test]
fn in_the_plain_theme_gmcp_has_a_countdown_and_no_vitals() {
    let pack = include_str!("../../../../web/tests/packs/flat/dungeon.json");
    let mut table = Table::new(fixture(pack), 1);
    table.join("Ada", Build::Warrior);
    table.set_needs("Ada", Needs { panels: true, ..Needs::default() });
    let mut rig = Rig::new();
    rig.hear(&[IAC, DO, GMCP]);
    let sent: Vec<_> = table.seen("Ada").into_iter().flat_map(|it| gmcp(&rig.show(it))).collect();
    let sent = sent.join("\n");
    for wanted in ["Room.Info", "Runehold.Party [{", r#"Runehold.Countdown {"secondsLeft":1200"#] {
        assert!(sent.contains(wanted), "{wanted} in {sent}");
    }
    for unwanted in ["Vitals", "Alert", "Roots", "Warrior", "\"hp\""] {
        assert!(!sent.contains(unwanted), "{unwanted} in {sent}");
    }
}
