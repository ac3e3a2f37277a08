package shop

import (
	"encoding/json"

	"pedal/internal/flatjson"
)

// In the first release, a visit's JSON had a ride's fields too, with nothing in
// them. Programs may read them, so they stay.
var (
	emptyRideScore = json.RawMessage(`{"arrived":null,"route_m":null,"efficiency":null,"efficiency_shortest":null,"deviation_m":null,` +
		`"wrong_turns":null,"reversals":null,"hesitations":null,"off_route_s":null,"off_route_m":null,"checkpoints":null,` +
		`"checkpoints_reached":null,"wrong_turns_at":null,"choices":null,"cued_right":null,"cued_wrong":null,"uncued_right":null,` +
		`"uncued_wrong":null,"hints":null,"assists":null,"assisted_s":null,"pedalling_s":null,"wheel_m":null,"pointing_error_deg":null,` +
		`"pointing_absolute_deg":null,"landmark_hits":null,"landmarks_seen":null,"landmark_false_alarms":null,"landmarks_unseen":null,` +
		`"landmark_order":null}`)
	emptyRideState = json.RawMessage(`{"help":false,"progress":0,"checkpoints_reached":0,"wrong_turns":0,"people":0,"cars":0}`)
)

func (v Visit) MarshalJSON() ([]byte, error) {
	if v.Score == nil {
		return v.Scored.MarshalJSON()
	}
	return flatjson.Marshal(v.Scored, emptyRideScore, map[string]*Verdict{"verdict": v.Verdict})
}

func (s State) MarshalJSON() ([]byte, error) {
	type fields State // which has no MarshalJSON
	return flatjson.Marshal(fields(s), emptyRideState)
}
