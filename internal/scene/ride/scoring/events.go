package scoring

import "pedal/internal/therapy"

// The events of a ride, beside those that all scenes share.
const (
	Cued      therapy.EventKind = "cue"  // before Junction; Detail is lead, point, speak or wait
	Hinted    therapy.EventKind = "hint" // Detail is rider, operator or put_back
	Praised   therapy.EventKind = "praise"
	Corrected therapy.EventKind = "correct" // the guide met a wrong choice at Junction
	Lost      therapy.EventKind = "lost"    // Detail is off_route, wrong_way or no_progress
	Directed  therapy.EventKind = "direct"  // a turn said on the way back; Detail is the turn
	Found     therapy.EventKind = "found"
	MapShown  therapy.EventKind = "map"
	Named     therapy.EventKind = "landmark" // Value is its index among the ride's landmarks
	Checked   therapy.EventKind = "check"    // Detail is sight or hearing; the operator passed it
	Pointed   therapy.EventKind = "pointed"  // Detail is start or home; Value is the error in degrees, positive to the right
	// Recalled answers "did you pass this landmark?". Detail is hit, miss,
	// false_alarm or correct_rejection.
	Recalled therapy.EventKind = "recalled"
	// Ordered gives the landmarks in the order that the rider recalls them.
	// Value is each one's true place in the order.
	Ordered therapy.EventKind = "ordered"

	// Sent is an order to the companions. Detail is its name, and Value is whom it was for: 0 for all.
	Sent therapy.EventKind = "companions"
)
