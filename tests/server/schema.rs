//! The schema is held to the binary's, since unit tests know a mechanism that it does not.

use std::process::Command;

#[test]
fn the_checked_in_schema_is_current() {
    let folder = tempfile::tempdir().unwrap();
    let written = folder.path().join("schema.json");
    let mut command = Command::new(env!("CARGO_BIN_EXE_runehold"));
    assert!(command.args(["schema", "--out"]).arg(&written).status().unwrap().success());
    assert!(
        std::fs::read_to_string(written).unwrap() == include_str!("../../schemas/pack.schema.json"),
        "run: cargo run -- schema --out schemas/pack.schema.json"
    );
}
