//! Screen-reader mode, switched on by MTTS alone.

use crate::common::host::Setup;
use crate::common::{Client, assert_has, runehold};
use crate::{GO_AHEAD, mtts};

/// A sign of a picture in `line`: a drawing character, a run of punctuation, or columns.
fn drawing_in(line: &str) -> bool {
    let letters: Vec<char> = line.chars().collect();
    let is_art =
        |c: &char| matches!(c, '\u{2190}'..='\u{2BFF}' | '|' | '^' | '#' | '\\' | '\u{1b}');
    let is_rule = |run: &[char]| run.iter().all(|c| "-=+*_~<>/".contains(*c));
    letters.iter().any(is_art) || letters.windows(3).any(is_rule) || line.trim().contains("   ")
}

fn reply(player: &mut Client, line: &str) -> String {
    player.send(line);
    let reply = player.expect_raw(&GO_AHEAD);
    String::from_utf8(reply[..reply.len() - GO_AHEAD.len()].into()).unwrap()
}

/// Everything said in the campaign, with a look at each screen of the game along the way.
fn campaign(mtts_bits: u32, steps: usize) -> String {
    let walkthrough = runehold().args(["walkthrough", "campaign"]).output().unwrap();
    assert!(walkthrough.status.success());
    let host = Setup::new().dungeon("campaign").start();
    let mut ada = host.telnet();
    ada.send_raw(&[&mtts(mtts_bits)[..], b"\xff\xfe\x19"].concat());
    let mut said = ada.expect("Name:");
    ada.send("guest Ada");
    ada.expect_raw(b"> \xff\xf9");

    let commands = String::from_utf8(walkthrough.stdout).unwrap();
    for (index, line) in commands.lines().take(steps).enumerate() {
        let told = reply(&mut ada, line);
        said += &told;
        // The walkthrough needs no dice, and they must be heard too.
        if told.contains("Found: Dwarves' Wicket") {
            said += &reply(&mut ada, "interact hammer");
            said += &reply(&mut ada, "force hammer");
        }
        if index % 25 == 0 {
            for screen in ["look", "who", "map", "journal", "score", "inventory", "help"] {
                said += &reply(&mut ada, screen);
            }
        }
    }
    said + &reply(&mut ada, "ladder")
}

#[test]
fn the_campaign_can_be_finished_by_ear() {
    let said = campaign(65, usize::MAX);
    assert_has(&said, "[DUNGEON COMPLETE]");
    assert_has(&said, "dice for Topple It");
    let drawings: Vec<_> = said.lines().filter(|line| drawing_in(line)).collect();
    assert!(drawings.is_empty(), "{drawings:#?}");
}

#[test]
fn the_same_check_finds_the_drawings_that_others_see() {
    for bits in [0, 4] {
        assert!(campaign(bits, 1).lines().any(drawing_in));
    }
}
