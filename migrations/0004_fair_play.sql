-- Delves of a dungeon that has a table of results. One that is not `unranked` may enter the table.
CREATE TABLE runs (
    delve    BLOB PRIMARY KEY REFERENCES delves ON DELETE CASCADE,
    founder  BLOB, -- who began it, whoever leads it now
    unranked TEXT, -- the first cause: 'repeat', or the name of a power
    culprit  TEXT  -- the name of whoever was behind that
) STRICT, WITHOUT ROWID;

-- The run in which each character first saw such a dungeon. It may since have been deleted.
CREATE TABLE first_goes (
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    dungeon   TEXT NOT NULL,
    delve     BLOB NOT NULL,
    PRIMARY KEY (character, dungeon)
) STRICT, WITHOUT ROWID;

-- Who is muted in each delve, for the talk that does not pass through it.
CREATE TABLE mutes (
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    delve     BLOB NOT NULL REFERENCES delves ON DELETE CASCADE,
    muter     BLOB,
    PRIMARY KEY (character, delve)
) STRICT, WITHOUT ROWID;
CREATE INDEX mutes_by_delve ON mutes (delve);

INSERT INTO runs (delve, founder)
SELECT id, (SELECT character FROM members WHERE delve = delves.id ORDER BY rowid LIMIT 1)
FROM delves WHERE dungeon GLOB 'daily-[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]';

INSERT OR IGNORE INTO first_goes (character, dungeon, delve)
SELECT m.character, d.dungeon, d.id
FROM members m JOIN runs r ON r.delve = m.delve JOIN delves d ON d.id = m.delve ORDER BY m.rowid;

-- Results that are in a table stay there. Runs that are under way come under the rules.
UPDATE runs SET (unranked, culprit) = (
    SELECT 'repeat', c.name FROM members m
    JOIN characters c ON c.id = m.character
    JOIN delves d ON d.id = m.delve
    JOIN first_goes g ON g.character = m.character AND g.dungeon = d.dungeon
    WHERE m.delve = runs.delve AND g.delve != m.delve
    UNION ALL
    SELECT 'skip', entry ->> '$.fact.Solved.name' FROM facts
    WHERE delve = runs.delve AND entry ->> '$.fact.Solved.way' = 'Skipped'
    UNION ALL
    SELECT power, actor FROM audit, (SELECT 'restore' AS power UNION SELECT 'calm')
    WHERE delve = runs.delve AND action || ' ' GLOB power || ' *'
    LIMIT 1
) WHERE delve NOT IN (SELECT delve FROM results);

INSERT INTO mutes (character, delve)
SELECT who, delve FROM (
    SELECT unhex(entry ->> '$.fact.Muted.who', '-') AS who, delve,
        entry ->> '$.fact.Muted.on' AS muted, max(id)
    FROM facts WHERE entry GLOB '*"fact":{"Muted":*' GROUP BY delve, who
) WHERE muted AND who IN (SELECT id FROM characters);
