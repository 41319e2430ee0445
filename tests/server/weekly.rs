//! The weekly dungeon on real sockets, through a kill and a restore.

use crate::common::{Client, Host, assert_has};
use crate::support::run_in;

/// Holds the calendar in mid-week, so that no test straddles a Monday.
fn on_a_thursday() -> Host {
    let host = Host::start();
    host.database().run("INSERT INTO settings VALUES ('calendar_shift', 1814400000 - unixepoch())");
    host
}

fn stored_pack(host: &Host) -> String {
    host.database()
        .run("SELECT pack FROM contents JOIN weekly_dungeons ON content = hash")
        .remove(0)
}

/// By the walkthrough of the pack in the database, which only a host can read.
fn play_through(host: &Host, player: &mut Client) {
    std::fs::write(host.setup.folder().join("weekly.json"), stored_pack(host)).unwrap();
    let steps = run_in(host.setup.folder(), &["walkthrough", "weekly.json"]).unwrap();
    steps.lines().for_each(|step| player.send(step));
    player.expect("[DUNGEON COMPLETE]");
}

#[test]
fn a_finish_that_was_told_survives_a_kill_and_reads_in_every_mode() {
    let mut host = on_a_thursday();
    let mut ann = host.telnet().guest("Ann");
    ann.ask("weekly", "Par is");
    let mut bob = host.websocket().guest("Bob");
    bob.ask(&format!("join {}", ann.invitation()), "Par is");
    ann.ask("weekly name Night Owls", "is now called Night Owls");
    play_through(&host, &mut ann);
    host.restart();

    let (mut ann, mut bob) = (host.telnet(), host.websocket());
    bob.ask("guest Bob", "Exits");
    bob.catch_up();
    bob.send("weekly share");
    let card = bob.expect_frame("postcard");
    let text = card["text"].as_str().unwrap();
    assert!(text.starts_with("Runehold weekly 2027-W26, Roots\nNight Owls: "), "{text}");
    assert!(text.contains("🟩🟩") && text.trim_end().ends_with("Streak: 1 week"), "{text}");
    ann.ask("guest Ann", "Exits");
    ann.catch_up();
    ann.reply("set unicode off");
    assert_has(&ann.reply("weekly share"), "##");
    ann.reply("set reader on");
    assert_has(&ann.reply("weekly share"), " puzzles: ");
    assert_has(&ann.reply("weekly results"), "Night Owls (Ann, Bob)");
    host.database().assert_sound();
}

#[test]
fn a_restored_backup_has_the_same_dungeons_even_of_weeks_to_come() {
    let (host, mut copy) = (on_a_thursday(), on_a_thursday());
    host.telnet().guest("Ann").ask("weekly info", "Par is");
    copy.telnet().guest("Ann").ask("weekly info", "Par is");
    assert!(stored_pack(&host) != stored_pack(&copy));

    let file = host.setup.folder().join("backup.db");
    let file = file.to_str().unwrap();
    run_in(host.setup.folder(), &["backup", "--data", "data", "--out", file]).unwrap();
    copy.kill();
    run_in(copy.setup.folder(), &["restore", "--data", "data", "--from", file]).unwrap();
    copy.restart();
    assert!(stored_pack(&host) == stored_pack(&copy));
    for server in [&host, &copy] {
        server
            .database()
            .run("UPDATE settings SET value = value + 21 * 86400 WHERE key = 'calendar_shift'");
        server.telnet().guest("Bob").ask("weekly info", "2027-W29");
    }
    assert!(stored_pack(&host) == stored_pack(&copy));
}
