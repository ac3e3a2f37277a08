package record

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"

	"pedal/navigation/geom"
	"pedal/navigation/route"
)

// These are what a route's key is made of. A stored route's key must never change, since cues fade,
// and curves are drawn, over the rides of one key. So a later field is left out when it is zero.
type (
	keyedRoute struct {
		Points      []keyedPoint      `json:"points"`
		Checkpoints []keyedCheckpoint `json:"checkpoints"`
		Choices     []keyedChoice     `json:"choices"`
		Turns       int               `json:"turns"`
		Shortest    float64           `json:"shortest_m"`
		As          string            `json:"as,omitzero"`
		Crossings   []keyedStretch    `json:"crossings,omitempty"`
		Stretches   []keyedStretch    `json:"stretches,omitempty"`
	}
	keyedStretch struct {
		Kind string  `json:"kind"`
		From float64 `json:"from_m"`
	}
	keyedSpot struct {
		X, Z  float64
		Level int8
		Along float64 `json:"along_m"`
	}
	keyedPoint struct {
		keyedSpot
		Left  float64 `json:"left_m"`
		Right float64 `json:"right_m"`
	}
	keyedCheckpoint struct {
		keyedSpot
		Radius float64 `json:"radius_m"`
	}
	keyedChoice struct {
		keyedSpot
		Radius float64 `json:"radius_m"`
		Angle  float64 `json:"angle_rad"`
		Turn   string  `json:"turn"`
		Exit   int     `json:"exit,omitzero"`
	}
)

// RouteKey is the same for rides whose routes have the same junctions and crossings, in the
// same places, along the same line, for the same kind of traveller.
func RouteKey(r *route.Route) string {
	spot := func(p geom.Pos, along float64) keyedSpot { return keyedSpot{p.X, p.Z, int8(p.Level), along} }
	digest := sha256.New()
	// A route that cannot be encoded fails when it is stored.
	_ = json.NewEncoder(digest).Encode(keyedRoute{
		Points: converted(r.Points, func(p route.Point) keyedPoint { return keyedPoint{spot(p.Pos, p.Along), p.Left, p.Right} }),
		Checkpoints: converted(r.Checkpoints, func(c route.Checkpoint) keyedCheckpoint {
			return keyedCheckpoint{spot(c.Pos, c.Along), c.Radius}
		}),
		Choices: converted(r.Choices, func(c route.Choice) keyedChoice {
			return keyedChoice{spot(c.Pos, c.Along), c.Radius, c.Angle, string(c.Turn), c.Exit}
		}),
		Turns: r.Turns, Shortest: r.Shortest, As: string(r.As),
		Crossings: converted(r.Crossings, func(c route.Crossing) keyedStretch { return keyedStretch{string(c.Kind), c.Along} }),
		Stretches: converted(r.Stretches, func(s route.Stretch) keyedStretch { return keyedStretch{string(s.Kind), s.From} }),
	})
	return hex.EncodeToString(digest.Sum(nil)[:12])
}

// converted keeps a nil list nil, since JSON tells it from an empty one.
func converted[From, To any](list []From, convert func(From) To) []To {
	if list == nil {
		return nil
	}
	all := make([]To, len(list))
	for i, one := range list {
		all[i] = convert(one)
	}
	return all
}
