package townpages

import (
	"fmt"
	"net/http"
	"sync"

	"pedal/internal/console/web"
	"pedal/internal/towns"
)

// routeDraft is the route that was drawn last, so that it is still there after a
// look at another page. It shows a home, so the browser is given none to keep.
type routeDraft struct {
	mutex   sync.Mutex
	owner   string
	journey *towns.JourneyOptions
}

func (d *routeDraft) set(owner string, journey *towns.JourneyOptions) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.owner, d.journey = owner, journey
}

func (d *routeDraft) of(owner string) *towns.JourneyOptions {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if owner != d.owner {
		return nil
	}
	return d.journey
}

// draftOwner differs for a new patient with an old code, and once the home or the streets change.
func (c *pages) draftOwner(t whoseTown, open *towns.Snapshot) (owner string, err error) {
	owner = t.Name + "/" + web.Version(open)
	if t.Code == "" {
		return owner, nil
	}
	patient, err := c.Store.Patient(t.Code)
	return fmt.Sprint(owner, patient.Code, patient.Added.Unix()), err
}

func (c *pages) keepDraft(t whoseTown, open *towns.Snapshot, journey towns.JourneyOptions) error {
	owner, err := c.draftOwner(t, open)
	if err == nil {
		c.draft.set(owner, &journey)
	}
	return err
}

type draftView struct {
	Draft *towns.JourneyOptions `json:"draft"` // nil with none
}

func (c *pages) readDraft(r *http.Request) (draftView, error) {
	t, err := c.whoseTown(r)
	if err != nil {
		return draftView{}, err
	}
	open, err := c.towns.Open(t.PatientTown)
	if err != nil {
		return draftView{}, err
	}
	owner, err := c.draftOwner(t, open)
	return draftView{c.draft.of(owner)}, err
}

func (c *pages) clearDraft(*web.Form) (web.Done, error) {
	c.draft.set("", nil)
	return web.Done{Stay: true}, nil
}
