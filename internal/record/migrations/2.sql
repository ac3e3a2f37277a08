-- A row of rides is a session of any scene. Tables keep their names, so that
-- erasing works alike in backups of every format.
ALTER TABLE rides ADD COLUMN scene TEXT NOT NULL DEFAULT 'ride';
UPDATE rides SET scene = 'shop' WHERE phase = 'shop';

-- Any scene may keep a setup of its own with a session, and one file.
ALTER TABLE visits RENAME TO setups;
ALTER TABLE setups RENAME COLUMN layout TO file;
