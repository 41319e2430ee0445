//! JSON with comments and trailing commas, and no other liberty.

use jsonc_parser::common::Ranged;
use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast, parse_to_ast};

use super::files::Unreadable;
use crate::content::limits;
use crate::content::source::Span;

pub fn span_of(node: &impl Ranged) -> Span {
    node.start()..node.end()
}

/// `None` for a file with nothing in it. `values` counts those of the whole pack.
pub fn parse<'a>(text: &'a str, values: &mut usize) -> Result<Option<ast::Value<'a>>, Unreadable> {
    measure(text, values)?;
    let options = ParseOptions {
        allow_comments: true,
        allow_trailing_commas: true,
        allow_loose_object_property_names: false,
        allow_missing_commas: false,
        allow_single_quoted_strings: false,
        allow_hexadecimal_numbers: false,
        allow_unary_plus_numbers: false,
        allow_bare_decimal_point_numbers: false,
        allow_non_finite_numbers: false,
        allow_extended_string_escapes: false,
    };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options);
    parsed.map(|parsed| parsed.value).map_err(|error| explain(text, &error))
}

/// Refuses what is too deep or too long before a tree is built for it.
fn measure(text: &str, values: &mut usize) -> Result<(), Unreadable> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut depth = 0_usize;
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::OpenBrace | Token::OpenBracket => (depth, *values) = (depth + 1, *values + 1),
            Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
            Token::Comma => *values += 1,
            _ => {}
        }
        let message = if depth > limits::NESTING {
            format!("brackets are nested too deeply; the limit is {} levels", limits::NESTING)
        } else if *values > limits::VALUES {
            format!("the pack is too large; it may hold {} JSON values", limits::VALUES)
        } else {
            continue;
        };
        return Err(Unreadable::at(scanner.token_start()..scanner.token_end(), message));
    }
    Ok(())
}

fn explain(text: &str, error: &ParseError) -> Unreadable {
    let rest = text.get(error.range().start..).unwrap_or_default();
    if let Some(span) = zero_led_number(text, error.range().start) {
        let digits: String = text[span.clone()].chars().take(limits::NAME).collect();
        let message = format!(
            "not valid JSON: a number cannot begin with 0; put it in quotes, as \"{digits}\", \
             or drop the 0 if it is an amount"
        );
        return Unreadable::at(span, message);
    }
    let advice = match error.kind() {
        _ if rest.starts_with(['“', '”', '‘', '’', '„']) => {
            "use straight quotes (\"), not curly ones"
        }
        _ if rest.starts_with("```") => "delete the ``` lines that it was copied with",
        _ if ["NaN", "Infinity", "-Infinity"].iter().any(|word| rest.starts_with(word)) => {
            "write a number in digits"
        }
        _ if rest.starts_with("<<<<<<<") => "finish the merge that left this marker",
        ParseErrorKind::ExpectedComma => "add one, or write \\\" for a quote inside a text",
        ParseErrorKind::ExpectedStringObjectProperty
        | ParseErrorKind::UnexpectedWord
        | ParseErrorKind::SingleQuotedStringsNotAllowed => "names and texts go in double quotes",
        ParseErrorKind::UnterminatedArray => "close it with ]",
        ParseErrorKind::UnterminatedObject => "close it with }",
        ParseErrorKind::MultipleRootJsonValues => "a file is one { ... }; look for an early }",
        ParseErrorKind::String(_) => "end each text with \", and write \\\\ for a backslash",
        _ => "look for a stray or missing bracket, comma or quote",
    };
    let (column, cause) = (error.column_display(), error.kind().to_string().to_lowercase());
    let message = format!("not valid JSON at column {column}: {cause}; {advice}");
    Unreadable::at(span_of(&error.range()), message)
}

/// A value such as `0451` around `offset`, which the parser takes for two numbers.
fn zero_led_number(text: &str, offset: usize) -> Option<Span> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let before = text.get(..offset)?.trim_end_matches(is_digit);
    let span = before.len()..text.len() - text[offset..].trim_start_matches(is_digit).len();
    let is_value = before.trim_end().ends_with([':', '[', ',']);
    (is_value && span.len() > 1 && text[span.clone()].starts_with('0')).then_some(span)
}
