package towns

import (
	"bytes"
	"fmt"
	"io"

	"pedal/internal/record"
	"pedal/world/town"
	"pedal/world/town/edits"
)

// Version is a town as the records keep it.
func Version(t *town.Town) record.Town {
	return record.Town{
		Digest: t.Digest(), Name: t.Name, Credit: t.Credit, Centre: t.Projection.Centre,
		Write: func(w io.Writer) error { return t.Write(w, town.WriteOptions{}) },
	}
}

// Stored opens a version of a town that the records keep.
func Stored(store *record.Store, version record.Town) (*town.Town, error) {
	file, err := store.TownFile(version.Digest)
	if err != nil {
		return nil, err
	}
	t, err := town.Read(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("the records' copy of %s: %w", version.Name, err)
	}
	return t, nil
}

func landmarksOf(store *record.Store, code string) (edits.List, error) {
	if code == "" {
		return nil, nil
	}
	data, err := store.Landmarks(code)
	if err != nil {
		return nil, err
	}
	return edits.Unmarshal(data)
}

// WithLandmarks is a mapped town with a patient's own landmarks in it. With no code, there are none.
func WithLandmarks(store *record.Store, code string, mapped *town.Town) (edits.Edited, error) {
	list, err := landmarksOf(store, code)
	if code == "" || err != nil {
		return edits.Edited{Town: mapped}, err
	}
	return list.Apply(mapped)
}

// StoredOpener opens stored towns, and keeps the last, since rides in a row share theirs.
func StoredOpener(store *record.Store) func(record.Town) (*town.Town, error) {
	var last *town.Town
	var digest string
	return func(version record.Town) (_ *town.Town, err error) {
		if last == nil || digest != version.Digest {
			last, err = Stored(store, version)
			digest = version.Digest
		}
		return last, err
	}
}
