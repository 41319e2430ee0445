//! A script with what every player heard at each of its steps: making one, and replaying it.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::accepted::{Changes, Release};
use crate::connection::Heard;
use crate::difference::{self, Difference};
use crate::script::{Script, Step};
use crate::session::{Replies, Session};

#[derive(Serialize, Deserialize)]
pub struct Recording {
    script: String,
    /// For each step. A panel is here only when it changed.
    replies: Vec<Replies>,
}

/// A difference, and where it was met.
pub struct Finding {
    pub release: Release,
    pub script: String,
    pub line: usize,
    typist: String,
    pub typed: String,
    hearer: String,
    pub difference: Difference,
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { script, line, typist, typed, hearer, difference, .. } = self;
        write!(out, "{script}:{line}: {typist} typed {typed:?}; for {hearer}, {difference}")
    }
}

/// The panels that clients hold, by player and name.
#[derive(Default)]
struct Screens(BTreeMap<String, BTreeMap<String, Value>>);

impl Screens {
    fn panel<'a>(&'a self, player: &str, name: &str, heard: &'a Heard) -> Option<&'a Value> {
        heard.panels.get(name).or_else(|| self.0.get(player)?.get(name))
    }

    fn forget_repeats(&self, replies: &mut Replies) {
        for (player, held) in &self.0 {
            if let Some(heard) = replies.get_mut(player) {
                heard.panels.retain(|name, state| held.get(name) != Some(state));
            }
        }
    }

    fn update(&mut self, replies: Replies) {
        for (player, heard) in replies {
            self.0.entry(player).or_default().extend(heard.panels);
        }
    }
}

impl Recording {
    pub fn make(text: String, folder: &Path) -> Self {
        let script = Script::parse(&text);
        let (mut session, mut screens) = (Session::start(&script, folder), Screens::default());
        let record = |step| {
            session.take(step);
            session.settle();
            let mut replies = std::mem::take(&mut session.replies);
            screens.forget_repeats(&mut replies);
            replies.retain(|_, heard| !(heard.messages.is_empty() && heard.panels.is_empty()));
            screens.update(replies.clone());
            replies
        };
        Self { replies: script.steps.iter().map(record).collect(), script: text }
    }

    pub fn replay(
        self,
        release: &Release,
        name: &str,
        folder: &Path,
        changes: &Changes,
    ) -> Vec<Finding> {
        let mut script = Script::parse(&self.script);
        for step in &mut script.steps {
            step.typed = changes.retyped(release, name, step.line).unwrap_or(step.typed);
        }
        let mut session = Session::start(&script, folder);
        let (mut old_screens, mut screens) = (Screens::default(), Screens::default());
        let mut findings = Vec::new();
        for (step, recorded) in script.steps.iter().zip(self.replies) {
            let compare = |replies: &mut Replies| {
                screens.forget_repeats(replies);
                compare((release, name), step, (&recorded, &old_screens), (replies, &screens))
            };
            session.take(step);
            // Settling costs more than the step, and most steps are over without it.
            if !compare(&mut session.replies).is_empty() {
                session.settle();
                findings.extend(compare(&mut session.replies));
            }
            old_screens.update(recorded);
            screens.update(std::mem::take(&mut session.replies));
        }
        findings
    }

    pub fn load(path: &Path) -> Self {
        let json = std::io::read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap();
        serde_json::from_str(&json).unwrap()
    }

    pub fn save(&self, path: &Path) {
        let mut file =
            BufWriter::new(GzEncoder::new(File::create(path).unwrap(), Compression::best()));
        serde_json::to_writer(&mut file, self).unwrap();
        file.flush().unwrap();
    }
}

fn compare(
    (release, script): (&Release, &str),
    step: &Step,
    (old_replies, old_screens): (&Replies, &Screens),
    (replies, screens): (&Replies, &Screens),
) -> Vec<Finding> {
    let silence = Heard::default();
    let mut findings = Vec::new();
    for player in replies.keys().chain(old_replies.keys().filter(|it| !replies.contains_key(*it))) {
        let was = old_replies.get(player).unwrap_or(&silence);
        let now = replies.get(player).unwrap_or(&silence);
        let mut found =
            difference::in_messages(&was.messages, &now.messages, player == step.player);
        for name in
            now.panels.keys().chain(was.panels.keys().filter(|it| !now.panels.contains_key(*it)))
        {
            if let Some(old) = old_screens.panel(player, name, was) {
                let new = screens.panel(player, name, now);
                found.extend(difference::in_value(&format!("panel {name}"), old, new));
            }
        }
        findings.extend(found.into_iter().map(|difference| Finding {
            release: release.clone(),
            script: script.into(),
            line: step.line,
            typist: step.player.into(),
            typed: step.typed.into(),
            hearer: player.clone(),
            difference,
        }));
    }
    findings
}
