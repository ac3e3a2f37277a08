package scene

import (
	"pedal/internal/scene/ride"
	"pedal/internal/scene/shop"
	"pedal/internal/session"
)

// All are Pedal's scenes, in the order in which records and reports list them.
var All = session.Scenes{
	ride.Scene{},
	shop.Scene{},
}
