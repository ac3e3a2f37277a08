package planning

import (
	"cmp"
	"slices"

	"pedal/internal/record"
	"pedal/internal/therapy/plan"
	"pedal/navigation/route"
)

// Travel is whom a route is to be laid for.
type Travel struct {
	As      route.Traveller // empty if nobody has said
	NoSteps bool
}

// or completes t from another. Steps stay ruled out if either rules them out.
func (t Travel) or(other Travel) Travel {
	return Travel{cmp.Or(t.As, other.As), t.NoSteps || other.NoSteps}
}

// TravelOf completes what was asked from a patient's settings, and else is a cyclist's.
// With no code there is no patient, and the store may be nil.
func TravelOf(store *record.Store, code string, asked Travel) (Travel, error) {
	own, err := patientsTravel(store, code)
	return asked.or(own).or(Travel{As: route.Cyclist}), err
}

// TravelOutdoors is TravelOf for a track made outdoors, which is else a walker's.
func TravelOutdoors(store *record.Store, code string, asked Travel) (Travel, error) {
	own, err := patientsTravel(store, code)
	return asked.or(own).or(Travel{As: route.Walker}), err
}

func patientsTravel(store *record.Store, code string) (Travel, error) {
	if code == "" {
		return Travel{}, nil
	}
	patient, err := store.Patient(code)
	return Travel{patient.Settings.As, patient.Settings.NoSteps}, err
}

func plansTravel(p plan.Protocol) Travel { return Travel{p.As, p.NoSteps} }

// differs reports whether a route was laid for another kind of traveller.
func (t Travel) differs(way record.Journey) bool { return t.As != "" && t.As != way.Traveller() }

// barsSteps reports whether a route takes steps that are ruled out.
func (t Travel) barsSteps(way record.Journey) bool {
	if !t.NoSteps || way.NoSteps {
		return false
	}
	line, err := way.Route()
	return err == nil && slices.ContainsFunc(line.Stretches, func(s route.Stretch) bool { return s.Kind == route.OnSteps })
}

// Fits reports whether a route can be travelled in this way as it is.
func (t Travel) Fits(way record.Journey) bool { return !t.differs(way) && !t.barsSteps(way) }

// askedOf is a route's request, changed so that planning it again gives a line that fits.
func (t Travel) askedOf(way record.Journey) record.Journey {
	t = t.or(Travel{way.Traveller(), way.NoSteps})
	way.As, way.NoSteps = t.As, t.NoSteps
	return way
}

// Manner says how a route is travelled, such as "on foot, no steps".
func Manner(way record.Journey) string {
	text := MannerOf(way.Traveller())
	if way.As == "" {
		text += ", down the middle of the street"
	}
	if way.As == route.Walker && way.NoSteps {
		text += ", no steps"
	}
	if way.Quietest {
		text += ", quietest"
	}
	return text
}

// MannerOf is "on foot" or "by bicycle".
func MannerOf(as route.Traveller) string {
	if as == route.Walker {
		return "on foot"
	}
	return "by bicycle"
}
