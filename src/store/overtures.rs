//! What one player has offered another, asked of them, or has still to tell them.

use super::value::{Blob, values};
use super::{DelveId, Error, Store, Write};
use crate::rules::character::CharacterId;

/// After this many days one is as good as gone.
pub(super) const DAYS_KEPT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OvertureKind {
    Invitation,
    /// To be let in. Its delve is the one that the sender was in.
    Request,
    /// This and the rest are news, which is forgotten once it is told.
    Cancellation,
    Removal,
    Readmission,
}

impl OvertureKind {
    const TOLD: [Self; 4] =
        [Self::Invitation, Self::Cancellation, Self::Removal, Self::Readmission];

    fn stored(self) -> &'static str {
        match self {
            Self::Invitation => "invitation",
            Self::Request => "request",
            Self::Cancellation => "cancellation",
            Self::Removal => "removal",
            Self::Readmission => "readmission",
        }
    }
}

/// Each of these has one at most: a later one takes its place.
#[derive(Clone, Copy)]
pub struct Between {
    pub from: CharacterId,
    pub to: CharacterId,
}

pub struct Overture {
    pub delve: DelveId,
    pub age_seconds: u64,
}

pub struct Tiding {
    pub kind: OvertureKind,
    pub from: CharacterId,
    pub name: String,
    pub dungeon: String,
}

pub struct Overtures<'a>(pub(super) &'a Store);

impl Overtures<'_> {
    pub async fn find(
        &self,
        Between { from, to }: Between,
        kind: OvertureKind,
    ) -> Result<Option<Overture>, Error> {
        let sql = "SELECT delve, max(unixepoch() - at, 0) FROM overtures \
            WHERE recipient = ? AND sender = ? AND kind = ? AND at > unixepoch() - ? * 86400";
        let values = values![to, from, kind.stored(), DAYS_KEPT];
        let row = self.0.first::<(Blob<16>, u64)>(sql, values).await?;
        Ok(row.map(|(delve, age_seconds)| Overture { delve: delve.id(), age_seconds }))
    }

    /// The names of those who are invited to a delve.
    pub async fn invited_to(&self, delve: DelveId) -> Result<Vec<String>, Error> {
        let sql = "SELECT DISTINCT name FROM overtures JOIN characters ON id = recipient \
            WHERE overtures.delve = ? AND kind = 'invitation'";
        let rows = self.0.all::<(String,)>(sql, values![delve]).await?;
        Ok(rows.into_iter().map(|(name,)| name).collect())
    }

    /// Someone's news, and the invitations that they could take up now, oldest first.
    pub async fn waiting_for(&self, who: CharacterId) -> Result<Vec<Tiding>, Error> {
        let sql = "SELECT kind, c.id, c.name, d.name FROM overtures o \
            JOIN characters c ON c.id = sender JOIN delves d ON d.id = o.delve \
            WHERE recipient = ?1 AND (kind != 'invitation' OR ( \
                at > unixepoch() - ?2 * 86400 AND c.delve = d.id \
                AND d.id IS NOT (SELECT delve FROM characters WHERE id = ?1) \
                AND NOT EXISTS (SELECT 1 FROM barred WHERE delve = d.id AND character = ?1) \
                AND NOT EXISTS (SELECT 1 FROM ignores WHERE character = ?1 AND ignored = sender))) \
            ORDER BY at";
        let rows = self.0.all(sql, values![who, DAYS_KEPT]).await?;
        let tiding = |(kind, from, name, dungeon): (String, Blob<16>, String, String)| {
            let kind = OvertureKind::TOLD.into_iter().find(|it| it.stored() == kind)?;
            Some(Tiding { kind, from: from.id(), name, dungeon })
        };
        Ok(rows.into_iter().filter_map(tiding).collect())
    }
}

impl Write {
    pub fn overture(Between { from, to }: Between, kind: OvertureKind, delve: DelveId) -> Self {
        let sql = "REPLACE INTO overtures (recipient, sender, kind, delve) VALUES (?, ?, ?, ?)";
        Self::statement(sql, values![to, from, kind.stored(), delve])
    }

    /// It spares one of another kind, which has come since.
    pub fn forget_overture(Between { from, to }: Between, kind: OvertureKind) -> Self {
        let sql = "DELETE FROM overtures WHERE recipient = ? AND sender = ? AND kind = ?";
        Self::statement(sql, values![to, from, kind.stored()])
    }

    /// Each invitation becomes the news that it is cancelled, except to someone who is there already.
    pub fn cancel_invitations(delve: DelveId) -> [Self; 2] {
        [
            "DELETE FROM overtures WHERE delve = ?1 AND kind = 'invitation' \
                AND (SELECT delve FROM characters WHERE id = recipient) = ?1",
            "UPDATE overtures SET kind = 'cancellation', at = unixepoch() \
                WHERE delve = ?1 AND kind = 'invitation'",
        ]
        .map(|sql| Self::statement(sql, values![delve]))
    }
}
