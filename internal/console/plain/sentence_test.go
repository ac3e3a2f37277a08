package plain

import "testing"

func TestErrorsReachTheTherapistInPlainWords(t *testing.T) {
	const settings = ": ask your technician to mend their file, or to delete it and calibrate the bike again."
	for _, try := range [][2]string{
		{"", ""},
		{"give a speed in m/s, and/or a date as 1/2/2026", "Give a speed in m/s, and/or a date as 1/2/2026."},
		{`there is no patient "P_01": see 'pedal patient list', or add one with 'pedal patient add'`, `There is no patient "P_01".`},
		{`there is no serial port "/dev/ttyUSB0"; plug in the bike's USB cable, or try --bike auto`, `There is no serial port "/dev/ttyUSB0"; plug in the bike's USB cable.`},
		{`wheel_mm cannot be "7"; give a number from 100 to 10000, with no unit`, `The distance round the wheel cannot be "7"; give a number from 100 to 10000, with no unit.`},
		{`/home/ann/.pedal/settings.toml, line 3: "x" is not a setting; write name = value`, "This computer's settings cannot be read, at line 3" + settings},
		{`cannot read C:\Users\Ann Lee\Pedal\settings.toml (Access is denied.); mend it`, "This computer's settings cannot be read" + settings},
		{"the records in /home/ann/my data/records.db are not as Pedal left them (SQL logic error: no such table: note (1)): bring back a backup with 'pedal restore FILE'",
			"The records are not as Pedal left them: restore a backup, under Review."},
		{`C:\Users\Ann Lee\Pedal\towns\East Dulwich.town: the .town file is damaged or cut off: import its map again`,
			"The town “East Dulwich”: the .town file is damaged or cut off: import its map again."},
		{"open /srv/pedal/layouts/Our shop.layout: permission denied", "Cannot use the layout “Our shop”: permission denied."},
		{`cannot write \\nas\clinic share\backups: disk full; check that its folder exists`, "Cannot write “backups”: disk full; check that its folder exists."},
		{"/srv/pedal is full, and so is /mnt/stick.", "“pedal” is full, and so is “stick”."},
		{"cannot reach maps.example (dial tcp: lookup maps.example: no such host): check the connection to the internet", "Cannot reach maps.example: check the connection to the internet."},
		{"the ladder cannot be read: toml: expected character =", "The ladder cannot be read: it is damaged, or not as Pedal expects."},
		{"the disk is full\nthe picture was not saved", "The disk is full; the picture was not saved."},
		{"constraint failed: UNIQUE constraint failed: patient.code (2067)", unexplained + "."},
		{"signal: killed", unexplained + "."},
		{"--close is for the shoppers alone", unexplained + "."},
	} {
		if got := Sentence(try[0]); got != try[1] {
			t.Errorf("%s\n got %s\nwant %s", try[0], got, try[1])
		}
	}
}
