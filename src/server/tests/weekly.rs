//! The weekly dungeon, played across weeks by moving the store's calendar.

use sqlx::{AssertSqlSafe, Executor};

use super::{Client, Rig};
use crate::rules::character::Build;
use crate::rules::week::Week;

/// 2027-W26.
const WEEK: Week = Week(3000);
const COMPLETE: &str = "[DUNGEON COMPLETE]";

#[track_caller]
fn has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

impl Rig {
    async fn in_week() -> Self {
        let rig = Self::new().await;
        rig.meddle("INSERT INTO settings VALUES ('secret', 'the same dungeons each time')").await;
        rig.go_to_week(0).await;
        rig
    }

    async fn set_time(&self, unix: u64) {
        let sql = format!("REPLACE INTO settings VALUES ('calendar_shift', {unix} - unixepoch())");
        self.meddle("SELECT 1").await.execute(AssertSqlSafe(sql)).await.unwrap();
    }

    /// Its Saturday, so many weeks after [`WEEK`].
    async fn go_to_week(&self, later: u32) {
        self.set_time(Week(WEEK.0 + later).ends() - 36 * 3600).await;
    }

    fn delve_of(&self, name: &str) -> crate::store::DelveId {
        self.server.0.online.find(name).unwrap().delve().unwrap().id
    }

    fn walkthrough(&self, name: &str) -> Vec<String> {
        let world = self.server.0.online.find(name).unwrap().delve().unwrap().world;
        crate::prover::walkthrough(&world, Build::Warrior).unwrap()
    }

    /// Puts someone at the goal of the run that they are in, and returns what follows the ending.
    async fn finish(&self, player: &mut Client, name: &str) -> String {
        player.ask("delve leave", "is kept").await;
        let sql = format!(
            "UPDATE members SET state = json_set(state, '$.room', (SELECT pack ->> '$.dungeon.goal' \
                FROM contents JOIN delves ON content = hash WHERE id = members.delve)) \
             WHERE (character, delve) = (SELECT id, previous FROM characters WHERE name = '{name}')"
        );
        self.meddle("SELECT 1").await.execute(AssertSqlSafe(sql)).await.unwrap();
        player.ask("delve resume", COMPLETE).await;
        player.reply("").await
    }

    /// Ada, the captain of Night Owls, and Bo, a member, in their run.
    async fn night_owls(&self) -> (Client, Client) {
        let (mut ada, mut bo) = (self.guest("Ada").await, self.guest("Bo").await);
        ada.reply("weekly\nweekly name Night Owls").await;
        has(
            &bo.reply(&invitation(&mut ada).await).await,
            &["You play for Night Owls, as a member"],
        );
        ada.reply("").await;
        (ada, bo)
    }
}

async fn invitation(player: &mut Client) -> String {
    player.reply("").await;
    player.send("invite");
    format!("join {}", player.word_after("\"join ").await)
}

#[tokio::test]
async fn a_weeks_dungeon_is_one_servers_own_and_outlasts_a_restart_and_a_new_generator() {
    let (rig, elsewhere) = (Rig::new().await, Rig::new().await);
    let hash = async |rig: &Rig, week| {
        rig.server.0.library.weekly(week, rig.server.0.store()).await.unwrap().edition.content.hash
    };
    let (first, at_once) = tokio::join!(hash(&rig, WEEK), hash(&rig, WEEK));
    assert_eq!(first, at_once);
    assert_ne!(hash(&elsewhere, WEEK).await, first);
    assert_ne!(hash(&rig, Week(WEEK.0 + 1)).await, first);
    // What another secret would generate stands for what another release would.
    rig.meddle("UPDATE settings SET value = 'other' WHERE key = 'secret'").await;
    let rig = rig.restart(|_| {}).await;
    assert_eq!(hash(&rig, WEEK).await, first);
    hash(&rig, Week(WEEK.0 + 2)).await;
    assert!(rig.server.0.store().packs().text(first).await.is_err(), "an old one is freed");
}

#[tokio::test]
async fn a_party_plays_it_through_names_itself_afterwards_and_has_lines_to_paste() {
    let rig = Rig::in_week().await;
    let (mut ada, mut bo, _) = rig.party().await;
    let terms = ["Week 2027-W26, in Roots. Par is ", "ends on Monday at 00:00 UTC, in 1 day"];
    has(&ada.reply("weekly info").await, &[terms[0], terms[1], "has not begun"]);
    has(&ada.reply("weekly").await, &terms);
    has(&bo.reply("weekly").await, &["With you: Ada", terms[0]]);
    has(&bo.reply("weekly").await, &["under way"]);

    ada.ask(&rig.walkthrough("Ada").join("\n"), COMPLETE).await;
    bo.sees(COMPLETE).await;
    let card = ["Runehold weekly 2027-W26, Roots\nAda, Bo: ", "under par\n🟩", " unaided"];
    for player in [&mut ada, &mut bo] {
        let ending = player.reply("").await;
        has(&ending, &card);
        has(&ending, &["ranks 1 of 1"]);
    }
    has(&bo.reply("weekly name Now then Later").await, &["is now called Now then Later"]);
    ada.sees("Bo has named your party").await;
    let shared = ada.reply("delve leave\nweekly share").await;
    has(&shared, &["Now then Later: ", "Streak: 1 week\n"]);
    let world = rig.server.0.online.find("Bo").unwrap().delve().unwrap().world;
    let card = shared.split_once("Runehold weekly").unwrap().1;
    assert!(world.dungeon.puzzles.values().all(|it| !card.contains(&it.def.name)), "{card}");
    has(&ada.reply("weekly party").await, &["2027-W26", "Ada, Bo", "Members: Bo (captain), Ada."]);
    has(&ada.reply("weekly results").await, &["Now then Later (Ada, Bo)"]);
    has(&ada.reply("set reader on\nweekly share").await, &[" puzzles: "]);
}

#[tokio::test]
async fn a_streak_grows_by_the_week_has_a_grace_and_ends_with_a_late_finish() {
    let rig = Rig::in_week().await;
    let (mut ada, mut bo) = rig.night_owls().await;
    has(&rig.finish(&mut ada, "Ada").await, &["Streak: 1 week\n"]);

    rig.go_to_week(1).await;
    has(&bo.reply("delve leave\nweekly").await, &["2027-W27", "Streak: 1 week."]);
    ada.sees("Bo has begun this week's dungeon for Night Owls").await;
    has(&ada.reply("weekly").await, &["With you: Bo"]);
    rig.set_time(Week(WEEK.0 + 1).ends() + 3600).await;
    has(&rig.finish(&mut ada, "Ada").await, &["ranks 1 of 1", "weekly last", "Streak: 2 weeks"]);
    has(&ada.reply("weekly last").await, &["2027-W27", "Night Owls (Bo, Ada)"]);

    ada.reply("weekly").await;
    rig.set_time(Week(WEEK.0 + 2).closes()).await;
    let ending = rig.finish(&mut ada, "Ada").await;
    has(&ending, &["finished late", "par, late\n"]);
    assert!(!ending.contains("Streak"), "{ending}");
    has(&ada.reply("weekly last").await, &["No ranked run"]);
    has(
        &ada.reply("weekly party").await,
        &["Streak: 0 weeks, and 2 at its longest. 3 weeks finished"],
    );
}

#[tokio::test]
async fn a_second_run_is_off_the_record_and_a_member_who_missed_the_first_may_rank() {
    let rig = Rig::in_week().await;
    let (mut ada, mut bo) = rig.night_owls().await;
    rig.go_to_week(1).await;
    ada.reply("weekly").await;
    rig.finish(&mut ada, "Ada").await;
    has(&bo.reply("weekly").await, &["has finished this week's", "Night Owls: "]);
    has(&bo.reply("weekly apart").await, &["The run is ranked", "not on the record of Night Owls"]);
    has(&rig.finish(&mut bo, "Bo").await, &["of 2 finished runs", "\nBo: "]);
    has(&ada.reply("weekly apart").await, &["it is not Ada's first go"]);
    has(&rig.finish(&mut ada, "Ada").await, &[" s, unranked\n"]);
    has(&ada.reply("weekly party").await, &["unfinished", "1 week finished"]);
    has(&ada.reply("weekly results").await, &["of 2 finished runs"]);
}

#[tokio::test]
async fn a_pause_is_told_and_a_skip_costs_the_rank_but_not_the_streak() {
    let rig = Rig::in_week().await;
    let (mut ada, _bo) = rig.night_owls().await;
    ada.reply("pause\nunpause").await;
    for step in rig.walkthrough("Ada") {
        let (hub, me) = (&rig.server.0, rig.server.0.online.find("Ada").unwrap());
        let delve = me.delve().unwrap();
        let puzzles = hub.stage.survey(delve.id).await.shared.puzzles_before(&delve.world, me.id);
        if let Some(puzzle) = puzzles.iter().find(|it| it.mechanism.is_some())
            && ada.reply(&format!("skip {}\nunrank", puzzle.def.id)).await.contains("is unranked")
        {
            break;
        }
        ada.reply(&step).await;
    }
    let ending = rig.finish(&mut ada, "Ada").await;
    has(&ending, &["because Ada used", "1 pause, unranked\n", "1 skipped", "Streak: 1 week"]);
    assert!(!ending.contains(" par,"), "{ending}");
    has(&ada.reply("weekly results").await, &["No ranked run"]);
}

#[tokio::test]
async fn members_who_start_at_once_share_one_run() {
    let rig = Rig::in_week().await;
    let (mut ada, mut bo) = rig.night_owls().await;
    rig.go_to_week(1).await;
    tokio::join!(ada.ask("weekly", "Week 2027-W27"), bo.ask("weekly", "Week 2027-W27"));
    assert_eq!(rig.delve_of("Ada"), rig.delve_of("Bo"));
}

#[tokio::test]
async fn a_glance_at_the_first_room_is_no_go_and_a_step_beyond_it_is() {
    let rig = Rig::in_week().await;
    let (mut ada, mut bo, mut cy) =
        (rig.guest("Ada").await, rig.guest("Bo").await, rig.guest("Cy").await);
    for player in [&mut ada, &mut bo, &mut cy] {
        has(&player.reply("weekly").await, &["You lead"]);
    }
    let join = invitation(&mut ada).await;
    has(&bo.reply(&join).await, &["With you: Ada", "The run is ranked"]);
    has(&bo.reply("delve resume").await, &["This run is unranked"]);
    cy.reply(&rig.walkthrough("Cy")[..10].join("\n")).await;
    has(&cy.reply(&join).await, &["you have had a go"]);
    has(&rig.finish(&mut ada, "Ada").await, &["ranks 1 of 1", "Ada, Bo: "]);
}

#[tokio::test]
async fn a_name_is_one_partys_until_it_ends() {
    let rig = Rig::in_week().await;
    let (mut ada, mut bo) = rig.night_owls().await;
    let (mut cy, mut odin) = (rig.guest("Cy").await, rig.host().await);
    for name in ["nightowls", "Night \u{41e}wls"] {
        cy.ask(&format!("weekly name {name}"), "a party called Night Owls already").await;
    }
    for name in ["", "`quit`", "[PUZZLE SOLVED]", "a;north"] {
        cy.ask(&format!("weekly name {name}"), "A party's name is 2 to 30").await;
    }
    bo.ask("weekly name Larks", "Only Ada, the captain of Night Owls, can rename it").await;
    cy.ask("weekly disband night owls", "Only Ada").await;
    ada.ask("weekly name NIGHT OWLS\nweekly name Larks", "is now called Larks").await;
    cy.ask("weekly name Night Owls\nweekly party larks", "Members: Ada (captain), Bo.").await;
    cy.ask("weekly leave", "the last member").await;
    cy.ask("weekly disband Night Owls\nweekly party", "You are in no named party").await;
    odin.ask("weekly disband larks\naudit", "weekly disband larks").await;
    bo.sees("Odin has disbanded Larks").await;
    // `party` is still talk.
    bo.send("party name Rooks");
    ada.sees("Bo tells the party, \"name Rooks\"").await;
}

#[tokio::test]
async fn members_come_and_go_and_belong_to_one_party_at_a_time() {
    let rig = Rig::in_week().await;
    let (mut ada, mut bo) = rig.night_owls().await;
    let (mut cy, mut odin) = (rig.guest("Cy").await, rig.host().await);
    odin.ask("visit ada\nweekly party", "You are in no named party").await;
    cy.ask("weekly name Larks\nweekly join", "from inside its run").await;
    cy.ask(&invitation(&mut ada).await, "You are a guest of Night Owls").await;
    cy.ask("weekly join", "the last member of Larks").await;
    rig.finish(&mut ada, "Ada").await;
    cy.ask("weekly", "If you begin the run of Larks, it will be unranked").await;
    cy.ask("weekly disband Larks\nweekly join", "now a member of Night Owls").await;

    bo.ask("weekly remove Cy", "Only Ada").await;
    ada.ask("weekly remove cy", "Cy is no longer a member").await;
    cy.ask("weekly join", "You were removed").await;
    ada.ask("weekly leave", "keeps its record").await;
    bo.ask("weekly party", "Members: Bo (captain).").await;
    rig.go_to_week(1).await;
    bo.ask("weekly", "Streak: 1 week.").await;
    cy.ask(&invitation(&mut bo).await, "You play for Night Owls").await;
    bo.send("kick cy");
    cy.sees("here is another").await;
    cy.ask("weekly", "put out of your party's run").await;
}

#[tokio::test]
async fn a_record_outlasts_its_delves_and_a_party_ends_with_its_last_character() {
    let rig = Rig::in_week().await;
    let (mut ada, mut bo) = rig.night_owls().await;
    rig.finish(&mut ada, "Ada").await;
    rig.go_to_week(1).await;
    ada.ask("weekly\ndelve shared\nquit", "<closed").await;
    bo.ask("delve shared\nquit", "<closed").await;
    let rig = rig.restart(|_| {}).await;
    rig.meddle("DELETE FROM delves WHERE leader NOT NULL").await;
    let mut bo = rig.guest("Bo").await;
    let record = bo.reply("weekly party\nweekly share").await;
    has(&record, &["2027-W26", "Ada, Bo", "Night Owls: ", "Streak: 1 week\n"]);
    assert!(!record.contains("2027-W27"), "{record}");
    has(&bo.reply("weekly").await, &["You lead", "The run is ranked"]);
    bo.ask("quit", "<closed").await;

    rig.meddle("DELETE FROM characters").await;
    let mut cy = rig.guest("Cy").await;
    has(&cy.reply("weekly name Night Owls\nweekly last").await, &["is now called", "(Ada, Bo)"]);
}
