//! What a leader and a host can do, and that nobody else can.

use super::*;
use crate::server::command_index::Permission;
use crate::server::commands;

#[tokio::test]
async fn every_power_is_refused_to_those_who_lack_it() {
    let rig = Rig::new().await;
    let (mut leader, mut member, _) = rig.party().await;
    for command in commands::all().filter(|command| command.permission != Permission::Anyone) {
        let name = match command.spec.arguments {
            "" => "",
            "[without ID]" => "without tutorial",
            _ => "Ada",
        };
        let line = format!("{} {name}", command.spec.name);
        member.ask(&line, "Only ").await;
        if command.permission == Permission::Host {
            leader.ask(&line, "Only the server's host").await;
        }
    }
    member.ask("invite revoke", "Only ").await;
    member.ask("host GUESSWORK", "not the host's code").await;
    assert!(rig.server.0.store().powers().audit().await.unwrap().is_empty());
}

#[tokio::test]
async fn a_leader_deals_with_a_pest() {
    let rig = Rig::new().await;
    let (mut ada, mut pest, code) = rig.party().await;
    ada.reply("mute bo\nbench bo").await;
    assert!(!pest.reply("say noise\ntell Ada noise\nactivate tin").await.contains("[Step"));
    assert!(!ada.reply("").await.contains("noise"));
    ada.ask("kick bo", "out of this delve").await;
    pest.sees("Toll Porch").await;
    pest.ask(&format!("join {code}"), "put out of that delve").await;
    pest.ask("delve resume 2", "no such delve").await;
    ada.ask("ignore bo", "no longer reach you").await;
    pest.ask("tell ada noise", "not taking your tells").await;
    ada.ask("readmit bo", "may come back").await;
    pest.send("delve resume 2");
    ada.sees("Bo ").await;
}

#[tokio::test]
async fn a_pause_does_not_outlast_the_leader_who_made_it() {
    let rig = Rig::new().await;
    let (mut ada, mut bo, _) = rig.party().await;
    ada.reply("pause").await;
    bo.ask("unpause", "Only ").await;
    ada.ask("quit", "<closed").await;
    bo.ask("unpause\nactivate tin", "[Step 1/3").await;
}

#[tokio::test]
async fn a_host_bans_resets_passwords_and_is_logged() {
    let rig = Rig::new().await;
    let (mut host, mut ada) = (rig.host().await, rig.log_in("create Ada open-sesame").await);
    ada.ask(&format!("host {}", rig.host_code.as_ref().unwrap()), "has been used").await;
    host.send("newpassword ada");
    let password = host.word_after("connect Ada ").await;
    ada.sees("<closed: Refused>").await;
    rig.connect().ask("connect Ada open-sesame", "Wrong password").await;
    rig.log_in(&format!("connect Ada {password}")).await;

    let mut pest = rig.connect_from(7);
    pest.ask("guest Loki", "<> >").await;
    host.ask("ban loki address", "is banned").await;
    pest.sees("<closed: Refused>").await;
    let rig = rig.restart(|_| {}).await;
    rig.connect().ask("guest Loki", "banned").await;
    rig.connect_from(7).ask("guest Lopt", "banned").await;
    let mut host = rig.connect_from(7);
    host.ask("connect Odin ravens-two\nunban loki", "may log in again").await;
    rig.connect_from(7).ask("guest Loki", "Toll Porch").await;
    let log = host.reply("audit").await;
    assert!(log.contains("ban loki address") && !log.contains(&password), "{log}");
}

#[tokio::test]
async fn a_kick_reaches_someone_who_waits_for_a_dungeon_or_has_stopped_reading() {
    let rig = Rig::new().await;
    let (mut ada, mut bo, code) = rig.party().await;
    let jam = rig.server.0.library.jam().await;
    bo.send("say one moment\ndelve new random size 6");
    ada.sees("one moment").await;
    assert!(ada.reply("kick bo").await.contains("Bo leaves"));
    drop(jam);
    bo.sees("You lead").await;

    ada.ask("readmit bo", "may come back").await;
    bo.ask(&format!("join {code}"), "With you: Ada").await;
    bo.stalled.store(true, Ordering::SeqCst);
    ada.reply("say are you there").await;
    assert!(ada.reply("kick bo").await.contains("Bo leaves"));
}

#[tokio::test]
async fn a_change_to_an_account_cannot_undo_a_ban_or_a_reset_that_it_raced() {
    let rig = Rig::new().await;
    let (mut ada, mut bo) = (rig.guest("Ada").await, rig.log_in("create Bo open-sesame").await);
    ada.ask("unregister", "type your name").await;
    bo.ask("password\nopen-sesame\nopen-barley", "again").await;
    // The host's writes are in, and the sessions have yet to be told.
    rig.meddle(
        "UPDATE characters SET banned = 1 WHERE name = 'Ada'; \
         UPDATE characters SET password = 'reset' WHERE name = 'Bo'",
    )
    .await;
    ada.ask("Ada", "the host has just changed").await;
    bo.ask("open-barley", "the host has just changed").await;
    rig.connect().ask("guest Ada", "banned").await;
    rig.connect().ask("connect Bo open-barley", "Wrong password").await;
}
