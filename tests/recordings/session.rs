//! A server and its players, taken through a script one step at a time so that every run is alike.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use regex_lite::Regex;
use serde_json::Value;

use crate::common::Host;
use crate::common::host::Setup;
use crate::connection::{Connection, Heard, text_of};
use crate::script::{Action, Script, Step};

/// A player who only keeps the delve open, and speaks to the party to show that it is idle.
const USHER: &str = "Usher";
const USHERS_WORD: &str = "hush0";
/// It counts the usher's words, of which there are more while recording.
const MISSED_HEADING: &str = "You may have missed";

/// What each player heard, by name.
pub type Replies = BTreeMap<String, Heard>;

pub struct Session {
    host: Host,
    players: BTreeMap<String, Connection>,
    /// The latest invitation's, which a script types as `{code}`.
    code: Option<String>,
    /// What the present step has brought so far.
    pub replies: Replies,
}

impl Session {
    /// Turns are so long that none passes.
    pub fn start(script: &Script, folder: &Path) -> Self {
        let folder = folder.to_str().unwrap();
        let setup = Setup::new().set("game.turn_seconds=3600").set("access.web_url=http://host");
        let setup = script.settings.iter().fold(setup, |setup, setting| {
            let setting = setting.replace("{folder}", folder);
            match setting.strip_prefix("game.dungeon=") {
                Some(dungeon) => setup.dungeon(dungeon),
                None => setup.set(&setting),
            }
        });
        Self { host: setup.start(), players: BTreeMap::new(), code: None, replies: Replies::new() }
    }

    /// Returns when the step's own command is over. Other rooms may still be hearing of it.
    pub fn take(&mut self, step: &Step) {
        // Facts from different rooms are ordered by their millisecond.
        std::thread::sleep(Duration::from_millis(1));
        self.replies.clear();
        match step.action {
            Action::Connect(kind) => {
                let heard = self.replies.entry(step.player.into()).or_default();
                let connection = Connection::open(&self.host, kind, heard);
                self.players.insert(step.player.into(), connection);
            }
            Action::Type => {}
            Action::HangUp => {
                self.players.remove(step.player).into_iter().for_each(Connection::hang_up)
            }
            Action::Restart => {
                self.host.restart();
                self.players.clear();
            }
        }
        let typed = step.typed.replace("{code}", self.code.as_deref().unwrap_or_default());
        self.exchange(|name| name == step.player, &Vec::from_iter(typed.split('\t')));
        self.exchange(|name| name != step.player, &[]);
    }

    /// Waits for all that the step led to. A remark passes through its writer's room, behind
    /// whatever that room has been sent, and party talk through the coordinator likewise.
    pub fn settle(&mut self) {
        self.exchange(|_| true, &["#"]);
        self.exchange(|name| name == USHER, &[&format!("party {USHERS_WORD}")]);
        self.exchange(|_| true, &["#"]);
    }

    fn exchange(&mut self, is_chosen: impl Fn(&str) -> bool, lines: &[&str]) {
        let mut chosen: Vec<_> = self.players.iter_mut().filter(|it| is_chosen(it.0)).collect();
        chosen.iter_mut().for_each(|(_, connection)| connection.send(lines));
        for (name, connection) in chosen {
            let heard = self.replies.entry(name.clone()).or_default();
            let known = heard.messages.len();
            connection.read_to_mark(heard);
            let mut new = heard.messages.split_off(known);
            new.retain(|message| {
                ![USHERS_WORD, MISSED_HEADING].iter().any(|it| text_of(message).contains(it))
            });
            for message in &mut new {
                if let Some(invitation) = INVITATION.captures(text_of(message)) {
                    self.code = Some(invitation[1].into());
                }
                mask(message, self.code.as_deref());
            }
            heard.panels.values_mut().for_each(|panel| mask(panel, None));
            heard.messages.append(&mut new);
        }
        self.players.retain(|_, connection| connection.is_open);
    }
}

static INVITATION: LazyLock<Regex> = LazyLock::new(|| Regex::new("join ([A-Z0-9]{8})").unwrap());

/// Replaces what differs from run to run: tokens, codes, the id of a delve, the signature in an address of
/// media, when something was said, and how long a trial took.
fn mask(value: &mut Value, code: Option<&str>) {
    static TRIAL_TIME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(moves?\s+and)\s+\d+\s+seconds?").unwrap());
    match value {
        Value::String(text) => {
            if let Some(code) = code.filter(|code| text.contains(code)) {
                *text = text.replace(code, "{code}");
            }
            if let Some((file, _)) = text.split_once('-').filter(|_| text.starts_with("/media/")) {
                *text = format!("{file}-{{signature}}");
            }
            if text.contains(" second") {
                *text = TRIAL_TIME.replace(text, "$1 {time}").into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| mask(item, code)),
        Value::Object(fields) => {
            if let Some(Value::String(token)) = fields.get_mut("token") {
                *token = "{token}".into();
            }
            if fields.get("type").is_some_and(|kind| kind == "delve") {
                fields.insert("id".into(), "{delve}".into());
            }
            for time in ["at", "ago"] {
                if let Some(time @ Value::Number(_)) = fields.get_mut(time) {
                    *time = "{time}".into();
                }
            }
            fields.values_mut().for_each(|field| mask(field, code));
        }
        _ => {}
    }
}
