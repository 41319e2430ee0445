//! Refuses an SVG that has script or reaches outside itself. The headers that it is served with
//! stop both anyway; this tells the author, and protects whoever opens the pack's own files.

use std::collections::HashSet;

use cssparser::{ParseError, Parser, Token};
use roxmltree::{Document, Node, ParsingOptions};

use crate::content::limits;

const SVG: &str = "http://www.w3.org/2000/svg";
/// Browsers run the elements of these as a page's.
const PAGES: [&str; 2] = ["http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"];
/// What a picture may carry inside itself. Another SVG is not among them, as it is not checked.
const EMBEDDED: [&str; 8] = [
    "data:image/png",
    "data:image/jpeg",
    "data:image/jpg",
    "data:image/gif",
    "data:image/webp",
    "data:font/",
    "data:application/font",
    "data:application/x-font",
];
const MOST_NAMESPACES: usize = 32;
/// CSS functions whose texts are addresses.
const FETCHING: [&str; 5] = ["url", "src", "image", "image-set", "-webkit-image-set"];

/// The error continues a sentence that begins with the file's name.
pub fn check(bytes: &[u8]) -> Result<(), String> {
    let text = str::from_utf8(bytes)
        .map_err(|_| "does not hold SVG in UTF-8; save it as plain SVG, in that encoding")?;
    // Editors write a bare DOCTYPE. These two could swell the text, or add attributes unseen.
    if text.contains("<!ENTITY") || text.contains("<!ATTLIST") {
        return Err("declares entities or attributes in its DOCTYPE; save it as plain SVG".into());
    }
    if is_crowded(text) {
        return Err("has too many attributes or namespaces; save it as plain SVG".into());
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| format!("is not valid SVG: {error}; mend it, or save it again"))?;
    if !document.root_element().has_tag_name((SVG, "svg")) {
        return Err(format!("is not SVG that a browser draws; begin it <svg xmlns=\"{SVG}\">"));
    }
    document.descendants().try_for_each(|node| {
        check_node(node).map_err(|fault| {
            format!("has, on line {}, {fault}", document.text_pos_at(node.range().start).row)
        })
    })
}

/// The parser compares each attribute and namespace with all the others, so they are counted first.
fn is_crowded(text: &str) -> bool {
    let prefixes = text.split("xmlns:").skip(1).filter_map(|rest| rest.split('=').next());
    prefixes.collect::<HashSet<_>>().len() > MOST_NAMESPACES
        || text.split('<').any(|tag| tag.matches('=').count() > limits::LIST)
}

fn check_node(node: Node) -> Result<(), String> {
    if node.pi().is_some_and(|it| it.target.eq_ignore_ascii_case("xml-stylesheet")) {
        return Err("an external style sheet; move its rules into a <style>".into());
    }
    let (name, space) = (node.tag_name().name(), node.tag_name().namespace().unwrap_or_default());
    match name.to_ascii_lowercase().as_str() {
        "script" | "handler" => return Err("a script; delete it, as pictures may run none".into()),
        "foreignobject" => return Err("a <foreignObject>; use <text>, or save it as PNG".into()),
        _ if PAGES.contains(&space) => return Err(format!("the HTML element <{name}>; delete it")),
        // The rest is what editors note for themselves, and browsers pass over.
        _ if space != SVG => return Ok(()),
        "style" => {
            let texts = node.children().filter(Node::is_text).filter_map(|it| it.text());
            check_style(&texts.collect::<String>())?;
        }
        _ => {}
    }
    for attribute in node.attributes() {
        let (name, value) = (attribute.name().to_ascii_lowercase(), attribute.value());
        match name.as_str() {
            "href" | "src" | "base" => check_address(value)?,
            _ if attribute.namespace().is_some() => {}
            _ if name.starts_with("on") => {
                return Err(format!("the event handler `{name}`; delete it, as it is script"));
            }
            "attributename" if value.trim().ends_with("href") || value.trim().starts_with("on") => {
                return Err("an animation of a link or an event handler; delete it".into());
            }
            _ if value.contains('(') => check_style(value)?,
            _ => {}
        }
    }
    Ok(())
}

fn check_address(address: &str) -> Result<(), String> {
    let start: String = address.trim().chars().take(60).collect();
    let lower = start.to_ascii_lowercase();
    if start.is_empty() || start.starts_with('#') || EMBEDDED.iter().any(|it| lower.starts_with(it))
    {
        return Ok(());
    }
    Err(format!("an external reference to \"{start}\"; embed that in the picture, or delete it"))
}

fn check_style(css: &str) -> Result<(), String> {
    check_tokens(&mut Parser::new(css), false, 0)
}

fn check_tokens(parser: &mut Parser, is_address: bool, depth: usize) -> Result<(), String> {
    if depth > limits::NESTING {
        return Err("a style whose brackets are nested too deeply; simplify it".into());
    }
    while let Ok(token) = parser.next().cloned() {
        let opens_address = match token {
            Token::AtKeyword(rule) if rule.eq_ignore_ascii_case("import") => {
                return Err("an external style sheet (@import); delete it".into());
            }
            Token::UnquotedUrl(address) => check_address(&address).map(|()| None)?,
            Token::QuotedString(address) if is_address => check_address(&address).map(|()| None)?,
            Token::Function(name) => Some(FETCHING.iter().any(|it| name.eq_ignore_ascii_case(it))),
            Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock => {
                Some(false)
            }
            _ => None,
        };
        if let Some(is_address) = opens_address {
            let mut verdict = Ok(());
            let _ = parser.parse_nested_block(|inner| {
                verdict = check_tokens(inner, is_address, depth + 1);
                Ok::<_, ParseError<()>>(())
            });
            verdict?;
        }
    }
    Ok(())
}
