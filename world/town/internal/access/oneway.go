package access

import "strings"

// Direction is the way that traffic may go, by the order of a way's nodes on the map.
type Direction int8

const (
	Backward Direction = iota - 1
	Both
	Forward
)

// direction reads a key such as oneway, and reports whether it says anything.
func (t Tags) direction(key string) (Direction, bool) {
	switch t(key) {
	case "yes", "true", "1":
		return Forward, true
	case "-1", "reverse":
		return Backward, true
	}
	return Both, t.is(key, "no", "false", "0")
}

// Traffic is the direction of vehicles in general.
func Traffic(t Tags) Direction {
	if d, said := t.direction("oneway"); said || !t.is("junction", "roundabout", "circular") {
		return d
	}
	return Forward
}

// Cycling is the direction of cyclists.
func Cycling(t Tags) Direction {
	traffic := Traffic(t)
	if d, said := t.direction("oneway:bicycle"); said {
		if d == -traffic {
			return Both // a street has one order of nodes, and the cars decide it
		}
		return d
	}
	forward, backward := t.right("bicycle:forward", "vehicle:forward"), t.right("bicycle:backward", "vehicle:backward")
	switch {
	case traffic == Forward && backward == Allowed, traffic == Backward && forward == Allowed, hasContraflow(t, traffic):
		return Both
	case traffic == Both && backward.Bars() && !forward.Bars():
		return Forward
	case traffic == Both && forward.Bars() && !backward.Bars():
		return Backward
	}
	return traffic
}

// hasContraflow reports whether a cycle lane or track runs against one-way traffic.
func hasContraflow(t Tags, traffic Direction) bool {
	for _, key := range [...]string{"cycleway", "cycleway:left", "cycleway:right", "cycleway:both"} {
		d, said := t.direction(key + ":oneway")
		if traffic != Both && (strings.HasPrefix(t(key), "opposite") || said && d != traffic && !t.is(key, "no", "none", "separate")) {
			return true
		}
	}
	return false
}
