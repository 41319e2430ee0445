//! Changes to the database as values, and how a batch of them is applied.

use std::collections::HashSet;
use std::sync::Arc;

use rusqlite::types::{ToSql, ToSqlOutput, ValueRef};
use sqlx::query::Query;
use sqlx::sqlite::{SqliteArguments, SqliteTypeInfo, SqliteValueRef};
use sqlx::{Decode, Sqlite, Type};
use uuid::Uuid;

/// One change to the database.
#[derive(Debug)]
pub struct Write {
    kind: Kind,
    values: Vec<Value>,
}

#[derive(Debug)]
enum Kind {
    Statement(&'static str),
    Row(&'static Bulk),
}

/// A statement that a batch may hold many rows for.
#[derive(Debug)]
pub(super) struct Bulk {
    pub sql: &'static str,
    /// A row replaces any earlier one that shares this many leading values. With 0, none does.
    pub key: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Null,
    Integer(i64),
    Id(Uuid),
    Hash([u8; 32]),
    Text(Arc<str>),
}

macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$($crate::store::write::Value::from($value)),*] };
}
pub(super) use values;

macro_rules! value_from {
    ($($kind:ty: $make:expr,)*) => {$(
        impl From<$kind> for Value {
            fn from(value: $kind) -> Self {
                $make(value)
            }
        }
    )*};
}

value_from! {
    bool: |flag| Value::Integer(i64::from(flag)),
    u32: |number| Value::Integer(i64::from(number)),
    u64: |number| Value::Integer(i64::try_from(number).unwrap_or(i64::MAX)),
    Uuid: Value::Id,
    [u8; 32]: Value::Hash,
    Arc<str>: Value::Text,
    &str: |text| Value::Text(Arc::from(text)),
    String: |text| Value::Text(Arc::from(text)),
    Vec<String>: |names| Value::from(serde_json::Value::from(names).to_string()),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

/// A column of this many bytes: an id or a hash.
pub(super) struct Blob<const N: usize>(pub [u8; N]);

impl Blob<16> {
    pub fn id(self) -> Uuid {
        Uuid::from_bytes(self.0)
    }
}

impl<const N: usize> Type<Sqlite> for Blob<N> {
    fn type_info() -> SqliteTypeInfo {
        <Vec<u8> as Type<Sqlite>>::type_info()
    }
}

impl<'row, const N: usize> Decode<'row, Sqlite> for Blob<N> {
    fn decode(value: SqliteValueRef<'row>) -> Result<Self, sqlx::error::BoxDynError> {
        Ok(Self(<&[u8] as Decode<Sqlite>>::decode(value)?.try_into()?))
    }
}

type Statement<'q> = Query<'q, Sqlite, SqliteArguments>;

pub(super) fn bind<'q>(statement: Statement<'q>, values: &[Value]) -> Statement<'q> {
    values.iter().fold(statement, |statement, value| match value {
        Value::Null => statement.bind(None::<i64>),
        Value::Integer(number) => statement.bind(*number),
        Value::Id(id) => statement.bind(id.as_bytes().as_slice()),
        Value::Hash(hash) => statement.bind(hash.as_slice()),
        Value::Text(text) => statement.bind(text.clone()),
    })
}

impl ToSql for Value {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        Ok(ToSqlOutput::Borrowed(match self {
            Self::Null => ValueRef::Null,
            Self::Integer(number) => ValueRef::Integer(*number),
            Self::Id(id) => ValueRef::Blob(id.as_bytes()),
            Self::Hash(hash) => ValueRef::Blob(hash),
            Self::Text(text) => ValueRef::Text(text.as_bytes()),
        }))
    }
}

impl Write {
    pub(super) fn statement(sql: &'static str, values: Vec<Value>) -> Self {
        Self { kind: Kind::Statement(sql), values }
    }

    pub(super) fn row(bulk: &'static Bulk, values: Vec<Value>) -> Self {
        Self { kind: Kind::Row(bulk), values }
    }
}

/// Runs the statements in order, then the rows of each kind together. A row may therefore refer
/// to what a statement inserts, and never the other way round.
pub(super) fn apply(connection: &rusqlite::Connection, writes: &[&Write]) -> rusqlite::Result<()> {
    let mut groups: Vec<(&Bulk, Vec<&[Value]>)> = Vec::new();
    for write in writes {
        match write.kind {
            Kind::Statement(sql) => run(connection, sql, [write.values.as_slice()])?,
            Kind::Row(bulk) => match groups.iter_mut().find(|(of, _)| std::ptr::eq(*of, bulk)) {
                Some((_, rows)) => rows.push(&write.values),
                None => groups.push((bulk, vec![&write.values])),
            },
        }
    }
    groups.into_iter().try_for_each(|(bulk, rows)| run(connection, bulk.sql, bulk.latest(rows)))
}

fn run<'a>(
    connection: &rusqlite::Connection,
    sql: &str,
    rows: impl IntoIterator<Item = &'a [Value]>,
) -> rusqlite::Result<()> {
    let mut statement = connection.prepare_cached(sql)?;
    for row in rows {
        statement.query(rusqlite::params_from_iter(row))?.next()?;
    }
    Ok(())
}

impl Bulk {
    fn latest<'a>(&self, rows: Vec<&'a [Value]>) -> Vec<&'a [Value]> {
        if self.key == 0 {
            return rows;
        }
        let mut seen = HashSet::with_capacity(rows.len());
        rows.into_iter().rev().filter(|row| seen.insert(&row[..self.key])).collect()
    }
}
