//! Faults that other servers have shipped.

use super::*;

const WILL_ECHO: [u8; 3] = [IAC, WILL, ECHO];
const WONT_ECHO: [u8; 3] = [IAC, WONT, ECHO];

#[test]
fn repeated_requests_get_no_answer() {
    let mut rig = Rig::new();
    assert_eq!(rig.hear(&hex("FF FE 01").repeat(100)), b"");
    assert_eq!(rig.hear(&hex("FF FB 1F").repeat(100)), b"");
    assert_eq!(rig.hear(&hex("FF FC 1F").repeat(100)), hex("FF FE 1F"));
    assert_eq!(rig.hear(&hex("FF FB 1F").repeat(100)), hex("FF FD 1F"));
}

#[test]
fn character_mode_is_never_offered_or_accepted() {
    let (mut rig, opening) = Rig::open(rig::service(1));
    assert_eq!(opening, hex("FFFD18 FFFD1F FFFB2A FFFBC9 FFFB46 FFFB19 FFFB56"));
    assert_eq!(rig.hear(&hex("FFFD01 FFFB03 FFFD03")), hex("FFFC01 FFFE03 FFFC03"));
}

#[test]
fn a_password_is_hidden_once_for_the_whole_exchange_and_again_for_the_next() {
    let mut rig = Rig::named(&["TINTIN++"]);
    assert_eq!(count(&rig.ask(Asks::Name, "Name: "), &WILL_ECHO), 0);
    for _ in 0..2 {
        let mut sent = Vec::new();
        for label in ["Password: ", "Again: ", "Password: ", "Again: "] {
            sent.extend(rig.hear(b"line\r\n"));
            sent.extend(rig.ask(Asks::Password, label));
            // It agrees to WILL, and never acknowledges WONT.
            sent.extend(rig.hear(&[IAC, DO, ECHO]));
        }
        assert_eq!((count(&sent, &WILL_ECHO), count(&sent, &WONT_ECHO)), (1, 0));
        assert_eq!(count(&sent, b"\r\n"), 3, "the unseen Enter is made up for");
        rig.hear(b"secret\r\n");
        assert_eq!(count(&rig.ask(Asks::Command, "> "), &WONT_ECHO), 1);
    }
}

#[test]
fn every_timing_mark_is_answered_and_the_interrupted_line_is_dropped() {
    let mut rig = Rig::new();
    for _ in 0..2 {
        assert_eq!(rig.hear(&[b"half", &hex("FF F4 FF FD 06")[..]].concat()), hex("FF FC 06"));
        rig.hear(b"look\r\n");
        assert_eq!(rig.typed(), ["look"]);
    }
}

#[test]
fn a_subnegotiation_may_fall_inside_a_word() {
    let mut rig = Rig::new();
    for byte in [b"lo", &sub(TTYPE, "\0xterm")[..], b"ok\r\n"].concat() {
        rig.hear(&[byte]);
    }
    assert_eq!(rig.typed(), ["look"]);
}

#[test]
fn an_endless_subnegotiation_takes_no_more_memory_and_can_be_left() {
    let mut rig = Rig::new();
    rig.hear(&hex("FF FD C9 FF FA C9"));
    assert_eq!(rig.hear(&vec![IAC; 1 << 20]), b"");
    assert!(rig.telnet.parser.bytes_held() <= 8 * 1024);
    rig.hear(&[&hex("FF F0 FF FA FF F0 FF FA 18 00 FF F1")[..], b"look\n"].concat());
    assert_eq!(rig.typed(), ["look"]);
    assert_eq!(rig.telnet.parser.bytes_held(), 0);
}

#[test]
fn every_line_ending_gives_one_line() {
    for reads in [&["look\n"][..], &["look\r"], &["look\r\0"], &["look\r\n"], &["look\r", "\n"]] {
        let mut rig = Rig::new();
        for read in reads.iter().chain(reads) {
            rig.hear(read.as_bytes());
        }
        assert_eq!(rig.typed(), ["look", "look"], "{reads:?}");
    }
}

#[test]
fn erasing_takes_a_whole_letter() {
    let mut rig = Rig::new();
    rig.hear("lookx\x08\n\x7f\nsé\x7f\n😀\x7f\x7fa\nwrong\x15right\n".as_bytes());
    rig.hear(b"caf\xe9\ncaf\xe9\x7f\nab\xff\xf7\n");
    assert_eq!(rig.typed(), ["look", "", "s", "a", "right", "café", "caf", "a"]);
}

#[test]
fn a_line_over_the_limit_is_dropped_whole() {
    let mut rig = Rig::new();
    let longest = "x".repeat(rig::MAX_LINE_BYTES);
    rig.hear(format!("{longest}\n{longest}quit\r\nlook\n").as_bytes());
    assert_eq!(rig.typed(), [&longest, "(too long)", "look"]);
}

#[test]
fn absurd_windows_are_clamped_and_wrapping_still_advances() {
    for (window, width) in
        [("00000000", 80), ("00280000", 40), ("00010001", 20), ("FFFFFFFF FFFFFFFF", 250)]
    {
        let mut rig = Rig::new();
        rig.hear(&sub(NAWS, hex(window)));
        assert_eq!(rig.profile().width, Some(width));
        let text = String::from_utf8(rig.tell(&"世".repeat(300))).unwrap();
        assert_eq!(text.matches('世').count(), 300);
        assert!(text.lines().all(|line| 2 * line.matches('世').count() <= width.into()), "{text}");
    }
}

#[test]
fn prompts_alone_are_marked() {
    for (answer, mark) in [(DO, END_OF_RECORD), (DONT, GO_AHEAD)] {
        let mut rig = Rig::new();
        // The first prompt leaves before any answer has come, and is completed afterwards.
        assert_eq!(rig.ask(Asks::Name, "Name: "), b"Name: ");
        assert_eq!(rig.hear(&[IAC, answer, EOR]), [IAC, mark]);
        assert_eq!(rig.hear(b"\xff\xf1Ada\r\n"), b"");
        assert_eq!(rig.tell("A room."), b"A room.\r\n");
        assert_eq!(rig.ask(Asks::Command, "> "), [b'>', b' ', IAC, mark]);
    }
}

#[test]
fn a_peer_that_never_speaks_telnet_gets_no_commands_and_no_colour() {
    let mut rig = Rig::new();
    let mut sent = rig.ask(Asks::Password, "Password: ");
    sent.extend(rig.hear(b"secret\n"));
    sent.extend(rig.show(Note::refusal("No.")));
    sent.extend(rig.ask(Asks::Command, "> "));
    assert_eq!(String::from_utf8(sent).unwrap(), "Password: No.\r\n> ");
}

#[test]
fn a_browser_cannot_be_made_to_type() {
    let long_path = format!("POST /{} HTTP/1.1", "a".repeat(1000));
    for first in ["POST / HTTP/1.1", &long_path] {
        let mut rig = Rig::new();
        rig.hear(format!("{first}\r\nHost: localhost:4000\r\n\r\nguest Eve\r\n").as_bytes());
        assert!(rig.hung_up && rig.lines().iter().all(Option::is_none));
    }
}
