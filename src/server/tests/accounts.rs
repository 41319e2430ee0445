//! Logging in, passwords and tokens.

use super::*;

#[tokio::test]
async fn a_guided_login_hides_one_run_of_prompts_and_stores_no_password() {
    let rig = Rig::new().await;
    let mut ada = rig.connect();
    ada.ask("Ada", "<Name: >").await;
    let asked =
        ada.ask("tiny\nopen sesame\nopen barley\nopen sesame\nopen sesame", "<Build: >").await;
    assert_eq!((asked.matches('<').count(), asked.matches("<*").count()), (5, 5), "{asked}");
    ada.ask("wizard\n3\nscore", "Scrap-Tinker").await;

    let rig = rig.restart(|_| {}).await;
    rig.connect().ask("ada\nopen barley\nopen sesame", "Welcome back, Ada").await;
    let paths = std::fs::read_dir(&rig.options.data).unwrap().map(|file| file.unwrap().path());
    for path in paths.filter(|path| path.is_file()) {
        let bytes = std::fs::read(path).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("sesame"));
    }
}

#[tokio::test]
async fn each_bad_login_line_says_what_is_wrong() {
    let rig = Rig::new().await;
    let _online = (rig.log_in("create Åsa open-sesame").await, rig.guest("Bo").await);
    let mut stranger = rig.connect_from(2);
    for (line, wanted) in [
        ("guest A", "2 to 20"),
        ("guest \u{3164}\u{3164}", "2 to 20"),
        ("guest Cy wizard", "no such build"),
        ("guest asa", "taken by an account"),
        ("guest BO", "in use just now"),
        ("create bo open-sesame", "is taken"),
        ("create Cy abc", "at least 6"),
        ("connect Asa open-barley", "Wrong password"),
        ("connect Cy open-sesame", "no account"),
        ("connect Bo open-sesame", "is a guest"),
        ("connect", "NAME PASSWORD"),
    ] {
        stranger.sees("<Name: >").await;
        stranger.ask(line, wanted).await;
    }
}

#[tokio::test]
async fn wrong_passwords_are_limited_by_account_across_addresses() {
    let rig = Rig::with(|options| {
        (options.limits.rate_limits, options.limits.failures_per_minute) = (true, 1);
    })
    .await;
    let _both =
        (rig.log_in("create Ada open-sesame").await, rig.log_in("create Bo open-sesame").await);
    rig.connect_from(2).ask("connect Ada guess-one", "Wrong password").await;
    rig.connect_from(3).ask("connect Ada guess-two", "Too many wrong tries for that name").await;
    rig.connect_from(2).ask("connect Bo guess-three", "Too many wrong tries from here").await;
    rig.connect_from(3).ask("connect Bo open-sesame", "Welcome back").await;
}

async fn resume(rig: &Rig, token: &str, wanted: &str) -> Client {
    let mut client = rig.connect_from(9);
    client.input.send(Input::Resume { token: token.into(), heard: None }).unwrap();
    client.sees(wanted).await;
    client
}

#[tokio::test]
async fn a_token_lasts_until_it_expires_or_is_given_up() {
    let rig = Rig::new().await;
    let mut tokens = Vec::new();
    for line in ["guest Ada", "guest Ada", "guest Bo"] {
        let mut client = rig.connect();
        client.send(line);
        tokens.push(client.word_after("token ").await);
    }
    let rig = rig.restart(|_| {}).await;
    let mut ada = resume(&rig, &tokens[0], "Welcome back, Ada").await;
    ada.ask("register open-sesame", "now your account").await;
    resume(&rig, &tokens[1], "resume failed").await;
    resume(&rig, &tokens[0], "Toll Porch").await.ask("quit", "<closed").await;
    resume(&rig, &tokens[0], "resume failed").await;
    resume(&rig, &tokens[2], "Welcome back, Bo").await.ask("set reader on", "now on").await;
    rig.meddle("UPDATE tokens SET expires = unixepoch() - 1").await;
    resume(&rig, &tokens[2], "resume failed").await;
}

#[tokio::test]
async fn a_guest_registers_changes_their_password_and_is_deleted() {
    let rig = Rig::new().await;
    let (mut ada, mut bo, _) = rig.party().await;
    ada.ask("take wire\nregister\nopen-sesame\nopen-sesame", "now your account").await;
    ada.ask("password\nopen-barley", "Wrong password").await;
    ada.ask("password\nopen-sesame\nopen-barley\nopen-barley", "has been changed").await;
    let mut ada = rig.log_in("connect Ada open-barley").await;
    ada.ask("inventory", "Copper Wire").await;
    ada.ask("unregister\nno", "Nothing has been deleted").await;
    ada.ask("unregister\nada\nopen-barley", "<closed: Quit>").await;
    rig.connect().ask("connect Ada open-barley", "no account").await;
    assert!(!bo.reply("calm").await.contains("Only"), "the lead passes on");
}

#[tokio::test]
async fn a_closed_server_asks_its_password_and_takes_only_those_enrolled() {
    let rig = Rig::new().await;
    let mut host = rig.host().await;
    host.send("enrol Ada scholar");
    let password = host.word_after("connect Ada ").await;
    let rig = rig
        .restart(|options| {
            let access = &mut options.access;
            (access.password, access.guests, access.registration) =
                (Some("mellon".into()), false, false);
        })
        .await;
    assert_eq!(rig.host_code, None);
    rig.connect().ask("guest Bo\nfriend\nenter", "<closed: Refused>").await;
    let mut ada = rig.connect();
    ada.ask("mellon\nguest Bo", "takes no guests").await;
    ada.ask("create Bo open-sesame", "not making new accounts").await;
    ada.ask(&format!("connect Ada {password}"), "Toll Porch").await;
}
