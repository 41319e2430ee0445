-- Each picture and sound, once, by its SHA-256. It is kept in parts, so that sending one never
-- takes more memory than a part.
CREATE TABLE media (
    digest BLOB PRIMARY KEY,
    type   TEXT NOT NULL, -- its Content-Type
    size   INTEGER NOT NULL
) STRICT;

CREATE TABLE media_parts (
    digest BLOB NOT NULL REFERENCES media ON DELETE CASCADE,
    start  INTEGER NOT NULL, -- the offset of its first byte
    bytes  BLOB NOT NULL,
    PRIMARY KEY (digest, start)
) STRICT;

CREATE TABLE media_uses (
    content BLOB NOT NULL REFERENCES contents ON DELETE CASCADE,
    digest  BLOB NOT NULL REFERENCES media,
    PRIMARY KEY (content, digest)
) STRICT, WITHOUT ROWID;
CREATE INDEX media_uses_by_digest ON media_uses (digest);

CREATE TRIGGER media_unused AFTER DELETE ON media_uses
WHEN NOT EXISTS (SELECT 1 FROM media_uses WHERE digest = old.digest) BEGIN
    DELETE FROM media WHERE digest = old.digest;
END;

-- It signs the addresses of media.
INSERT INTO settings (key, value) VALUES ('media_key', hex(randomblob(32)));

-- A pack that was found in the folder of packs is on offer only while it is there.
ALTER TABLE packs ADD COLUMN in_folder INTEGER NOT NULL DEFAULT 0;
