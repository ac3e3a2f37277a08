package patientpages

import (
	"cmp"
	"fmt"
	"slices"

	"pedal/internal/therapy"
	"pedal/internal/words"
	"pedal/navigation/route"
)

// trafficLevel is a number of cars near the patient, by a plain name.
type trafficLevel struct {
	Cars int
	Name string
}

// lightTraffic is a new walker's, since the kerb is taught with cars.
const lightTraffic = 5

var trafficLevels = []trafficLevel{{0, "no traffic"}, {lightTraffic, "light traffic"}, {15, "moderate traffic"}, {30, "busy traffic"}}

// trafficOf names any number, since the command line can set one between the levels.
func trafficOf(cars int) trafficLevel {
	for _, level := range trafficLevels {
		if level.Cars == cars {
			return level
		}
	}
	return trafficLevel{cars, words.Counted(cars, "car")}
}

// trafficChoices are the levels, and a patient's own number among them.
func trafficChoices(cars int) []trafficLevel {
	all := append(slices.Clone(trafficLevels), trafficOf(cars))
	slices.SortFunc(all, func(a, b trafficLevel) int { return cmp.Compare(a.Cars, b.Cars) })
	return slices.Compact(all)
}

// DescribeTravel says how a patient travels: "On foot, no steps, guided steering, light traffic".
func DescribeTravel(s therapy.Settings) string {
	way := "By bicycle"
	if s.Traveller() == route.Walker {
		way = "On foot"
		if s.NoSteps {
			way += ", no steps"
		}
	}
	return fmt.Sprintf("%s, %s steering, %s", way, s.SteeringAs(s.Traveller()), trafficOf(s.Cars).Name)
}
