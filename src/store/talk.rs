//! What has been said, who may recall it, and how far each player has heard.

use super::bulk::Bulk;
use super::value::{Blob, Value, values};
use super::{DelveId, Error, Store, Write};
use crate::game::event::Remark;
use crate::game::view::{Channel, Chat};
use crate::rules::character::CharacterId;

/// Whom a remark was for.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Room(DelveId, &'a str),
    Delve(DelveId),
    Player(CharacterId),
    Everyone,
}

/// Whose allowance a remark is kept under. Tells count against their sender, so that nobody can
/// push out those of another. A delve has one for its rooms, and one for its party.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Allowance {
    Delve(DelveId),
    Speaker(CharacterId),
}

impl Allowance {
    pub const BYTES: usize = 64 * 1024;
    pub const REMARKS: usize = 200;
    const LEAST_BYTES: usize = Self::BYTES / Self::REMARKS;

    /// With how much of it the remark takes.
    pub fn of(scope: Scope, remark: &Remark) -> (Self, usize) {
        let allowance = match scope {
            Scope::Room(delve, _) | Scope::Delve(delve) => Self::Delve(delve),
            Scope::Player(_) | Scope::Everyone => Self::Speaker(remark.who),
        };
        (allowance, remark.words.len().max(Self::LEAST_BYTES))
    }
}

const CHANNELS: [(Channel, &str); 5] = [
    (Channel::Say, "say"),
    (Channel::Emote, "emote"),
    (Channel::Party, "party"),
    (Channel::Tell, "tell"),
    (Channel::Announce, "announce"),
];

/// A player, and what they are asking for.
pub struct Recaller<'a> {
    pub who: CharacterId,
    pub delve: DelveId,
    /// Where their seat is.
    pub room: &'a str,
    /// Tells and the host's announcements, as well as the delve's talk.
    pub with_tells: bool,
}

pub struct Recalled {
    pub id: u64,
    pub by: CharacterId,
    pub chat: Chat,
}

/// The talk that `?1` may read, each with whether it is `unheard`. Whatever came before their own
/// last word counts as heard, which narrows what is told again after a crash.
macro_rules! recall {
    ($also_in_their_room:literal, $rest:literal) => {
        concat!(
            "WITH theirs AS ( \
                SELECT t.*, t.id > max(m.heard, (SELECT coalesce(max(id), 0) FROM talk \
                    WHERE delve = ?2 AND +speaker = ?1)) AS unheard \
                FROM members m JOIN talk t ON t.delve = m.delve \
                WHERE m.character = ?1 AND m.delve = ?2 AND t.id > m.outsider_until \
                AND (t.room IS NULL OR t.speaker = ?1 OR instr(t.hearers, hex(?1)) \
                    OR t.room = ?3 AND (t.hearers IS NULL OR ", $also_in_their_room, ")) \
            UNION ALL \
                SELECT t.*, t.id > max(c.heard, (SELECT coalesce(max(id), 0) FROM talk WHERE speaker = ?1)) \
                FROM characters c JOIN talk t ON t.id IN ( \
                    SELECT id FROM talk WHERE recipient = ?1 \
                    UNION SELECT id FROM talk WHERE speaker = ?1 AND delve IS NULL \
                    UNION SELECT id FROM talk INDEXED BY talk_to_everyone \
                        WHERE delve IS NULL AND recipient IS NULL) \
                WHERE ?4 AND c.id = ?1 AND t.id > c.outsider_until) \
            SELECT t.id, channel, speaker, s.name, r.name, words, at FROM theirs t \
            JOIN characters s ON s.id = speaker LEFT JOIN characters r ON r.id = recipient \
            WHERE (speaker = ?1 OR NOT EXISTS \
                (SELECT 1 FROM mutes WHERE character = speaker AND (delve = ?2 OR recipient = muter))) ",
            $rest
        )
    };
}

pub struct Talk<'a>(pub(super) &'a Store);

impl Talk<'_> {
    /// The latest that they have heard or said, oldest first.
    pub async fn history(
        &self,
        recaller: Recaller<'_>,
        most: usize,
    ) -> Result<Vec<Recalled>, Error> {
        self.recall(recall!("0", "ORDER BY t.id DESC LIMIT ?5+0"), recaller, values![most as u64])
            .await
    }

    /// What they may not have seen, oldest first. Their client may know better than their marks,
    /// and hold nothing later than `heard`. If there is too much, the room, the party and each
    /// sender of tells take turns, latest first, so that none crowds out another.
    pub async fn missed(
        &self,
        recaller: Recaller<'_>,
        most: usize,
        heard: Option<u64>,
    ) -> Result<Vec<Recalled>, Error> {
        let sql = recall!(
            "unheard",
            "AND (unheard AND speaker != ?1 OR at > ?6) ORDER BY row_number() OVER \
                (PARTITION BY iif(t.delve IS NULL, speaker, t.room IS NULL) ORDER BY t.id DESC) LIMIT ?5+0"
        );
        self.recall(sql, recaller, values![most as u64, heard]).await
    }

    async fn recall(
        &self,
        sql: &'static str,
        Recaller { who, delve, room, with_tells }: Recaller<'_>,
        more: Vec<Value>,
    ) -> Result<Vec<Recalled>, Error> {
        type Row = (u64, String, Blob<16>, String, Option<String>, String, u64);
        let read = |(id, channel, by, speaker, to, text, at): Row| {
            let ((channel, _), by) =
                (*CHANNELS.iter().find(|(_, name)| *name == channel)?, by.id());
            Some(Recalled {
                id,
                by,
                chat: Chat { channel, speaker, own: by == who, to, text, at, ago: None },
            })
        };
        let rows = self.0.all(sql, [values![who, delve, room, with_tells], more].concat()).await?;
        let mut found: Vec<_> = rows.into_iter().filter_map(read).collect();
        found.sort_unstable_by_key(|it| it.id);
        Ok(found)
    }

    /// Those whose tells do not reach `who`.
    pub async fn ignored(&self, who: CharacterId) -> Result<Vec<CharacterId>, Error> {
        let sql = "SELECT ignored FROM ignores WHERE character = ?";
        Ok(self
            .0
            .all::<(Blob<16>,)>(sql, values![who])
            .await?
            .into_iter()
            .map(|(it,)| it.id())
            .collect())
    }
}

/// It is left out if the delve, or either person, has gone meanwhile.
static REMARKS: Bulk = Bulk {
    sql: "INSERT INTO talk (delve, recipient, room, hearers, speaker, channel, at, words, used) \
        SELECT *, (SELECT seconds FROM uptime) FROM ({rows}) \
        WHERE (column1 IS NULL OR EXISTS (SELECT 1 FROM delves WHERE id = column1)) \
        AND (column2 IS NULL OR EXISTS (SELECT 1 FROM characters WHERE id = column2)) \
        AND EXISTS (SELECT 1 FROM characters WHERE id = column5)",
    key: 0,
    must_change: false,
};

/// The last of the talk in `$theirs` that was said before the time in `$since`.
macro_rules! mark {
    ($theirs:literal, $since:literal) => {
        concat!(
            "coalesce((SELECT min(id) - 1 FROM talk WHERE ",
            $theirs,
            " AND id > heard AND at >= ",
            $since,
            "), (SELECT max(id) FROM talk), heard)"
        )
    };
}

static MEMBER_MARKS: Bulk = Bulk {
    sql: concat!(
        "UPDATE members SET away_since = coalesce(column4, away_since), heard = ",
        mark!("delve = column1", "column3"),
        " FROM ({rows}) WHERE delve = column1 AND character = column2"
    ),
    key: 2,
    must_change: false,
};
static CHARACTER_MARKS: Bulk = Bulk {
    sql: concat!(
        "UPDATE characters SET held = column3, heard = min(",
        mark!("recipient = column1", "column2"),
        ", ",
        mark!("delve IS NULL AND recipient IS NULL", "column2"),
        ") FROM ({rows}) WHERE id = column1"
    ),
    key: 1,
    must_change: false,
};

/// Each row is whose talk it is, the least that a remark counts for, and the most that may be kept.
macro_rules! trim {
    ($theirs:literal) => {
        Bulk {
            sql: concat!(
                "DELETE FROM talk WHERE id IN (SELECT id FROM (SELECT id, column3, \
                    sum(max(octet_length(words), column2)) OVER (PARTITION BY column1, room IS NULL ORDER BY id DESC) AS taken \
                    FROM ({rows}) CROSS JOIN talk ON ", $theirs, ") WHERE taken > column3)"
            ),
            key: 1,
            must_change: false,
        }
    };
}

static DELVE_TRIMS: Bulk = trim!("delve = column1");
static SPEAKER_TRIMS: Bulk = trim!("speaker = column1 AND delve IS NULL");

impl Write {
    pub fn remark(scope: Scope, remark: &Remark) -> Self {
        let (delve, room, recipient) = match scope {
            Scope::Room(delve, room) => (Some(delve), Some(room), None),
            Scope::Delve(delve) => (Some(delve), None, None),
            Scope::Player(who) => (None, None, Some(who)),
            Scope::Everyone => (None, None, None),
        };
        let in_hex = |who: &CharacterId| format!("{:X} ", who.simple());
        let hearers = remark.hearers.as_ref().map(|all| all.iter().map(in_hex).collect::<String>());
        let channel = CHANNELS.iter().find(|(it, _)| *it == remark.channel).map(|(_, name)| *name);
        let (who, words) = (remark.who, remark.words.as_str());
        Self::row(
            &REMARKS,
            values![delve, recipient, room, hearers, who, channel, remark.at, words],
        )
    }

    /// Deletes the oldest talk that is past an allowance.
    pub fn trim_talk(allowance: Allowance) -> Self {
        let (rows, whose) = match allowance {
            Allowance::Delve(delve) => (&DELVE_TRIMS, delve),
            Allowance::Speaker(who) => (&SPEAKER_TRIMS, who),
        };
        Self::row(rows, values![whose, Allowance::LEAST_BYTES as u64, Allowance::BYTES as u64])
    }

    /// They have had all of a delve's talk that was said before `since`, and perhaps all its
    /// play up to `followed`.
    pub fn heard_in(delve: DelveId, who: CharacterId, since: u64, followed: Option<u64>) -> Self {
        Self::row(&MEMBER_MARKS, values![delve, who, since, followed])
    }

    /// The same for their tells, which wait for them if their seat `is_held`.
    pub fn heard_tells(who: CharacterId, since: u64, is_held: bool) -> Self {
        Self::row(&CHARACTER_MARKS, values![who, since, is_held])
    }

    /// They have been given these remarks, and so may recall them from any room.
    pub fn overheard(who: CharacterId, remarks: &[Recalled]) -> Self {
        let sql = "UPDATE talk SET hearers = hearers || hex(?1) || ' ' \
            WHERE id IN (SELECT value FROM json_each(?2)) AND NOT instr(hearers, hex(?1))";
        let ids = serde_json::Value::from_iter(remarks.iter().map(|it| it.id));
        Self::statement(sql, values![who, ids.to_string()])
    }

    pub fn ignoring(who: CharacterId, other: CharacterId, is_ignored: bool) -> Self {
        let sql = match is_ignored {
            true => "INSERT INTO ignores (character, ignored) VALUES (?, ?) ON CONFLICT DO NOTHING",
            false => "DELETE FROM ignores WHERE character = ? AND ignored = ?",
        };
        Self::statement(sql, values![who, other])
    }
}
