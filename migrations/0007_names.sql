-- A character's `key` was their name romanised, which made one person of two names that sound
-- alike. SQL cannot work out the new keys: the server does, and then deletes the setting below.
ALTER TABLE characters ADD COLUMN former_key TEXT;
UPDATE characters SET former_key = key;
CREATE INDEX characters_by_former_key ON characters (former_key) WHERE former_key != key;

-- What each name could be mistaken for. No new name may share one.
CREATE TABLE likenesses (
    likeness  TEXT PRIMARY KEY,
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX likenesses_by_character ON likenesses (character);

INSERT INTO settings VALUES ('names', 'to be keyed');
