package phrases

import (
	"embed"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed *.toml
var files embed.FS

// Key names a phrase. The turns have the names of route.Turn.
type Key string

const (
	Straight  Key = "straight"
	KeepLeft  Key = "keep_left"
	KeepRight Key = "keep_right"
	Left      Key = "left"
	Right     Key = "right"
	Round     Key = "round"

	Sight     Key = "sight"
	Hearing   Key = "hearing"
	Yard      Key = "yard"
	Explore   Key = "explore"
	TrainHome Key = "train_home"
	TrainTo   Key = "train_to"
	FindHome  Key = "find_home"
	FindPlace Key = "find_place"

	WellDone Key = "well_done"
	GoBack   Key = "go_back"
	FollowMe Key = "follow_me"
	TryAgain Key = "try_again"
	OnTrack  Key = "on_track"
	OnLeft   Key = "on_left"
	OnRight  Key = "on_right"

	Rest        Key = "rest"
	ArrivedHome Key = "arrived_home"
	Arrived     Key = "arrived"
	Farewell    Key = "farewell"

	PointStart Key = "point_start"
	PointHome  Key = "point_home"
	DidYouPass Key = "did_you_pass"
	WhichOrder Key = "which_order"
	Thanks     Key = "thanks"
)

// Landmark is a thing to speak of: by its kind where the language has a word
// for that ("the church"), or else by its name.
type Landmark struct {
	Kind string
	Name string
}

// Book is the phrases of one language.
type Book struct {
	Language string // its ISO 639-1 code
	file     file
}

type file struct {
	Say       map[Key]string
	SayAt     map[Key]string `toml:"say_at"`
	AtName    string         `toml:"at_name"`
	Landmarks map[string]struct{ Name, At string }
}

// Languages lists the codes that Open takes.
func Languages() []string {
	entries, _ := files.ReadDir(".")
	codes := make([]string, len(entries))
	for i, entry := range entries {
		codes[i] = strings.TrimSuffix(entry.Name(), ".toml")
	}
	return codes
}

// Open reads a language's phrases.
func Open(language string) (*Book, error) {
	text, err := files.ReadFile(language + ".toml")
	if err != nil {
		return nil, fmt.Errorf("the guide does not speak %q: choose one of %s", language, strings.Join(Languages(), ", "))
	}
	book := &Book{Language: language}
	if err := toml.Unmarshal(text, &book.file); err != nil {
		return nil, fmt.Errorf("phrases for %s: %w", language, err)
	}
	return book, nil
}

// Say words a phrase about a landmark, which may be the zero Landmark.
func (b *Book) Say(key Key, about Landmark) string {
	words, known := b.file.Landmarks[about.Kind]
	if !known {
		words.Name, words.At = about.Name, strings.Replace(b.file.AtName, "{name}", about.Name, 1)
	}
	if phrase, ok := b.file.SayAt[key]; ok && about != (Landmark{}) {
		return strings.Replace(phrase, "{at}", words.At, 1)
	}
	return strings.Replace(b.file.Say[key], "{name}", words.Name, 1)
}
