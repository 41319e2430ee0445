//! Names in any script, and those that release 0.1.0 stored.

use super::*;

#[tokio::test]
async fn different_names_are_different_people_and_none_passes_for_another() {
    let rig = Rig::new().await;
    let mut players = Vec::new();
    for name in ["王伟", "王薇", "Ольга", "प्रिया", "Bob"] {
        let mut client = rig.connect();
        client.ask(&format!("guest {name}"), &format!("Welcome, {name}.")).await;
        client.sees("<> >").await;
        players.push(client);
    }
    players[4].ask("take wire\ngive wire to 王薇\ntell Ol'ga hello", "You tell Ольга").await;
    assert!(players[1].reply("i").await.contains("You carry: Copper Wire"));
    let mut other = rig.connect();
    other.ask("guest ВОВ", "looks too like Bob").await;
    other.ask("create B\u{43e}b secret-1", "looks too like Bob").await;
    other.ask("create Pat correct horse", "a password cannot have a space").await;
    other.ask("create Pat correct warior", "Did you mean Warrior?").await;
    other.ask("guest ОЛЬГА", "Welcome back, Ольга").await;
}

#[tokio::test]
async fn names_stored_under_romanised_keys_still_log_in() {
    let rig = Rig::new().await;
    drop((
        rig.log_in("create Иван secret-1").await,
        rig.guest("王伟").await,
        rig.guest("Zoë").await,
        rig.guest("Twin").await,
    ));
    let before_the_migration = "DROP TABLE likenesses; DROP INDEX characters_by_former_key; \
        ALTER TABLE characters DROP COLUMN former_key; DELETE FROM _sqlx_migrations WHERE version = 7; \
        UPDATE characters SET name = 'ZOE' WHERE name = 'Twin'; \
        UPDATE characters SET key = 'ivan' WHERE name = 'Иван'; \
        UPDATE characters SET key = 'wangwei' WHERE name = '王伟'";
    drop(rig.meddle(before_the_migration).await);
    let rig = rig.restart(|_| {}).await;
    for (line, reply) in [
        ("connect ИВАН secret-1", "Welcome back, Иван"),
        ("connect ivan secret-1", "Welcome back, Иван"),
        ("guest 王伟", "Welcome back, 王伟"),
        ("guest 王薇", "Welcome, 王薇"),
        ("guest zoe", "Welcome back, Zoë"),
        ("guest ZOE", "Welcome back, ZOE"),
        ("guest Zo\u{435}", "looks too like"),
    ] {
        rig.connect().ask(line, reply).await;
    }
}
