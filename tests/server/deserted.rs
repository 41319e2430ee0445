//! A delve that nobody can enter is freed with its dungeon, and no other is.

use crate::common::{Client, Host, eventually};

fn unregister(mut guest: Client, name: &str) {
    guest.send("unregister");
    guest.ask(name, "has been deleted");
}

#[track_caller]
fn expect_stored(host: &Host, delves: &str, contents: &str) {
    let sql = "SELECT count(*) || '' FROM delves UNION ALL SELECT count(*) || '' FROM contents";
    eventually(&format!("there are {delves} delves and {contents} contents"), || {
        (host.database().run(sql) == [delves, contents]).then_some(())
    });
}

#[test]
fn a_delve_goes_with_its_last_member_and_a_dungeon_with_its_last_delve() {
    let host = Host::start();
    let [mut ann, mut bob, mut cat] = ["Ann", "Bob", "Cat"].map(|name| host.telnet().guest(name));
    cat.ask("delve new random seed twice size 6", "You lead");
    for dungeon in ["gatehouse", "random seed twice size 6", "random size 6", "random size 7"] {
        ann.ask(&format!("delve new {dungeon}"), "You lead");
    }
    let code = ann.invitation();
    bob.ask(&format!("join {code}"), "With you: Ann");
    bob.ask("delve leave", "Your place");
    expect_stored(&host, "6", "4");

    unregister(ann, "Ann");
    expect_stored(&host, "3", "3");
    bob.ask("delve resume", "Exits");
    unregister(bob, "Bob");
    expect_stored(&host, "2", "2");
    cat.ask(&format!("join {code}"), "No delve has that code");
    unregister(cat, "Cat");
    expect_stored(&host, "1", "1");
    host.telnet().guest("Dan").lead().ring_bells();
    host.database().assert_sound();
}

#[test]
fn someone_who_was_kicked_does_not_keep_a_delve() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    bob.ask("quit", "Farewell");
    ann.ask("kick bob", "is out of this delve");
    unregister(ann, "Ann");
    expect_stored(&host, "1", "1");
    host.telnet().guest("Bob");
}

#[test]
fn a_result_keeps_its_delve_while_a_table_can_show_it() {
    let mut host = Host::start();
    let mut ann = host.telnet().guest("Ann").lead().lead();
    ann.reach_the_sluice();
    ann.ask("skip gate\nnorth", "[DUNGEON COMPLETE]");
    unregister(ann, "Ann");
    expect_stored(&host, "2", "1");

    host.database().run("UPDATE results SET finished = finished - 2 * 86400");
    host.restart();
    expect_stored(&host, "1", "1");
}
