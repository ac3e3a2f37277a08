package access

import (
	"slices"
	"strings"

	"pedal/navigation/route"
)

// Tags gives the value of a key, or "".
type Tags func(key string) string

func (t Tags) is(key string, values ...string) bool { return slices.Contains(values, t(key)) }

// Right is what the map says of one traveller.
type Right uint8

const (
	Unsaid Right = iota
	Allowed
	Sidepath // they must use the path alongside
	Private
	Forbidden
)

// Bars reports whether a stranger may not pass.
func (r Right) Bars() bool { return r >= Private }

var rights = map[string]Right{
	"yes": Allowed, "designated": Allowed, "official": Allowed, "permissive": Allowed, "public": Allowed, "destination": Allowed,
	"customers": Allowed, "discouraged": Allowed, "optional_sidepath": Allowed,
	"use_sidepath": Sidepath,
	"private":      Private, "permit": Private, "residents": Private,
	"no": Forbidden, "dismount": Forbidden, "military": Forbidden, "emergency": Forbidden,
}

// right reads the first of some keys that says anything. Of several values, the most generous counts.
func (t Tags) right(keys ...string) Right {
	for _, key := range keys {
		best := Unsaid
		for value := range strings.SplitSeq(t(key), ";") {
			if r := rights[strings.ToLower(strings.TrimSpace(value))]; r != Unsaid && (best == Unsaid || r < best) {
				best = r
			}
		}
		if best != Unsaid {
			return best
		}
	}
	return Unsaid
}

// Rights are those of both travellers.
type Rights struct{ Foot, Bicycle Right }

// Limits bars those who may not pass.
func (r Rights) Limits() (limits route.Limits) {
	if r.Foot.Bars() {
		limits |= route.NoWalking
	}
	if r.Bicycle.Bars() {
		limits |= route.NoCycling
	}
	return limits
}

// Closed are the Limits of what neither traveller may use.
const Closed = route.NoWalking | route.NoCycling

// Own is what tags say of each traveller by name.
func Own(t Tags) Rights { return Rights{t.right("foot"), t.right("bicycle")} }

// or fills in what r leaves unsaid.
func (r Rights) or(general Rights) Rights {
	if r.Foot == Unsaid {
		r.Foot = general.Foot
	}
	if r.Bicycle == Unsaid {
		r.Bicycle = general.Bicycle
	}
	return r
}

func general(t Tags) Rights { return Rights{t.right("access"), t.right("vehicle", "access")} }

// OfWay gives the rights on a way or a square. The more specific tag wins.
func OfWay(t Tags) Rights {
	r := Own(t)
	if t.is("motorroad", "yes") {
		return r.or(Rights{Forbidden, Forbidden})
	}
	r = r.or(general(t))
	// A footway that is closed to walkers is not thereby a cycleway.
	if t.is("highway", "footway", "pedestrian", "steps") && r.Foot.Bars() {
		r = r.or(Rights{Bicycle: r.Foot})
	}
	return r
}

var (
	walls  = strings.Fields("wall fence hedge city_wall retaining_wall guard_rail handrail railing wire_fence ditch debris barrier_board")
	stiles = strings.Fields("stile turnstile full-height_turnstile kissing_gate horse_stile squeeze")
	// gaps stop cars at most, so a general access tag on one speaks of cars.
	gaps = strings.Fields(`bollard block cycle_barrier motorcycle_barrier kerb cattle_grid bus_trap sump_buster height_restrictor
		planter log jersey_barrier spikes toll_booth no`)
	// wayside are the keys of a node whose access is its own: bicycle=no on a crossing is no rule for the road.
	wayside = strings.Fields("highway crossing railway public_transport amenity leisure shop tourism emergency man_made traffic_sign traffic_calming")
)

// OfBarrier gives the Limits of passing a node.
func OfBarrier(t Tags) route.Limits {
	kind, r, locked := t("barrier"), Own(t), t.is("locked", "yes")
	switch {
	case kind == "" && !locked && slices.ContainsFunc(wayside, func(key string) bool { return t(key) != "" }):
		return 0
	case slices.Contains(gaps, kind):
		return r.Limits()
	case slices.Contains(walls, kind):
		return r.or(general(t)).or(Rights{Forbidden, Forbidden}).Limits()
	}
	shut := locked || t.right("access").Bars() || r.Foot == Private
	if locked {
		r = r.or(Rights{Private, Private})
	}
	if slices.Contains(stiles, kind) {
		r = r.or(Rights{Bicycle: Forbidden})
	}
	limits := r.or(general(t)).Limits()
	if shut && limits != 0 {
		limits |= route.Gate
	}
	return limits
}
