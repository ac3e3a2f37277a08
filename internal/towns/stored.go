package towns

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"sync"

	"pedal/internal/record"
	"pedal/internal/travel"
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

// A patient's rides, and the pages between them, ask for one town again and again. These keep the
// last, which is safe since a town never changes, and each key covers all that its result is made of.
var (
	lastStored recent[[sha256.Size]byte, *town.Town]
	lastOwn    recent[ownKey, ownTown]
)

// Forget lets go of the last town, which may take 200 MB and shows where someone lives.
func Forget() {
	lastStored.forget()
	lastOwn.forget()
}

type ownKey struct {
	mapped    *town.Town
	landmarks [sha256.Size]byte
}

type ownTown struct {
	edits.Edited
	ways func() *travel.Ways
}

// Stored opens a version of a town that the records keep.
func Stored(store *record.Store, version record.Town) (*town.Town, error) {
	file, err := store.TownFile(version.Digest)
	if err != nil {
		return nil, err
	}
	t, err := lastStored.of(sha256.Sum256(file), func() (*town.Town, error) { return town.Read(bytes.NewReader(file)) })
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
	own, err := openOwn(store, code, mapped)
	return own.Edited, err
}

// WithWays is WithLandmarks, with the ways through that town.
func WithWays(store *record.Store, code string, mapped *town.Town) (edits.Edited, *travel.Ways, error) {
	own, err := openOwn(store, code, mapped)
	if err != nil {
		return edits.Edited{}, nil, err
	}
	return own.Edited, own.ways(), nil
}

func openOwn(store *record.Store, code string, mapped *town.Town) (_ ownTown, err error) {
	var landmarks []byte
	if code != "" {
		if landmarks, err = store.Landmarks(code); err != nil {
			return ownTown{}, err
		}
	}
	return lastOwn.of(ownKey{mapped, sha256.Sum256(landmarks)}, func() (ownTown, error) {
		list, err := edits.Unmarshal(landmarks)
		if err != nil {
			return ownTown{}, err
		}
		own, err := list.Apply(mapped)
		return ownTown{own, sync.OnceValue(func() *travel.Ways { return travel.New(own.Town) })}, err
	})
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
