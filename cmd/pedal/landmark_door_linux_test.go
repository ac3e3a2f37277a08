package main

import (
	"path/filepath"
	"testing"

	"pedal/internal/testenv"
	"pedal/internal/towns"
)

func TestTheDoorInTheConsole(t *testing.T) {
	d := openDesk(t)
	pedal := village{t, d.console.data}
	pedal.do("patient add P01")
	pedal.do("landmark home --patient P01", "15 Orchard Lane")
	other := &desk{Tab: d.Another(), TB: t, console: d.console}
	for _, tab := range []*desk{other, d} {
		tab.Front()
		tab.visit("/towns/town?town=&patient=P01")
		tab.See("Undo")
		tab.search("Click a building", "15 Orchard Lane")
		tab.See("the guide names no colour")
	}
	d.Choose("$#door-paint select", "Another colour")
	d.Click("Paint the door")
	d.See("The guide calls it green", "Door: painted #2a8c8c")
	d.doubleClick("1 m right") // each press is a metre, however quickly it follows
	d.Until(`document.querySelectorAll("#landmarks li").length === 4`)
	d.Judge("town-door")

	other.Front()
	other.Click("1 m left")
	other.See("changed in another tab")

	d.Front()
	x, y := d.middleOf(".map-marker.door")
	homeX, homeY := d.middleOf(".map-marker.home")
	d.Drag(x, y, 2*homeX-x, 2*homeY-y) // to the back wall
	d.See("faces away")
	d.Until(`document.querySelectorAll("#landmarks li").length === 5`)
	d.Click("Undo: Door: painted")
	d.Click("Undo")
	d.See("the guide names no colour")
	kept := decoded[towns.Landmarks](t, pedal.do("landmark list --json --patient P01")).Landmarks
	if len(kept) != 4 || kept[3].Building != kept[0].Building || metresApart(kept[2].At, kept[3].At) < 3 {
		t.Errorf("the record holds %+v", kept)
	}

	pedal.do("town keep Old", filepath.Join(testenv.Root(), "world", "town", "testdata", "version1-steps.town"))
	d.visit("/towns/town?town=Old")
	d.See("A new import would add steps")
}
