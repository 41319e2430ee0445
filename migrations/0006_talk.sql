-- The latest talk, for those who missed it. With no delve it is a tell or, with no recipient
-- either, a host's word to everyone.
CREATE TABLE talk (
    id        INTEGER PRIMARY KEY AUTOINCREMENT, -- never used twice, since marks point at it
    delve     BLOB REFERENCES delves ON DELETE CASCADE,
    recipient BLOB REFERENCES characters ON DELETE CASCADE,
    room      TEXT,             -- if it was for one room
    hearers   TEXT,             -- the ids, in hex, of those who heard it there; null for a crowd
    speaker   BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    channel   TEXT NOT NULL,
    at        INTEGER NOT NULL, -- Unix milliseconds
    words     TEXT NOT NULL,
    used      INTEGER NOT NULL  -- the uptime when it was said
) STRICT;
CREATE INDEX talk_by_delve ON talk (delve) WHERE delve NOT NULL;
CREATE INDEX talk_by_recipient ON talk (recipient) WHERE recipient NOT NULL;
CREATE INDEX talk_to_everyone ON talk (channel) WHERE delve IS NULL AND recipient IS NULL;
CREATE INDEX talk_by_speaker ON talk (speaker);

-- Marks: a member's for their delve's talk, and a character's for the rest. They have had all up
-- to `heard`, and may recall only what comes after `outsider_until`.
ALTER TABLE members ADD COLUMN heard INTEGER NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN outsider_until INTEGER NOT NULL DEFAULT 0;
ALTER TABLE characters ADD COLUMN heard INTEGER NOT NULL DEFAULT 0;
ALTER TABLE characters ADD COLUMN outsider_until INTEGER NOT NULL DEFAULT 0;

CREATE TRIGGER member_made AFTER INSERT ON members
WHEN EXISTS (SELECT 1 FROM talk WHERE delve = new.delve) BEGIN
    UPDATE members SET outsider_until = (SELECT max(id) FROM talk) WHERE rowid = new.rowid;
END;
CREATE TRIGGER member_readmitted AFTER DELETE ON barred BEGIN
    UPDATE members SET outsider_until = (SELECT coalesce(max(id), 0) FROM talk)
    WHERE delve = old.delve AND character = old.character;
END;

-- When they were last known to be following the delve, in Unix milliseconds.
ALTER TABLE members ADD COLUMN away_since INTEGER;
-- They have not logged out, so tells wait for them.
ALTER TABLE characters ADD COLUMN held INTEGER NOT NULL DEFAULT 0;
-- While they have no password, only a token logs them in.
ALTER TABLE characters ADD COLUMN bound INTEGER NOT NULL DEFAULT 0;

CREATE TABLE ignores (
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    ignored   BLOB NOT NULL,
    PRIMARY KEY (character, ignored)
) STRICT, WITHOUT ROWID;

-- Logging out ends ignoring. It also closes a guest's tells, since someone else may come as them.
CREATE TRIGGER logged_out AFTER UPDATE OF held ON characters WHEN NOT new.held BEGIN
    DELETE FROM ignores WHERE character = new.id;
    UPDATE characters SET outsider_until = heard WHERE rowid = new.rowid AND password IS NULL;
END;

-- For telling two copies of a dungeon apart, without reading their facts.
CREATE INDEX solves_by_delve ON facts (delve) WHERE source != '' AND instr(entry, '"fact":{"Solved":');
