package look

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pedal/assets/mesh"
)

func TestColoursAsMappersTypeThem(t *testing.T) {
	for text, want := range map[string]uint32{
		"#A1B2C3": 0xa1b2c3, "a1b2c3": 0xa1b2c3, "#f80": 0xff8800, " Light Gray ": 0xc9c8c3, "light_grey": 0xc9c8c3,
		"MediumAquamarine": 0x66cdaa, "red;white": 0xb0483a, "yellow-brown": 0xba9962,
	} {
		if got, ok := Colour(text); !ok || got != mesh.RGB(want) {
			t.Errorf("%q is %v, %v; want %06x", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "#12", "#12345g", "sort of nice", "light nothing", "nothing red"} {
		if got, ok := Colour(text); ok {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

func TestUnreadableTagsFallBackAndAreNamed(t *testing.T) {
	l := Read(map[string]string{
		"building:colour": "nice", "colour": "#102030", "roof:colour": "?", "building:material": "Sandstone",
		"roof:shape": "half-hipped", "roof:direction": "South-West", "roof:angle": "NaN",
	})
	if l.WallColour != mesh.RGB(0x102030) || l.RoofColour.A != 0 || l.Wall != Stone || l.Roof != Hipped || l.Pitch != 0 {
		t.Errorf("read %+v", l)
	}
	if !l.Faces || math.Abs(l.Direction-1.25*math.Pi) > 1e-9 {
		t.Errorf("direction %v", l.Direction)
	}
	if want := []string{"unreadable colour", "unreadable roof"}; !slices.Equal(l.Unreadable, want) {
		t.Errorf("unreadable %q, want %q", l.Unreadable, want)
	}
}

func TestAColourHasThePlainNameThatPeopleGiveIt(t *testing.T) {
	for want, texts := range map[string]string{
		"red": "red,dark red,maroon,crimson,#f00", "orange": "orange,#ff8000", "yellow": "yellow,gold,#ff0", "green": "green,light green,dark green,olive,lime,teal",
		"blue": "blue,navy,light blue,sky blue,#00f", "purple": "purple,violet,indigo,#7733aa", "pink": "pink,hot pink", "brown": "brown,dark brown,light brown,saddle brown",
		"black": "black,#000,anthracite", "white": "white,cream,#fff", "grey": "grey,light grey,dark grey,silver",
	} {
		for text := range strings.SplitSeq(texts, ",") {
			if colour, ok := Colour(text); !ok || ColourName(colour) != want {
				t.Errorf("%s is called %s, want %s", text, ColourName(colour), want)
			}
		}
	}
}
