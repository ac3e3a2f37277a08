package record

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"hash/crc32"
	"time"

	"pedal/behaviour/anim"
	"pedal/internal/therapy"
	"pedal/navigation/geom"
)

// Visit is what a Ride has more when it is a visit to the supermarket. Visits
// share the rides' numbers, tracks, notes and voiding.
type Visit struct {
	therapy.Exposure
	Shop     string `json:"shop"` // its name
	Travel   string `json:"travel"`
	Standing bool   `json:"standing"`
	Ladder   int64  `json:"ladder,omitzero"`
	Step     int    `json:"ladder_step,omitzero"` // from 1

	Layout []byte `json:"-"` // its file; only Store.Layout reads it back
}

func insertVisit(tx *sql.Tx, ride int64, v *Visit) error {
	_, err := tx.Exec(`INSERT INTO visits VALUES (?, ?, ?)`, ride, asJSON(v), v.Layout)
	return err
}

// Visits lists a patient's visits with their scores, oldest first.
func (s *Store) Visits(code string) ([]Ride, error) { return s.listRides(code, `phase = 'shop'`) }

// Layout is the layout file that a visit took place in.
func (s *Store) Layout(visit int64) (file []byte, err error) {
	err = s.db.QueryRow(`SELECT layout FROM visits WHERE ride = ?`, visit).Scan(&file)
	return file, s.explain(err)
}

// GivenLadder is a ladder as one patient has it.
type GivenLadder struct {
	ID    int64
	Given time.Time
	therapy.Ladder
}

// GiveLadder starts a patient on a ladder, in place of any that they had.
func (s *Store) GiveLadder(code string, ladder therapy.Ladder) error {
	return s.write(func(tx *sql.Tx) error {
		id, err := patientID(tx, code)
		if err == nil {
			_, err = tx.Exec(`INSERT INTO ladders (patient, given, ladder) VALUES (?, ?, ?)`, id, now(), asJSON(&ladder))
		}
		return err
	})
}

// Ladder is the one in force for a patient, or nil.
func (s *Store) Ladder(code string) (*GivenLadder, error) {
	id, err := patientID(s.db, code)
	if err != nil {
		return nil, s.explain(err)
	}
	found, err := collect(s.db, func(l *GivenLadder) []any { return []any{&l.ID, asTime(&l.Given), asJSON(&l.Ladder)} },
		`SELECT id, given, ladder FROM ladders WHERE patient = ? ORDER BY id DESC LIMIT 1`, id)
	if len(found) == 0 {
		return nil, s.explain(err)
	}
	return &found[0], nil
}

// A crowd's chunk is laid out as a track's, with these channels for each sighting.
type sightChannels [14]int64

const perCrowdUnit = 100 // centimetres, and hundredths of a radian

func sightChannelsOf(s therapy.Sighting) sightChannels {
	n := func(value float64) int64 { return steps(value, perCrowdUnit) }
	var cart int64
	if s.HasCart {
		cart = 1
	}
	return sightChannels{
		int64(s.Tick), int64(s.Who), int64(s.Seed), int64(s.Outfit)<<1 | cart, int64(s.Activity), n(s.At.X), n(s.At.Z), n(s.Heading),
		n(s.Hand.X), n(s.Hand.Y), n(s.Hand.Z), n(s.Cart.X), n(s.Cart.Z), n(s.CartHeading),
	}
}

func (c sightChannels) sighting() therapy.Sighting {
	n := func(i int) float64 { return float64(c[i]) / perCrowdUnit }
	return therapy.Sighting{
		Tick: int(c[0]), Who: int(max(c[1], 0)), Seed: uint32(c[2]), Outfit: anim.Outfit(c[3] >> 1), HasCart: c[3]&1 != 0, Activity: anim.Activity(c[4]),
		At: geom.V(n(5), n(6)), Heading: n(7), Hand: anim.Point3{X: n(8), Y: n(9), Z: n(10)}, Cart: geom.V(n(11), n(12)), CartHeading: n(13),
	}
}

func encodeCrowd(crowd []therapy.Sighting) []byte {
	chunk := []byte{chunkFormat}
	var last sightChannels
	for _, sighting := range crowd {
		next := sightChannelsOf(sighting)
		chunk, last = appendChanges(chunk, last[:], next[:]), next
	}
	return binary.LittleEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
}

func readCrowd(q querier, ride int64) (crowd []therapy.Sighting, err error) {
	chunks, err := collect(q, func(chunk *[]byte) []any { return []any{chunk} }, `SELECT sightings FROM crowds WHERE ride = ? ORDER BY first`, ride)
	for _, chunk := range chunks {
		var current sightChannels
		err = cmp.Or(err, decodeChunk(chunk, current[:], func() { crowd = append(crowd, current.sighting()) }))
	}
	return crowd, err
}
