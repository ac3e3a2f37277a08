package sim

import (
	"pedal/assets/phrases"
	"pedal/behaviour/anim"
	"pedal/behaviour/guide"
	"pedal/behaviour/shopper"
	"pedal/device/action"
	"pedal/navigation/geom"
)

// Rate is the steps in a second, whatever the display's own rate.
const (
	Rate = 90
	Step = 1.0 / Rate // seconds
)

// Input is all that affects a step.
type Input struct {
	action.State
	Hold   bool // travel stops
	Carry  Carry
	Guide  guide.Orders
	Street StreetOrders
	Shop   shopper.Orders
	Say    phrases.Key // in the supermarket, by whoever would say it
}

// Body is the player's place and motion on the ground. The head is free of it.
type Body struct {
	At        geom.Pos
	Height    float64 // of the ground
	Heading   float64
	Speed     float64 // m/s
	TurnRate  float64 // radians a second; positive is left
	Handlebar float64 // -1 full left, 1 full right
	HeldUp    bool    // by people or cars
	Assisted  Assisted
	Signal    Side // the way that a rider who steers by buttons will turn next; else 0
}

// Snapshot is a scene after a step. Its slices are the scene's own, and last
// until the next step.
type Snapshot struct {
	Time    float64 // seconds since the scene began, pauses included
	Player  Body
	Guide   guide.Figure
	Acts    []guide.Act
	People  []anim.Actor  // a person keeps one slot while present
	Street  *Street       // nil where there are no people or cars
	Shop    *shopper.Show // nil outside the supermarket
	Still   bool          // the shop did not move in this step, so its news is stale
	Visitor *Visitor      // nil with no patient in the supermarket
	Buzz    [2]float32    // how hard each controller should shake now, 0 to 1
}

// Scene is a place that the player can be in.
type Scene interface {
	Step(*Input)
	Snapshot() *Snapshot
	// Draw shows how the scene is finding its way inside a box, for debugging.
	Draw(pen geom.Pen, near geom.Box)
}
