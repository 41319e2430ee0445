//! Runs: the delves of a dungeon that has a table of results, and whether each may enter it.

use super::value::{Blob, Value, values};
use super::{DelveId, Error, Store, Write};
use crate::rules::character::CharacterId;

/// The cause of an [`Unranking`] that no power brought about: a member had had a go before.
pub(super) const REPEAT: &str = "repeat";

pub struct Run {
    pub id: DelveId,
    pub dungeon: String,
    /// Who began it, whoever leads it now.
    pub founder: Option<CharacterId>,
    pub finished: bool,
    pub unranked: Option<Unranking>,
}

pub enum Unranking {
    Repeat { player: String },
    Power { player: String, power: String },
}

impl Unranking {
    pub(super) fn new(cause: String, player: String) -> Self {
        match cause.as_str() {
            REPEAT => Self::Repeat { player },
            _ => Self::Power { player, power: cause },
        }
    }
}

impl Run {
    /// Whether it is ranked, and could still cease to be.
    pub fn is_at_stake(&self) -> bool {
        self.unranked.is_none() && !self.finished
    }
}

macro_rules! select_runs {
    ($rest:literal) => {
        concat!(
            "SELECT d.id, d.dungeon, r.founder, EXISTS (SELECT 1 FROM results WHERE delve = d.id), \
             r.unranked, coalesce(r.culprit, '') FROM runs r JOIN delves d ON d.id = r.delve ",
            $rest
        )
    };
}

/// Takes a run that is under way out of the ranking. The first cause is the one that is kept.
macro_rules! unrank {
    ($condition:literal) => {
        concat!(
            "UPDATE runs SET unranked = ?2, culprit = ?3 WHERE delve = ?1 AND unranked IS NULL \
             AND NOT EXISTS (SELECT 1 FROM results WHERE delve = ?1) ",
            $condition
        )
    };
}

pub struct Runs<'a>(pub(super) &'a Store);

impl Runs<'_> {
    /// `None` for a delve of a dungeon where nothing is ranked.
    pub async fn run(&self, delve: DelveId) -> Result<Option<Run>, Error> {
        Ok(self.runs(select_runs!("WHERE r.delve = ?"), values![delve]).await?.pop())
    }

    /// The runs of a dungeon that a character has been in and may return to, the latest last.
    pub async fn runs_of(&self, who: CharacterId, dungeon: &str) -> Result<Vec<Run>, Error> {
        let sql = select_runs!(
            "JOIN members m ON m.delve = d.id WHERE m.character = ?1 AND d.dungeon = ?2 \
             AND NOT EXISTS (SELECT 1 FROM barred WHERE delve = d.id AND character = ?1) \
             ORDER BY m.rowid"
        );
        self.runs(sql, values![who, dungeon]).await
    }

    async fn runs(&self, sql: &'static str, values: Vec<Value>) -> Result<Vec<Run>, Error> {
        type Row = (Blob<16>, String, Option<Blob<16>>, bool, Option<String>, String);
        let run = |(id, dungeon, founder, finished, cause, player): Row| {
            let unranked = cause.map(|cause| Unranking::new(cause, player));
            Run { id: id.id(), dungeon, founder: founder.map(Blob::id), finished, unranked }
        };
        Ok(self.0.all(sql, values).await?.into_iter().map(run).collect())
    }

    /// The run in which a character first saw a dungeon.
    pub async fn first_go(
        &self,
        who: CharacterId,
        dungeon: &str,
    ) -> Result<Option<DelveId>, Error> {
        let sql = "SELECT delve FROM first_goes WHERE character = ? AND dungeon = ?";
        Ok(self.0.first::<(Blob<16>,)>(sql, values![who, dungeon]).await?.map(|(id,)| id.id()))
    }
}

impl Write {
    pub fn new_run(delve: DelveId, founder: CharacterId) -> Self {
        Self::statement("INSERT INTO runs (delve, founder) VALUES (?, ?)", values![delve, founder])
    }

    /// Someone enters a run. Unless it is their first go at its dungeon, that unranks it.
    pub fn go(delve: DelveId, who: CharacterId, name: &str) -> [Self; 2] {
        let first = "INSERT INTO first_goes (character, dungeon, delve) \
            SELECT ?2, dungeon, id FROM delves WHERE id = ?1 ON CONFLICT DO NOTHING";
        let repeat = unrank!(
            "AND NOT EXISTS (SELECT 1 FROM first_goes WHERE character = ?4 AND delve = ?1)"
        );
        [
            Self::statement(first, values![delve, who]),
            Self::statement(repeat, values![delve, REPEAT, name, who]),
        ]
    }

    pub(super) fn unrank(delve: DelveId, power: &str, player: &str) -> Self {
        Self::statement(unrank!(""), values![delve, power, player])
    }
}
