package phrases

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func open(t *testing.T, language string) *Book {
	t.Helper()
	book, err := Open(language)
	if err != nil {
		t.Fatal(err)
	}
	return book
}

func TestEveryLanguageSaysAllThatEnglishDoes(t *testing.T) {
	english := open(t, "en").file
	if got := Languages(); !slices.Equal(got, []string{"de", "en", "es", "fr", "it"}) {
		t.Fatalf("languages %v", got)
	}
	for _, language := range Languages() {
		book := open(t, language)
		for key, phrase := range english.Say {
			if other := book.file.Say[key]; other == "" || strings.Contains(phrase, "{name}") != strings.Contains(other, "{name}") {
				t.Errorf("%s: %s is %q", language, key, other)
			}
		}
		for colour := range english.Colours {
			if word := book.file.Colours[colour]; word == "" || !strings.Contains(book.Say(PaintedDoor, Landmark{Kind: colour}), word) {
				t.Errorf("%s cannot name a %s door", language, colour)
			}
		}
		for key := range english.SayAt {
			if !strings.Contains(book.file.SayAt[key], "{at}") {
				t.Errorf("%s: %s has no place for a landmark", language, key)
			}
		}
		if !slices.Equal(slices.Sorted(maps.Keys(english.Landmarks)), slices.Sorted(maps.Keys(book.file.Landmarks))) {
			t.Errorf("%s has other landmarks than English", language)
		}
	}
}

func TestTurnsAreSaidByLandmark(t *testing.T) {
	for _, c := range []struct {
		language string
		about    Landmark
		want     string
	}{
		{"en", Landmark{}, "Turn left."},
		{"en", Landmark{"church", "St Anne"}, "Turn left at the church."},
		{"en", Landmark{"", "{at} & {name}"}, "Turn left at {at} & {name}."},
		{"de", Landmark{"station", "Hbf"}, "Biegen Sie am Bahnhof links ab."},
		{"it", Landmark{"church", ""}, "Giri a sinistra alla chiesa."},
	} {
		if got := open(t, c.language).Say(Left, c.about); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestUnknownLanguageListsTheKnown(t *testing.T) {
	if _, err := Open("../xx"); err == nil || !strings.Contains(err.Error(), "de, en, es") {
		t.Fatal(err)
	}
}

func TestAWalkerIsNeverToldToRide(t *testing.T) {
	riding := regexp.MustCompile(`(?i)\b(ride|bike|fahren|fahrt|wenden|pedalata|vélo|bici)\b`)
	for _, language := range Languages() {
		book := open(t, language)
		walker := book.OnFoot()
		for key := range book.file.Say {
			for _, about := range []Landmark{{}, {Kind: "church"}} {
				if said := walker.Say(key, about); riding.MatchString(said) {
					t.Errorf("%s: %s is %q", language, key, said)
				}
			}
		}
	}
	english := open(t, "en")
	if walker, cyclist := english.OnFoot().Say(TrainHome, Landmark{}), english.Say(TrainHome, Landmark{}); !strings.Contains(walker, "walk") || !strings.Contains(cyclist, "ride") {
		t.Errorf("a walker hears %q, and a cyclist %q", walker, cyclist)
	}
}

func TestEveryExitHasWords(t *testing.T) {
	for exit, want := range map[int]string{2: "take the second exit", 6: "take the sixth exit", 0: "follow me", 7: "follow me"} {
		if got := open(t, "en").Say(Exit(exit), Landmark{Kind: "church"}); got != "At the roundabout, "+want+"." {
			t.Errorf("exit %d: %q", exit, got)
		}
	}
}

func TestADoorIsNamedByItsColour(t *testing.T) {
	for language, want := range map[string]string{"en": "This is your red door, number 12a.", "de": "Das ist Ihre rote Haustür, Nummer 12a."} {
		if got := open(t, language).Say(PaintedDoorNumber, Landmark{"red", "12a"}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
