//! Keeps `web/types/protocol.d.ts` and `events.d.ts` in step with the Rust types.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use super::frames::{ClientFrame, ServerFrame};
use crate::contest::views::{ConsoleView, ReplayView, Reply};

const HEADER: &str =
    "// Generated from the Rust types. To rewrite it: UPDATE=1 cargo test --lib typescript\n";

/// Every named type that a root reaches, by name.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.found.insert(name.clone(), text.clone()) {
            Some(earlier) => assert_eq!(earlier, text, "two wire types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_typescript_types_are_current() {
    assert_current("protocol.d.ts", |all| {
        all.visit::<ServerFrame>();
        all.visit::<ClientFrame>();
    });
    assert_current("events.d.ts", |all| {
        all.visit::<ConsoleView>();
        all.visit::<ReplayView>();
        all.visit::<Reply>();
    });
}

fn assert_current(file: &str, visit_roots: fn(&mut Declarations)) {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, found: BTreeMap::new() };
    visit_roots(&mut all);
    let lines = all.found.values().flat_map(|text| std::iter::once("").chain(text.lines()));
    let wanted = lines.fold(HEADER.to_owned(), |file, line| file + line.trim_end() + "\n");
    // No server sends the mechanism that exists only in tests.
    let wanted = wanted.replace(&format!(" | \"{}\"", crate::mechanisms::Kind::Sums), "");

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/types").join(file);
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, &wanted).unwrap();
    }
    let stored = std::fs::read_to_string(&path).unwrap_or_default();
    assert!(stored == wanted, "{} is stale; run this test with UPDATE=1", path.display());
}
