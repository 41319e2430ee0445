-- Expiry counts the seconds that the server has run, which neither time switched off nor a wrong
-- clock can add to. What was stored before this starts its count afresh.
CREATE TABLE uptime (seconds INTEGER NOT NULL) STRICT;
INSERT INTO uptime VALUES (0);

-- Each `used` is the uptime when the row was last used. The triggers keep it, so that no
-- statement can forget to.
ALTER TABLE characters ADD COLUMN used INTEGER NOT NULL DEFAULT 0;
ALTER TABLE delves ADD COLUMN used INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tokens ADD COLUMN used INTEGER NOT NULL DEFAULT 0;

DROP INDEX guests_by_age;
DROP INDEX delves_by_age;
DROP INDEX tokens_by_age;
CREATE INDEX guests_by_use ON characters (used) WHERE password IS NULL;
CREATE INDEX delves_by_use ON delves (used);
CREATE INDEX tokens_by_use ON tokens (used);

CREATE TRIGGER character_made AFTER INSERT ON characters BEGIN
    UPDATE characters SET used = (SELECT seconds FROM uptime) WHERE rowid = new.rowid;
END;
CREATE TRIGGER character_used AFTER UPDATE OF seen ON characters
WHEN new.used != (SELECT seconds FROM uptime) BEGIN
    UPDATE characters SET used = (SELECT seconds FROM uptime) WHERE rowid = new.rowid;
END;

CREATE TRIGGER delve_made AFTER INSERT ON delves BEGIN
    UPDATE delves SET used = (SELECT seconds FROM uptime) WHERE rowid = new.rowid;
END;
CREATE TRIGGER delve_used AFTER UPDATE OF visited ON delves
WHEN new.used != (SELECT seconds FROM uptime) BEGIN
    UPDATE delves SET used = (SELECT seconds FROM uptime) WHERE rowid = new.rowid;
END;

CREATE TRIGGER token_made AFTER INSERT ON tokens BEGIN
    UPDATE tokens SET used = (SELECT seconds FROM uptime) WHERE rowid = new.rowid;
END;
CREATE TRIGGER token_used AFTER UPDATE OF expires ON tokens
WHEN new.used != (SELECT seconds FROM uptime) BEGIN
    UPDATE tokens SET used = (SELECT seconds FROM uptime) WHERE rowid = new.rowid;
END;
