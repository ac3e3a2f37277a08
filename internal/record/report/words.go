package report

import (
	"cmp"
	"fmt"
	"math"

	"pedal/internal/record"
	"pedal/internal/therapy"
	"pedal/world/town"
)

// missing stands for a measure that a ride does not have.
const missing = "–"

// Kind is a ride's purpose in a word.
func Kind(ride record.Ride) string {
	switch {
	case ride.Outdoors:
		return "outdoors"
	case ride.Phase == therapy.Train:
		return "training"
	case ride.Phase == therapy.Evaluate:
		return "evaluation"
	case ride.Phase == therapy.Explore:
		return "exploring"
	}
	return string(ride.Phase)
}

var endings = map[therapy.Ending]string{
	therapy.ByArrival:      "arrived",
	therapy.ByTimeCap:      "time ran out",
	therapy.ByPatient:      "patient stopped",
	therapy.ByOperator:     "operator stopped",
	therapy.BySickness:     "felt sick",
	therapy.ByFault:        "equipment fault",
	therapy.ByInterruption: "interrupted",
}

// Outcome is how a ride ended, in a few words.
func Outcome(ride record.Ride) string {
	switch score := ride.Score; {
	case ride.State == record.Riding:
		return "under way"
	case ride.State == record.Interrupted || score == nil:
		return endings[therapy.ByInterruption]
	case score.Arrived != nil && *score.Arrived:
		return endings[therapy.ByArrival]
	case score.Arrived == nil && score.EndedBy != nil && *score.EndedBy == therapy.ByTimeCap:
		return "finished" // with no route, the time is simply up
	case score.EndedBy != nil:
		return cmp.Or(endings[*score.EndedBy], string(*score.EndedBy))
	}
	return "did not arrive"
}

// Journey names a route by its places.
func Journey(from, to string, via []string) string {
	if to == "" {
		return cmp.Or(town.Plain(from), missing)
	}
	name, joint := town.Plain(from)+" to "+town.Plain(to), " via "
	for _, place := range via {
		name, joint = name+joint+town.Plain(place), ", "
	}
	return name
}

// Minutes writes seconds as 4:05.
func Minutes(seconds *float64) string {
	if seconds == nil {
		return missing
	}
	whole := int(math.Round(*seconds))
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}

// Percent writes a ratio as 87%.
func Percent(ratio *float64) string {
	if ratio == nil {
		return missing
	}
	return fmt.Sprintf("%.0f%%", *ratio*100)
}

// Count writes a count that may be missing.
func Count(n *int) string {
	if n == nil {
		return missing
	}
	return fmt.Sprint(*n)
}

// YesNo writes a truth for people.
func YesNo(truth bool) string {
	if truth {
		return "yes"
	}
	return "no"
}

// Counted is "1 ride" or "2 rides".
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
