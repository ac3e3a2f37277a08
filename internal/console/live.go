package console

import (
	"context"
	"image"
	"image/jpeg"
	"net/http"
	"strconv"
	"sync"
	"time"

	"pedal/internal/clinic"
	"pedal/render"
)

// The page asks for the state afresh and holds no stream open: a browser allows
// six connections, and a pause must never queue behind other tabs' streams.
func (c *Console) liveRoutes() {
	c.handle("GET /live", shows("Live", "live", c.livePage))
	c.handle("GET /live/state", answers(c.liveState))
	c.handle("GET /live/chart", answers(func(*http.Request) (*clinic.Chart, error) { return c.station.Chart() }))
	c.handle("GET /live/view", c.liveView)
	c.handle("POST /live/orders", answers(c.obey))
}

type liveView struct {
	*clinic.LiveState // nil before the first ride
	Name              string
	Lines             []clinic.ShopLine
}

func (c *Console) livePage(*http.Request) (_ page[liveView], err error) {
	v := liveView{LiveState: c.station.State(-1).Live}
	if v.LiveState == nil {
		return page[liveView]{"Live", v}, nil
	}
	// Records that cannot be read must not keep the operator from the ride.
	if patient, err := clinic.ShowPatient(c.patient(v.Patient)); err == nil {
		v.Name = patient.Name
	}
	if v.Visit != nil {
		v.Lines, err = clinic.ShopLines()
	}
	return page[liveView]{v.Title, v}, err
}

func (c *Console) liveState(r *http.Request) (clinic.StationState, error) {
	from, err := strconv.Atoi(r.FormValue("track"))
	if err != nil {
		from = -1
	}
	state := c.station.State(from)
	state.Trouble = sentence(state.Trouble)
	for i := range state.Notices {
		state.Notices[i].Text = sentence(state.Notices[i].Text)
	}
	if live := state.Live; live != nil {
		live.Warning, live.Refusal = sentence(live.Warning), sentence(live.Refusal)
	}
	return state, nil
}

func (c *Console) obey(r *http.Request) (done, error) {
	order, err := readJSON[clinic.Order](r, 1<<10)
	if err == nil {
		err = c.station.Obey(order)
	}
	return done{Stay: true}, err
}

var glimpses = sync.Pool{New: func() any { return image.NewRGBA(image.Rectangle{Max: render.GlimpseSize}) }}

func (c *Console) liveView(w http.ResponseWriter, r *http.Request) error {
	const patience = 5 * time.Second
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	picture := glimpses.Get().(*image.RGBA)
	defer glimpses.Put(picture)
	if c.station.Glimpse(ctx, picture) != nil {
		w.WriteHeader(http.StatusNoContent) // it is loading, or over, or nothing is drawn
		return nil
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_ = jpeg.Encode(w, picture, &jpeg.Options{Quality: 80}) // the browser has gone
	return nil
}
