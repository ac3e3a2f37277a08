-- A row of rides is a session of any scene. Tables keep their names, so that
-- erasing works alike in backups of every format.
ALTER TABLE rides ADD COLUMN scene TEXT NOT NULL DEFAULT 'ride';
UPDATE rides SET scene = 'shop' WHERE phase = 'shop';

-- Any scene may keep a setup of its own with a session, and one file.
ALTER TABLE visits RENAME TO setups;
ALTER TABLE setups RENAME COLUMN layout TO file;

-- Random, so that the ledger can tell a patient from a later one with the same code.
ALTER TABLE patients ADD COLUMN token TEXT NOT NULL DEFAULT '';

-- The sum of the CRC-32s of each other table's rows. Package rowsum keeps it.
CREATE TABLE checksums (name TEXT PRIMARY KEY, total INTEGER NOT NULL) STRICT, WITHOUT ROWID;
