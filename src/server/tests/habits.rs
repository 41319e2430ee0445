//! Aliases, chains, `afk`, and joining by name.

use super::*;

#[tokio::test]
async fn an_alias_is_remembered_and_cannot_run_for_ever() {
    let rig = Rig::new().await;
    let mut ada = rig.guest("Ada").await;
    let made = "alias b ring $*\nalias hey say hello\nalias loop who;loop\nalias look quit\nalias grow grow $* $*";
    assert!(ada.reply(made).await.contains("\"look\" is a command already"));
    let rig = rig.restart(|_| {}).await;
    let mut ada = rig.guest("Ada").await;
    let reply = ada.reply("hey;b tin;B silver.").await;
    assert!(reply.contains("\"hello\"") && reply.contains("[Step 2/3"), "{reply}");
    assert!(ada.reply("hey you; there").await.contains("\"hello you; there\""));
    assert_eq!(ada.reply("loop\ngrow x").await.matches("One line may come to 50").count(), 2);
    assert!(!ada.reply("unalias b\nb lead").await.contains("SOLVED"));
}

#[tokio::test]
async fn a_chain_mixes_the_servers_commands_with_the_rooms_and_has_one_prompt() {
    let rig = Rig::new().await;
    let mut ada = rig.guest("Ada").await;
    let reply = ada.ask("who;take wire;Brief on.;i", "<> >").await;
    assert!(
        ["1 player", "You take", "brief is now on", "You carry"]
            .iter()
            .all(|it| reply.contains(it)),
        "{reply}"
    );
    assert!(!ada.reply("delve new nowhere;drop wire").await.contains("You drop"));
}

#[tokio::test]
async fn afk_lasts_until_the_next_command() {
    let rig = Rig::new().await;
    let (mut ada, mut bo, _) = rig.party().await;
    ada.ask("afk making tea", "marked as away").await;
    bo.sees("Ada is away from the keyboard.").await;
    let reply = bo.reply("tell ada, hello\nwho\nlook").await;
    assert!(reply.contains("\"making tea\"") && reply.contains("Ada (afk)"), "{reply}");
    ada.send("look");
    bo.sees("Ada is back.").await;
}

#[tokio::test]
async fn nobody_joins_or_is_joined_by_name_without_agreeing() {
    let rig = Rig::new().await;
    let (mut ada, mut bo, mut cy) =
        (rig.guest("Ada").await, rig.guest("Bo").await, rig.guest("Cy").await);
    ada.ask("delve new tutorial\ninvite bo", "You have invited Bo").await;
    assert!(!bo.ask("", "Ada invites you to").await.contains("Snowed-in"));
    bo.ask("join ada", "Snowed-in Porch").await;
    assert!(!cy.reply("join ada\njoin ada").await.contains("Snowed-in"));
    assert_eq!(ada.reply("").await.matches("Cy asks to join").count(), 1);
    ada.send("invite cy");
    cy.sees("Snowed-in Porch").await;

    let mut di = rig.guest("Di").await;
    ada.ask("invite di\ninvite revoke", "cancelled").await;
    di.ask("join ada", "You have asked Ada").await;
    ada.ask("ignore di", "no longer reach").await;
    di.ask("join ada", "not taking your tells").await;
}
