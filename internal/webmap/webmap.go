package webmap

import (
	"math"

	"pedal/navigation/geom"
	"pedal/world/town"
)

// Map is what a page needs to draw a town or a shop from above. Lines are x, z, x, z...
// in its own metres.
type Map struct {
	Name      string     `json:"name"`
	Credit    string     `json:"credit"`
	Centre    [2]float64 `json:"centre"` // [lon, lat] of 0, 0
	Box       Line       `json:"box"`
	Areas     []Shape    `json:"areas"`
	Lines     []Shape    `json:"lines"`
	Buildings []Shape    `json:"buildings"`
	Streets   []Street   `json:"streets"`
	Places    []Place    `json:"places"`
}

type Line []float32

type Shape struct {
	ID    town.ID `json:"id,omitempty"`
	Kind  string  `json:"kind,omitempty"`
	Name  string  `json:"name,omitempty"`
	Lines []Line  `json:"lines"` // the rings of an outline, the outer first
}

type Street struct {
	Name  string     `json:"name,omitempty"`
	Kind  string     `json:"kind"` // street, path, pavement or drive
	Level geom.Level `json:"level,omitempty"`
	Width float32    `json:"width_m"` // with its pavements
	// Pavements are the metres beyond the left and right kerb.
	Pavements [2]float32 `json:"pavements_m,omitzero"`
	Cars      bool       `json:"cars,omitzero"`
	Steps     bool       `json:"steps,omitzero"`
	Line      Line       `json:"line"`
}

type Place struct {
	ID       town.ID  `json:"id"`
	Name     string   `json:"name"`
	Kind     string   `json:"kind"`
	Address  string   `json:"address,omitempty"`
	At       Line     `json:"at"`
	Building town.ID  `json:"building,omitempty"`
	Tied     bool     `json:"reachable"`
	Aliases  []string `json:"aliases,omitempty"`
}

// Decimetres rounds a length, to keep its JSON short.
func Decimetres(metres float64) float32 { return float32(math.Round(metres*10) / 10) }

// LineOf flattens points.
func LineOf(points ...geom.Vec) Line {
	line := make(Line, 0, 2*len(points))
	for _, p := range points {
		line = append(line, Decimetres(p.X), Decimetres(p.Z))
	}
	return line
}

// Spot is a place on the ground: x and z, in a town's metres.
type Spot [2]float64

// SpotOf rounds a place to the centimetre.
func SpotOf(v geom.Vec) Spot { return Spot{math.Round(v.X*100) / 100, math.Round(v.Z*100) / 100} }
