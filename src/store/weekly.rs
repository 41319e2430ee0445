//! Weekly dungeons, and their runs. Triggers record a run's pauses and its finish.

use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row};

use super::parties::PartyId;
use super::runs::Unranking;
use super::value::{Blob, values};
use super::{Content, ContentHash, DelveId, Error, Store, Write};
use crate::game::view::PuzzleMark;
use crate::rules::character::CharacterId;
use crate::rules::week::Week;

pub struct WeeklyRun {
    pub id: u64,
    pub week: Week,
    /// A finished run outlasts it.
    pub delve: Option<DelveId>,
    pub party: Option<(PartyId, String)>,
    /// Seconds.
    pub par: u32,
    pub pauses: u32,
    pub finish: Option<Finish>,
}

pub struct Finish {
    pub seconds: u32,
    pub hints: u32,
    pub marks: Vec<PuzzleMark>,
    pub players: Vec<String>,
    pub is_late: bool,
    pub unranked: Option<Unranking>,
}

impl WeeklyRun {
    pub fn party_id(&self) -> Option<PartyId> {
        self.party.as_ref().map(|(id, _)| *id)
    }
}

macro_rules! select_runs {
    ($($rest:expr),+) => {
        concat!(
            "SELECT w.id, w.week, w.delve, p.id, p.name, w.par, w.pauses, w.finished >= w.closes, \
                w.seconds, w.hints, w.marks, w.players, w.unranked, coalesce(w.culprit, '') \
             FROM weekly_runs w LEFT JOIN parties p ON p.id = w.party ",
            $($rest),+
        )
    };
}

/// The runs of week `?1` that are in its standings.
macro_rules! ranked {
    () => {
        "WHERE w.week = ?1 AND w.finished < w.closes AND w.unranked IS NULL "
    };
}

macro_rules! best_first {
    () => {
        "ORDER BY w.seconds, w.hints, w.finished, w.id"
    };
}

/// The first go of character `?1` at the dungeon of delve `?2`, if that was another weekly run in
/// which they, alone, have done no more than look at the first room.
macro_rules! glance {
    () => {
        "SELECT g.delve FROM first_goes g JOIN weekly_runs w ON w.delve = g.delve \
         WHERE g.character = ?1 AND g.dungeon = (SELECT dungeon FROM delves WHERE id = ?2) \
         AND g.delve != ?2 AND w.finished IS NULL \
         AND NOT EXISTS (SELECT 1 FROM members WHERE delve = g.delve AND character != ?1) \
         AND (SELECT count(DISTINCT source) FROM facts WHERE delve = g.delve AND source != '') <= 1 \
         AND NOT EXISTS (SELECT 1 FROM facts WHERE delve = g.delve AND coalesce( \
            entry -> '$.fact.Solved', entry -> '$.fact.Hinted', entry -> '$.fact.Guessed') NOT NULL)"
    };
}

impl FromRow<'_, SqliteRow> for WeeklyRun {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let id_at = |column| row.try_get::<Option<Blob<16>>, _>(column).map(|id| id.map(Blob::id));
        let finish = |is_late| -> sqlx::Result<Finish> {
            let players = serde_json::from_str(row.try_get(11)?);
            let (marks, cause): (&str, Option<String>) = (row.try_get(10)?, row.try_get(12)?);
            let culprit = row.try_get(13)?;
            Ok(Finish {
                seconds: row.try_get(8)?,
                hints: row.try_get(9)?,
                marks: marks.chars().filter_map(PuzzleMark::from_letter).collect(),
                players: players.map_err(|error| sqlx::Error::Decode(error.into()))?,
                is_late,
                unranked: cause.map(|cause| Unranking::new(cause, culprit)),
            })
        };
        Ok(Self {
            id: row.try_get(0)?,
            week: Week(row.try_get(1)?),
            delve: id_at(2)?,
            party: id_at(3)?.zip(row.try_get(4)?),
            par: row.try_get(5)?,
            pauses: row.try_get(6)?,
            finish: row.try_get::<Option<bool>, _>(7)?.map(finish).transpose()?,
        })
    }
}

pub struct Weekly<'a>(pub(super) &'a Store);

impl Weekly<'_> {
    /// Unix time, by the clock that judges a finish.
    pub async fn now(&self) -> Result<u64, Error> {
        Ok(self
            .0
            .first::<(u64,)>("SELECT now FROM calendar", values![])
            .await?
            .unwrap_or_default()
            .0)
    }

    /// A week's dungeon and its par, once someone has asked for it.
    pub async fn dungeon(&self, week: Week) -> Result<Option<(ContentHash, u32)>, Error> {
        let sql = "SELECT content, par FROM weekly_dungeons WHERE week = ?";
        let row = self.0.first::<(Blob<32>, u32)>(sql, values![week.0]).await?;
        Ok(row.map(|(hash, par)| (hash.0, par)))
    }

    /// Stores a week's dungeon, unless it has one, and frees those from before the last.
    pub async fn keep(&self, week: Week, content: &Content, par: u32) -> Result<(), Error> {
        let last = week.previous().0;
        let sql = "SELECT content FROM weekly_dungeons WHERE week < ?";
        let old = self.0.all::<(Blob<32>,)>(sql, values![last]).await?;
        let mut writes = Write::content(content);
        let sql = "INSERT INTO weekly_dungeons VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        writes.push(Write::statement(sql, values![week.0, content.hash, par]));
        writes.push(Write::statement("DELETE FROM weekly_dungeons WHERE week < ?", values![last]));
        writes.extend(old.into_iter().map(|(hash,)| Write::free_content(hash.0)));
        self.0.commit(writes).await
    }

    pub async fn run_in(&self, delve: DelveId) -> Result<Option<WeeklyRun>, Error> {
        self.0.first(select_runs!("WHERE w.delve = ?"), values![delve]).await
    }

    /// A party's runs, the latest first.
    pub async fn record(&self, party: PartyId) -> Result<Vec<WeeklyRun>, Error> {
        self.0.all(select_runs!("WHERE w.party = ? ORDER BY w.week DESC"), values![party]).await
    }

    pub async fn run_of(&self, party: PartyId, week: Week) -> Result<Option<WeeklyRun>, Error> {
        let sql = select_runs!("WHERE w.party = ? AND w.week = ?");
        self.0.first(sql, values![party, week.0]).await
    }

    /// A week's runs that a character has been in and may return to, in the order they entered.
    pub async fn runs_with(&self, who: CharacterId, week: Week) -> Result<Vec<WeeklyRun>, Error> {
        let sql = select_runs!(
            "JOIN members m ON m.delve = w.delve WHERE m.character = ?1 AND w.week = ?2 \
             AND NOT EXISTS (SELECT 1 FROM barred WHERE delve = w.delve AND character = ?1) \
             ORDER BY m.rowid"
        );
        self.0.all(sql, values![who, week.0]).await
    }

    /// The finished run of the latest week that is a character's or their party's; a ranked one first.
    pub async fn latest_finished(&self, who: CharacterId) -> Result<Option<WeeklyRun>, Error> {
        let sql = select_runs!(
            "WHERE w.finished NOT NULL AND (w.delve IN (SELECT delve FROM members WHERE character = ?1) \
                OR w.party = (SELECT party FROM party_members WHERE character = ?1)) \
             ORDER BY w.week DESC, w.unranked NOT NULL, w.finished DESC LIMIT 1"
        );
        self.0.first(sql, values![who]).await
    }

    /// The best of a week's standings.
    pub async fn standings(&self, week: Week, most: u32) -> Result<Vec<WeeklyRun>, Error> {
        self.0.all(select_runs!(ranked!(), best_first!(), " LIMIT ?2"), values![week.0, most]).await
    }

    /// A run's place in its week's standings, and how many are in them.
    pub async fn rank(&self, run: &WeeklyRun) -> Result<Option<(u32, u32)>, Error> {
        let sql = concat!(
            "SELECT place, total FROM (SELECT w.id, row_number() OVER (",
            best_first!(),
            ") AS place, count(*) OVER () AS total FROM weekly_runs w ",
            ranked!(),
            ") WHERE id = ?2"
        );
        self.0.first(sql, values![run.week.0, run.id]).await
    }

    /// The weeks that count toward a party's streak.
    pub async fn weeks_kept(&self, party: PartyId) -> Result<Vec<Week>, Error> {
        let sql = "SELECT week FROM weekly_runs WHERE party = ? AND finished < closes";
        let rows = self.0.all::<(u32,)>(sql, values![party]).await?;
        Ok(rows.into_iter().map(|(week,)| Week(week)).collect())
    }

    /// A weekly run that someone who is entering `delve` had only glanced at.
    pub async fn glance(&self, who: CharacterId, delve: DelveId) -> Result<Option<DelveId>, Error> {
        Ok(self.0.first::<(Blob<16>,)>(glance!(), values![who, delve]).await?.map(|(id,)| id.id()))
    }

    /// A run of this week to which someone has gone on from `origin`, and its party may follow.
    pub async fn sequel(&self, origin: DelveId, week: Week) -> Result<Option<WeeklyRun>, Error> {
        let sql = select_runs!(
            "JOIN delves d ON d.id = w.delve JOIN runs r ON r.delve = d.id \
             WHERE d.origin = ?1 AND w.week = ?2 AND w.finished IS NULL AND r.unranked IS NULL \
             AND NOT EXISTS (SELECT 1 FROM mutes WHERE character = d.leader AND delve = ?1) \
             ORDER BY w.id LIMIT 1"
        );
        self.0.first(sql, values![origin, week.0]).await
    }
}

impl Write {
    /// It fails if the party has a run of that week.
    pub fn weekly_run(delve: DelveId, week: Week, party: Option<PartyId>, par: u32) -> Self {
        let sql =
            "INSERT INTO weekly_runs (delve, week, party, par, closes) VALUES (?, ?, ?, ?, ?)";
        Self::statement(sql, values![delve, week.0, party, par, week.closes()])
    }

    /// Makes a run that has no party the one of this party.
    pub fn claim_run(run: &WeeklyRun, party: PartyId) -> Self {
        let sql = "UPDATE weekly_runs SET party = ? WHERE id = ? AND party IS NULL";
        Self::update(sql, values![party, run.id])
    }

    /// A glance is no go. The run that was glanced at is given up, so it cannot be a second chance.
    pub fn forget_glance(glance: DelveId, who: CharacterId, name: &str) -> [Self; 3] {
        let first_go = "DELETE FROM first_goes WHERE character = ? AND delve = ?";
        [
            Self::statement("DELETE FROM weekly_runs WHERE delve = ?", values![glance]),
            Self::statement(first_go, values![who, glance]),
            Self::unrank(glance, super::runs::REPEAT, name),
        ]
    }
}
