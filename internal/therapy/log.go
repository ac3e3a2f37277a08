package therapy

import (
	"pedal/device/action"
	"pedal/navigation/geom"
)

// SampleRate is how many samples a second of riding leaves.
const SampleRate = 30

// Sample is the rider at one moment.
type Sample struct {
	// Clock is the seconds since the start signal. It stands still in pauses
	// and faults, so they count towards nothing.
	Clock   float64
	At      geom.Pos
	Heading float64
	Speed   float64     // m/s over the ground
	Head    action.Pose // seat space

	Wheel, Steer, Brake float64 // the inputs, as in action.State
	HeldUp              bool    // by people or cars
	Exercise            action.Exercise
	AfterGap            bool // before this the rider was put back, or outdoors the receiver was off or lost
}

// Event is one thing that happened in a ride.
type Event struct {
	Clock    float64   `json:"t_s"`
	Kind     EventKind `json:"event"`
	Junction int       `json:"junction"` // its number along the route, from 1; 0 for none
	Detail   string    `json:"detail"`   // a word from a fixed list: never a name or a place
	Value    float64   `json:"value"`
}

// EventKind says how to read an Event's other fields.
type EventKind string

const (
	Started   EventKind = "start"
	Ended     EventKind = "end"    // Detail is the Ending
	Paused    EventKind = "pause"  // Detail is the reason; for heart_rate, Value is the rate
	Faulted   EventKind = "fault"  // as Paused, but during a pause
	Resumed   EventKind = "resume" // Value is the seconds that the pause lasted
	Cued      EventKind = "cue"    // before Junction; Detail is lead, point, speak or wait
	Hinted    EventKind = "hint"   // Detail is rider, operator or put_back
	Praised   EventKind = "praise"
	Corrected EventKind = "correct" // the guide met a wrong choice at Junction
	Lost      EventKind = "lost"    // Detail is off_route, wrong_way or no_progress
	Directed  EventKind = "direct"  // a turn said on the way back; Detail is the turn
	Found     EventKind = "found"
	MapShown  EventKind = "map"
	Named     EventKind = "landmark" // Value is its index among the ride's landmarks
	Rated     EventKind = "sickness" // Value is the rating, 0 to 20
	// Assisted ends an intervention of steering assistance. Value is the seconds in which it acted.
	Assisted  EventKind = "assist"
	AssistOff EventKind = "assist_off" // it failed, and switched itself off
	RestDue   EventKind = "rest_due"
	Checked   EventKind = "check"   // Detail is sight or hearing; the operator passed it
	Pointed   EventKind = "pointed" // Detail is start or home; Value is the error in degrees, positive to the right
	// Recalled answers "did you pass this landmark?". Detail is hit, miss,
	// false_alarm or correct_rejection.
	Recalled EventKind = "recalled"
	// Ordered gives the landmarks in the order that the rider recalls them.
	// Value is each one's true place in the order.
	Ordered EventKind = "ordered"
)

// Ending is why a ride ended.
type Ending string

const (
	ByArrival      Ending = "arrival"
	ByTimeCap      Ending = "time_cap"
	ByPatient      Ending = "patient"
	ByOperator     Ending = "operator"
	BySickness     Ending = "sickness"
	ByFault        Ending = "fault"
	ByInterruption Ending = "interruption" // the log has no end
)

// Log takes a ride's samples and events on the frame thread. Its methods must
// neither allocate nor wait.
type Log interface {
	Sample(Sample)
	Event(Event)
}

// Track is all that a ride, or a walk outdoors, left behind.
type Track struct {
	Samples []Sample
	Events  []Event
	Crowd   []Sighting // in a visit to the supermarket
	// Outdoors marks a GPS track: it has no levels, inputs or events.
	Outdoors bool
	Untimed  bool // its Clock means nothing
}
