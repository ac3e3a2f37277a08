package web

import (
	"context"
	"crypto/rand"
	"net/http"
	"sync"
	"time"

	"pedal/internal/console/plain"
)

// jobs are work that outlives the request that asked for it, and the page too.
type jobs struct {
	ctx     context.Context
	running sync.WaitGroup
	mutex   sync.Mutex
	byID    map[string]*job
}

// job is how a piece of work stands.
type job struct {
	ID       string   `json:"job"`
	Form     string   `json:"form"` // the address that it was asked at
	Progress string   `json:"progress"`
	Done     *Done    `json:"done,omitempty"`
	Refused  *Refusal `json:"refused,omitempty"`
	stop     context.CancelFunc
	reported bool // a page has heard of its end
}

// jobWork says what it is doing through progress, a line at a time.
type jobWork func(ctx context.Context, progress func(string)) (Done, error)

// StartJob runs work in the background, with the form's uploads. The page shows
// its progress in the form, and then acts on its result.
func (s *Server) StartJob(f *Form, doing string, work jobWork) (Done, error) {
	const remembered = time.Hour
	all, id := &s.jobs, rand.Text()
	ctx, stop := context.WithCancel(all.ctx)
	j := &job{ID: id, Form: f.URL.RequestURI(), Progress: doing, stop: stop}
	all.locked(func() {
		if all.byID == nil {
			all.byID = map[string]*job{}
		}
		all.byID[id] = j
	})
	f.kept = true
	all.running.Go(func() {
		defer stop()
		result, err := work(ctx, func(line string) { all.locked(func() { j.Progress = plain.WithoutPaths(line) }) })
		f.discard()
		all.locked(func() {
			switch {
			case err == nil:
				result.Version = f.saved
				j.Done = &result
			case ctx.Err() != nil:
				j.Done = &Done{Say: "Cancelled.", Stay: true}
			default:
				j.Refused = new(refusalOf(err))
			}
		})
		time.AfterFunc(remembered, func() { all.locked(func() { delete(all.byID, id) }) })
	})
	return Done{Job: id}, nil
}

func (all *jobs) locked(do func()) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	do()
}

func (all *jobs) look(r *http.Request) (job, error) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	j, ok := all.byID[r.PathValue("id")]
	if !ok {
		return job{}, Refusal{Status: http.StatusNotFound, Message: "that work ended long ago: reload the page"}
	}
	j.reported = j.Done != nil || j.Refused != nil
	return *j, nil
}

// unreported lists the jobs that are running, or whose end no page has heard of, so that a new page can take them up.
func (all *jobs) unreported(*http.Request) ([]job, error) {
	all.mutex.Lock()
	defer all.mutex.Unlock()
	list := []job{}
	for _, j := range all.byID {
		if !j.reported {
			list = append(list, *j)
		}
	}
	return list, nil
}

func (all *jobs) cancel(r *http.Request) (Done, error) {
	j, err := all.look(r)
	if err == nil {
		j.stop()
	}
	return Done{Stay: true}, err
}
