//! A script: which server to start, then who types what.

use crate::connection::Kind;

pub struct Script<'a> {
    /// Each is `KEY=VALUE`.
    pub settings: Vec<&'a str>,
    pub steps: Vec<Step<'a>>,
}

pub struct Step<'a> {
    /// Counted from 1.
    pub line: usize,
    /// Empty for a restart.
    pub player: &'a str,
    pub action: Action,
    /// Lines to type ahead of one another, with tabs between.
    pub typed: &'a str,
}

#[derive(Clone, Copy)]
pub enum Action {
    Connect(Kind),
    Type,
    HangUp,
    Restart,
}

impl<'a> Script<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut script = Self { settings: Vec::new(), steps: Vec::new() };
        for (text, line) in text.lines().zip(1..) {
            if text.is_empty() || text.starts_with('#') {
                continue;
            }
            let (head, typed) = text.split_once(": ").unwrap_or((text, ""));
            let (player, action) = match head.split_once(' ') {
                None if head == "set" => {
                    script.settings.push(typed);
                    continue;
                }
                None if head == "restart" => ("", Action::Restart),
                None => (head, Action::Type),
                Some((player, "hangs up")) => (player, Action::HangUp),
                Some((player, "by telnet")) => (player, Action::Connect(Kind::Telnet)),
                Some((player, "by gmcp")) => (player, Action::Connect(Kind::Gmcp)),
                Some((player, "by frames")) => (player, Action::Connect(Kind::Frames)),
                Some((player, "by panels")) => (player, Action::Connect(Kind::Panels)),
                Some((player, "by patches")) => (player, Action::Connect(Kind::Patches)),
                Some(_) => panic!("line {line} of a script is no step: {text}"),
            };
            script.steps.push(Step { line, player, action, typed });
        }
        script
    }
}
