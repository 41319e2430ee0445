//! What powers leave on record, and how far a mute reaches.

use crate::common::{Host, assert_has, assert_lacks};

const ACTIONS: &str = "SELECT action FROM audit ORDER BY id";

#[test]
fn only_a_power_that_took_effect_is_recorded_and_never_what_was_typed_after_it() {
    let host = Host::start();
    let (mut ann, _bob) = host.party();
    let (mut hild, junk) = (host.hild(), "junk ".repeat(400));
    for power in ["calm", "unpause", "skip", "pause", "pause", "announce"] {
        ann.reply(&format!("{power} {junk}"));
        ann.reply(power);
    }
    let twice = ["mute BOB", "restore", "leader ann", "readmit bob", "invite revoke", "kick bob"];
    for power in twice.into_iter().flat_map(|power| [power; 2]) {
        ann.reply(power);
    }
    for power in [
        "audit",
        "reload",
        "reload now",
        "visit hild",
        "unban bob",
        "ban bob",
        "ban bob",
        "unban bob",
    ] {
        hild.reply(&format!("{power} {}", if power.contains(' ') { "" } else { &junk }));
    }
    let expected = "host, skip bell frame, pause, announce, mute bob, invite revoke, kick bob, \
        reload, ban bob, unban bob";
    assert_eq!(host.database().run(ACTIONS).join(", "), expected);
    host.expect_log("action=\"unban bob\"");
    assert_eq!(host.log().matches("used a power").count(), 10);
    assert_lacks(&host.log(), "junk");
}

#[test]
fn setting_what_is_set_already_writes_nothing() {
    let host = Host::start();
    let mut ann = host.telnet().guest("Ann");
    ann.ask("set width 70", "is now 70");
    host.database().run(
        "CREATE TRIGGER frozen BEFORE UPDATE OF preferences ON characters \
         BEGIN SELECT raise(ABORT, 'written'); END",
    );
    ann.ask("set width 70", "is now 70");
    ann.ask("set width 90", "could not be saved");
    host.database().run("DROP TRIGGER frozen");
    ann.ask("set width 90", "is now 90");
    assert_has(&host.database().run("SELECT preferences FROM characters")[0], "90");
}

#[test]
fn nobody_is_sent_after_a_leader_who_has_come_back() {
    let host = Host::start();
    let (mut ann, _bob) = host.party();
    let invitation = ann.invitation();
    ann.ask("delve new random size 8", "You lead this delve");
    host.telnet().guest("Cat").join(&invitation).expect("Ann has set out");
    let _ann = ann.join(&invitation);
    let mut dan = host.telnet().guest("Dan").join(&invitation);
    dan.catch_up();
    assert_lacks(dan.transcript(), "has set out");
}

#[test]
fn a_mute_follows_someone_out_of_the_delve() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    let mut cat = host.telnet().guest("Cat").join(&ann.invitation());
    let mut dan = host.telnet().guest("Dan");
    ann.ask("mute bob", "You mute Bob");
    bob.ask("delve new random seed rudeness size 8", "You lead this delve");
    ann.ask("tell bob behave", "behave");
    for talk in ["tell ann rudeness", "reply rudeness", "tell cat rudeness"] {
        bob.ask(talk, "You have been muted");
    }
    bob.ask("tell dan hello", "hello");
    dan.expect("hello");
    ann.ask("delve leave", "Your place in the delve you left is kept");
    bob.ask("tell ann rudeness", "You have been muted");
    cat.ask("follow bob", "Nobody of that name is in this delve");
    ann.catch_up();
    for hearer in [&cat, &ann, &host.telnet().guest("Cat")] {
        assert_lacks(hearer.transcript(), "rudeness");
        assert_lacks(hearer.transcript(), "has set out");
    }
    ann.ask("delve resume", "Toll Porch");
    ann.ask("unmute bob", "You unmute Bob");
    bob.send("tell ann sorry");
    ann.expect("sorry");
}
