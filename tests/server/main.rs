//! The real binary, on real sockets and a real database, played by several people at once.

#[path = "../common/mod.rs"]
mod common;
