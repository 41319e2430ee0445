-- A delve's facts, folded, so that resuming reads only those that came after. It is a cache: one
-- of another version is ignored, and made again from the facts.
CREATE TABLE snapshots (
    delve   BLOB PRIMARY KEY REFERENCES delves ON DELETE CASCADE,
    version TEXT NOT NULL,
    turn    INTEGER NOT NULL,
    ledger  TEXT NOT NULL
) STRICT;
