//! Ranked play: what takes a run out of the daily table, and who is credited in it.

use crate::common::host::Setup;
use crate::common::{Client, Host, assert_has, assert_lacks, project};
use crate::support::Database;

const WARNING: &str = "to go ahead all the same";

fn in_daily(host: &Host, name: &str) -> Client {
    let mut player = host.telnet().guest(name);
    player.ask("daily", "This run is ranked");
    player
}

/// The daily's answers are secret, so the player is put at its goal while they are out of it.
fn finish(host: &Host, player: &mut Client, name: &str) {
    player.ask("delve leave", "Your place in the delve you left is kept");
    let sql = format!(
        "UPDATE members SET state = json_set(state, '$.room', (SELECT pack ->> '$.dungeon.goal' \
            FROM contents JOIN delves ON content = hash WHERE id = members.delve)) \
         WHERE (character, delve) = (SELECT id, previous FROM characters WHERE name = '{name}')"
    );
    host.database().run(sql.leak());
    player.ask("delve resume", "[DUNGEON COMPLETE]");
}

fn parties_in_the_table(player: &mut Client) -> String {
    player.catch_up();
    let table = player.reply("daily results");
    table.split("Your latest run").next().unwrap().to_owned()
}

#[test]
fn a_member_who_is_offline_at_the_end_is_credited() {
    let host = Host::start();
    let mut ann = in_daily(&host, "Ann");
    let mut bob = host.websocket().guest("Bob");
    bob.ask(&format!("join {}", ann.invitation()), "With you: Ann");
    drop(bob);
    ann.expect("lost the connection");
    finish(&host, &mut ann, "Ann");
    assert_has(&parties_in_the_table(&mut ann), "Ann, Bob");
    ann.ask("daily", "You have finished today's dungeon");
}

#[test]
fn a_second_go_is_warned_of_and_unranks_the_run_that_it_joins() {
    let mut host = Host::start();
    let mut ann = in_daily(&host, "Ann");
    finish(&host, &mut ann, "Ann");
    let join = format!("join {}", in_daily(&host, "Bob").invitation());

    host.restart();
    let (mut ann, mut bob) = (host.websocket(), host.telnet());
    ann.ask("guest Ann", "Exits");
    bob.ask("guest Bob", "Exits");
    ann.ask(&join, WARNING);
    ann.reply("look");
    ann.ask("unrank", "No command is waiting");
    bob.ask("calm", WARNING);
    ann.ask(&join, WARNING);
    ann.ask("unrank", "This run is unranked, because it is not Ann's first go");
    bob.expect("This run is unranked, because it is not Ann's first go");
    bob.ask("calm", "The alert is at 0 already");
    finish(&host, &mut bob, "Bob");
    let table = parties_in_the_table(&mut bob);
    assert_eq!((table.matches("Ann").count(), table.matches("Bob").count()), (1, 0), "{table}");
    bob.ask("daily results", "Your latest run is unranked");
}

#[test]
fn daily_gives_your_own_run_after_a_visit_to_a_friends() {
    let host = Host::start();
    let mut ann = in_daily(&host, "Ann");
    let join = format!("join {}", ann.invitation());
    let mut bob = host.telnet().guest("Bob");
    bob.ask(&join, "With you: Ann");
    ann.ask("leader bob", "Bob now leads");
    bob.ask("daily", "This run is unranked, because it is not Bob's first go");
    bob.ask(&join, "With you: Ann");
    bob.catch_up();
    assert_lacks(&bob.ask("daily", "This run is unranked"), "With you: Ann");
    ann.ask("daily", "You are already in that delve");
    assert_eq!(host.database().run("SELECT 'run' FROM runs").len(), 2);
    finish(&host, &mut ann, "Ann");
    assert_has(&parties_in_the_table(&mut ann), "Ann, Bob");
}

#[test]
fn a_power_unranks_a_run_only_once_it_is_agreed_to_and_takes_effect() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    // A dungeon with known answers stands in for the daily.
    host.database().run("INSERT INTO runs (delve) SELECT id FROM delves WHERE leader NOT NULL");
    for (power, reply) in [("calm", "at 0 already"), ("restore", "as good as new already")] {
        ann.ask(power, WARNING);
        ann.ask("unrank", reply);
    }
    ann.ask("skip", WARNING);
    bob.ask("unrank", "No command is waiting");
    assert_lacks(bob.transcript(), "SOLVED");
    ann.reply("say shall I?");
    ann.ask("unrank", "[PUZZLE SOLVED]");
    bob.expect("This run is unranked, because Ann used");
    ann.send("north\nskip lock\neast\nskip\nnorth\nskip\nnorth");
    ann.expect("[DUNGEON COMPLETE]");
    host.database().run("UPDATE results SET dungeon = 'daily-' || date()");
    ann.ask("daily results", "in a ranked run");
    assert_has(host.telnet().guest("Bob").transcript(), "This run is unranked");
}

#[test]
fn the_first_releases_results_stay_and_its_open_runs_come_under_the_rules() {
    let setup = Setup::new().set("expiry.guest_days=0").set("expiry.delve_days=0");
    std::fs::create_dir(setup.data()).unwrap();
    let file = setup.data().join("runehold.db");
    std::fs::copy(project("tests/fixtures/0.1.0.db"), &file).unwrap();
    // Ann and Bob passed through the shared delve on their way to her own.
    Database::open(&file).run(
        "UPDATE delves SET dungeon = 'daily-' || date() WHERE dungeon = 'gatehouse';
         INSERT INTO results (delve, dungeon, seconds, clock, peak_alert, hints, party)
         SELECT id, dungeon, 61, 0, 0, 0, '[\"Hild\"]' FROM delves WHERE leader IS NULL;
         DELETE FROM shared_delves",
    );
    let host = setup.dungeon("tutorial").start();
    let mut ann = host.telnet().connect("Ann", "Sluice Hall");
    assert_has(ann.transcript(), "This run is unranked, because it is not");
    assert_has(&parties_in_the_table(&mut ann), "1:01");

    let mut bob = host.telnet().guest("Bob");
    bob.ask("delve new tutorial", "You lead this delve");
    bob.ask("tell ann boo", "You have been muted");
    host.database().assert_sound();
}

#[test]
fn the_first_releases_best_trials_rank_as_first_solves() {
    let setup = Setup::new().set("expiry.guest_days=0");
    std::fs::create_dir(setup.data()).unwrap();
    let file = setup.data().join("runehold.db");
    std::fs::copy(project("tests/fixtures/0.1.0.db"), &file).unwrap();
    Database::open(&file).run(
        "INSERT INTO trials SELECT id, 4, 'hard', 17, 61000, '[\"Hild\"]' FROM characters
         WHERE name = 'Hild'",
    );
    let host = setup.start();
    let table = host.telnet().guest("Eve").reply("best 4 hard");
    assert_has(&table, "1 Hild 17 61.0 s");
}

#[test]
fn a_run_outside_the_top_ten_is_told_its_rank() {
    let host = Host::start();
    let mut players: Vec<_> =
        (1..=11).map(|number| in_daily(&host, &format!("P{number}"))).collect();
    for (player, number) in players.iter_mut().zip(1..) {
        host.database().run("UPDATE results SET seconds = 0, finished = finished - 1");
        finish(&host, player, &format!("P{number}"));
        player.expect(&format!("Your run ranks {number} of {number} finished run"));
    }
    let table = players[10].reply("daily results");
    assert_has(&table, " 11 P11 ");
    assert_lacks(&players[0].reply("daily results"), "P11");
}
