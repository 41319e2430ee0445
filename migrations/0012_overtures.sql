-- The latest thing that one player has offered another, asked of them, or has still to tell them.
CREATE TABLE overtures (
    recipient BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    sender    BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    kind      TEXT NOT NULL,
    delve     BLOB NOT NULL REFERENCES delves ON DELETE CASCADE,
    at        INTEGER NOT NULL DEFAULT (unixepoch()),
    PRIMARY KEY (recipient, sender)
) STRICT;
CREATE INDEX overtures_by_sender ON overtures (sender);
CREATE INDEX overtures_by_delve ON overtures (delve);
