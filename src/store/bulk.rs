//! Statements that write many rows at once, since sqlx sends each one to another thread and back.

use std::collections::HashSet;

use sqlx::AssertSqlSafe;

use super::value::{Statement, Value, bind};

/// A kind of row that a batch may hold many of.
#[derive(Debug)]
pub(super) struct Bulk {
    /// `{rows}` stands for a `SELECT` of the rows, whose values are `column1`, `column2` and so on.
    pub sql: &'static str,
    /// A row replaces any earlier one that shares this many leading values. With 0, none does.
    pub key: usize,
    /// Whether a row that changes nothing fails its write.
    pub must_change: bool,
}

impl Bulk {
    /// In one statement.
    pub const MOST_ROWS: usize = 256;

    pub fn latest<'a>(&self, rows: Vec<&'a [Value]>) -> Vec<&'a [Value]> {
        if self.key == 0 {
            return rows;
        }
        let mut seen = HashSet::with_capacity(rows.len());
        rows.into_iter().rev().filter(|row| seen.insert(&row[..self.key])).collect()
    }

    /// It has room for a power of two of rows, so that a few prepared statements serve every
    /// batch. The spare ones are null, and its `LIMIT` leaves them out.
    pub fn statement(&self, rows: &[&[Value]]) -> Statement<'static> {
        assert!(self.sql.contains("{rows}"), "there is no place for the rows in {}", self.sql);
        let (room, width) = (rows.len().next_power_of_two(), rows.first().map_or(0, |it| it.len()));
        let row = format!("({})", vec!["?"; width].join(","));
        // With a bare `LIMIT ?`, SQLite prepares the statement again for each value.
        let select = format!("SELECT * FROM (VALUES {}) LIMIT ?+0", vec![&*row; room].join(","));
        let statement = sqlx::query(AssertSqlSafe(self.sql.replace("{rows}", &select)));
        let spare = vec![Value::Null; (room - rows.len()) * width];
        bind(rows.iter().copied().fold(statement, bind), &spare).bind(rows.len() as i64)
    }
}
