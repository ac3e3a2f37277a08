package exposure

import (
	"os"
	"testing"
)

func TestALadderOfVersion1Opens(t *testing.T) {
	text, err := os.ReadFile("testdata/version1-ladder.toml")
	if err != nil {
		t.Fatal(err)
	}
	ladder, err := ParseLadder(text)
	if err != nil || ladder.Advance != 25 || len(ladder.Steps) != 2 {
		t.Fatalf("%+v, %v", ladder, err)
	}
	door, busy := ladder.Steps[0], ladder.Steps[1]
	if door.Title != "At the door" || door.Start != Outside || door.Minutes != 3 || door.Counters != -1 ||
		busy.Start != Inside || busy.Items != 4 || busy.Dials != (Dials{Crowd: 40, Counters: 2, Noise: 60, Nearness: 50, Staring: 20}) ||
		len(busy.Timeline) != 2 || busy.Timeline[1].At != 90 {
		t.Errorf("%+v", ladder.Steps)
	}
}

func TestEventsAreReadAsTheConsoleShowsThem(t *testing.T) {
	for text, want := range map[string]string{
		"30 jar": "30 jar", "30:jar": "30 jar", "30s JAR": "30 jar", "1,5 jar": "1.5 jar", "90:crowd=40": "90 crowd=40", "5 counters=-1": "5 counters=-1",
		"30 Dropped jar": "30 jar", "1:30 Loudspeaker": "90 announcement", "0 Card declined": "0 declined_card", "9 Slow queue": "9 slow_queue",
		"9 One more": "9 one_more", "160 rush off": "160 rush=0", "2:05 Tills open 3": "125 counters=3", "7 tills=all": "7 counters=-1",
		"jar": "", "30": "", "30 40": "", "30 crowd": "", "-1 jar": "", "30 fire": "", "30 noise=101": "", "NaN jar": "",
	} {
		var timed Timed
		err := timed.UnmarshalText([]byte(text))
		got, _ := timed.MarshalText()
		if (err != nil) != (want == "") || err == nil && string(got) != want {
			t.Errorf("%q is read as %q: %v", text, got, err)
		}
	}
}
