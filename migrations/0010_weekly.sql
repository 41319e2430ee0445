-- The time that weeks go by. Tests move it with the setting, which no server has otherwise.
CREATE VIEW calendar AS SELECT unixepoch() + coalesce(
    (SELECT CAST(value AS INTEGER) FROM settings WHERE key = 'calendar_shift'), 0) AS now;

-- The latest weekly dungeons, kept so that an upgrade does not change one in mid-week. Each `week`
-- is a count of weeks since 1970.
CREATE TABLE weekly_dungeons (
    week    INTEGER PRIMARY KEY,
    content BLOB NOT NULL REFERENCES contents,
    par     INTEGER NOT NULL -- seconds
) STRICT;

CREATE TABLE parties (
    id   BLOB PRIMARY KEY,
    name TEXT NOT NULL
) STRICT;

-- What each party's name could be mistaken for. No other party's may share one.
CREATE TABLE party_likenesses (
    likeness TEXT PRIMARY KEY,
    party    BLOB NOT NULL REFERENCES parties ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX party_likenesses_by_party ON party_likenesses (party);

CREATE TABLE party_members (
    place     INTEGER PRIMARY KEY, -- a party's lowest is its captain
    party     BLOB NOT NULL REFERENCES parties ON DELETE CASCADE,
    character BLOB NOT NULL UNIQUE REFERENCES characters ON DELETE CASCADE
) STRICT;
CREATE INDEX party_members_by_party ON party_members (party);

CREATE TRIGGER party_emptied AFTER DELETE ON party_members
WHEN NOT EXISTS (SELECT 1 FROM party_members WHERE party = old.party) BEGIN
    DELETE FROM parties WHERE id = old.party;
END;

-- Those whom a captain has removed. They need an invitation to a later run to come back.
CREATE TABLE party_removals (
    party     BLOB NOT NULL REFERENCES parties ON DELETE CASCADE,
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    PRIMARY KEY (character, party)
) STRICT, WITHOUT ROWID;

-- A letter for each puzzle that has a mechanism, which says how it went.
ALTER TABLE results ADD COLUMN marks TEXT NOT NULL DEFAULT '';

-- Runs of weekly dungeons. A finished one has a copy of its result, and so outlasts its delve.
CREATE TABLE weekly_runs (
    id       INTEGER PRIMARY KEY,
    week     INTEGER NOT NULL,
    delve    BLOB UNIQUE REFERENCES delves ON DELETE SET NULL,
    party    BLOB REFERENCES parties ON DELETE SET NULL,
    par      INTEGER NOT NULL,
    closes   INTEGER NOT NULL, -- a finish from then on is late
    pauses   INTEGER NOT NULL DEFAULT 0,
    finished INTEGER,          -- this and the rest are null until it is
    seconds  INTEGER,
    hints    INTEGER,
    marks    TEXT,
    players  TEXT,             -- a JSON array of names
    unranked TEXT,
    culprit  TEXT,
    UNIQUE (party, week)
) STRICT;
CREATE INDEX weekly_runs_by_rank ON weekly_runs (week, seconds);

-- In the commit that finishes the delve, so that no ending is told without its record.
CREATE TRIGGER weekly_run_finished AFTER INSERT ON results BEGIN
    UPDATE weekly_runs SET finished = (SELECT now FROM calendar), seconds = new.seconds,
        hints = new.hints, marks = new.marks, players = new.party,
        (unranked, culprit) = (SELECT unranked, culprit FROM runs WHERE delve = new.delve)
    WHERE delve = new.delve;
END;

CREATE TRIGGER weekly_run_paused AFTER INSERT ON audit WHEN new.action = 'pause' BEGIN
    UPDATE weekly_runs SET pauses = pauses + 1 WHERE delve = new.delve AND finished IS NULL;
END;

CREATE TRIGGER weekly_run_abandoned BEFORE DELETE ON delves BEGIN
    DELETE FROM weekly_runs WHERE delve = old.id AND finished IS NULL;
END;
