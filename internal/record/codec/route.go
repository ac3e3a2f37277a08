package codec

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"pedal/internal/record/database"
	"pedal/navigation/route"
)

// routeFormat is the first byte of a stored route. Gzipped JSON follows, in
// which every number reads back to the bit.
const routeFormat = 1

// EncodeRoute keeps all of a route.
func EncodeRoute(r *route.Route) ([]byte, error) {
	line := bytes.NewBuffer([]byte{routeFormat})
	zip := gzip.NewWriter(line)
	if err := errors.Join(json.NewEncoder(zip).Encode(r), zip.Close()); err != nil {
		return nil, fmt.Errorf("cannot store the route: %w", err)
	}
	return line.Bytes(), nil
}

// DecodeRoute reads what EncodeRoute wrote.
func DecodeRoute(line []byte) (*route.Route, error) {
	if len(line) == 0 || line[0] != routeFormat {
		return nil, database.ErrDamaged
	}
	zip, err := gzip.NewReader(bytes.NewReader(line[1:]))
	if err != nil {
		return nil, database.ErrDamaged
	}
	r := new(route.Route)
	if text, err := io.ReadAll(zip); err != nil || json.Unmarshal(text, r) != nil || len(r.Points) < 2 {
		return nil, database.ErrDamaged
	}
	return r, nil
}
