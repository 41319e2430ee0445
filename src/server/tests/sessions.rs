//! Order, prompts, and clients that send too much or read too little.

use super::*;

#[tokio::test(flavor = "multi_thread")]
async fn typed_ahead_lines_run_in_order_with_one_prompt_each() {
    let rig = Rig::new().await;
    let lines = format!("guest Ada\n{TO_THE_SLUICE}\nwho\n\nquit");
    let seen = rig.connect().ask(&lines, "<closed: Quit>").await;
    let replies: Vec<_> = seen.split("<> >").collect();
    assert_eq!(replies.len(), lines.lines().count(), "{seen}");
    for (index, wanted) in
        [(0, "Toll Porch"), (3, "[+25 Legend]"), (4, "Counting"), (9, "Sluice Hall")]
    {
        assert!(replies[index].contains(wanted), "reply {index} lacks {wanted}: {seen}");
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn lines_sent_before_a_hang_up_still_run() {
    let rig = Rig::new().await;
    let mut ada = rig.connect();
    ada.send(&format!("guest Ada\n{BELLS}"));
    ada.input = mpsc::unbounded_channel().0;
    assert!(ada.sees("<closed: Lost>").await.contains("[PUZZLE SOLVED]"));
}

#[tokio::test]
async fn a_flood_gets_one_notice_and_its_first_lines_run() {
    let rig = Rig::with(|options| {
        let limits = &mut options.limits;
        (limits.rate_limits, limits.queued_commands, limits.command_burst) = (true, 10, 1);
    })
    .await;
    let mut ada = rig.guest("Ada").await;
    let lines: Vec<_> = (0..200).map(|number| format!("say line {number}.")).collect();
    let seen = ada.ask(&lines.join("\n"), "line 9.").await + &ada.reply("").await;
    assert_eq!(seen.matches("too many lines").count(), 1);
    assert!(!seen.contains("line 199."));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_client_that_stops_reading_is_dropped_and_no_other() {
    let rig = Rig::with(|options| options.limits.queued_messages = 50).await;
    let (mut ada, mut bo) = (rig.guest("Ada").await, rig.guest("Bo").await);
    let mut cy = rig.guest("Cy").await;
    bo.stalled.store(true, Ordering::SeqCst);
    ada.ask(&("say chatter\n".repeat(200) + "say done"), "done").await;
    bo.sees("<closed: Lost>").await;
    assert_eq!(cy.sees("done").await.matches("chatter").count(), 200);
    assert_eq!(rig.server.0.metrics().dropped.get(), 1);
}

#[tokio::test]
async fn replies_do_not_pile_up_for_a_client_that_asks_and_never_reads() {
    let rig = Rig::new().await;
    let mut ada = rig.guest("Ada").await;
    ada.stalled.store(true, Ordering::SeqCst);
    ada.send(&"help\n".repeat(900));
    let commands = rig.server.0.metrics().commands.get();
    rig.until(|hub| hub.metrics().commands.get() > commands).await;
    rig.server.shutdown().await;
    let held = ada.sees("<closed: Stopping>").await.len();
    assert!(held < 80 * 1024, "{held} bytes");
}

#[tokio::test]
async fn a_burst_over_the_limit_reaches_a_client_that_reads_in_small_writes() {
    let rig = Rig::new().await;
    let mut ada = rig.guest("Ada").await;
    let (me, words) = (rig.server.0.online.find("Ada").unwrap(), "word ".repeat(400));
    (0..500).for_each(|_| me.outbox.show(crate::game::view::Note::plain(&words)));
    let mut read = 0;
    while read < 500 * 400 {
        let write = ada.output.recv().await.unwrap();
        assert!(write.len() < 80 * 1024, "{} bytes at once", write.len());
        read += write.matches("word").count();
    }
    ada.ask("look", "Toll Porch").await;
}

#[tokio::test(flavor = "multi_thread")]
async fn a_second_login_takes_over_even_from_a_stuck_one() {
    let rig = Rig::new().await;
    let (mut old, mut bo) = (rig.log_in("create Ada open-sesame").await, rig.guest("Bo").await);
    old.ask("take wire", "Copper Wire").await;
    old.stalled.store(true, Ordering::SeqCst);
    bo.reply("say anyone there").await;
    let mut new = rig.log_in("connect ADA open-sesame").await;
    old.sees("<closed: Replaced>").await;
    new.ask("inventory", "Copper Wire").await;
    assert!(!bo.reply("").await.contains("Ada"));
    assert_eq!(rig.server.census().players, 2);
}

#[tokio::test(flavor = "multi_thread")]
async fn of_many_logins_at_once_exactly_one_plays() {
    let rig = Rig::new().await;
    let mut bo = rig.guest("Bo").await;
    rig.guest("Ada").await.ask("quit", "<closed").await;
    let rivals: Vec<_> = (0..12).map(|_| rig.connect()).collect();
    rivals.iter().for_each(|rival| rival.send("guest Ada\ntake wire\ndrop wire"));
    rig.until(|hub| hub.guards.connections() == 2).await;
    let mut ada = rig.guest("Ada").await;
    ada.reply("drop wire\ndrop wire").await;
    let room = bo.reply("look").await;
    assert!(room.contains("Copper Wire (2)") && room.contains("With you: Ada\n"), "{room}");
}

#[tokio::test]
async fn silence_at_the_first_prompt_and_a_shutdown_are_both_explained() {
    let rig = Rig::with(|options| options.limits.login_seconds = 0.1).await;
    assert!(rig.connect().sees("<closed: Refused>").await.contains("time to log in"));
    let rig = rig.restart(|options| options.limits.login_seconds = 600.0).await;
    let (mut ada, mut stranger) = (rig.guest("Ada").await, rig.connect());
    stranger.sees("<Name: >").await;
    rig.server.shutdown().await;
    for client in [&mut ada, &mut stranger] {
        assert!(client.sees("<closed: Stopping>").await.contains("The server is stopping"));
    }
}

#[tokio::test]
async fn settings_are_remembered_and_repeat_does_nothing_twice() {
    let rig = Rig::new().await;
    let mut ada = rig.connect();
    assert!(ada.sees("\n").await.contains("reader"));
    ada.ask("reader\nguest Ada\nset color off\nset width 5", "takes 20 to 250").await;
    let rig = rig.restart(|_| {}).await;
    let mut ada = rig.guest("Ada").await;
    let preferences =
        rig.server.0.store().accounts().account("ada").await.unwrap().unwrap().preferences;
    let kept = Preferences { reader: Some(true), colour: Some(false), ..Preferences::default() };
    assert_eq!(serde_json::from_str::<Preferences>(&preferences).unwrap(), kept);
    assert_eq!(ada.reply("repeat\nrepeat").await.matches("Rain drums").count(), 2);
    assert_eq!(ada.reply("activate tin\nrepeat\nrepeat").await.matches("[Step 1/3").count(), 3);
    ada.ask("activate silver", "[Step 2/3").await;
}

#[tokio::test]
async fn an_idle_session_is_small() {
    let rig = Rig::new().await;
    let (_, wire, permit) = rig.wire(1);
    let bytes = size_of_val(&*rig.server.attend(Box::new(wire), permit))
        + size_of::<crate::server::session::Session>();
    assert!(bytes <= 2048, "{bytes} bytes: box the future that has grown");
}
