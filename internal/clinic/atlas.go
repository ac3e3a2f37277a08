package clinic

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"sync"
	"time"

	"pedal/internal/record"
	"pedal/navigation/route"
	"pedal/world/town"
	"pedal/world/town/edits"
	"pedal/world/town/importer"
)

// Atlas keeps the town that was last asked for open, so that a page can ask
// about it many times a second. The zero Atlas is ready, for any goroutine.
type Atlas struct {
	mutex     sync.Mutex
	files     string // the names, sizes and times that mapped was read with
	mapped    *town.Town
	changes   []StreetChange
	landmarks [sha256.Size]byte
	page      *AtlasPage
	asked     LandmarkOptions // by the last Open
	opened    time.Time
}

// AtlasPage is a town as one patient sees it. It never changes.
type AtlasPage struct {
	Changes   []StreetChange
	Landmarks []Landmark // those of this town
	town      *town.Town
	streets   *route.Streets
}

// Open is the town as its files and the patient's record are now.
func (a *Atlas) Open(o LandmarkOptions) (*AtlasPage, error) {
	var landmarks []byte
	if o.Code != "" {
		var err error
		if landmarks, err = withRecords(o.Data, func(store *record.Store) ([]byte, error) { return store.Landmarks(o.Code) }); err != nil {
			return nil, err
		}
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if files := fileStamp(o.Town) + fileStamp(o.Town+streetsEnding); files != a.files {
		mapped, err := openMapped(context.Background(), o.Town, importer.Options{})
		if err != nil {
			return nil, err
		}
		changed, changes, err := withRoadworks(mapped, o.Town)
		if err != nil {
			return nil, err
		}
		a.files, a.mapped, a.changes, a.page = files, changed, changes, nil
	}
	if sum := sha256.Sum256(landmarks); a.page == nil || sum != a.landmarks {
		list, err := edits.Unmarshal(landmarks)
		if err != nil {
			return nil, err
		}
		own, err := list.Apply(a.mapped)
		if err != nil {
			return nil, err
		}
		a.landmarks, a.page = sum, &AtlasPage{Changes: a.changes, Landmarks: []Landmark{}, town: own.Town, streets: streetsOf(own.Town)}
		for i, outcome := range own.Outcomes {
			if outcome != edits.Elsewhere {
				a.page.Landmarks = append(a.page.Landmarks, landmarkOf(i, list[i], outcome))
			}
		}
	}
	a.asked, a.opened = o, time.Now()
	return a.page, nil
}

// Reopen is Open for each step of a drag. Opening the records takes longer than
// planning a route, so it trusts what was read a moment ago.
func (a *Atlas) Reopen(o LandmarkOptions) (*AtlasPage, error) {
	const moment = 30 * time.Second
	a.mutex.Lock()
	page, fresh := a.page, a.asked == o && time.Since(a.opened) < moment
	a.mutex.Unlock()
	if page != nil && fresh {
		return page, nil
	}
	return a.Open(o)
}

func fileStamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return path
	}
	return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())
}

// Chart draws the town.
func (p *AtlasPage) Chart() *Chart { return ChartOf(p.town) }

// Info counts what the town holds.
func (p *AtlasPage) Info() TownInfo { return describeTown(p.town) }

// Route plans a route exactly as a ride would.
func (p *AtlasPage) Route(o JourneyOptions) (*Route, error) {
	j, err := findPlacesOn(p.town, p.streets, o)
	if err == nil {
		err = j.plan()
	}
	if err != nil {
		return nil, err
	}
	return j.describe(), nil
}

// FindRoutes offers routes of a grade. The Town of o is not read.
func (p *AtlasPage) FindRoutes(o FindRoutesOptions) (*Routes, error) { return findRoutes(p.town, o) }
