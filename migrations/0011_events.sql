-- What players call events.
CREATE TABLE contests (
    code    TEXT PRIMARY KEY,
    setup   TEXT NOT NULL,
    content BLOB NOT NULL REFERENCES contents,
    alive   INTEGER NOT NULL DEFAULT 0 -- Unix milliseconds; its clock had run at least until then
) STRICT;

-- Each row is a JSON array of the records of one commit.
CREATE TABLE contest_log (
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    seq     INTEGER NOT NULL,
    records TEXT NOT NULL,
    PRIMARY KEY (contest, seq)
) STRICT, WITHOUT ROWID;

-- Its lobby and its teams' delves, which are kept for as long as it is.
CREATE TABLE contest_delves (
    delve   BLOB PRIMARY KEY REFERENCES delves ON DELETE CASCADE,
    contest TEXT NOT NULL REFERENCES contests ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX contest_delves_by_contest ON contest_delves (contest);

-- Where players walked, for replays. Each row is a JSON array of about a second's moves.
CREATE TABLE contest_trails (
    id         INTEGER PRIMARY KEY,
    contest    TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    footprints TEXT NOT NULL
) STRICT;
CREATE INDEX contest_trails_by_contest ON contest_trails (contest);
