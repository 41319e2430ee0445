//! What a statement is given and a column holds.

use std::sync::Arc;

use bytes::Bytes;
use sqlx::query::Query;
use sqlx::sqlite::{SqliteArguments, SqliteTypeInfo, SqliteValueRef};
use sqlx::{Decode, Sqlite, Type};
use uuid::Uuid;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Null,
    Integer(i64),
    Id(Uuid),
    Hash([u8; 32]),
    Text(Arc<str>),
    Bytes(Box<Bytes>),
}

macro_rules! values {
    ($($value:expr),* $(,)?) => { vec![$($crate::store::value::Value::from($value)),*] };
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
    Bytes: |bytes| Value::Bytes(Box::new(bytes)),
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

pub(super) type Statement<'q> = Query<'q, Sqlite, SqliteArguments>;

pub(super) fn bind<'q>(statement: Statement<'q>, values: &[Value]) -> Statement<'q> {
    values.iter().fold(statement, |statement, value| match value {
        Value::Null => statement.bind(None::<i64>),
        Value::Integer(number) => statement.bind(*number),
        Value::Id(id) => statement.bind(id.as_bytes().as_slice()),
        Value::Hash(hash) => statement.bind(hash.as_slice()),
        Value::Bytes(bytes) => statement.bind(&bytes[..]),
        Value::Text(text) => statement.bind(text.clone()),
    })
}
