//! Failed writes, panics, and actors that stop and start.

use super::*;

const REFUSE_ROOMS: &str = "CREATE TRIGGER refuse BEFORE INSERT ON rooms \
    BEGIN SELECT RAISE(ABORT, 'a test refused it'); END";

#[tokio::test(flavor = "multi_thread")]
async fn a_failed_write_is_told_to_nobody_and_undone() {
    let rig = Rig::new().await;
    let (mut ada, mut bo) = (rig.guest("Ada").await, rig.guest("Bo").await);
    ada.ask("activate tin", "[Step 1/3").await;
    rig.meddle(REFUSE_ROOMS).await;
    let before = ada.ask("activate silver", "That did not happen").await;
    assert!(!before.contains("[Step 2/3"), "{before}");
    ada.ask("take wire", "That did not happen").await;
    assert!(!ada.reply("inventory").await.contains("Wire"));
    let heard = bo.reply("say still here").await;
    assert!(heard.contains("still here") && !heard.contains("silver"), "{heard}");
    assert!(!heard.contains("Toll Porch"), "a bystander is not shown the room again: {heard}");

    rig.meddle("DROP TRIGGER refuse").await;
    ada.ask("activate silver", "[Step 2/3").await;
    bo.ask("activate lead", "[PUZZLE SOLVED]").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn talk_goes_on_while_the_database_is_locked_and_play_resumes_by_itself() {
    let rig = Rig::with(|options| options.game.turn_seconds = 0.02).await;
    rig.guest("Cy").await.ask("quit", "<closed").await;
    let (mut ada, mut bo) = (rig.guest("Ada").await, rig.guest("Bo").await);
    // Silences the keeper, whose timer then runs out during the lock.
    let to_the_keeper = format!("{BELLS}\nnorth\ninput 7142\neast\ntalk keeper");
    ada.reply(&to_the_keeper).await;
    bo.reply("north\neast").await;
    ada.reply("answer sand\nanswer water\nanswer pebbles").await;
    let mut lock = rig.meddle("BEGIN IMMEDIATE").await;

    ada.send("west");
    bo.send("say is anyone there");
    assert!(ada.reply("").await.contains("another program has locked the database"));
    assert_eq!(bo.reply("").await.matches("is anyone there").count(), 1);
    assert!(rig.server.health().is_err());
    ada.ask("look", "Footbridge").await;
    let cy = rig.guest("Cy").await;
    cy.send("party I can still talk");
    ada.sees("I can still talk").await;
    rig.connect().ask("guest Di", "another program has locked").await;
    bo.ask("quit", "<closed: Quit>").await;

    lock.execute("ROLLBACK").await.unwrap();
    rig.until(|hub| hub.store().health().is_ok()).await;
    ada.ask("west", "Counting House").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn someone_whose_arrival_cannot_be_saved_waits_outside_and_is_then_taken_in() {
    let rig = Rig::new().await;
    let mut ada = rig.guest("Ada").await;
    let refuse =
        "CREATE TRIGGER refuse BEFORE INSERT ON members BEGIN SELECT RAISE(ABORT, 'no'); END";
    rig.meddle(refuse).await;
    let mut bo = rig.connect();
    bo.ask("guest Bo", "You cannot be in your delve").await;
    bo.ask("look", "You cannot be in your delve").await;
    assert!(!ada.reply("look").await.contains("Bo"));
    rig.meddle("DROP TRIGGER refuse").await;
    bo.sees("Toll Porch").await;
    ada.sees("Bo joins").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_room_that_panics_comes_back_and_harms_no_other() {
    let rig = Rig::new().await;
    let (mut ada, mut bo) = (rig.guest("Ada").await, rig.guest("Bo").await);
    let mut cy = rig.guest("Cy").await;
    ada.reply(BELLS).await;
    cy.ask("north\ninput 1111", "2/3 remaining").await;
    let seen = ada.reply("take wire\n@panic\ninventory\nsay unharmed").await;
    assert!(seen.split_once("That did not happen").unwrap().1.contains("Copper Wire"), "{seen}");
    assert!(!bo.sees("unharmed").await.contains("did not happen"));
    assert!(cy.reply("examine lock").await.contains("2/3 remaining"));
    bo.ask("north", "Counting House").await;
    assert_eq!(rig.server.0.metrics().panics.get(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_coordinator_that_panics_relearns_its_facts_and_its_party() {
    let rig = Rig::new().await;
    let (mut ada, mut bo, _) = rig.party().await;
    let hub = &rig.server.0;
    hub.stage.sabotage(hub.online.find("Ada").unwrap().delve().unwrap().id);
    ada.ask(&format!("{BELLS}\nnorth\ninput 7142\nparty onward"), "onward").await;
    bo.sees("onward").await;
    // Only the coordinator can bring Bo the Legend for a solve in another room.
    while !bo.reply("journal").await.contains("Tally Lock, by Ada") {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    // Facts pass while it is down, but it knows where people are only once it has reloaded.
    while !bo.reply("regroup").await.contains("Counting House") {
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
    assert_eq!(hub.metrics().panics.get(), 1);
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_made_or_lost_as_rooms_and_delves_stop_and_start() {
    let rig = Arc::new(Rig::new().await);
    rig.guest("Ada").await.ask(&format!("{BELLS}\nquit"), "<closed").await;
    let wander = |name: &'static str| {
        let rig = rig.clone();
        tokio::spawn(async move {
            for _ in 0..8 {
                let lines =
                    "take wire\nnorth\ndrop wire\nsouth\nnorth\ntake wire\nsouth\ndrop wire\nquit";
                let seen = rig.guest(name).await.ask(lines, "<closed: Quit>").await;
                assert_eq!(seen.matches("The last page of the ledger").count(), 2, "{seen}");
            }
        })
    };
    for wanderer in ["Bo", "Cy", "Di"].map(wander) {
        wanderer.await.unwrap();
    }
    rig.until(|hub| hub.stage.delves() == 0 && hub.metrics().rooms.get() == 0).await;

    for name in ["Bo", "Cy", "Di"] {
        rig.guest(name).await.reply("drop wire\ndrop wire").await;
    }
    let mut ada = rig.guest("Ada").await;
    ada.reply("north\ntake wire\ntake wire\nsouth\ntake wire\ntake wire\ntake wire").await;
    let carried = ada.reply("inventory").await;
    assert!(carried.contains("Copper Wire (2)"), "{carried}");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_timer_fires_unasked_and_the_turn_survives_a_restart() {
    let rig = Rig::with(|options| options.game.turn_seconds = 0.01).await;
    let mut ada = rig.guest("Ada").await;
    ada.reply(&format!("{BELLS}\nnorth\ninput 7142\neast\ntalk keeper\nanswer sand\nanswer water"))
        .await;
    ada.ask("answer pebbles", "will listen again").await;
    let delve = rig.server.0.online.find("Ada").unwrap().delve().unwrap().id;
    let rig = rig.restart(|options| options.game.turn_seconds = 3600.0).await;
    let turn = rig
        .server
        .0
        .store()
        .play()
        .saved_delve(delve, &crate::world::gatehouse())
        .await
        .unwrap()
        .turn;
    assert!(turn >= 5, "the keeper is silent for five turns, and this is turn {turn}");
    rig.guest("Ada").await.ask("answer rust", "[RIDDLE SOLVED]").await;
}
