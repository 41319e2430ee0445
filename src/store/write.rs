//! Changes to the database as values, and how a batch of them is applied.

use sqlx::SqliteConnection;

use super::Error;
use super::bulk::Bulk;
use super::value::{Statement, Value, bind};

/// One change to the database.
#[derive(Clone, Debug)]
pub struct Write {
    kind: Kind,
    values: Vec<Value>,
}

#[derive(Clone, Debug)]
enum Kind {
    Statement(&'static str),
    /// A statement that must change a row.
    Update(&'static str),
    Row(&'static Bulk),
}

impl Write {
    pub(super) fn statement(sql: &'static str, values: Vec<Value>) -> Self {
        Self { kind: Kind::Statement(sql), values }
    }

    /// It fails if the row that it is for has gone.
    pub(super) fn update(sql: &'static str, values: Vec<Value>) -> Self {
        Self { kind: Kind::Update(sql), values }
    }

    pub(super) fn row(bulk: &'static Bulk, values: Vec<Value>) -> Self {
        Self { kind: Kind::Row(bulk), values }
    }

    /// Its values, if it is a row of this kind.
    pub(super) fn row_of(&self, bulk: &Bulk) -> Option<&[Value]> {
        matches!(self.kind, Kind::Row(of) if std::ptr::eq(of, bulk)).then_some(&self.values)
    }
}

/// Runs the statements in order, then the rows of each kind together. A row may therefore refer
/// to what a statement inserts, and never the other way round.
pub(super) async fn apply(
    connection: &mut SqliteConnection,
    writes: &[&Write],
) -> Result<(), Error> {
    let mut groups: Vec<(&Bulk, Vec<&[Value]>)> = Vec::new();
    for Write { kind, values } in writes {
        match *kind {
            Kind::Statement(sql) => run(connection, bind(sqlx::query(sql), values), 0).await?,
            Kind::Update(sql) => run(connection, bind(sqlx::query(sql), values), 1).await?,
            Kind::Row(bulk) => match groups.iter_mut().find(|(of, _)| std::ptr::eq(*of, bulk)) {
                Some((_, rows)) => rows.push(values),
                None => groups.push((bulk, vec![values])),
            },
        }
    }
    for (bulk, rows) in groups {
        for rows in bulk.latest(rows).chunks(Bulk::MOST_ROWS) {
            let least_changed = if bulk.must_change { rows.len() } else { 0 };
            run(connection, bulk.statement(rows), least_changed).await?;
        }
    }
    Ok(())
}

async fn run(
    connection: &mut SqliteConnection,
    statement: Statement<'_>,
    least_changed: usize,
) -> Result<(), Error> {
    if statement.execute(connection).await?.rows_affected() < least_changed as u64 {
        return Err(Error::Data("the character or the delve no longer exists".into()));
    }
    Ok(())
}
