package action

// Exercise is how hard the rider is working, as far as the equipment says.
type Exercise struct {
	Cadence Reading // turns of the pedals in a minute
	Power   Reading // watts
	Heart   Reading // beats in a minute
}

// Reading is a sensor's value. The zero Reading is missing, which is not the same as 0.
type Reading struct {
	Value float64
	Known bool
}

// Read makes a Reading that is known.
func Read(value float64) Reading { return Reading{value, true} }

// Or is r if it is known, and otherwise other.
func (r Reading) Or(other Reading) Reading {
	if r.Known {
		return r
	}
	return other
}

// OrNil is the value as JSON should give it.
func (r Reading) OrNil() *float64 {
	if r.Known {
		return &r.Value
	}
	return nil
}
