-- Ids are 16-byte UUIDs and times are Unix seconds. A `state` is JSON that only the game reads.
-- Each `turn` is the delve's turn when the row was written; a delve resumes at the greatest.

PRAGMA application_id = 1381322309; -- "RUNE"

CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

-- Each version of each pack, once, by its SHA-256.
CREATE TABLE contents (
    hash BLOB PRIMARY KEY,
    pack TEXT NOT NULL
) STRICT;

-- Packs that were given by path, and are known by their id from then on.
CREATE TABLE packs (
    id      TEXT PRIMARY KEY,
    path    TEXT NOT NULL,
    content BLOB NOT NULL REFERENCES contents
) STRICT;

CREATE TABLE characters (
    id          BLOB PRIMARY KEY,
    key         TEXT NOT NULL UNIQUE, -- the name without case or accents
    name        TEXT NOT NULL,
    password    TEXT,                 -- an Argon2 hash, or null for a guest
    state       TEXT NOT NULL,
    preferences TEXT NOT NULL DEFAULT '{}',
    delve       BLOB,                 -- where they are; it may since have expired
    previous    BLOB,                 -- where they were before that
    host        INTEGER NOT NULL DEFAULT 0,
    banned      INTEGER NOT NULL DEFAULT 0,
    created     INTEGER NOT NULL DEFAULT (unixepoch()),
    seen        INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX guests_by_age ON characters (seen) WHERE password IS NULL;
CREATE INDEX hosts ON characters (host) WHERE host = 1;

CREATE TABLE tokens (
    hash      BLOB PRIMARY KEY,
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    expires   INTEGER NOT NULL
) STRICT;
CREATE INDEX tokens_by_character ON tokens (character);
CREATE INDEX tokens_by_age ON tokens (expires);

CREATE TABLE banned_addresses (
    address   TEXT NOT NULL,
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    PRIMARY KEY (character, address)
) STRICT;

CREATE TABLE delves (
    id      BLOB PRIMARY KEY,
    dungeon TEXT NOT NULL,
    name    TEXT NOT NULL,
    content BLOB NOT NULL REFERENCES contents,
    leader  BLOB,        -- null for a shared delve
    origin  BLOB,        -- the delve whose party may follow to this one
    code    TEXT UNIQUE, -- its invitation
    state   TEXT,
    turn    INTEGER NOT NULL DEFAULT 0,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    visited INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX delves_by_age ON delves (visited);
CREATE INDEX delves_by_content ON delves (content);
CREATE INDEX delves_by_origin ON delves (origin) WHERE origin IS NOT NULL;

CREATE TABLE shared_delves (
    dungeon TEXT PRIMARY KEY,
    delve   BLOB NOT NULL REFERENCES delves ON DELETE CASCADE
) STRICT;

CREATE TABLE rooms (
    delve BLOB NOT NULL REFERENCES delves ON DELETE CASCADE,
    room  TEXT NOT NULL,
    turn  INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (delve, room)
) STRICT;

CREATE TABLE members (
    delve     BLOB NOT NULL REFERENCES delves ON DELETE CASCADE,
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    turn      INTEGER NOT NULL,
    state     TEXT NOT NULL,
    PRIMARY KEY (delve, character)
) STRICT;
CREATE INDEX members_by_character ON members (character);

-- Those who were kicked out of a delve.
CREATE TABLE barred (
    delve     BLOB NOT NULL REFERENCES delves ON DELETE CASCADE,
    character BLOB NOT NULL,
    PRIMARY KEY (delve, character)
) STRICT, WITHOUT ROWID;

-- When a leader is deleted, the lead passes to whoever joined next.
CREATE TRIGGER succession BEFORE DELETE ON characters BEGIN
    UPDATE delves SET leader = coalesce((
        SELECT character FROM members m WHERE m.delve = delves.id AND character != old.id
        AND character NOT IN (SELECT b.character FROM barred b WHERE b.delve = m.delve)
        ORDER BY m.rowid LIMIT 1
    ), leader)
    WHERE id IN (SELECT delve FROM members WHERE character = old.id) AND leader = old.id;
END;

CREATE TABLE facts (
    id     INTEGER PRIMARY KEY, -- the order of commits
    delve  BLOB NOT NULL REFERENCES delves ON DELETE CASCADE,
    source TEXT NOT NULL,
    seq    INTEGER NOT NULL,
    turn   INTEGER NOT NULL,
    entry  TEXT NOT NULL,
    UNIQUE (delve, source, seq)
) STRICT;

CREATE TABLE awards (
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    dungeon   TEXT NOT NULL,
    puzzle    TEXT NOT NULL,
    PRIMARY KEY (character, dungeon, puzzle)
) STRICT, WITHOUT ROWID;

-- Each character's best on each board of the ladder.
CREATE TABLE trials (
    character  BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    level      INTEGER NOT NULL,
    difficulty TEXT NOT NULL,
    moves      INTEGER NOT NULL,
    millis     INTEGER NOT NULL,
    team       TEXT NOT NULL, -- a JSON array of names
    PRIMARY KEY (character, level, difficulty)
) STRICT, WITHOUT ROWID;
CREATE INDEX trials_by_rank ON trials (level, difficulty, moves, millis);

-- One row for each completed delve.
CREATE TABLE results (
    delve      BLOB PRIMARY KEY REFERENCES delves ON DELETE CASCADE,
    dungeon    TEXT NOT NULL,
    seconds    INTEGER NOT NULL,
    clock      INTEGER NOT NULL,
    peak_alert INTEGER NOT NULL,
    hints      INTEGER NOT NULL,
    party      TEXT NOT NULL, -- a JSON array of names
    finished   INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX results_by_rank ON results (dungeon, seconds);

-- Each use of a leader's or a host's power.
CREATE TABLE audit (
    id     INTEGER PRIMARY KEY,
    at     INTEGER NOT NULL DEFAULT (unixepoch()),
    actor  TEXT NOT NULL,
    delve  BLOB,
    action TEXT NOT NULL
) STRICT;
