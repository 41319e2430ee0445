-- The SHA-256 of the token and of the server's password that its browser last gave, if any. The
-- token itself is not stored, so this tells nothing of the password.
ALTER TABLE tokens ADD COLUMN admission BLOB;

-- The last few addresses that each account was used from. Strangers' guesses do not close these.
CREATE TABLE known_addresses (
    character BLOB NOT NULL REFERENCES characters ON DELETE CASCADE,
    address   TEXT NOT NULL,
    UNIQUE (character, address)
) STRICT;

CREATE INDEX characters_by_delve ON characters (delve);

-- Inserting a character and the password hash that their session knows stores nothing, and fails
-- the transaction if the host has since banned them or reset it.
CREATE VIEW unchanged_accounts AS SELECT id, password FROM characters WHERE NOT banned;
CREATE TRIGGER require_unchanged INSTEAD OF INSERT ON unchanged_accounts BEGIN
    SELECT RAISE(ABORT, 'the host has just changed this account') WHERE NOT EXISTS
        (SELECT 1 FROM unchanged_accounts WHERE id = new.id AND password IS new.password);
END;
