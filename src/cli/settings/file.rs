//! Reads the settings file, as any editor may have saved it.

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::assign::{Assignment, Written};
use crate::content;

const MAX_BYTES: u64 = 1 << 20;

pub fn read(path: &Path) -> Result<Vec<Assignment>, String> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path);
    file.and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)).map_err(|error| {
        format!("cannot read the settings file {name}: {error}; check the path given as --config")
    })?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("{name} is over 1 MiB, so it is no settings file; check --config"));
    }
    parse(&name, &bytes)
}

pub fn parse(name: &str, bytes: &[u8]) -> Result<Vec<Assignment>, String> {
    let (source, decoded) = content::File::new(name, bytes).decode();
    let file = File(&source);
    decoded.map_err(|fault| format!("{}: {}", file.locate(fault.span), fault.message))?;
    let table = DeTable::parse(&source.text).map_err(|error| file.syntax_error(&error))?;
    let mut assignments = Vec::new();
    file.collect("", table.get_ref(), &mut assignments);
    Ok(assignments)
}

struct File<'a>(&'a content::Source);

impl File<'_> {
    fn collect(&self, prefix: &str, table: &DeTable, assignments: &mut Vec<Assignment>) {
        for (key, value) in table {
            let source = self.locate(Some(key.span()));
            let key = format!("{prefix}{}", key.get_ref());
            let value = match value.get_ref() {
                DeValue::Table(inner) => {
                    self.collect(&format!("{key}."), inner, assignments);
                    continue;
                }
                DeValue::Array(items) => {
                    Written::List(items.iter().map(|item| self.text_of(item)).collect())
                }
                _ => Written::Text(self.text_of(value)),
            };
            assignments.push(Assignment { source, key, value });
        }
    }

    /// A string's contents, or anything else as it was written.
    fn text_of(&self, value: &toml::Spanned<DeValue>) -> String {
        value.get_ref().as_str().or(self.0.text.get(value.span())).unwrap_or_default().into()
    }

    fn line_of(&self, span: Option<Range<usize>>) -> usize {
        self.0.line_at(span.map_or(0, |span| span.start))
    }

    fn locate(&self, span: Option<Range<usize>>) -> String {
        format!("{}, line {}", self.0.name, self.line_of(span))
    }

    /// It does not quote the line, which may hold a password.
    fn syntax_error(&self, error: &toml::de::Error) -> String {
        let line = self.0.text.lines().nth(self.line_of(error.span()) - 1).unwrap_or_default();
        let fix = if error.message().contains("duplicate") {
            "give each section and each setting once"
        } else if line.contains(['“', '”', '‘', '’']) {
            "use straight quotes, not curly ones"
        } else if line.contains('\u{a0}') {
            "retype the no-break space in it as a plain one"
        } else if line.starts_with("```") {
            "delete the lines of backticks that were pasted with it"
        } else if line.contains('\\') {
            "put a path with backslashes in single quotes"
        } else {
            "write `name = value`, with text in quotes and a point in decimals"
        };
        format!(
            "{}: this is not valid TOML ({}); {fix}",
            self.locate(error.span()),
            error.message()
        )
    }
}
