//! All SQL: the writer, the readers and backups.
