package record

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io"

	"pedal/internal/record/codec"
	"pedal/internal/record/database"
	"pedal/navigation/geom"
	"pedal/navigation/route"
	"pedal/world/town"
)

// Town is one version of a town. Each is stored once, however many rides use it.
type Town struct {
	Digest string      `json:"digest"`
	Name   string      `json:"name"`
	Credit string      `json:"-"` // for its map; empty for an invented town
	Centre town.LatLon `json:"-"` // the origin of its metres
	// Write writes its .town file. It is called only for a new digest, and is
	// nil in what the store returns.
	Write func(io.Writer) error `json:"-"`
}

// LatLon is where a point of the town lies on the Earth.
func (t Town) LatLon(at geom.Vec) town.LatLon { return town.Projection{Centre: t.Centre}.LatLon(at) }

func keepTown(tx *sql.Tx, t Town) error {
	var known bool
	if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM towns WHERE digest = ?)`, t.Digest).Scan(&known); err != nil || known {
		return err
	}
	if t.Write == nil {
		return fmt.Errorf("the town %q is no longer in the records: name its map with --town", t.Name)
	}
	var file bytes.Buffer
	if err := t.Write(&file); err != nil {
		return err
	}
	_, err := tx.Exec(`INSERT INTO towns VALUES (?, ?, ?, ?, ?, ?)`, t.Digest, t.Name, t.Credit, t.Centre.Lat, t.Centre.Lon, file.Bytes())
	return err
}

// TownFile is the .town file of a version of a town.
func (s *Store) TownFile(digest string) ([]byte, error) {
	return s.blob(`SELECT file FROM towns WHERE digest = ?`, digest)
}

// blob reads a value that another row refers to, and so must exist.
func (s *Store) blob(query, key string) (value []byte, err error) {
	if err = s.reader.QueryRow(query, key).Scan(&value); errors.Is(err, sql.ErrNoRows) {
		err = database.ErrDamaged
	}
	return value, s.explain(err)
}

func keepRoute(tx *sql.Tx, r *route.Route) (key string, err error) {
	line, err := codec.EncodeRoute(r)
	if err != nil {
		return "", err
	}
	key = RouteKey(r)
	_, err = tx.Exec(`INSERT INTO routes VALUES (?, ?, ?) ON CONFLICT DO NOTHING`, key, r.Grade(), line)
	return key, err
}

// Route reads a route by its key.
func (s *Store) Route(key string) (*route.Route, error) {
	line, err := s.blob(`SELECT line FROM routes WHERE key = ?`, key)
	if err != nil {
		return nil, err
	}
	r, err := codec.DecodeRoute(line)
	return r, s.explain(err)
}
