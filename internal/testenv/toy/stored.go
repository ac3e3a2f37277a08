package toy

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"pedal/device/action"
	"pedal/internal/record"
	"pedal/internal/record/export"
	"pedal/internal/record/report"
	"pedal/internal/session"
	"pedal/internal/sim"
	"pedal/internal/therapy"
)

// replay is the Activity of a stored stroll, and playback its Director.
type replay struct{ stroll }

type playback struct {
	therapy.Playback
	now sim.Snapshot
}

func (Scene) Replay(*session.Session) (session.Activity, error) { return new(replay), nil }

func (*replay) Build(_ context.Context, s *session.Session) error {
	s.Supervisor.Director = &playback{Playback: s.Playback()}
	return nil
}

func (p *playback) Snapshot() *sim.Snapshot { return &p.now }

func (p *playback) Step(*action.State) {
	p.Advance()
	p.Due()
	p.now.Time, p.now.Player = p.now.Time+sim.Step, p.Body(1)
}

type history struct {
	Strolls []record.Scored[Score] `json:"strolls"`
}

func (Scene) History(store *record.Store, code string) (session.History, error) {
	strolls, err := record.ListScored(store, "toy", code, measure)
	return history{strolls}, err
}

func (h history) Sessions() (all []session.Summary) {
	for _, one := range h.Strolls {
		paces := session.Figure{Name: "Paces", Value: fmt.Sprint(cmp.Or(one.Score, &Score{}).Paces)}
		all = append(all, session.Summary{Session: one.Session, Title: "A stroll", Figures: []session.Figure{paces}})
	}
	return all
}

func (history) WriteNext(io.Writer) {}

func (h history) WriteText(w io.Writer) {
	for _, one := range h.Sessions() {
		fmt.Fprintf(w, "Stroll %d: %s paces\n", one.ID, one.Figures[0].Value)
	}
}

func (h history) Report(*record.Store, record.Patient) (report.Part, error) {
	const page = `{{define "body"}}{{range .Strolls}}<p>A stroll of {{.Score.Paces}} paces{{end}}{{end}}`
	return report.NewPart(report.Templates(page, nil), h)
}

func writeCSV(job *export.Job, strolls []*export.Session) error {
	return export.WriteTable(job, "strolls", export.Columns[*export.Session]{
		export.Col("paces", "", "Paces taken.", func(one *export.Session) string {
			scored, _ := record.Decode[Score](one.Session)
			return fmt.Sprint(scored.Score.Paces)
		}),
	}, export.RowsOf(strolls))
}
