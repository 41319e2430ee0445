//! A server whose newcomers begin in an escape room.

use super::Rig;

const FLAT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/tests/packs/flat");
const NOT_PLAIN: &str = "build warrior scholar hp legend alert dice die roll rune runehold biome \
    roots sanctuary toolkit star stars warden wardens trial ladder approaches noise loud";

async fn flat() -> Rig {
    Rig::with(|options| options.game.dungeon = FLAT.into()).await
}

fn assert_plain(shown: &str) {
    let lower = shown.to_lowercase();
    let leaks = lower.lines().filter(|line| {
        let mut words = line.split(|c: char| !c.is_alphanumeric());
        line.contains("delve clock") || words.any(|word| NOT_PLAIN.split(' ').any(|it| it == word))
    });
    assert_eq!(Vec::from_iter(leaks), [""; 0]);
}

#[tokio::test]
async fn the_login_shows_the_banner_and_never_speaks_of_a_build() {
    let rig = flat().await;
    let mut ada = rig.connect();
    let mut shown = ada.sees("<Name: >").await;
    assert!(shown.contains("|  FLAT  9  B  |\n+--------------+\nWelcome to Aunt Meg's Flat.\n"));
    for line in ["guest", "guest Ada Lovelace", "create Ada two words here", "guest Ada scolar"] {
        shown += &ada.ask(line, "<Name: >").await;
    }
    shown += &ada.ask("Ada\n", "Hallway").await;
    shown += &rig.connect().ask("guest Bo scholar", "Hallway").await;
    assert_plain(&shown);
}

#[tokio::test]
async fn nothing_in_play_speaks_of_what_the_theme_leaves_out() {
    let rig = flat().await;
    let (mut ada, mut bo) = (rig.connect(), rig.connect());
    let mut shown = ada.ask("guest Ada", "Exits").await;
    bo.ask("guest Bo", "Exits").await;
    let groups =
        "moving looking talking things puzzles boards crews character delves account powers";
    let help = groups.split(' ').map(|group| format!("help {group}"));
    let play = "help;help bo;help force;who;party;score;i;map;x bo;search;best;calm;rest;set;invite;\
        delves;take all;use battery on torch;down;talk parrot;answer ten;answer nine;up;x keypad;\
        force keypad;hint;input 1111;what now;recap;journal;journal all;input 1985;north;ending";
    for line in help.chain(play.split(';').map(str::to_owned)) {
        shown += &ada.reply(&line).await;
    }
    assert!(shown.contains("[DUNGEON COMPLETE]"), "{shown}");
    assert_plain(&(shown + &bo.reply("").await));
}

#[tokio::test]
async fn the_prompt_counts_down_only_in_a_timed_dungeon_and_not_for_a_listener() {
    let rig = flat().await;
    let mut ada = rig.connect();
    ada.ask("guest Ada", "<[").await;
    let time = ada.sees("] > >").await;
    assert!(time == "20:00" || time.starts_with("19:"), "{time}");
    ada.ask("set reader on\nlook", "Exits").await;
    assert!(!ada.sees("<> >").await.contains("<["));
    ada.ask("set reader off\nlook", "] > >").await;
    ada.ask("tutorial", "Exits").await;
    assert!(ada.reply("help").await.contains("Approaches"));
    assert!(!ada.ask("wait", "<> >").await.contains("<["));
}

#[tokio::test]
async fn help_lists_nothing_idle_and_reader_works_after_login() {
    let rig = flat().await;
    let mut ada = rig.connect();
    ada.ask("guest Ada", "Exits").await;
    let help = ada.reply("help").await;
    assert!(!help.contains("wedge") && !help.contains("unrank"), "{help}");
    ada.ask("help reader", "screen readers").await;
    ada.ask("reader", "reader is now on").await;
    ada.ask("reader off", "reader is now off").await;
}
