//! The store's promises, on real files.

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, Executor, SqlSafeStr, SqliteConnection};
use tempfile::TempDir;
use uuid::Uuid;

use super::value::values;
use super::*;
use crate::content::format::Header;
use crate::game::Change;
use crate::mechanisms::Difficulty;
use crate::rules::character::{Build, Character};
use crate::world::gatehouse;

pub(super) async fn open(folder: &TempDir) -> Result<Store, String> {
    Store::open(folder.path(), &folder.path().join("backups")).await.map(|(store, _)| store)
}

pub(super) async fn outsider(folder: &TempDir, sql: &'static str) -> SqliteConnection {
    let options = SqliteConnectOptions::new().filename(folder.path().join(DATABASE));
    let mut connection = options.create_if_missing(true).connect().await.unwrap();
    connection.execute(sql).await.unwrap();
    connection
}

pub(super) async fn add_delve(store: &Store, pack: &str) -> DelveId {
    let (id, content) = (Uuid::now_v7(), Content::new(pack.into()));
    store.commit(Write::new_delve(id, &Header::default(), &content, None)).await.unwrap();
    id
}

async fn add_character(store: &Store, name: &str, hash: Option<&str>) -> Uuid {
    let character = Character::new(Uuid::now_v7(), name, Build::Tank);
    store.commit([Write::new_character(&character, hash).unwrap()]).await.unwrap();
    character.id
}

fn room(delve: DelveId, room: &str, turn: u64) -> Vec<Write> {
    let change = Change::Room { room: room.into(), state: turn.to_string() };
    vec![Write::change(delve, "cave", turn, change)]
}

async fn number(store: &Store, sql: &'static str) -> i64 {
    store.first::<(i64,)>(sql, values![]).await.unwrap().unwrap().0
}

#[tokio::test]
async fn the_writer_syncs_a_write_ahead_log() {
    let folder = tempfile::tempdir().unwrap();
    let _store = open(&folder).await.unwrap();
    let mut writer = folder::writing(&folder.path().join(DATABASE)).connect().await.unwrap();
    let sql = "SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys";
    let found: (String, i64, bool) = sqlx::query_as(sql).fetch_one(&mut writer).await.unwrap();
    assert_eq!(found, ("wal".into(), 2, true));
}

#[tokio::test]
async fn the_log_stays_bounded_under_steady_writing() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let megabyte = "INSERT OR REPLACE INTO settings VALUES ('bulk', hex(randomblob(500000)))";
    for _ in 0..100 {
        store.commit([Write::statement(megabyte, values![])]).await.unwrap();
        let log = std::fs::metadata(folder.path().join(format!("{DATABASE}-wal"))).unwrap();
        assert!(log.len() < 64 << 20, "{} bytes", log.len());
    }
}

#[tokio::test]
async fn a_batch_keeps_the_last_of_each_row_and_closing_finishes_it() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let (delve, lane) = (add_delve(&store, "{}").await, Lane::default());
    for turn in 0..900 {
        drop(store.submit(&lane, room(delve, &format!("room-{}", turn % 300), turn)));
    }
    store.close().await;
    let saved = open(&folder).await.unwrap().play().saved_delve(delve, &gatehouse()).await.unwrap();
    assert_eq!((saved.turn, saved.rooms.len(), &*saved.rooms["room-7"]), (899, 300, "607"));
}

#[tokio::test]
async fn any_number_of_rows_is_written_whole_and_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let (delve, mut seqs) = (add_delve(&store, "{}").await, 0..);
    let fact = |seq| Change::Fact { source: "hall".into(), seq, entry: "{}".into() };
    for count in [1, 3, 256, 257, 700] {
        let facts = seqs.by_ref().take(count).map(|seq| Write::change(delve, "cave", 0, fact(seq)));
        store.commit(Vec::from_iter(facts)).await.unwrap();
    }
    let stored: Vec<(u64,)> =
        store.all("SELECT seq FROM facts ORDER BY id", values![]).await.unwrap();
    assert!(stored.into_iter().map(|(seq,)| seq).eq(0..seqs.start));
}

#[tokio::test]
async fn a_bulk_update_looks_its_rows_up_by_key() {
    let folder = tempfile::tempdir().unwrap();
    let _store = open(&folder).await.unwrap();
    let sql =
        "EXPLAIN QUERY PLAN UPDATE delves SET turn = column2 FROM ({rows}) WHERE id = column1";
    let (bulk, row) = (bulk::Bulk { sql, key: 1, must_change: true }, values![Uuid::nil(), 1_u32]);
    let mut connection = outsider(&folder, "SELECT 1").await;
    for count in [1, bulk::Bulk::MOST_ROWS] {
        let plan = bulk.statement(&vec![&*row; count]).fetch_all(&mut connection).await.unwrap();
        let steps: Vec<String> = plan.iter().map(|step| sqlx::Row::get(step, "detail")).collect();
        assert!(steps.iter().any(|step| step.starts_with("SEARCH delves")), "{steps:?}");
    }
}

#[tokio::test]
async fn one_ignored_row_among_several_fails_the_write() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let (ada, bo) =
        (add_character(&store, "Ada", None).await, add_character(&store, "Bo", None).await);
    let save =
        |id| Write::change(Uuid::nil(), "cave", 0, Change::Character { id, state: "new".into() });
    let saved = "SELECT count(*) FROM characters WHERE state = 'new'";
    assert!(matches!(store.commit([ada, Uuid::nil(), bo].map(save)).await, Err(Error::Data(_))));
    assert_eq!(number(&store, saved).await, 0);
    store.commit([ada, bo].map(save)).await.unwrap();
    assert_eq!(number(&store, saved).await, 2);
}

#[tokio::test]
async fn a_bad_write_fails_with_the_rest_of_its_lane_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let (delve, bad, good) = (add_delve(&store, "{}").await, Lane::default(), Lane::default());
    let half_bad = room(delve, "half", 2).into_iter().chain(room(Uuid::nil(), "lost", 2)).collect();
    // While the writer waits for this lock, the rest gather into one batch.
    let mut lock = outsider(&folder, "BEGIN IMMEDIATE").await;
    let receipts = [
        store.submit(&bad, room(delve, "before", 1)),
        store.submit(&bad, half_bad),
        store.submit(&good, room(delve, "beside", 3)),
        store.submit(&bad, room(delve, "after", 4)),
    ];
    lock.execute("ROLLBACK").await.unwrap();
    let results = futures_util::future::join_all(receipts).await;
    assert!(matches!(results[..], [Ok(()), Err(Error::Data(_)), Ok(()), Err(Error::Earlier)]));
    assert_eq!(store.submit(&bad, room(delve, "later", 5)).await, Err(Error::Earlier));
    let mut rooms: Vec<_> =
        store.play().saved_delve(delve, &gatehouse()).await.unwrap().rooms.into_keys().collect();
    rooms.sort();
    assert_eq!((rooms, store.health()), (vec!["before".into(), "beside".into()], Ok(())));
}

#[tokio::test]
async fn a_write_that_would_be_ignored_fails() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let (delve, ada) = (add_delve(&store, "{}").await, add_character(&store, "Ada", None).await);
    let change = |delve, change| Write::change(delve, "cave", 0, change);
    let unique = || {
        let fact = Change::Fact { source: "hall".into(), seq: 1, entry: "{}".into() };
        let award = Change::Award { character: ada, puzzle: "gate".into() };
        [change(delve, fact), change(delve, award)]
    };
    let updates = |delve, who| {
        let [password, _] = Write::password(who, "hash", None);
        [
            change(delve, Change::Character { id: who, state: "{}".into() }),
            change(delve, Change::Delve { state: "{}".into() }),
            password,
            Write::preferences(who, "{}".into()),
            Write::whereabouts(who, delve),
            Write::host(who),
            Write::banned(who, true),
            Write::origin(delve, None),
            Write::revoke_invitation(delve),
            Write::invitation(delve, "code"),
            Write::leader(delve, who),
        ]
    };
    store.commit(unique()).await.unwrap();
    for _ in 0..2 {
        store.commit(updates(delve, ada)).await.unwrap();
    }
    for write in unique().into_iter().chain(updates(Uuid::nil(), Uuid::nil())) {
        let what = format!("{write:?}");
        assert!(matches!(store.commit([write]).await, Err(Error::Data(_))), "{what}");
    }
}

#[tokio::test]
async fn a_full_disk_is_named_and_clears_without_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let limit = |sql| store.commit([Write::statement(sql, values![])]);
    let big = || Write::content(&Content::new("x".repeat(100_000)));
    limit("PRAGMA max_page_count = 1").await.unwrap();
    assert_eq!(store.commit(big()).await, Err(Error::Full));
    limit("PRAGMA max_page_count = 100000").await.unwrap();
    assert_eq!((store.commit(big()).await, store.health()), (Ok(()), Ok(())));
}

#[tokio::test]
async fn only_a_better_trial_replaces_the_best_and_a_team_shares_a_row() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let (ada, bo) =
        (add_character(&store, "Ada", None).await, add_character(&store, "Bo", None).await);
    let trial = |(character, moves, millis)| {
        let (difficulty, team) = (Difficulty::Easy, vec!["Ada".into(), "Bo".into()]);
        let change = Change::Trial { character, level: 1, difficulty, moves, millis, team };
        Write::change(Uuid::nil(), "cave", 0, change)
    };
    store
        .commit([(ada, 9, 10), (ada, 5, 900), (ada, 5, 800), (ada, 6, 1), (bo, 5, 800)].map(trial))
        .await
        .unwrap();
    let best = store.records().trials_of(ada).await.unwrap();
    assert_eq!(best.iter().map(|it| (it.moves, it.millis)).collect::<Vec<_>>(), [(5, 800)]);
    assert_eq!(store.records().trials_of(bo).await.unwrap().len(), 1);
}

#[tokio::test]
async fn only_a_solve_that_is_the_first_for_all_its_team_is_ranked() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let mut ids = std::collections::HashMap::new();
    for name in ["Ada", "Bo", "Cy", "Di", "Ed"] {
        ids.insert(name, add_character(&store, name, None).await);
    }
    let (level, difficulty) = (crate::mechanisms::ladder::Level::mixed(1), Difficulty::Easy);
    let solves = [
        (&["Ada"][..], 0, 900),
        (&["Ada"], 0, 5),
        (&["Bo", "Ada"], 0, 6),
        (&["Cy", "Di"], 0, 800),
        (&["Ed"], 1, 7),
    ];
    for (names, hints, millis) in solves {
        let team = names.iter().map(ToString::to_string).collect();
        let result = crate::game::TrialRecord {
            level,
            difficulty,
            size: 0,
            hints,
            slips: 0,
            moves: 0,
            millis,
            team,
        };
        let change = |name: &&str| Change::FirstSolve {
            character: ids[name],
            name: name.to_string(),
            result: result.clone(),
        };
        store
            .commit(
                names
                    .iter()
                    .map(|it| Write::change(Uuid::nil(), "cave", 0, change(it)))
                    .collect::<Vec<_>>(),
            )
            .await
            .unwrap();
    }
    let best = store.records().best_trials(level, difficulty).await.unwrap();
    let best: Vec<_> =
        best.iter().map(|(rank, it)| (*rank, it.team.join("+"), it.millis)).collect();
    assert_eq!(best, [(1, "Cy+Di".into(), 800), (2, "Ada".into(), 900), (3, "Ed".into(), 7)]);
}

#[tokio::test]
async fn expiry_takes_only_what_is_abandoned() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    add_character(&store, "Gone", None).await;
    add_character(&store, "Account", Some("hash")).await;
    let (back, pest) =
        (add_character(&store, "Back", None).await, add_character(&store, "Pest", None).await);
    let (old, kept) = (add_delve(&store, "old").await, add_delve(&store, "kept").await);
    store.commit(room(old, "hall", 1)).await.unwrap();
    let month = Lifetimes { guest_days: 30, delve_days: 30, token_days: 30, talk_days: 30 };
    let account = store.accounts().account("Back").await.unwrap().unwrap();
    store
        .commit(Write::token(account.id, None, Token { hash: [1; 32], admission: None }, 30))
        .await
        .unwrap();
    let by_the_calendar = "UPDATE characters SET seen = 0; UPDATE delves SET visited = 0; UPDATE tokens SET expires = 0";
    outsider(&folder, by_the_calendar).await;
    store.commit([Write::uptime(30 * 86_400)]).await.unwrap();
    assert_eq!(store.upkeep().has_abandoned(month).await, Ok(false));
    assert_eq!(store.upkeep().expire(month).await, Ok((0, 0)));
    assert_eq!(number(&store, "SELECT count(*) FROM tokens").await, 1);

    store.commit([Write::uptime(1)]).await.unwrap();
    add_character(&store, "New", None).await;
    store
        .commit([Write::seen(back), Write::visit(kept, 0), Write::banned(pest, true)])
        .await
        .unwrap();

    assert_eq!(store.upkeep().expire(Lifetimes::default()).await, Ok((0, 0)));
    assert_eq!(store.upkeep().has_abandoned(month).await, Ok(true));
    assert_eq!(store.upkeep().expire(month).await, Ok((1, 1)));
    assert_eq!(number(&store, "SELECT count(*) FROM tokens").await, 0);
    assert!(store.accounts().account("Gone").await.unwrap().is_none());
    assert!(store.delves().delve(kept).await.unwrap().is_some());
    assert_eq!(number(&store, "SELECT count(*) FROM rooms").await, 0);
    assert_eq!(number(&store, "SELECT count(*) FROM contents").await, 1);
}

#[tokio::test]
async fn a_backup_of_a_running_store_restores_and_keeps_what_it_replaces() {
    let folder = tempfile::tempdir().unwrap();
    let (data, out) = (folder.path(), folder.path().join("copy.db"));
    let store = open(&folder).await.unwrap();
    backup(data, &out).await.unwrap();
    add_character(&store, "Early", None).await;
    backup(data, &out).await.unwrap();
    add_character(&store, "Late", None).await;
    assert!(backup(data, &data.join(DATABASE)).await.unwrap_err().contains("not a backup"));
    assert!(restore(data, &out).await.unwrap_err().contains("in use"));
    store.close().await;

    std::fs::write(data.join("notes.txt"), "not a database at all, however long it goes on")
        .unwrap();
    assert!(restore(data, &data.join("notes.txt")).await.is_err());
    let kept = restore(data, &out).await.unwrap().unwrap();
    for (from, names) in [(None, 1), (Some(kept), 2)] {
        if let Some(from) = from {
            restore(data, &from).await.unwrap();
        }
        let store = open(&folder).await.unwrap();
        assert_eq!(number(&store, "SELECT count(*) FROM characters").await, names);
        store.close().await;
    }
}

#[tokio::test]
async fn scheduled_backups_keep_only_the_newest() {
    let folder = tempfile::tempdir().unwrap();
    let store = open(&folder).await.unwrap();
    let schedule = Schedule { folder: folder.path().join("backups"), keep: 2 };
    std::fs::create_dir(&schedule.folder).unwrap();
    let earlier =
        ["scheduled-2001.db", "scheduled-9999.db", "mine.db"].map(|it| schedule.folder.join(it));
    earlier.iter().for_each(|path| std::fs::write(path, "").unwrap());
    assert!(schedule.run(&store).await.unwrap().exists());
    assert_eq!(earlier.map(|path| path.exists()), [false, true, true]);

    // One that was made while the clock was ahead outlasts no later one.
    let ahead = schedule.folder.join("scheduled-9999-no9.db");
    std::fs::write(&ahead, "").unwrap();
    let later = [schedule.run(&store).await.unwrap(), schedule.run(&store).await.unwrap()];
    assert!(later.iter().all(|path| path.exists()) && !ahead.exists());
}

#[tokio::test]
async fn a_migration_is_backed_up_first_and_an_older_release_then_refuses_the_database() {
    let folder = tempfile::tempdir().unwrap();
    open(&folder).await.unwrap().close().await;
    let mut migrations: Vec<_> = migrations::migrator().iter().cloned().collect();
    let sql = "CREATE TABLE later (x)".into_sql_str();
    migrations.push(Migration::new(9999, "later".into(), MigrationType::Simple, sql, false));
    let (newer, path) = (Migrator::with_migrations(migrations), folder.path().join(DATABASE));
    let mut connection = outsider(&folder, "SELECT 1").await;
    let before = folder::migrate(&mut connection, &path, folder.path(), &newer).await.unwrap();
    connection.close().await.unwrap();

    assert!(open(&folder).await.err().unwrap().contains("newer release"));
    restore(folder.path(), &before.unwrap()).await.unwrap();
    assert!(open(&folder).await.is_ok());
}

#[tokio::test]
async fn another_programs_database_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    outsider(&folder, "CREATE TABLE recipes (name)").await.close().await.unwrap();
    let bytes = || std::fs::read(folder.path().join(DATABASE)).unwrap();
    let before = bytes();
    assert!(open(&folder).await.err().unwrap().contains("not a Runehold database"));
    assert!(bytes() == before);
}

#[tokio::test]
async fn every_connection_that_writes_syncs_to_the_drive() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(DATABASE);
    let sql = "SELECT fullfsync AND checkpoint_fullfsync \
        FROM pragma_fullfsync, pragma_checkpoint_fullfsync";
    let (mut migrator, _) = folder::prepare(&path, folder.path()).await.unwrap();
    assert!(sqlx::query_scalar::<_, bool>(sql).fetch_one(&mut migrator).await.unwrap());
    let mut writer = folder::writing(&path).connect().await.unwrap();
    assert!(sqlx::query_scalar::<_, bool>(sql).fetch_one(&mut writer).await.unwrap());
}
