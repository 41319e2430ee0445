//! Expiry, and databases from other releases.

use crate::common::{Host, assert_has};
use crate::support::Database;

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

/// A stopped server with an account and its delve, and two guests.
fn with_leavers() -> Host {
    let mut host = Host::start();
    host.telnet().create("Ann", "tank").lead().reach_the_sluice();
    host.telnet().guest("Gone");
    host.telnet().guest("Recent");
    host.kill();
    host
}

/// The server has run for 181 days, in the last of which only Recent came.
const LONG_RUN: &str = "UPDATE uptime SET seconds = 181 * 86400; \
    UPDATE characters SET seen = seen WHERE name = 'Recent'; \
    UPDATE delves SET visited = visited WHERE leader IS NULL";
const NAMES: &str = "SELECT name FROM characters ORDER BY name";

#[test]
fn abandoned_guests_and_delves_expire_after_a_backup_and_accounts_do_not() {
    let mut host = with_leavers();
    host.database().run(LONG_RUN);
    host.restart();
    host.expect_log("guests=1 delves=1");
    assert_eq!(host.database().run(NAMES), ["Ann", "Recent"]);
    host.telnet().connect("Ann", "Toll Porch").ask("score", "Legend: 90 ");
    host.database().assert_sound();

    let backup = host.setup.data().join("backups").read_dir().unwrap().next().unwrap().unwrap();
    assert_eq!(Database::open(&backup.path()).run(NAMES), ["Ann", "Gone", "Recent"]);
}

#[test]
fn nothing_expires_while_no_backup_can_be_made() {
    let mut host = with_leavers();
    host.database().run(LONG_RUN);
    std::fs::write(host.setup.data().join("backups"), "in the way").unwrap();
    host.restart();
    host.expect_log("kept until a backup can be made");
    host.telnet().connect("Ann", "Sluice Hall");
    assert_eq!(host.database().run(NAMES), ["Ann", "Gone", "Recent"]);
}

#[test]
fn time_switched_off_and_a_clock_that_is_ahead_count_for_nothing() {
    let mut host = with_leavers();
    // One guest is really due, to show when the sweep has run.
    host.database().run(
        "UPDATE characters SET seen = seen - 400 * 86400; \
         UPDATE delves SET visited = visited - 400 * 86400; \
         UPDATE characters SET used = -31 * 86400 WHERE name = 'Gone'",
    );
    host.restart();
    host.expect_log("guests=1 delves=0");
    host.telnet().connect("Ann", "Sluice Hall");
}

#[cfg(unix)]
#[test]
fn short_runs_add_up() {
    let mut host = Host::start();
    std::thread::sleep(std::time::Duration::from_secs(2));
    host.signal("TERM");
    assert!(host.wait().success());
    assert_eq!(host.database().run("SELECT 'counted' FROM uptime WHERE seconds > 0"), ["counted"]);
}
