//! Expiry, and databases from other releases.

use crate::common::{Host, assert_has};

#[test]
fn a_database_from_a_newer_release_is_refused_and_left_alone() {
    let mut host = Host::start();
    host.kill();
    host.database().run(
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
         VALUES (9999, 'later', 1, x'00', 0)",
    );
    let read = || std::fs::read(host.setup.data().join("runehold.db")).unwrap();
    let before = read();
    assert_has(&host.setup.refusal(), "newer release");
    assert!(read() == before);
}

#[test]
fn abandoned_guests_and_delves_expire_and_accounts_do_not() {
    let mut host = Host::start();
    host.telnet().create("Ann", "tank").lead().reach_the_sluice();
    host.telnet().guest("Gone");
    host.telnet().guest("Recent");
    host.kill();
    host.database().run(
        "UPDATE characters SET seen = unixepoch() - 31 * 86400 WHERE name != 'Recent'; \
         UPDATE delves SET visited = unixepoch() - 181 * 86400 WHERE leader IS NOT NULL",
    );

    host.restart();
    host.expect_log("guests=1 delves=1");
    assert_eq!(host.database().run("SELECT name FROM characters ORDER BY name"), ["Ann", "Recent"]);
    host.telnet().connect("Ann", "Toll Porch").ask("score", "Legend: 90 ");
    host.database().assert_sound();
}
