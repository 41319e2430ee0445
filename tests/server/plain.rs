//! A server whose newcomers begin in the built-in escape room.

use crate::common::host::Setup;
use crate::common::{assert_has, assert_lacks};

const BANNER: &str = "U N C L A I M E D";

#[test]
fn a_newcomer_sees_the_banner_once_and_again_in_a_new_delve() {
    let host = Setup::new().dungeon("unclaimed").start();
    let mut ann = host.telnet();
    ann.ask("guest Ann", "Exits");
    ann.catch_up();
    assert_eq!(ann.transcript().matches(BANNER).count(), 1, "{}", ann.transcript());
    ann.ask("delve new unclaimed", BANNER);
}

#[test]
fn a_random_dungeon_is_offered_with_no_biome_until_the_theme_changes() {
    let host = Setup::new().dungeon("unclaimed").start();
    let mut ann = host.websocket();
    ann.ask("guest Ann", "Exits");
    ann.reply("dungeons");
    let sent = serde_json::to_string(&ann.frames).unwrap();
    assert_has(&sent, "A random dungeon");
    assert_lacks(&sent, "\"Biome\"");
    ann.ask("tutorial", "Exits");
    ann.reply("dungeons");
    assert_has(&serde_json::to_string(&ann.frames).unwrap(), "\"Biome\"");
}
