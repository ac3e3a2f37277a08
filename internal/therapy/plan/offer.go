package plan

import (
	"fmt"
	"slices"

	"pedal/internal/therapy"
	"pedal/navigation/route"
)

const (
	// evidence is how many rides in a row must agree: one good or bad day is no trend.
	evidence = 2
	// A ride is a struggle with this many wrong turns and hints for each junction passed.
	strugglePerJunction = 0.5
)

// Offer is advice to try a route of another grade. The therapist decides.
type Offer struct {
	Route  int    `json:"route"` // the route whose rides suggest it, from 1
	Harder bool   `json:"harder"`
	Grade  int    `json:"grade"`
	Reason string `json:"reason"`
}

func (o Offer) String() string {
	if o.Harder {
		return fmt.Sprintf("a harder route (grade %d)", o.Grade)
	}
	return fmt.Sprintf("an easier route (grade %d)", o.Grade)
}

// Offer judges the route that is being learned by its latest rides. Grades has
// the grade of each route.
func (p Progress) Offer(grades []int) (Offer, bool) {
	latest, ok := p.Latest()
	if !ok || latest.Route == 0 {
		return Offer{}, false
	}
	var scores []*therapy.Score
	trained := false
	for _, standing := range p {
		trained = trained || standing.Route == latest.Route && standing.Phase == therapy.Train
		// Failing a baseline is expected, and says nothing of learning.
		if standing.Route == latest.Route && standing.Status == Done && (trained || mastered(standing.ride.Score)) {
			scores = append(scores, standing.ride.Score)
		}
	}
	if len(scores) < evidence {
		return Offer{}, false
	}
	easy, hard := true, true
	for _, score := range scores[len(scores)-evidence:] {
		easy, hard = easy && mastered(score), hard && struggled(score)
	}
	// An offer that was taken up is not made again.
	switch grade, later := grades[latest.Route-1], grades[latest.Route:]; {
	case easy && grade < route.HardestGrade && !slices.Contains(later, grade+1):
		return Offer{latest.Route, true, grade + 1, fmt.Sprintf("the last %d rides arrived with no cue, hint or wrong turn", evidence)}, true
	case hard && grade > 1 && !slices.Contains(later, grade-1):
		return Offer{latest.Route, false, grade - 1, fmt.Sprintf("the last %d rides ran out of time, or went wrong or needed a hint at half the junctions", evidence)}, true
	}
	return Offer{}, false
}

// Spared are the open steps that taking an offer up makes needless. A route that
// is mastered keeps its evaluations, which show what stays.
func (p Progress) Spared(offer Offer) (steps []int) {
	for _, standing := range p {
		if standing.Route == offer.Route && standing.Status == Open && (!offer.Harder || standing.Phase == therapy.Train) {
			steps = append(steps, standing.Number)
		}
	}
	return steps
}

func mastered(s *therapy.Score) bool {
	return s.Arrived != nil && *s.Arrived && count(s.WrongTurns)+count(s.Hints)+count(s.CuedRight)+count(s.CuedWrong) == 0
}

func struggled(s *therapy.Score) bool {
	slips := count(s.WrongTurns) + count(s.Hints)
	return *s.EndedBy == therapy.ByTimeCap || slips > 0 && float64(slips) >= strugglePerJunction*float64(len(s.Choices))
}

func count(measure *int) int {
	if measure == nil {
		return 0
	}
	return *measure
}
