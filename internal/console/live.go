package console

import (
	"context"
	"html/template"
	"image"
	"image/jpeg"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/webmap"
	"pedal/render"
)

// The page asks for the state afresh and holds no stream open: a browser allows
// six connections, and a pause must never queue behind other tabs' streams.
func (c *Console) liveRoutes() {
	c.handle("GET /live", shows("Live", "live", c.livePage))
	c.handle("GET /live/state", answers(c.liveState))
	c.handle("GET /live/chart", answers(c.liveMap))
	c.handle("GET /live/view", c.liveView)
	c.handle("POST /live/orders", answers(c.obey))
}

type liveView struct {
	*session.LiveState // nil before the first ride
	Name               string
	About              session.About
	Panel              template.HTML
}

func (c *Console) livePage(*http.Request) (_ page[liveView], err error) {
	v := liveView{LiveState: c.station.State(-1).Live}
	latest, noSession := c.station.Latest()
	if v.LiveState == nil || noSession != nil {
		v.LiveState = nil
		return page[liveView]{"Live", v}, nil
	}
	// Records that cannot be read must not keep the operator from the ride.
	if patient, err := c.store.Patient(v.Patient); err == nil {
		v.Name = patient.Name
	}
	var panel strings.Builder
	err = latest.Live.Panel(&panel)
	v.About, v.Panel = latest.Scene.About(), template.HTML(panel.String())
	return page[liveView]{v.Title, v}, err
}

func (c *Console) liveMap(*http.Request) (*webmap.Map, error) {
	latest, err := c.station.Latest()
	if err != nil {
		return nil, err
	}
	return latest.Live.Map(), nil
}

func (c *Console) liveState(r *http.Request) (session.StationState, error) {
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
	order, err := readJSON[therapy.Order](r, 1<<10)
	if err == nil {
		err = c.station.Obey(order)
	}
	return done{Stay: true}, err
}

var previews = sync.Pool{New: func() any { return image.NewRGBA(image.Rectangle{Max: render.GlimpseSize}) }}

func (c *Console) liveView(w http.ResponseWriter, r *http.Request) error {
	const patience = 5 * time.Second
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	picture := previews.Get().(*image.RGBA)
	defer previews.Put(picture)
	if c.station.Preview(ctx, picture) != nil {
		w.WriteHeader(http.StatusNoContent) // it is loading, or over, or nothing is drawn
		return nil
	}
	w.Header().Set("Content-Type", "image/jpeg")
	_ = jpeg.Encode(w, picture, &jpeg.Options{Quality: 80}) // the browser has gone
	return nil
}
