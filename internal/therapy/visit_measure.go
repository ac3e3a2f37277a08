package therapy

import (
	"math"
	"slices"

	"pedal/behaviour/anim"
	"pedal/navigation/geom"
)

// The events of a visit, beside those that it shares with a ride.
const (
	Dialled    EventKind = "dial"     // Detail is one of DialNames; each is logged at the start too
	Happened   EventKind = "event"    // Detail is one of EventNames; Value is 0 when a lasting one is called off
	Distressed EventKind = "distress" // Value is the rating, 0 to 100
	Calmed     EventKind = "calm"
	Listed     EventKind = "listed" // Detail is a product on the list, in English
	Took       EventKind = "took"
	PutBack    EventKind = "put_back"
	Queued     EventKind = "queue" // Value is 1 on joining, and 0 on leaving or being served
	Paid       EventKind = "paid"
	Said       EventKind = "said" // Detail is the line's name; Value is 1 if it was the patient's
)

const (
	// SightRate is how many times a second the people about the patient are logged.
	SightRate  = 5
	sightRange = 25 // metres

	// The limits of personal and of social distance, in metres.
	PersonalSpace, SocialSpace = 1.2, 3.6
)

// Sighting is one person near the patient at one moment.
type Sighting struct {
	Tick     int // the clock, times SightRate
	Who      int
	Seed     uint32
	Outfit   anim.Outfit
	Activity anim.Activity
	At       geom.Vec
	Heading  float64
	Hand     anim.Point3 // where the right one reaches; zero if it is at rest

	HasCart     bool
	Cart        geom.Vec
	CartHeading float64
}

// VisitLog takes the people about the patient too.
type VisitLog interface {
	Log
	Sight(Sighting)
}

// VisitScore is the measures that only a visit has.
type VisitScore struct {
	// These count what the patient had at the end, and are nil with no list.
	Right  *int  `json:"items_right"`
	Wrong  *int  `json:"items_wrong"` // not on the list, or a second one
	Missed *int  `json:"items_missed"`
	Paid   *bool `json:"checked_out"`

	Queueing float64 `json:"queueing_s"`
	Personal Company `json:"within_1_2_m"`
	Social   Company `json:"within_3_6_m"`

	DistressStart *int `json:"distress_start"`
	DistressPeak  *int `json:"distress_peak"`
	DistressEnd   *int `json:"distress_end"`
	Calms         int  `json:"calms"`

	Assists int `json:"assists"` // interventions of steering assistance
}

// Company sums up how many people were within some distance.
type Company struct {
	Mean float64 `json:"mean"`
	Peak int     `json:"peak"`
	Time float64 `json:"time_s"` // with anyone there
}

// ratingWindow is the seconds from the start, or to the end, within which a
// rating counts as being of that moment.
const ratingWindow = 60

// MeasureVisit scores a visit from its log alone.
func MeasureVisit(track *Track) Score {
	visit := &VisitScore{Personal: companyOf(track.PeopleWithin(PersonalSpace)), Social: companyOf(track.PeopleWithin(SocialSpace))}
	score := Score{Version: ScoreVersion, EndedBy: new(ByInterruption), Pauses: new(0), Visit: visit}
	duration := 0.0
	for i, sample := range track.Samples {
		duration = sample.Clock
		score.Distance += sample.At.Dist(track.Samples[max(i-1, 0)].At.Vec)
	}
	var list []string
	var ratings []Event
	goods, queuedAt, paid := map[string]int{}, math.NaN(), false
	for _, e := range track.Events {
		switch duration = max(duration, e.Clock); e.Kind {
		case Ended:
			*score.EndedBy = Ending(e.Detail)
		case Paused:
			*score.Pauses++
		case Rated:
			score.SicknessPeak = highest(score.SicknessPeak, e.Value)
		case Distressed:
			ratings, visit.DistressPeak = append(ratings, e), highest(visit.DistressPeak, e.Value)
		case Assisted:
			visit.Assists++
		case Calmed:
			visit.Calms++
		case Listed:
			list = append(list, e.Detail)
		case Took:
			goods[e.Detail]++
		case PutBack:
			goods[e.Detail]--
		case Paid:
			paid = true
		case Queued:
			if e.Value != 0 {
				queuedAt = e.Clock
			} else if !math.IsNaN(queuedAt) {
				visit.Queueing, queuedAt = visit.Queueing+e.Clock-queuedAt, math.NaN()
			}
		}
	}
	if score.Duration = &duration; !math.IsNaN(queuedAt) {
		visit.Queueing += duration - queuedAt
	}
	if len(list) > 0 {
		visit.count(list, goods)
		visit.Paid = &paid
	}
	// One rating is never both the start and the end.
	if len(ratings) > 0 && ratings[0].Clock <= min(ratingWindow, duration/2) {
		visit.DistressStart, ratings = new(int(ratings[0].Value)), ratings[1:]
	}
	if last := len(ratings) - 1; last >= 0 && ratings[last].Clock >= max(duration-ratingWindow, duration/2) {
		visit.DistressEnd = new(int(ratings[last].Value))
	}
	return score
}

func highest(so *int, value float64) *int {
	if so != nil && *so > int(value) {
		return so
	}
	return new(int(value))
}

func (s *VisitScore) count(list []string, goods map[string]int) {
	right, all := 0, 0
	for name, units := range goods {
		if all += units; units > 0 && slices.Contains(list, name) {
			right++
		}
	}
	s.Right, s.Wrong, s.Missed = &right, new(all-right), new(len(list)-right)
}

// PeopleWithin counts the people within some metres of the patient, SightRate times a second.
func (t *Track) PeopleWithin(metres float64) []int {
	const samplesApart = SampleRate / SightRate
	counts := make([]int, (len(t.Samples)+samplesApart-1)/samplesApart)
	for _, s := range t.Crowd {
		if s.Tick >= 0 && s.Tick < len(counts) && s.At.Dist(t.Samples[s.Tick*samplesApart].At.Vec) <= metres {
			counts[s.Tick]++
		}
	}
	return counts
}

func companyOf(counts []int) (c Company) {
	sum, occupied := 0, 0
	for _, count := range counts {
		sum, occupied, c.Peak = sum+count, occupied+min(count, 1), max(c.Peak, count)
	}
	c.Mean, c.Time = float64(sum)/float64(max(len(counts), 1)), float64(occupied)/SightRate
	return c
}
