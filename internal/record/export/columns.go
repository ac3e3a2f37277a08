package export

import (
	"slices"
	"strconv"
	"strings"

	"pedal/internal/profile"
	"pedal/internal/record"
	"pedal/internal/therapy"
)

var patientColumns = columns[*patient]{
	{"patient", "", "The patient's code.", func(p *patient) string { return p.Code }, ""},
	{"name", "", "The patient's name.", func(p *patient) string { return text(p.Name) }, Names},
	{"group", "", "The study group.", func(p *patient) string { return text(p.Group) }, ""},
	{"language", "", "The guide's language: en, it, de, es or fr.", func(p *patient) string { return text(p.Settings.Language) }, ""},
	{"consented", "", "When consent was recorded (ISO 8601).", func(p *patient) string { return moment(p.Consented) }, Dates},
	{"rides", "", "Rides of this patient in the export.", func(p *patient) string { return strconv.Itoa(len(p.rides)) }, ""},
}

// rideKey starts every table that has rows about rides.
var rideKey = columns[*ride]{
	{"patient", "", "The patient's code.", func(r *ride) string { return r.patient.Code }, ""},
	{"ride_id", "", "The ride's number in the clinic's records.", func(r *ride) string { return strconv.FormatInt(r.ID, 10) }, ""},
	{"simulated", "", "True if a scripted rider rode it, and not a person.", func(r *ride) string { return strconv.FormatBool(r.Simulated()) }, ""},
}

var rideColumns = slices.Concat(rideKey, columns[*ride]{
	{"group", "", "The patient's study group.", func(r *ride) string { return text(r.patient.Group) }, ""},
	{"ride_number", "", "Its place among this patient's rides in the export, from 1.", func(r *ride) string { return strconv.Itoa(r.number) }, ""},
	{"day", "days", "Calendar days since the first of those rides.", func(r *ride) string { return strconv.Itoa(r.day) }, ""},
	{"started", "", "When it started (ISO 8601, with the offset).", func(r *ride) string { return moment(r.Started) }, Dates},
	{"phase", "", "practice, explore, train or evaluate.", func(r *ride) string { return string(r.Phase) }, ""},
	{"outdoors", "", "True for a real walk, scored from a GPS track.", func(r *ride) string { return strconv.FormatBool(r.Outdoors) }, ""},
	{"rider", "", "The simulated rider's kind; empty for a person.", func(r *ride) string { return r.Rider }, Simulated},
	{"voided", "", "True if the therapist voided it.", func(r *ride) string { return strconv.FormatBool(r.Void != "") }, Voided},
	{"plan", "", "The plan that it was part of.", func(r *ride) string { return text(r.plan) }, Notes},
	{"plan_step", "", "Its step in the patient's plan, from 1.", func(r *ride) string { return positive(r.Step.Number) }, ""},
	{"route", "", "Its route, numbered from 1 for each patient. Rides with the same number took the same line.", func(r *ride) string { return positive(r.route) }, ""},
	{"grade", "", "How hard the route is, from 1 to 5.", func(r *ride) string { return positive(r.Grade) }, ""},
	{"town", "", "The town's name.", func(r *ride) string { return text(r.Town.Name) }, Places},
	{"from", "", "Where the route starts.", func(r *ride) string { return r.place(r.From) }, Places},
	{"to", "", "Where the route ends.", func(r *ride) string { return r.place(r.To) }, Places},
	{"via", "", "Places on the way, parted by semicolons.", func(r *ride) string { return r.place(r.Via...) }, Places},
	{"display", "", "headset, window, offscreen or none.", func(r *ride) string { return r.indoors(r.Display) }, ""},
	{"assistance", "", "Help with steering.", func(r *ride) string { return r.indoors(r.Assistance) }, ""},
	{"people", "", "People in the streets.", func(r *ride) string { return r.indoors(strconv.Itoa(r.People)) }, ""},
	{"cars", "", "Cars in the streets.", func(r *ride) string { return r.indoors(strconv.Itoa(r.Cars)) }, ""},
	{"gain", "", "Metres travelled for each metre of the wheel.", func(r *ride) string { return r.indoors(number(r.Settings.Comfort.Gain)) }, ""},
	{"top_speed_mps", "m/s", "The fastest travel allowed.", func(r *ride) string { return r.indoors(number(r.Settings.Comfort.TopSpeed)) }, ""},
	{"turn_rate_deg_per_s", "deg/s", "The fastest turn allowed.", func(r *ride) string { return r.indoors(number(r.Settings.Comfort.TurnRate)) }, ""},
	{"recovery", "", "Where a lost rider was led: repeat (the last checkpoint) or onward (the next).", func(r *ride) string { return r.indoors(string(r.Settings.Recovery)) }, ""},
	{"fade", "", "True if cues faded as junctions were learned.", func(r *ride) string { return r.indoors(strconv.FormatBool(r.Settings.Fade)) }, ""},
	{"seed", "", "The seed of everything random in it.", func(r *ride) string { return r.indoors(strconv.FormatUint(r.Seed, 10)) }, ""},
	{"program", "", "The version of Pedal.", func(r *ride) string { return text(r.Program) }, ""},
}, borrowed(scoreColumns, func(r *ride) *score { return r.Score }), smoothnessColumns)

var smoothnessColumns = columns[*ride]{
	shown("frames", "", "Frames shown. This and the next four are missing if nobody watched.", func(s *profile.Summary) float64 { return float64(s.Frames) }),
	shown("frames_missed", "", "Refreshes of the display that had no new frame.", func(s *profile.Summary) float64 { return float64(s.Missed) }),
	shown("frame_gap_ms", "ms", "The longest time between two frames.", func(s *profile.Summary) float64 { return s.LongestGap }),
	shown("frame_cpu_p99_ms", "ms", "The processor's time for a frame, at the 99th percentile.", func(s *profile.Summary) float64 { return s.Busy.P99 }),
	shown("frame_gpu_p99_ms", "ms", "The graphics card's, likewise.", func(s *profile.Summary) float64 { return s.GPU.P99 }),
}

func shown(name, unit, about string, of func(*profile.Summary) float64) column[*ride] {
	return column[*ride]{name, unit, about, func(r *ride) string {
		return optional(r.Smoothness, func(s profile.Summary) string { return number(of(&s)) })
	}, ""}
}

// indoors is a setting, which a walk outdoors does not have.
func (r *ride) indoors(cell string) string {
	if r.Outdoors {
		return ""
	}
	return cell
}

// place writes places' names. One that was given as LAT,LON needs coordinates too.
func (r *ride) place(names ...string) string {
	names = slices.Clone(names)
	for i, name := range names {
		if isPosition(name) && !r.coordinates {
			names[i] = "a point on the map"
		}
	}
	return text(strings.Join(names, "; "))
}

type score = therapy.Score

func measure(name, unit, about string, of func(*score) *float64) column[*score] {
	return column[*score]{name, unit, about, func(s *score) string { return optional(of(s), number) }, ""}
}

func tally(name, about string, of func(*score) *int) column[*score] {
	return column[*score]{name, "", about, func(s *score) string { return optional(of(s), strconv.Itoa) }, ""}
}

var scoreColumns = columns[*score]{
	tally("score_version", "The version of the definitions behind the measures.", func(s *score) *int { return &s.Version }),
	{"arrived", "", "True if they came within 10 m of the route's end, along the street.", func(s *score) string { return optional(s.Arrived, strconv.FormatBool) }, ""},
	{"ended_by", "", "arrival, time_cap, patient, operator, sickness, fault or interruption. A time cap is not the same as being lost.",
		func(s *score) string { return optional(s.EndedBy, func(e therapy.Ending) string { return string(e) }) }, ""},
	measure("duration_s", "s", "From the start signal to arrival or the end, without pauses.", func(s *score) *float64 { return s.Duration }),
	measure("distance_m", "m", "The length of the track over that time.", func(s *score) *float64 { return &s.Distance }),
	measure("route_m", "m", "The length of the taught route.", func(s *score) *float64 { return s.RouteLength }),
	measure("efficiency", "", "route_m divided by the distance needed to ride it. Missing without arrival.", func(s *score) *float64 { return s.Efficiency }),
	measure("efficiency_shortest", "", "The same, against the shortest way between the two ends.", func(s *score) *float64 { return s.EfficiencyShortest }),
	measure("deviation_m", "m", "The discrete Frechet distance between track and route.", func(s *score) *float64 { return s.Deviation }),
	tally("wrong_turns", "Times they left the route by another way and got over 10 m from its street. One for each excursion.", func(s *score) *int { return s.WrongTurns }),
	tally("reversals", "Times they went back along the route for over 20 m.", func(s *score) *int { return s.Reversals }),
	tally("hesitations", "Times below 0.3 m/s for 2 s or more within 15 m of a junction, unless held up.", func(s *score) *int { return s.Hesitations }),
	measure("off_route_s", "s", "Time in excursions.", func(s *score) *float64 { return s.OffRouteTime }),
	measure("off_route_m", "m", "Distance in excursions.", func(s *score) *float64 { return s.OffRouteDistance }),
	tally("checkpoints", "Checkpoints on the route.", func(s *score) *int { return s.Checkpoints }),
	tally("checkpoints_reached", "Checkpoints reached.", func(s *score) *int { return s.CheckpointsReached }),
	tally("cued_right", "Junctions passed rightly after a cue.", func(s *score) *int { return s.CuedRight }),
	tally("cued_wrong", "Junctions passed wrongly after a cue.", func(s *score) *int { return s.CuedWrong }),
	tally("uncued_right", "Junctions passed rightly with no cue.", func(s *score) *int { return s.UncuedRight }),
	tally("uncued_wrong", "Junctions passed wrongly with no cue.", func(s *score) *int { return s.UncuedWrong }),
	tally("assists", "Times that steering assistance acted.", func(s *score) *int { return s.Assists }),
	tally("hints", "Cues that the rider asked for or the operator gave.", func(s *score) *int { return s.Hints }),
	tally("pauses", "Pauses, for any reason.", func(s *score) *int { return s.Pauses }),
	tally("sickness_peak", "The highest rating of sickness, from 0 to 20.", func(s *score) *int { return s.SicknessPeak }),
	measure("pedalling_s", "s", "Time with the wheel turning.", func(s *score) *float64 { return s.PedallingTime }),
	measure("wheel_m", "m", "The wheel's distance, before gain.", func(s *score) *float64 { return s.WheelDistance }),
	measure("cadence_mean_rpm", "1/min", "Mean turns of the pedals, where the bike gives them.", func(s *score) *float64 { return s.CadenceMean }),
	measure("power_mean_w", "W", "Mean power, where the bike gives it.", func(s *score) *float64 { return s.PowerMean }),
	measure("work_kj", "kJ", "Work done, where the bike gives power.", func(s *score) *float64 { return s.Work }),
	measure("heart_mean_bpm", "1/min", "Mean heart rate, where it was measured.", func(s *score) *float64 { return s.HeartMean }),
	measure("heart_peak_bpm", "1/min", "Highest heart rate while riding.", func(s *score) *float64 { return s.HeartPeak }),
	measure("pointing_error_deg", "deg", "The direction pointed less the true one; positive is to the right.", func(s *score) *float64 { return s.PointingError }),
	measure("pointing_absolute_deg", "deg", "The size of that error.", func(s *score) *float64 { return s.PointingAbsolute }),
	tally("landmark_hits", "Landmarks that were passed, and recalled.", func(s *score) *int { return s.LandmarkHits }),
	tally("landmarks_seen", "Landmarks asked about that were passed.", func(s *score) *int { return s.LandmarksSeen }),
	tally("landmark_false_alarms", "Landmarks that were not passed, yet recalled.", func(s *score) *int { return s.FalseAlarms }),
	tally("landmarks_unseen", "Landmarks asked about that were not passed.", func(s *score) *int { return s.LandmarksUnseen }),
	measure("landmark_order", "", "Spearman's rank correlation of the recalled order with the true one.", func(s *score) *float64 { return s.LandmarkOrder }),
}

// of is a row that belongs to a ride.
type of[T any] struct {
	ride *ride
	item T
}

func keyed[T any]() columns[of[T]] {
	return borrowed(rideKey, func(row of[T]) *ride { return row.ride })
}

type choice = of[therapy.Passing]

var choiceColumns = slices.Concat(keyed[therapy.Passing](), columns[choice]{
	{"junction", "", "The junction's number along the route, from 1.", func(c choice) string { return strconv.Itoa(c.item.Junction) }, ""},
	{"streets", "", "The streets that meet there.", func(c choice) string { return text(c.ride.JunctionLabel(c.item.Junction)) }, Places},
	{"correct", "", "True if they kept to the route, the first time there.", func(c choice) string { return strconv.FormatBool(c.item.Right) }, ""},
	{"cue", "", "The cue before it: lead, point, speak, wait, hint, correct or none.", func(c choice) string { return c.item.Cue }, ""},
	{"time_s", "s", "The time taken at the junction.", func(c choice) string { return optional(c.item.Time, number) }, ""},
})

type event = of[therapy.Event]

var eventFields = columns[event]{
	{"junction", "", "The junction's number along the route, if it is about one.", func(e event) string { return positive(e.item.Junction) }, ""},
	{"detail", "", "A word from a fixed list: the ending, the reason for a pause, the cue, who asked for a hint, why lost, or the answer.",
		func(e event) string { return text(e.item.Detail) }, ""},
	{"value", "", "For resume, the seconds paused; landmark, its number; sickness, the rating; pointed, the error in degrees; ordered, the true place in the order.",
		eventValue, ""},
}

const aboutEvents = "start, end, pause, fault, resume, cue, hint, praise, correct, lost, direct, found, map, landmark, sickness, assist, assist_off, rest_due, check, pointed, recalled or ordered."

var eventColumns = slices.Concat(keyed[therapy.Event](), columns[event]{
	{"t_s", "s", "Time since the start signal. It stands still in pauses.", func(e event) string { return number(e.item.Clock) }, ""},
	{"event", "", aboutEvents, func(e event) string { return string(e.item.Kind) }, ""},
}, eventFields)

// eventValue tells a value of 0 from an event that has none.
func eventValue(e event) string {
	valued := []therapy.EventKind{therapy.Resumed, therapy.Named, therapy.Rated, therapy.Pointed, therapy.Ordered}
	if e.item.Value == 0 && !slices.Contains(valued, e.item.Kind) {
		return ""
	}
	return number(e.item.Value)
}

type note struct {
	patient *patient
	record.Note
	kind string
}

var noteColumns = columns[note]{
	{"patient", "", "The patient's code.", func(n note) string { return n.patient.Code }, ""},
	{"ride_id", "", "The ride that it is about, if any.", func(n note) string { return positive(int(n.Ride)) }, ""},
	{"kind", "", "note, or void for the reason why a ride was voided.", func(n note) string { return n.kind }, ""},
	{"written", "", "When it was written (ISO 8601); for void, when the ride started.", func(n note) string { return moment(n.Written) }, Dates},
	{"text", "", "As typed, with an apostrophe before a leading =, +, - or @.", func(n note) string { return text(n.Text) }, ""},
}
