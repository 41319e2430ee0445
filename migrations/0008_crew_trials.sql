-- Each character's best on a board of a crew track, for each size of crew.
CREATE TABLE crew_trials (
    character  BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    track      TEXT NOT NULL,
    level      INTEGER NOT NULL,
    difficulty TEXT NOT NULL,
    size       INTEGER NOT NULL,
    slips      INTEGER NOT NULL,
    millis     INTEGER NOT NULL,
    team       TEXT NOT NULL, -- a JSON array of names
    PRIMARY KEY (character, track, level, difficulty, size)
) STRICT, WITHOUT ROWID;
CREATE INDEX crew_trials_by_rank ON crew_trials (track, level, difficulty, size, slips, millis);
