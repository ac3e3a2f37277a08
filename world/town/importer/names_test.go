package importer

import (
	"bytes"
	"testing"

	"pedal/world/town"
)

func TestNamesComeInThePatientsLanguage(t *testing.T) {
	s := newSketch()
	s.way(road+" name=Puits-Put name:fr=Puits name:nl=Put;Putje name:etymology=Well", -100, 0, 100, 0)
	s.node("amenity=cafe name=喫茶 name:en=Coffee name:de=Kaffee", 0, 10)
	s.node("amenity=pub name=酒場 name:ja-Latn=Sakaba", 50, 10)
	s.node("amenity=bank name=Banca name:en=Bank", -50, 10)
	s.node("place=home name=Home addr:housenumber=3 addr:street=Put", -80, 10)
	s.node("addr:housenumber=5a addr:street=Puits-Put", 80, 10)
	imported := s.build(t)
	var file bytes.Buffer
	if err := imported.Write(&file, town.WriteOptions{}); err != nil {
		t.Fatal(err)
	}
	stored, err := town.Read(&file)
	if err != nil {
		t.Fatal(err)
	}
	cafe, renamed := imported.find("喫茶"), imported.find("喫茶")
	renamed.Name = "Sheila's"
	kept := town.Place{Name: imported.find("Puits-Put 5a").Name, Kind: "address"} // as a route remembers it
	for i, c := range [][2]string{
		{stored.StreetName("Puits-Put", "fr"), "Puits"},
		{stored.StreetName("Puits-Put", "nl-be"), "Put"},
		{stored.StreetName("Puits-Put", "de"), "Puits-Put"},
		{stored.PlaceName(cafe, "de"), "Kaffee"},
		{stored.PlaceName(cafe, "fr"), "Coffee"},
		{stored.PlaceName(cafe, "ja"), "喫茶"},
		{stored.PlaceName(renamed, "de"), "Sheila's"},
		{stored.PlaceName(imported.find("酒場"), "it"), "Sakaba"},
		{stored.PlaceName(imported.find("Banca"), "de"), "Banca"},
		{stored.PlaceName(imported.find("home"), "de"), "Put 3"},
		{stored.PlaceName(imported.find("home"), "en"), "3 Put"},
		{stored.PlaceName(kept, "it"), "Puits-Put 5a"},
		{stored.PlaceName(kept, "nl-be"), "Put 5a"},
		{stored.PlaceName(kept, "fr"), "5a Puits"},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: got %q, want %q", i, c[0], c[1])
		}
	}
	without := stored.Copy()
	without.Directory.Translations = nil
	if without.Digest() != stored.Digest() {
		t.Error("translations change a town's digest")
	}
}
