package clinic

import (
	"bytes"
	"fmt"
	"io"

	"pedal/internal/record"
	"pedal/world/town"
	"pedal/world/town/edits"
)

// townVersion is a town as the records keep it.
func townVersion(t *town.Town) record.Town {
	return record.Town{
		Digest: t.Digest(), Name: t.Name, Credit: t.Credit, Centre: t.Projection.Centre,
		Write: func(w io.Writer) error { return t.Write(w, town.WriteOptions{}) },
	}
}

// storedTown opens a version of a town that the records keep.
func storedTown(store *record.Store, version record.Town) (*town.Town, error) {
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

// patientsTown is a mapped town with a patient's own landmarks in it. With no code, there are none.
func patientsTown(store *record.Store, code string, mapped *town.Town) (edits.Edited, error) {
	if code == "" {
		return edits.Edited{Town: mapped}, nil
	}
	data, err := store.Landmarks(code)
	if err != nil {
		return edits.Edited{}, err
	}
	list, err := edits.Unmarshal(data)
	if err != nil {
		return edits.Edited{}, err
	}
	return list.Apply(mapped)
}
