//! The files of `migrations/`, each named `VERSION_DESCRIPTION.sql`. Sqlx's macro for this would
//! compile SQLite a second time.

use rust_embed::Embed;
use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{AssertSqlSafe, SqlSafeStr};

#[derive(Embed)]
#[folder = "migrations"]
struct Files;

pub(super) fn migrator() -> Migrator {
    Migrator::with_migrations(Files::iter().filter_map(|name| read(&name)).collect())
}

fn read(name: &str) -> Option<Migration> {
    let (version, description) = name.strip_suffix(".sql")?.split_once('_')?;
    let sql = AssertSqlSafe(String::from_utf8_lossy(&Files::get(name)?.data).into_owned());
    let (version, description) = (version.parse().ok()?, description.replace('_', " ").into());
    Some(Migration::new(version, description, MigrationType::Simple, sql.into_sql_str(), false))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_a_migration_and_no_version_is_missed() {
        let versions: Vec<_> = migrator().iter().map(|it| it.version).collect();
        assert_eq!(versions, Vec::from_iter(1..=Files::iter().count() as i64));
    }
}
