//! `game.hide`, which takes built-in dungeons off the list.

use crate::common::host::Setup;
use crate::common::{Host, assert_has, assert_lacks};
use crate::museum;

#[test]
fn hiding_all_leaves_only_the_hosts_packs() {
    let host = Host::with(&["game.hide=all"]);
    let mut ann = host.websocket().guest("Ann");
    ann.reply("help");
    assert_has(&ann.reply("help delve"), "delve resume");
    ann.reply("help delves\ndialy");
    assert_has(&ann.reply("dungeons"), "gatehouse");
    let sent = serde_json::to_string(&ann.frames).unwrap();
    for hidden in ["tutorial", "campaign", "daily", "weekly", "new random"] {
        assert_lacks(&sent, hidden);
    }
    for (line, refusal) in [
        ("tutorial", "has no tutorial"),
        ("daily", "has no daily dungeon"),
        ("delve new daily", "has no daily dungeon"),
        ("weekly", "has no weekly dungeon"),
        ("delve new random", "has no random dungeons"),
        ("delve new size 6", "has no random dungeons"),
        ("delve new campaign", "There is no dungeon"),
        ("delve shared tutorial", "There is no dungeon"),
    ] {
        ann.ask(line, refusal);
    }
}

#[test]
fn hiding_some_leaves_the_rest_and_their_delves_go_on() {
    let mut host = Host::start();
    host.telnet().create("Ann", "tank").ask("delve new campaign", "You lead");
    host.setup = host.setup.clone().set("game.hide=Campaign,daily");
    host.restart();
    let mut ann = host.telnet().connect("Ann", "Exits");
    let listed = ann.reply("dungeons");
    assert!(!listed.contains("campaign") && !listed.contains("`daily`"), "{listed}");
    ann.ask("delve new random size 6", "You lead");
    assert_lacks(&ann.reply("tutorial"), "has no");
    ann.ask("delve resume campaign", "Exits");
}

#[test]
fn a_start_refuses_to_hide_where_newcomers_begin_or_what_is_not_built_in() {
    let setup = Setup::new().dungeon("tutorial");
    let said = setup.clone().set("game.hide=all").refusal();
    assert_has(&said, "which game.hide hides; set game.dungeon");
    assert_has(&setup.clone().set("game.hide=tutorail").refusal(), "daily, weekly, random or all");
    assert!(!setup.data().exists());
}

#[test]
fn a_hidden_id_is_free_for_a_pack_and_a_listed_one_is_offered() {
    let setup = Setup::new().dungeon("tutorial").set("game.hide=all").set("game.packs=campaign");
    museum::write(&setup.data().join("packs/m"), &museum::pack("tutorial"));
    let host = setup.start();
    let mut ann = host.telnet();
    ann.ask("guest Ann", "Marble underfoot");
    ann.ask("tutorial", "Marble underfoot");
    ann.ask("delve new campaign", "You lead");
}
