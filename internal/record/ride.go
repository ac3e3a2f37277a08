package record

import (
	"cmp"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"

	"pedal/internal/profile"
	"pedal/internal/therapy"
	"pedal/navigation/route"
)

// Ride is everything about a ride but its track.
type Ride struct {
	ID      int64         `json:"id"`               // set by the store, and never used again
	Patient string        `json:"patient,omitzero"` // a code; empty for nobody's ride
	Started time.Time     `json:"started"`          // left zero, it is when the ride is stored
	Phase   therapy.Phase `json:"phase"`
	Rider   string        `json:"rider,omitzero"` // a simulated rider's name; empty for a person
	Seed    uint64        `json:"seed"`
	Step    Step          `json:"plan,omitzero"`
	Program string        `json:"program"` // Pedal's version

	Settings   therapy.Settings `json:"settings"`
	Display    string           `json:"display"`
	Assistance string           `json:"assistance"`
	People     int              `json:"people"`
	Cars       int              `json:"cars"`

	Town Town     `json:"town,omitzero"`
	From string   `json:"from"`
	To   string   `json:"to"`
	Via  []string `json:"via,omitempty"`
	// Route is nil for practice and exploring, and in lists of rides.
	Route     *route.Route `json:"-"`
	Landmarks []string     `json:"-"` // the names that events of the kind Named index
	Junctions []string     `json:"-"` // a label for each of Route.Choices

	Visit *Visit `json:"setup,omitzero"` // nil but in the supermarket

	// The store sets the rest.
	RouteKey string         `json:"route_key,omitzero"`
	Grade    int            `json:"grade,omitzero"`
	Outdoors bool           `json:"outdoors"`
	Untimed  bool           `json:"-"`
	State    State          `json:"state"`
	Saved    time.Time      `json:"-"`             // when its track last grew
	Void     string         `json:"void,omitzero"` // the reason why it counts for nothing
	Score    *therapy.Score `json:"-"`             // nil until it is scored
	// Smoothness is nil if nobody watched it, or it was interrupted.
	Smoothness *profile.Summary `json:"smoothness,omitzero"`
}

// Step is a ride's place in a plan; zero outside one.
type Step struct {
	Assignment int64 `json:"assignment"`
	Number     int   `json:"step"` // from 1
}

// State is how far a ride has got.
type State string

const (
	Riding      State = "riding"
	Finished    State = "finished"
	Interrupted State = "interrupted" // its process ended before it did
)

// Simulated reports whether a scripted rider rode it.
func (r Ride) Simulated() bool { return r.Rider != "" }

// JunctionLabel names a junction by its number along the route, from 1.
func (r Ride) JunctionLabel(number int) string {
	if number < 1 || number > len(r.Junctions) {
		return ""
	}
	return r.Junctions[number-1]
}

// DaysBetween counts calendar days, each time being read in its own zone.
func DaysBetween(from, to time.Time) int {
	day := func(t time.Time) int64 {
		_, offset := t.Zone()
		return (t.Unix() + int64(offset)) / (24 * 60 * 60)
	}
	return int(day(to) - day(from))
}

const rideColumns = `state, started, saved, phase, rider, seed, settings, display, assistance, people, cars,
	assignment, step, origin, goal, via, landmarks, junctions, program, outdoors, untimed`

func (r *Ride) columns() []any {
	return []any{&r.State, asTime(&r.Started), asTime(&r.Saved), &r.Phase, &r.Rider, seedColumn{&r.Seed},
		asJSON(&r.Settings), &r.Display, &r.Assistance, &r.People, &r.Cars, &r.Step.Assignment, &r.Step.Number,
		&r.From, &r.To, asJSON(&r.Via), asJSON(&r.Landmarks), asJSON(&r.Junctions), &r.Program, &r.Outdoors, &r.Untimed}
}

func insertRide(tx *sql.Tx, ride Ride) (id int64, err error) {
	var patient sql.Null[int64]
	var routeKey, townDigest sql.Null[string]
	if patient.Valid = ride.Patient != ""; patient.Valid {
		if patient.V, err = patientID(tx, ride.Patient); err != nil {
			return 0, err
		}
	}
	if routeKey.Valid = ride.Route != nil; routeKey.Valid {
		if routeKey.V, err = keepRoute(tx, ride.Route); err != nil {
			return 0, err
		}
	}
	if townDigest.Valid = ride.Town.Digest != ""; townDigest.Valid {
		if townDigest.V, err = ride.Town.Digest, keepTown(tx, ride.Town); err != nil {
			return 0, err
		}
	}
	if ride.Started.IsZero() {
		ride.Started = time.Now()
	}
	ride.Saved = ride.Started
	values := append(ride.columns(), patient, routeKey, townDigest)
	err = tx.QueryRow(`INSERT INTO rides (`+rideColumns+`, patient, route, town)
		VALUES (?`+strings.Repeat(", ?", len(values)-1)+`) RETURNING id`, values...).Scan(&id)
	if err == nil && ride.Visit != nil {
		err = insertVisit(tx, id, ride.Visit)
	}
	return id, err
}

// Add stores a ride that is already over, such as a walk outdoors. For it to
// score the same again, score the track after Round.
func (s *Store) Add(ride Ride, track *therapy.Track, score therapy.Score) (id int64, err error) {
	ride.State, ride.Outdoors, ride.Untimed = Finished, track.Outdoors, track.Untimed
	err = s.write(func(tx *sql.Tx) error {
		if id, err = insertRide(tx, ride); err != nil {
			return err
		}
		if err := appendTrack(tx, id, track, extent{}); err != nil {
			return err
		}
		_, err := tx.Exec(`UPDATE rides SET score = ? WHERE id = ?`, asJSON(&score), id)
		return err
	})
	return id, err
}

func (s *Store) readRides(where string, args ...any) ([]Ride, error) {
	// The lock is tried on both sides of the query, since a ride may start or end during it.
	wasClaimed := s.claimed()
	rides, err := collect(s.db, func(r *Ride) []any {
		return append(r.columns(), &r.ID, &r.Patient, &r.Void, asJSON(&r.Score), asJSON(&r.Smoothness), &r.RouteKey, &r.Grade,
			&r.Town.Digest, &r.Town.Name, &r.Town.Credit, &r.Town.Centre.Lat, &r.Town.Centre.Lon, asJSON(&r.Visit))
	}, `SELECT `+rideColumns+`, id, ifnull((SELECT code FROM patients WHERE id = patient), ''), void, score, smoothness,
			ifnull(route, ''), ifnull(grade, 0), ifnull(town, ''), ifnull(name, ''), ifnull(credit, ''), ifnull(lat, 0), ifnull(lon, 0),
			(SELECT setup FROM visits WHERE ride = id)
		FROM rides LEFT JOIN routes ON key = route LEFT JOIN towns ON digest = town WHERE `+where, args...)
	for i := range rides {
		if rides[i].State == Riding && !wasClaimed && !s.claimed() {
			rides[i].State = Interrupted
		}
	}
	return rides, s.explain(err)
}

func noRide(id int64) error {
	return fmt.Errorf("there is no ride %d: 'pedal patient show CODE' lists a patient's rides", id)
}

// Ride reads one ride with its route. Track and TownFile have the rest.
func (s *Store) Ride(id int64) (Ride, error) {
	found, err := s.readRides(`id = ?`, id)
	if len(found) == 0 {
		return Ride{}, cmp.Or(err, noRide(id))
	}
	ride := found[0]
	if ride.RouteKey != "" {
		ride.Route, err = s.Route(ride.RouteKey)
	}
	return ride, err
}

// Rides lists a patient's rides with their scores, oldest first. The empty code
// lists the rides of no patient.
func (s *Store) Rides(code string) ([]Ride, error) { return s.listRides(code, `phase != 'shop'`) }

func (s *Store) listRides(code, which string) ([]Ride, error) {
	var patient sql.Null[int64]
	if patient.Valid = code != ""; patient.Valid {
		var err error
		if patient.V, err = patientID(s.db, code); err != nil {
			return nil, s.explain(err)
		}
	}
	rides, err := s.readRides(`patient IS ? AND `+which+` ORDER BY id`, patient)
	slices.SortStableFunc(rides, func(a, b Ride) int { return a.Started.Compare(b.Started) })
	return rides, err
}

// ScoreInterrupted gives an interrupted ride the score of what was saved.
func (s *Store) ScoreInterrupted(id int64, score therapy.Score) error {
	_, err := s.db.Exec(`UPDATE rides SET state = 'interrupted', score = ? WHERE id = ? AND score IS NULL`, asJSON(&score), id)
	return s.explain(err)
}

// Void keeps a ride, but takes it out of plans, curves and exports.
func (s *Store) Void(id int64, reason string) error {
	if err := checkGiven("reason", reason, longestReason); err != nil {
		return err
	}
	result, err := s.db.Exec(`UPDATE rides SET void = ? WHERE id = ?`, reason, id)
	return s.explain(changed(result, err, noRide(id)))
}

// Unvoid makes a ride count again.
func (s *Store) Unvoid(id int64) error {
	result, err := s.db.Exec(`UPDATE rides SET void = '' WHERE id = ?`, id)
	return s.explain(changed(result, err, noRide(id)))
}

// visitGap is the break after which a ride belongs to a new visit.
const visitGap = 30 * time.Minute

// HeadsetTime is how long a person has worn the headset in the visit that is
// going on at now, pauses included. It takes a list from Rides.
func HeadsetTime(rides []Ride, now time.Time) (worn time.Duration) {
	for _, ride := range slices.Backward(rides) {
		if ride.Simulated() || ride.Display != "headset" {
			continue
		}
		if now.Sub(ride.Saved) >= visitGap {
			break
		}
		worn += max(ride.Saved.Sub(ride.Started), 0)
		now = ride.Started
	}
	return worn
}
