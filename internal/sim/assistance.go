package sim

import (
	"pedal/behaviour/assist"
	"pedal/navigation/grid"
)

// Assisted is what steering assistance did in a step.
type Assisted uint8

const (
	Unassisted Assisted = iota
	Helped
	AssistFailed // its advice was not a number, so it is off
)

// InterventionGap is the steps without help that part one intervention from the next.
const InterventionGap = Rate / 2

// Assistance comes between the player's controls and their body.
type Assistance struct {
	*assist.Assistant
	Ground assist.Ground
}

const (
	mostDiscs = 32
	DiscSight = 7 // metres
	// FirmSteering is where the player overrules any help with steering.
	FirmSteering = 0.5
	Creeping     = 0.8 // m/s: assistance slows a rider, and never holds them
)

// NewAssistance takes the walls to keep clear of. The assistant is nil for no help.
func NewAssistance(assistant *assist.Assistant, g *grid.Grid) Assistance {
	return Assistance{assistant, assist.Ground{Grid: g, Discs: make([]assist.Disc, 0, mostDiscs)}}
}
