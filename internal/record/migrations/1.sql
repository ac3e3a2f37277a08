-- Times are RFC 3339 with the offset of the place where they were taken.

CREATE TABLE patients (
	id        INTEGER PRIMARY KEY,
	folded    TEXT NOT NULL UNIQUE, -- the code without letter case
	code      TEXT NOT NULL,
	name      TEXT NOT NULL,
	study     TEXT NOT NULL,        -- the study group
	added     TEXT NOT NULL,
	consented TEXT,
	settings  TEXT NOT NULL         -- JSON
) STRICT;

CREATE TABLE landmarks (
	patient INTEGER PRIMARY KEY REFERENCES patients ON DELETE CASCADE,
	edits   BLOB NOT NULL
) STRICT;

CREATE TABLE towns (
	digest TEXT PRIMARY KEY,
	name   TEXT NOT NULL,
	credit TEXT NOT NULL,
	lat    REAL NOT NULL, -- the origin of its metres
	lon    REAL NOT NULL,
	file   BLOB NOT NULL  -- a .town file
) STRICT;

CREATE TABLE routes (
	key   TEXT PRIMARY KEY,
	grade INTEGER NOT NULL,
	line  BLOB NOT NULL
) STRICT;

CREATE TABLE plans (
	id       INTEGER PRIMARY KEY,
	folded   TEXT NOT NULL UNIQUE,
	name     TEXT NOT NULL,
	protocol TEXT NOT NULL -- JSON
) STRICT;

-- A plan given to a patient. The latest is the one in force.
CREATE TABLE assignments (
	id      INTEGER PRIMARY KEY AUTOINCREMENT,
	patient INTEGER NOT NULL REFERENCES patients ON DELETE CASCADE,
	plan    INTEGER NOT NULL REFERENCES plans,
	given   TEXT NOT NULL
) STRICT;
CREATE INDEX assignments_by_patient ON assignments (patient);

-- Routes that the clinic keeps under a name, to put in plans.
CREATE TABLE saved_routes (
	id     INTEGER PRIMARY KEY,
	folded TEXT NOT NULL UNIQUE,
	name   TEXT NOT NULL
) STRICT;

-- The routes to learn: a saved one, a plan's own, or one patient's.
CREATE TABLE journeys (
	id         INTEGER PRIMARY KEY,
	saved      INTEGER REFERENCES saved_routes ON DELETE CASCADE,
	plan       INTEGER REFERENCES plans,
	assignment INTEGER REFERENCES assignments ON DELETE CASCADE,
	town       TEXT NOT NULL REFERENCES towns,
	origin     TEXT NOT NULL,
	goal       TEXT NOT NULL,
	via        TEXT NOT NULL, -- JSON
	few_turns  INTEGER NOT NULL,
	grade      INTEGER NOT NULL,
	CHECK ((saved IS NOT NULL) + (plan IS NOT NULL) + (assignment IS NOT NULL) = 1)
) STRICT;
CREATE INDEX journeys_by_assignment ON journeys (assignment);

CREATE TABLE decisions (
	id         INTEGER PRIMARY KEY,
	assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
	step       INTEGER NOT NULL,
	action     TEXT NOT NULL,
	reason     TEXT NOT NULL,
	made       TEXT NOT NULL,
	after_ride INTEGER NOT NULL, -- the latest ride at the time, as clocks can be put back
	simulated  INTEGER NOT NULL
) STRICT;
CREATE INDEX decisions_by_assignment ON decisions (assignment);

CREATE TABLE rides (
	id         INTEGER PRIMARY KEY AUTOINCREMENT,
	patient    INTEGER REFERENCES patients ON DELETE CASCADE,
	state      TEXT NOT NULL,
	started    TEXT NOT NULL,
	saved      TEXT NOT NULL,
	phase      TEXT NOT NULL,
	rider      TEXT NOT NULL, -- empty for a person
	seed       INTEGER NOT NULL,
	settings   TEXT NOT NULL, -- JSON
	display    TEXT NOT NULL,
	assistance TEXT NOT NULL,
	people     INTEGER NOT NULL,
	cars       INTEGER NOT NULL,
	assignment INTEGER NOT NULL, -- 0 outside a plan
	step       INTEGER NOT NULL,
	origin     TEXT NOT NULL,
	goal       TEXT NOT NULL,
	via        TEXT NOT NULL, -- JSON
	landmarks  TEXT NOT NULL, -- JSON
	junctions  TEXT NOT NULL, -- JSON
	route      TEXT REFERENCES routes,
	town       TEXT REFERENCES towns,
	program    TEXT NOT NULL,
	outdoors   INTEGER NOT NULL,
	untimed    INTEGER NOT NULL,
	void       TEXT NOT NULL DEFAULT '',
	score      TEXT, -- JSON
	smoothness TEXT  -- JSON
) STRICT;
CREATE INDEX rides_by_patient ON rides (patient);
CREATE INDEX rides_by_route ON rides (route);
CREATE INDEX rides_by_town ON rides (town);
CREATE INDEX rides_under_way ON rides (id) WHERE state = 'riding';

CREATE TABLE chunks (
	ride    INTEGER NOT NULL REFERENCES rides ON DELETE CASCADE,
	first   INTEGER NOT NULL, -- the index in the track of its first sample
	samples BLOB NOT NULL,
	PRIMARY KEY (ride, first)
) STRICT;

CREATE TABLE events (
	ride     INTEGER NOT NULL REFERENCES rides ON DELETE CASCADE,
	number   INTEGER NOT NULL,
	clock    REAL NOT NULL,
	kind     TEXT NOT NULL,
	junction INTEGER NOT NULL,
	detail   TEXT NOT NULL,
	value    REAL NOT NULL,
	PRIMARY KEY (ride, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
	id      INTEGER PRIMARY KEY,
	patient INTEGER NOT NULL REFERENCES patients ON DELETE CASCADE,
	ride    INTEGER NOT NULL, -- 0 for a note on the patient
	written TEXT NOT NULL,
	text    TEXT NOT NULL
) STRICT;
CREATE INDEX notes_by_patient ON notes (patient);

-- Holds a row from the moment a patient is deleted until the file is rewritten.
CREATE TABLE scrub_due (due INTEGER) STRICT;

-- A visit to the supermarket is a row of rides whose phase is 'shop', and one here.
CREATE TABLE visits (
	ride   INTEGER PRIMARY KEY REFERENCES rides ON DELETE CASCADE,
	setup  TEXT NOT NULL, -- JSON
	layout BLOB NOT NULL  -- a layout file
) STRICT;

-- The people who were near the patient in a visit.
CREATE TABLE crowds (
	ride      INTEGER NOT NULL REFERENCES rides ON DELETE CASCADE,
	first     INTEGER NOT NULL,
	sightings BLOB NOT NULL,
	PRIMARY KEY (ride, first)
) STRICT;

-- A ladder of visits given to a patient. The latest is the one in force.
CREATE TABLE ladders (
	id      INTEGER PRIMARY KEY AUTOINCREMENT,
	patient INTEGER NOT NULL REFERENCES patients ON DELETE CASCADE,
	given   TEXT NOT NULL,
	ladder  TEXT NOT NULL -- JSON
) STRICT;
