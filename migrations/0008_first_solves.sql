-- Each character's first solve of a board of the ladder. A board never changes, so only these rank.
CREATE TABLE first_solves (
    character  BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    name       TEXT NOT NULL,
    board      TEXT NOT NULL,    -- as it is typed: "4 hard", "lamps 4 hard"
    size       INTEGER NOT NULL, -- of the crew that it was dealt to, or 0
    hints      INTEGER NOT NULL,
    slips      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    millis     INTEGER NOT NULL,
    team       TEXT NOT NULL,    -- a JSON array of names
    ranked     INTEGER NOT NULL, -- 0 if any of the team had solved it before
    PRIMARY KEY (character, board, size)
) STRICT, WITHOUT ROWID;
CREATE INDEX first_solves_by_name ON first_solves (board, size, name);

-- Only bests were kept, so each stands as its character's first.
INSERT INTO first_solves
SELECT t.character, c.name, t.level || ' ' || t.difficulty, 0, 0, 0, t.moves, t.millis, t.team, 1
FROM trials t JOIN characters c ON c.id = t.character;
