//! Many delves, the content that they keep, and how parties get into them.

use super::*;

#[tokio::test]
async fn delves_are_apart_and_can_be_left_and_resumed() {
    let rig = Rig::new().await;
    let (mut ada, _bo, code) = rig.party().await;
    let mut cy = rig.guest("Cy").await;
    ada.ask(&format!("{BELLS}\nnorth\nsay secret plans"), "secret plans").await;
    let apart = cy.reply("look").await;
    assert!(apart.contains("unsolved") && !apart.contains("secret plans"), "{apart}");

    ada.ask("delve leave", "With you: Cy").await;
    ada.ask("delves", "2 members, led by Ada").await;
    ada.ask("delve resume", "Counting House").await;
    ada.ask("invite revoke", "cancelled").await;
    cy.ask(&format!("join {code}"), "No delve has that code").await;
    let rig = rig.restart(|_| {}).await;
    rig.connect().ask("guest Ada", "Counting House").await;
}

#[tokio::test]
async fn a_party_can_follow_its_leader_even_a_week_later() {
    let rig = Rig::new().await;
    let (ada, mut bo, _) = rig.party().await;
    let mut stranger = rig.guest("Cy").await;
    ada.send("delve new random seed=fjord size 6 tier 1 biome niflheim");
    bo.sees("follow Ada").await;
    stranger.ask("follow Ada", "Nobody of that name is in this delve").await;
    let rig = rig.restart(|_| {}).await;
    let (mut ada, mut bo) = (rig.guest("Ada").await, rig.connect());
    bo.ask("guest Bo", "follow Ada").await;
    bo.send("follow");
    ada.sees("Bo joins").await;
    ada.ask("delve new random size 5000", "at most 100 rooms").await;
    ada.ask("delve new gatehuose", "Did you mean gatehouse?").await;
}

#[tokio::test]
async fn newcomers_get_a_fresh_shared_delve_once_it_is_complete_or_one_each() {
    let rig = Rig::new().await;
    let mut host = rig.host().await;
    host.ask(&format!("{TO_THE_SLUICE}\nskip gate\nnorth"), "[DUNGEON COMPLETE]").await;
    let (_ada, mut bo) = (rig.guest("Ada").await, rig.guest("Bo").await);
    let room = bo.reply("look").await;
    assert!(room.contains("unsolved") && room.contains("With you: Ada"), "{room}");

    let rig = rig.restart(|options| options.game.private_delves = true).await;
    let (_cy, mut di) = (rig.guest("Cy").await, rig.guest("Di").await);
    assert!(!di.reply("look").await.contains("With you"));
}

#[tokio::test]
async fn a_delve_keeps_its_version_of_a_pack_that_changes() {
    let pack = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(GATEHOUSE).unwrap().map(Result::unwrap) {
        std::fs::write(pack.path().join(file.file_name()), std::fs::read(file.path()).unwrap())
            .unwrap();
    }
    let edit = |from: &str, to: &str| {
        let path = pack.path().join("dungeon.json");
        std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace(from, to)).unwrap();
    };
    let rig = Rig::with(|options| options.game.dungeon = pack.path().display().to_string()).await;
    let mut host = rig.host().await;
    edit("\"start\": \"porch\"", "\"start\": \"nowhere\"");
    assert!(host.reply("reload").await.contains("nowhere"));
    edit("nowhere", "porch");
    edit("Toll Porch", "New Porch");
    host.ask("reload", "use its new version").await;
    host.ask("look", "Toll Porch").await;
    host.ask("delve new gatehouse", "New Porch").await;

    // From now on it is known by its id, even once its files have gone.
    let rig = rig.restart(|options| options.game.dungeon = "gatehouse".into()).await;
    assert!(rig.notices.concat().contains("afresh gatehouse"), "{:?}", rig.notices);
    drop(pack);
    let rig = rig.restart(|_| {}).await;
    let mut ada = rig.connect();
    ada.ask("guest Ada", "Toll Porch").await;
    rig.log_in("connect Odin ravens-two").await.ask("afresh", "new shared delve").await;
    ada.sees("delve shared").await;
    ada.ask("delve shared", "New Porch").await;
}

#[tokio::test]
async fn a_start_that_fails_changes_nothing() {
    let rig = Rig::new().await;
    let error = |options| async { Server::start(options).await.err().unwrap() };
    assert!(error(rig.options.clone()).await.contains("in use by another"));
    let mut options = Options { data: rig.folder.path().join("other"), ..Options::default() };
    options.game.dungeon = "nonesuch".into();
    assert!(error(options.clone()).await.contains("nonesuch"));
    assert!(!options.data.exists());
}

#[tokio::test]
async fn the_daily_dungeon_is_one_servers_own_and_keeps_a_table() {
    let (rig, elsewhere) = (Rig::new().await, Rig::new().await);
    let daily = async |rig: &Rig, date| {
        rig.server.0.library.daily(date, rig.server.0.store()).await.unwrap()
    };
    let first = daily(&rig, "2030-01-01").await.content.hash;
    assert_ne!(daily(&elsewhere, "2030-01-01").await.content.hash, first);
    let rig = rig.restart(|_| {}).await;
    assert_eq!(daily(&rig, "2030-01-01").await.content.hash, first);

    let mut ada = rig.guest("Ada").await;
    ada.ask("daily", "You lead").await;
    let world = rig.server.0.online.find("Ada").unwrap().delve().unwrap().world;
    let steps =
        crate::prover::walkthrough(&world, crate::rules::character::Build::Warrior).unwrap();
    ada.ask(&steps.join("\n"), "[DUNGEON COMPLETE]").await;
    let results =
        rig.server.0.store().records().best_delves(&world.dungeon.header.id).await.unwrap();
    assert_eq!(results[0].party, ["Ada"]);
}

#[tokio::test]
async fn those_who_keep_changing_delves_or_generating_them_hold_up_nobody_else() {
    let rig = Rig::new().await;
    let (mut hopper, mut cy) = (rig.guest("Ada").await, rig.guest("Cy").await);
    hopper.reply("delve new random seed a size 6\ndelve new random seed b size 6").await;
    cy.ask("delve new random seed c size 6\ndelve leave\nquit", "<closed").await;
    rig.guest("Di").await.ask("delve new random seed d size 6\nquit", "<closed").await;
    let rig = rig.restart(|_| {}).await;

    let jam = rig.server.0.library.jam().await;
    let (mut hopper, maker) = (rig.guest("Ada").await, rig.guest("Max").await);
    hopper.send(&"delve resume\n".repeat(50));
    maker.send("delve new random");
    rig.guest("Newcomer").await.ask("delve shared tutorial\ndaily", "You lead").await;
    rig.connect().ask("guest Di", "Exits").await;
    rig.guest("Cy").await.ask("delve resume", "Exits").await;
    drop(jam);
    assert_eq!(hopper.reply("").await.matches("Exits").count(), 50);
}

#[tokio::test]
async fn following_leads_to_where_the_leader_is_now_or_nowhere() {
    let rig = Rig::new().await;
    let (mut ada, mut bo, _) = rig.party().await;
    ada.ask("delve new gatehouse", "You lead").await;
    ada.ask("delve new gatehouse", "You lead").await;
    bo.send("follow Ada");
    ada.sees("Bo joins").await;
    ada.ask("delve new gatehouse", "You lead").await;
    ada.reply("tutorial").await;
    bo.ask("follow Ada", "Ada has left the delve that they set out for").await;
}
