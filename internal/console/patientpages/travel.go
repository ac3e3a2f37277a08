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

// lightTraffic is suggested for a new patient, since the kerb is taught with cars.
const lightTraffic = 3

var trafficLevels = []trafficLevel{{0, "none"}, {lightTraffic, "light"}, {8, "moderate"}, {20, "busy"}}

// trafficOf names any number, since the command line can set one between the levels.
func trafficOf(cars int) trafficLevel {
	for _, level := range trafficLevels {
		if level.Cars == cars {
			return level
		}
	}
	return trafficLevel{cars, words.Counted(cars, "car")}
}

// trafficChoice is the levels, with a patient's own number among them.
type trafficChoice struct {
	Levels []trafficLevel
	Chosen int
}

func chooseTraffic(cars int) trafficChoice {
	all := append(slices.Clone(trafficLevels), trafficOf(cars))
	slices.SortFunc(all, func(a, b trafficLevel) int { return cmp.Compare(a.Cars, b.Cars) })
	return trafficChoice{slices.Compact(all), cars}
}

// DescribeTravel says how a patient travels: "On foot, no steps, guided steering. Traffic: light".
func DescribeTravel(s therapy.Settings) string {
	way := "By bicycle"
	if s.Traveller() == route.Walker {
		way = "On foot"
		if s.NoSteps {
			way += ", no steps"
		}
	}
	return fmt.Sprintf("%s, %s steering. Traffic: %s", way, s.SteeringAs(s.Traveller()), trafficOf(s.Cars).Name)
}
