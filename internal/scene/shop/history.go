package shop

import (
	"encoding/json"
	"fmt"
	"io"

	"pedal/internal/record"
	"pedal/internal/scene/shop/exposure"
	"pedal/internal/session"
	"pedal/internal/therapy"
	"pedal/internal/words"
)

// Setup is what a visit was to be, as the records keep it. Its file is the layout.
type Setup struct {
	exposure.Exposure
	Shop     string `json:"shop"` // its name
	Travel   string `json:"travel"`
	Standing bool   `json:"standing"`
	Ladder   int64  `json:"ladder,omitzero"`
	Step     int    `json:"ladder_step,omitzero"` // from 1
}

// Visit is a stored visit, with its score.
type Visit struct {
	record.Scored[exposure.Score]
	Visit *Setup
}

func decode(stored record.Session) (v Visit, err error) {
	if v.Scored, err = record.Decode[exposure.Score](stored); err == nil && json.Unmarshal(stored.Setup, &v.Visit) != nil {
		err = fmt.Errorf("visit %d is damaged: bring back a backup with 'pedal restore FILE'", stored.ID)
	}
	return v, err
}

// visitsOf lists a patient's visits, oldest first.
func visitsOf(store *record.Store, code string) ([]Visit, error) {
	scored, err := record.ListScored(store, sceneName, code, func(_ record.Session, track *therapy.Track) (exposure.Score, error) {
		return exposure.Measure(track), nil
	})
	visits := make([]Visit, len(scored))
	for i := 0; i < len(scored) && err == nil; i++ {
		visits[i], err = decode(scored[i].Session)
	}
	return visits, err
}

// history is a patient's visits.
type history struct {
	Ladder *LadderProgress `json:"ladder"` // nil with none
	Visits []Visit         `json:"visits"`
}

func (Scene) History(store *record.Store, code string) (_ session.History, err error) {
	h := new(history)
	if h.Visits, err = visitsOf(store, code); err == nil {
		h.Ladder, err = LadderOf(store, code, false)
	}
	return h, err
}

func (h *history) Sessions() (all []session.Summary) {
	for _, visit := range h.Visits {
		outcome, duration, distress := "under way", words.Missing, words.Missing
		if score := visit.Score; score != nil {
			outcome, duration = ending(*score.EndedBy), words.Minutes(score.Duration)
			distress = fmt.Sprintf("%s, %s, %s", words.Count(score.Visit.DistressStart), words.Count(score.Visit.DistressPeak), words.Count(score.Visit.DistressEnd))
		}
		all = append(all, session.Summary{
			Session: visit.Session, Title: visit.Visit.title(), Outcome: outcome, Place: visit.Visit.Shop, Group: "Supermarket: " + visit.Visit.Shop,
			Figures: []session.Figure{{Name: "Time", Value: duration}, {Name: "Distress: start, peak, end", Value: distress}},
		})
	}
	return all
}

func (h *history) WriteNext(w io.Writer) {
	if h.Ladder != nil {
		fmt.Fprintln(w, "Ladder    ", h.Ladder.summary())
	}
}

func (h *history) WriteText(w io.Writer) {
	if len(h.Visits) == 0 {
		return
	}
	table := words.Table(w, "\nVISIT\tSTARTED\tSUPERMARKET\tOUTCOME\tTIME\tDISTRESS: START, PEAK, END\t")
	for _, visit := range h.Sessions() {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%s\t%s\n", visit.ID, visit.Started.Format("2006-01-02 15:04"),
			words.OneLine(visit.Title), visit.Outcome, visit.Figures[0].Value, visit.Figures[1].Value, visit.Marks())
	}
	table.Flush()
}
