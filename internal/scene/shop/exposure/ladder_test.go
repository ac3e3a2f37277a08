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
